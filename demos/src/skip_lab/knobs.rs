//! What the player can change.

use super::{INSTRUMENT, Shot, Target};
use beamtime_vectrex::prelude::*;
use std::num::NonZeroU16;

#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Knobs {
    /// How far a shot rises in a tick.
    pub speed: i32,
    /// A shot's side.
    pub size: i32,
    /// The N of `every-nth`, kept while another strategy is in use.
    period: NonZeroU16,
    strategy: StrategyKind,
}

impl Default for Knobs {
    fn default() -> Self {
        Self { speed: 7, size: 2, period: NonZeroU16::MIN, strategy: StrategyKind::Auto }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_autopilot(vary_shots)
        .add_systems(PreUpdate, turn_knobs.costs(INSTRUMENT).after(ReadInput));
}

fn turn_knobs(input: Res<Input>, mut knobs: ResMut<Knobs>, mut rules: ResMut<Rules>) {
    let change = |down, up| i32::from(input.pressed(up)) - i32::from(input.pressed(down));
    let period = (i32::from(knobs.period.get()) + change(BUTTON_2, BUTTON_3)).min(9);
    let period = NonZeroU16::new(period as u16).unwrap_or(NonZeroU16::MIN);
    let strategy = match knobs.strategy {
        _ if change(BUTTON_2, BUTTON_3) != 0 => StrategyKind::EveryNth(period),
        same if !input.pressed(BUTTON_1) => same,
        StrategyKind::Auto => StrategyKind::EveryNth(period),
        StrategyKind::EveryNth(_) => StrategyKind::RoundRobin,
        StrategyKind::RoundRobin => StrategyKind::AllPairs,
        StrategyKind::AllPairs => StrategyKind::Auto,
    };
    if let Some(rule) = rules.of_mut::<Shot, Target>().filter(|_| strategy != knobs.strategy) {
        rule.set_strategy(strategy);
    }
    let speed = (knobs.speed + change(DOWN, UP)).clamp(1, 24);
    let size = (knobs.size + change(LEFT, RIGHT)).clamp(1, 12);
    knobs.set_if_neq(Knobs { speed, size, period, strategy });
}

/// Changes the shots every four seconds, and leaves the strategy to `--strategy`.
fn vary_shots(tick: Res<Tick>, mut controls: ResMut<Controls>) {
    const TURNS: [Action; 8] = [UP, RIGHT, UP, LEFT, DOWN, LEFT, DOWN, RIGHT];
    if tick.0 % 200 == 199 {
        controls.tap(TURNS[(tick.0 / 200 % 8) as usize]);
    }
}
