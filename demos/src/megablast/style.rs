//! The three ways of drawing and finding hits, and the key that changes between them.

use super::shot::Shot;
use super::{Debris, Enemy, Hazard, Options, Pickup, Player};
use beamtime_vectrex::prelude::*;
use bevy_ecs::schedule::ScheduleConfigs;
use bevy_ecs::system::ScheduleSystem;

/// How Megablast draws and finds its hits.
#[derive(clap::ValueEnum, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// The console's own drawing routines, and every pair tested
    Bios,
    /// Vectorblade's way: tables, and two shots tested a tick. It overruns and loses hits
    Classic,
    /// Compiled shapes and exact collision
    #[default]
    Tuned,
}

const NEXT_STYLE: Action = Action::new("next style");
/// The declared logic of one enemy in one tick.
const ENEMY_LOGIC: Cycles = Cycles(100);

#[derive(Component)]
struct Caption;

pub(super) fn plugin(app: &mut App) {
    // The console would run one style alone, so changing between them costs it nothing.
    let change = (next_style.costs(Cycles::ZERO), apply_style.costs(Cycles::ZERO)).chain();
    app.bind(NEXT_STYLE, [Key::Tab])
        .add_systems(Startup, apply_style)
        .add_systems(PreUpdate, change.after(ReadInput).run_if(on_press(NEXT_STYLE)));
}

/// Prices a system as the enemies' logic, which `classic` does not hide in the beam's waits.
pub(super) fn enemy_logic<M>(system: impl Costs<M> + Copy) -> ScheduleConfigs<ScheduleSystem> {
    let classic = |options: Res<Options>| options.style == Style::Classic;
    let cost = ENEMY_LOGIC.per::<Enemy>();
    let (open, hidden) = (system.costs(cost), system.costs(cost.during_waits()));
    (open.run_if(classic), hidden.run_if(not(classic))).chain()
}

fn next_style(
    mut commands: Commands,
    mut options: ResMut<Options>,
    captions: Query<Entity, With<Caption>>,
) {
    let (style, name) = match options.style {
        Style::Tuned => (Style::Classic, "CLASSIC"),
        Style::Classic => (Style::Bios, "BIOS"),
        Style::Bios => (Style::Tuned, "TUNED"),
    };
    options.style = style;
    captions.iter().for_each(|caption| commands.entity(caption).despawn());
    let text = Text::new(name).size(8).centred();
    commands.spawn((Caption, text, Position::new(0, -150), Lifetime(Ticks(75)), Label("text")));
}

fn apply_style(options: Res<Options>, mut method: ResMut<DrawMethod>, mut rules: ResMut<Rules>) {
    let kind;
    (*method, kind) = match options.style {
        Style::Bios => (DrawMethod::Bios, StrategyKind::AllPairs),
        Style::Classic => (DrawMethod::Classic, StrategyKind::Auto),
        Style::Tuned => (DrawMethod::Tuned, StrategyKind::Auto),
    };
    set::<Player, Hazard>(&mut rules, kind);
    set::<Player, Pickup>(&mut rules, kind);
    set::<Player, Debris>(&mut rules, kind);
    match options.style {
        Style::Classic => set::<Shot, Enemy>(&mut rules, vectorblade()),
        _ => set::<Shot, Enemy>(&mut rules, kind),
    }
}

/// Vectorblade's way. As there, a shot reaches 18 units down, and 3 more for each unit of its speed.
fn vectorblade() -> RoundRobin {
    let line = EdgeTest::from_below().growing(9, 3);
    RoundRobin::default().picks(2).retest_after_hit().pass_over_low().edge_test(line)
}

fn set<A: Component, B: Component>(rules: &mut Rules, strategy: impl Into<Choice>) {
    if let Some(rule) = rules.of_mut::<A, B>() {
        rule.set_strategy(strategy);
    }
}
