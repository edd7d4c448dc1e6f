//! The firing range: three swaying bars, and shots that rise through them.

use super::knobs::Knobs;
use super::{Shot, Target};
use beamtime_vectrex::beamtime::collision::SkipAnalysis;
use beamtime_vectrex::prelude::*;

const TARGET: Rect = Rect::centred(50, 2);
/// Where each starts, and its speed.
const TARGETS: [(i32, i32, i32); 3] = [(-30, -20, 1), (30, 15, 1), (0, 50, -1)];
const TARGET_SWAY: i32 = 40;
const MOST_SHOTS: i32 = 8;
const FLOOR: i32 = -76;
const HEIGHT: i32 = 150;

pub(super) fn plugin(app: &mut App) {
    let logic = (sway.costs(Cycles(20).per::<Target>().during_waits()), fire.costs(Cycles(90)));
    app.init_resource::<Knobs>()
        .add_collision_rule(
            Rule::<Shot, Target>::new().capacity(MOST_SHOTS as usize, TARGETS.len()),
        )
        .add_systems(Startup, hang_targets)
        .add_systems(Update, logic.chain());
}

/// From the declared sizes and speeds: a shot and a bar each drift sideways by up to a unit a tick.
pub(super) fn skip_analysis(knobs: &Knobs) -> SkipAnalysis {
    SkipAnalysis::new([IVec2::splat(knobs.size), TARGET.size()], ivec2(2, knobs.speed))
}

fn hang_targets(mut commands: Commands) {
    for (x, y, speed) in TARGETS {
        let look = (VectorShape::rectangle(TARGET), Label("targets"));
        commands.spawn((
            Target,
            Position::new(x, y),
            Velocity::new(speed, 0),
            Collider::new(TARGET),
            look,
        ));
    }
}

fn sway(mut targets: Query<(&Position, &mut Velocity), With<Target>>) {
    for (position, mut velocity) in &mut targets {
        if position.x.floor().abs() >= TARGET_SWAY {
            velocity.x = Fixed::new(-position.x.floor().signum());
        }
    }
}

fn fire(
    mut commands: Commands,
    mut reload: Local<i32>,
    mut rng: ResMut<Rng>,
    knobs: Res<Knobs>,
    shots: Query<(), With<Shot>>,
) {
    *reload -= 1;
    if *reload > 0 || shots.count() >= MOST_SHOTS as usize {
        return;
    }
    let flight = HEIGHT / knobs.speed;
    *reload = flight / MOST_SHOTS + 1;
    // The random height keeps a shot's stops from always falling in the same places.
    let position = Position::new(rng.range(-50..=50), FLOOR + rng.range(0..=knobs.speed - 1));
    let velocity = Velocity::new(Fixed::ratio(rng.range(-40..=40), flight.max(40)), knobs.speed);
    let area = Rect::centred(knobs.size, knobs.size);
    let look = (VectorShape::rectangle(area), Label("shots"));
    commands.spawn((
        Shot,
        position,
        velocity,
        Collider::new(area),
        Lifetime(Ticks(flight as u32)),
        look,
    ));
}

/// A target lights up when it is hit, and fades.
pub(super) fn flash(
    mut commands: Commands,
    mut hits: MessageReader<Hit<Shot, Target>>,
    targets: Query<(Entity, Option<&Intensity>), With<Target>>,
) {
    for (target, intensity) in &targets {
        let faded = intensity.map_or(0, |intensity| intensity.0.saturating_sub(12));
        commands.entity(target).insert(Intensity(faded.max(55)));
    }
    hits.read().for_each(|hit| _ = commands.entity(hit.b).insert(Intensity(127)));
}
