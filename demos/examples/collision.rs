//! Collision alone, with no budget and no picture: `cargo run --example collision -- --headless --ticks 5`.

use beamtime_vectrex::prelude::*;

#[derive(Component)]
struct Ball;

#[derive(Component)]
struct Wall;

fn main() -> AppExit {
    App::new()
        .add_plugins(Unbudgeted)
        .add_collision_rule(Rule::<Ball, Wall>::new())
        .add_systems(Startup, spawn)
        .add_systems(React, (tell_hits, look_ahead).chain())
        .run()
}

fn spawn(mut commands: Commands) {
    commands.spawn((Ball, Collider::new(Shape::circle(3)), Velocity::new(40, 0)));
    let ramp = Shape::segment(ivec2(-10, -10), ivec2(10, 10));
    commands.spawn((Wall, Collider::new(ramp), Position::new(100, 0)));
}

/// The ball is never at the ramp when a tick ends, and it still hits.
fn tell_hits(mut hits: MessageReader<Hit<Ball, Wall>>) {
    for hit in hits.read() {
        println!(
            "tick {}: hit {}% into it, normal {}",
            hit.tick.0,
            hit.time().of(100),
            hit.normal()
        );
    }
}

fn look_ahead(mut lookup: Lookup, ball: Single<&Position, With<Ball>>) {
    let from = ball.floor();
    if let Some(wall) = lookup.along::<Wall>(from, from + ivec2(200, 0)).first() {
        println!("a wall is {} ahead", wall.at.x - from.x);
    }
}
