//! What a shortcut saves and what it loses: `cargo run --example methods -- --headless --ticks 500`.
//! Add `--strategy auto` to lose nothing, or `--compare` to see every strategy side by side.

use beamtime_vectrex::prelude::*;

#[derive(Component)]
struct Shot;

#[derive(Component)]
struct Bar;

const FIELD: Rect = rect(-100, -100, 200, 200);

fn main() -> AppExit {
    let two_shots_a_tick = RoundRobin::default().picks(2).edge_test(EdgeTest::boxes());
    App::new()
        .add_plugins(Vectrex::default())
        .add_collision_rule(Rule::<Shot, Bar>::new().strategy(two_shots_a_tick))
        .add_systems(Startup, spawn)
        .run()
}

fn spawn(mut commands: Commands) {
    let boxed = |area| (VectorShape::rectangle(area), Collider::new(area));
    for index in 0..8 {
        let (x, y) = (24 * index - 84, 25 * index - 100);
        let flight = (Position::new(x, y), Velocity::new(0, 3), Wrap(FIELD));
        commands.spawn((Shot, boxed(Rect::centred(2, 4)), flight));
        commands.spawn((Bar, boxed(Rect::centred(16, 6)), Position::new(x, 60)));
    }
}
