//! Pong: a ball that bounces, in a court that is hollow. Up and Down move your bat.

use beamtime_vectrex::prelude::*;

#[derive(Component)]
struct Ball;

/// Anything that the ball bounces off.
#[derive(Component)]
struct Solid;

#[derive(Component)]
struct Bat {
    is_yours: bool,
}

const COURT: Rect = Rect::centred(240, 180);

fn main() -> AppExit {
    App::new()
        .add_plugins(Vectrex::default())
        .add_collision_rule(Rule::<Ball, Solid>::new())
        .add_systems(Startup, spawn)
        .add_systems(Update, move_bats.costs(Cycles(120)))
        .add_systems(React, bounce.costs(Cycles(60).per_hit::<Ball, Solid>()))
        .run()
}

fn spawn(mut commands: Commands) {
    let block = |area| (VectorShape::rectangle(area), Collider::new(area));
    commands.spawn((Ball, block(Rect::centred(4, 4)), Velocity::new(3, 2)));
    commands.spawn((
        Solid,
        VectorShape::rectangle(COURT),
        Collider::new(Shape::from(COURT).hollow()),
    ));
    for (x, is_yours) in [(-105, true), (105, false)] {
        commands.spawn((Solid, Bat { is_yours }, block(Rect::centred(4, 32)), Position::new(x, 0)));
    }
}

fn move_bats(
    mut bats: Query<(&Bat, &mut Position)>,
    ball: Single<&Position, (With<Ball>, Without<Bat>)>,
    input: Res<Input>,
) {
    for (bat, mut at) in &mut bats {
        let step = if bat.is_yours {
            input.axis(DOWN, UP) * 3
        } else {
            (ball.y - at.y).within(-2..=2).round()
        };
        at.y = (at.y + step).within(-72..=72);
    }
}

fn bounce(
    mut hits: MessageReader<Hit<Ball, Solid>>,
    mut ball: Single<&mut Position, With<Ball>>,
    bats: Query<&Bat>,
    mut rebound: Rebound,
) {
    for hit in hits.read() {
        // An end of the court is a goal, so the ball is served again.
        if rebound.bounce(hit.a, hit) && !bats.contains(hit.b) && hit.normal().x != 0 {
            ball.teleport(IVec2::ZERO);
        }
    }
}
