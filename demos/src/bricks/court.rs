//! All that a ball can hit: the bat and the bricks, and the court round them.

use super::{Ball, Game, Solid};
use crate::status;
use beamtime_vectrex::prelude::*;

/// The inside of the court, which is open at the bottom.
pub(super) const COURT: Rect = rect(-111, -124, 222, 240);
pub(super) const BAT: Rect = Rect::centred(36, 4);
pub(super) const BAT_Y: i32 = -110;
const BAT_SPEED: i32 = 4;
/// A brick is one stroke, since 60 boxes would take two thirds of the frame.
const BRICK: Rect = Rect::centred(20, 2);
const COLUMNS: i32 = 10;
const ROWS: i32 = 6;
/// From one brick to the next, and the middle of the top left one.
const PITCH: IVec2 = ivec2(22, -9);
const FIRST_BRICK: IVec2 = ivec2(-99, 85);

#[derive(Component)]
pub(super) struct Bat;

#[derive(Component)]
pub(super) struct Brick;

#[derive(Component)]
pub(super) struct Score;

/// The game's name, which shows while nobody has any lives.
#[derive(Component)]
pub(super) struct Title;

#[derive(Resource, Default, Hash)]
pub(super) struct Wall {
    /// The walls that this game has cleared.
    pub level: u8,
    /// The bricks that are still to be laid, one in each tick.
    pub to_lay: i32,
    /// The bricks that have broken since one last earned a ball.
    pub broken: u8,
}

pub(super) fn title() -> impl Bundle {
    (Title, Text::new("BRICKS\nPRESS 1").size(12).centred(), Position::new(0, -40), Label("text"))
}

pub(super) fn set_up(mut commands: Commands) {
    let Rect { min, max } = COURT;
    let sides = VectorShape::line([(min.x, min.y), (min.x, max.y), (max.x, max.y), (max.x, min.y)]);
    commands.spawn((sides, Position::new(0, 0), Intensity(60), Label("court")));
    let bat = (VectorShape::rectangle(BAT), Collider::new(BAT), Intensity(127), Label("bat"));
    commands.spawn((Bat, Solid, Position::new(0, BAT_Y), bat));
    commands.spawn((Score, status::readout(min.x)));
    commands.spawn(title());
}

pub(super) fn move_bat(mut bat: Single<&mut Position, With<Bat>>, input: Res<Input>) {
    let reach = COURT.max.x - BAT.max.x;
    bat.x = (bat.x + input.stick().x * BAT_SPEED).within(-reach..=reach);
}

pub(super) fn is_unfinished(wall: Res<Wall>) -> bool {
    wall.to_lay > 0
}

pub(super) fn lay_brick(mut commands: Commands, mut wall: ResMut<Wall>) {
    // The runtime finds the newest brick soonest when it is despawned, so the lowest come last.
    let laid = COLUMNS * ROWS - wall.to_lay;
    wall.to_lay -= 1;
    let at = FIRST_BRICK + PITCH * ivec2(laid % COLUMNS, laid / COLUMNS);
    let bar = VectorShape::line([(BRICK.min.x + 1, 0), (BRICK.max.x - 1, 0)]);
    commands.spawn((Brick, Solid, Position::from(at), bar, Collider::new(BRICK), Label("bricks")));
}

pub(super) fn is_cleared(bricks: Query<&Brick>) -> bool {
    bricks.is_empty()
}

/// Starts a new wall. The balls go, so that none is walled in.
pub(super) fn next_wall(
    mut commands: Commands,
    balls: Query<Entity, With<Ball>>,
    (mut wall, game): (ResMut<Wall>, Res<Game>),
) {
    wall.to_lay = COLUMNS * ROWS;
    wall.level = wall.level.saturating_add((game.lives > 0).into());
    balls.iter().for_each(|ball| commands.entity(ball).despawn());
}

pub(super) fn show_score(mut line: Single<&mut Text, With<Score>>, game: Res<Game>) {
    status::show(&mut line, format!("{:05} {}", game.score, game.lives));
}
