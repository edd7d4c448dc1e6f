//! Bricks: a bat, up to three balls, and a wall of 60 bricks.
//!
//! `demos/ports/bricks` is the same game in 6809 assembly, and the prices here are measured from it.

mod balls;
mod court;

use beamtime_vectrex::prelude::*;
use court::{Bat, Brick, Wall};

/// The Bricks demo, with its platform.
pub struct Bricks;

#[derive(Component)]
struct Ball;

/// The bat or a brick. One rule for both keeps a ball's hits in order.
#[derive(Component)]
struct Solid;

/// How the player stands.
#[derive(Resource, Default, Hash)]
pub struct Game {
    /// Ten for each brick.
    pub score: u16,
    /// With none left, the title shows.
    pub lives: u8,
}

impl Plugin for Bricks {
    fn build(&self, app: &mut App) {
        let per_ball = |cycles| Cycles(cycles).per::<Ball>().during_waits();
        let logic = (
            // This also pays for the tests of the conditions below, which are not charged.
            court::move_bat.costs(Cycles(300).during_waits().with_code(Bytes(34))),
            court::lay_brick.costs(Cycles(110).with_code(Bytes(34))).run_if(court::is_unfinished),
            court::next_wall.costs(Cycles(100).with_code(Bytes(36))).run_if(court::is_cleared),
            balls::keep_in_court.costs(per_ball(110).with_code(Bytes(59))),
            balls::lose.costs(per_ball(70).with_code(Bytes(43))),
            balls::serve.costs(Cycles(2_600).with_code(Bytes(130))).run_if(balls::is_asked_for),
            court::show_score
                .costs(Cycles(1_200).with_code(Bytes(34)))
                .run_if(resource_changed::<Game>),
        );
        let bounce = Cycles(450).per_hit::<Ball, Solid>().with_code(Bytes(84));
        app.add_plugins(Vectrex::default())
            .init_resource::<Game>()
            .init_resource::<Wall>()
            .hash_resource::<Game>()
            .hash_resource::<Wall>()
            .add_collision_rule(Rule::<Ball, Solid>::new())
            .add_autopilot(play)
            .add_systems(Startup, court::set_up)
            .add_systems(Update, logic.chain())
            .add_systems(React, balls::bounce.costs(bounce))
            .declare_variables("score, lives and wall", Bytes(2 + 2 + 3))
            .declare_variables("what a port adds to the runtime", Bytes(120))
            .declare_tables("the bat's angles", Bytes(5 * 2));
    }
}

/// Plays when nobody is at the keys: it follows the lowest falling ball, a little to one side.
/// Once a minute it looks away, so that a long run shows every part of the game.
fn play(
    bat: Single<&Position, With<Bat>>,
    balls: Query<(&Position, &Velocity), With<Ball>>,
    bricks: Query<&Brick>,
    tick: Res<Tick>,
    mut controls: ResMut<Controls>,
) {
    let lowest =
        balls.iter().map(|(at, velocity)| (velocity.y > 0, at.y, at.x + velocity.x * 3)).min();
    let aim = (bricks.count() as i32 * 7 + (tick.0 / 256 % 23) as i32 * 5) % 23 - 11;
    let error = lowest.map_or(0, |(.., x)| x.floor() + aim) - bat.x.floor();
    let error = if tick.0 % 3_000 < 2_600 { error } else { 0 };
    controls.set(LEFT, error < -2).set(RIGHT, error > 2);
    controls.set(FIRE, lowest.is_none() && tick.0.is_multiple_of(32));
}
