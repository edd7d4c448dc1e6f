//! The balls: how they are served, bounce, multiply and are lost.

use super::court::{BAT, BAT_Y, Bat, Brick, COURT};
use super::{Game, Solid};
use beamtime_vectrex::prelude::*;

const BALL: Rect = Rect::centred(4, 4);
const MOST_BALLS: usize = 3;
const LIVES: u8 = 3;
/// One brick in this many lets another ball out.
const BRICKS_A_BALL: u32 = 8;
/// How far from straight up the very end of the bat sends a ball, in 256ths of a turn.
const WIDEST: i32 = 42;
const KNOCK: Effect = Effect::tone(330).lasting(Ticks(3)).volume(10);
const BREAK: Effect = Effect::tone(880).slide_to(1320).lasting(Ticks(5)).fading().priority(1);
const LOST: Effect = Effect::tone(300).slide_to(70).lasting(Ticks(35)).fading().priority(2);

#[derive(Component)]
pub(super) struct Ball;

/// The velocity of a ball that leaves the bat so far from its middle.
fn off_the_bat(offset: i32, game: &Game) -> Velocity {
    let turn = (offset * WIDEST / BAT.max.x).clamp(-WIDEST, WIDEST);
    Velocity((Angle::QUARTER - Angle(turn as u8)).vector(Fixed::ratio(5 + game.level.min(3), 2)))
}

fn ball(at: FixedVec2, velocity: Velocity) -> impl Bundle {
    let look = (VectorShape::polygon(4, 3), Intensity(127), Label("balls"));
    (Ball, Position::from(at), velocity, Collider::new(BALL), look)
}

pub(super) fn serve(
    mut commands: Commands,
    (balls, bat): (Query<&Ball>, Single<&Position, With<Bat>>),
    input: Res<Input>,
    (mut game, mut rng): (ResMut<Game>, ResMut<Rng>),
) {
    if balls.is_empty() && game.to_lay == 0 && input.pressed(FIRE) {
        if game.lives == 0 {
            *game = Game { lives: LIVES, ..Game::default() };
        }
        let at = FixedVec2::new(bat.x, BAT_Y + 8);
        commands.spawn(ball(at, off_the_bat(rng.range(-9..=9), &game)));
    }
}

/// The court's sides are straight and still, so two comparisons are cheaper than a rule.
pub(super) fn keep_in_court(
    mut balls: Query<(&Position, &mut Velocity), With<Ball>>,
    mut sound: ResMut<Sound>,
) {
    for (at, mut velocity) in &mut balls {
        let next = BALL.moved((**at + velocity.0).floor());
        if next.min.x < COURT.min.x || next.max.x > COURT.max.x {
            velocity.x = if at.x > 0 { -velocity.x.abs() } else { velocity.x.abs() };
            sound.play(&KNOCK);
        }
        if next.max.y > COURT.max.y {
            velocity.y = -velocity.y.abs();
            sound.play(&KNOCK);
        }
    }
}

pub(super) fn lose(
    mut commands: Commands,
    balls: Query<(Entity, &Position), With<Ball>>,
    mut game: ResMut<Game>,
    mut sound: ResMut<Sound>,
) {
    let lost = || balls.iter().filter(|(_, at)| at.y < COURT.min.y + 6);
    lost().for_each(|(ball, _)| commands.entity(ball).try_despawn());
    if !balls.is_empty() && lost().count() == balls.count() {
        game.lives -= 1;
        sound.play(&LOST);
    }
}

pub(super) fn bounce(
    mut commands: Commands,
    mut hits: MessageReader<Hit<Ball, Solid>>,
    mut rebound: Rebound,
    (balls, bats): (Query<&Position, With<Ball>>, Query<&Position, With<Bat>>),
    bricks: Query<&Position, With<Brick>>,
    (mut game, mut rng, mut sound): (ResMut<Game>, ResMut<Rng>, ResMut<Sound>),
) {
    let mut count = balls.count();
    for hit in hits.read() {
        // The bat aims the ball, and a brick mirrors it.
        if let (Ok(ball), Ok(bat)) = (balls.get(hit.a), bats.get(hit.b)) {
            commands.entity(hit.a).try_insert(off_the_bat((ball.x - bat.x).round(), &game));
            sound.play(&KNOCK);
        } else if rebound.bounce(hit.a, hit) {
            let Ok(brick) = bricks.get(hit.b) else { continue };
            commands.entity(hit.b).try_despawn();
            game.score += 10;
            sound.play(&BREAK);
            if count < MOST_BALLS && rng.one_in(BRICKS_A_BALL) {
                count += 1;
                let Velocity(up) = off_the_bat(rng.range(-9..=9), &game);
                commands.spawn(ball(**brick, Velocity(-up)));
            }
        }
    }
}
