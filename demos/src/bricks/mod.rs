//! Bricks: a bat, up to three balls, and a wall of 60 bricks.

mod balls;
mod court;

use balls::Ball;
use beamtime_vectrex::prelude::*;
use court::{Bat, Brick};

/// The Bricks demo, with its platform.
pub struct Bricks;

/// The bat or a brick. One rule for both keeps a ball's hits in order.
#[derive(Component)]
struct Solid;

#[derive(Resource, Default, Hash)]
struct Game {
    score: u32,
    lives: u8,
    /// The walls that have been built, less one.
    level: i32,
    /// The bricks that are still to be laid, a few in each tick.
    to_lay: i32,
}

impl Plugin for Bricks {
    fn build(&self, app: &mut App) {
        let logic = (
            court::move_bat.costs(Cycles(45).during_waits().with_code(Bytes(30))),
            court::build_wall.costs(Cycles(60).with_code(Bytes(110))),
            balls::keep_in_court
                .costs(Cycles(45).per::<Ball>().during_waits().with_code(Bytes(70))),
            balls::lose.costs(Cycles(25).per::<Ball>().during_waits().with_code(Bytes(70))),
            balls::serve.costs(Cycles(30).with_code(Bytes(110))),
        );
        let reactions = (
            balls::bounce.costs(Cycles(190).per_hit::<Ball, Solid>().with_code(Bytes(240))),
            court::show_score
                .costs(Cycles(120).with_code(Bytes(50)))
                .run_if(resource_changed::<Game>),
        );
        app.add_plugins(Vectrex::default())
            .init_resource::<Game>()
            .hash_resource::<Game>()
            .add_collision_rule(Rule::<Ball, Solid>::new())
            .add_autopilot(play)
            .add_systems(Startup, court::set_up)
            .add_systems(Update, logic.chain())
            .add_systems(React, reactions.chain())
            .declare_variables("score, lives, wall and seed", Bytes(3 + 1 + 3 + 2))
            .declare_tables("the bat's angles", Bytes(16 * 4));
    }
}

/// Plays when nobody is at the keys: it follows the lowest falling ball, a little to one side.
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
    controls.set(LEFT, error < -2).set(RIGHT, error > 2);
    controls.set(FIRE, lowest.is_none() && tick.0.is_multiple_of(32));
}
