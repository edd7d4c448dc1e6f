//! The balls: how they are served, bounce, multiply and are lost.

use super::court::{BAT_Y, Bat, COURT, Title, Wall, title};
use super::{Ball, Game, Solid};
use beamtime_vectrex::prelude::*;

const BALL: Rect = Rect::centred(4, 4);
const MOST_BALLS: usize = 3;
const LIVES: u8 = 3;
/// So many bricks earn another ball.
const BRICKS_A_BALL: u8 = 8;
/// Where the bat sends a ball, for each 4 units from its middle: across and up, in 64ths.
const AIMS: [(i32, i32); 5] = [(11, 63), (24, 59), (37, 52), (47, 44), (55, 33)];
const KNOCK: Effect = Effect::tone(330).lasting(Ticks(3)).volume(10);
const BREAK: Effect = Effect::tone(880).slide_to(1320).lasting(Ticks(5)).fading().priority(1);
const LOST: Effect = Effect::tone(300).slide_to(70).lasting(Ticks(35)).fading().priority(2);

/// The velocity of a ball that leaves the bat so far from its middle.
fn off_the_bat(offset: i32, wall: &Wall) -> Velocity {
    let (across, up) = AIMS[(offset.unsigned_abs() as usize / 4).min(AIMS.len() - 1)];
    let quarter_units = 14 + 2 * i32::from(wall.level.min(3));
    let speed = |aim: i32| Fixed::from_bits(aim * quarter_units);
    Velocity::new(speed(if offset < 0 { -across } else { across }), speed(up))
}

fn new_ball(bat: &Position, offset: i32, wall: &Wall) -> impl Bundle + use<> {
    let look = (VectorShape::polygon(4, 3), Intensity(127), Label("balls"));
    let at = Position::new(bat.x.floor(), BAT_Y + 8);
    (Ball, at, off_the_bat(offset, wall), Collider::new(BALL), look)
}

pub(super) fn is_asked_for(balls: Query<&Ball>, wall: Res<Wall>, input: Res<Input>) -> bool {
    balls.is_empty() && wall.to_lay == 0 && input.pressed(FIRE)
}

pub(super) fn serve(
    mut commands: Commands,
    (bat, title): (Single<&Position, With<Bat>>, Query<Entity, With<Title>>),
    (mut game, mut wall, mut rng): (ResMut<Game>, ResMut<Wall>, ResMut<Rng>),
) {
    if game.lives == 0 {
        (*game, *wall) = (Game { score: 0, lives: LIVES }, Wall::default());
        title.iter().for_each(|title| commands.entity(title).despawn());
    }
    commands.spawn(new_ball(&bat, rng.range(-9..=9), &wall));
}

/// The court's sides are straight and still, so two comparisons are cheaper than a rule.
pub(super) fn keep_in_court(
    mut balls: Query<(&Position, &mut Velocity), With<Ball>>,
    mut sound: ResMut<Sound>,
) {
    for (at, mut velocity) in &mut balls {
        let next = BALL.moved((**at + velocity.0).floor());
        if next.min.x < COURT.min.x || next.max.x > COURT.max.x {
            velocity.x = if next.min.x > 0 { -velocity.x.abs() } else { velocity.x.abs() };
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
        if game.lives == 0 {
            commands.spawn(title());
        }
    }
}

pub(super) fn bounce(
    mut commands: Commands,
    mut hits: MessageReader<Hit<Ball, Solid>>,
    mut rebound: Rebound,
    (balls, bat): (Query<&Position, With<Ball>>, Single<(Entity, &Position), With<Bat>>),
    (mut game, mut wall, mut sound): (ResMut<Game>, ResMut<Wall>, ResMut<Sound>),
) {
    let (mut count, mut broken) = (balls.count(), Vec::new());
    for hit in hits.read() {
        // The bat aims the ball, and a brick mirrors it.
        if let (Ok(ball), true) = (balls.get(hit.a), hit.b == bat.0) {
            commands.entity(hit.a).try_insert(off_the_bat(ball.x.floor() - bat.1.x.floor(), &wall));
            sound.play(&KNOCK);
        } else if !broken.contains(&hit.b) && rebound.bounce(hit.a, hit) {
            broken.push(hit.b);
            commands.entity(hit.b).try_despawn();
            game.score = game.score.wrapping_add(10);
            sound.play(&BREAK);
            wall.broken = (wall.broken + 1) % BRICKS_A_BALL;
            if wall.broken == 0 && count < MOST_BALLS {
                count += 1;
                commands.spawn(new_ball(bat.1, 0, &wall));
            }
        }
    }
}
