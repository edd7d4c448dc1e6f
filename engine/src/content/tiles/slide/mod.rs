//! Move-and-slide: bodies stop at solid tiles and platforms, and keep moving along them.

mod floors;
mod mover;
mod obstacles;
mod patrol;
mod platform;
#[cfg(test)]
mod tests;
mod tile_pixels;
mod walker;

pub use patrol::Patrol;
pub use platform::Platform;
pub use walker::{Walker, WalkerState};

use super::TileMap;
use super::last_place::{LastPlace, note_jumps};
use crate::budget::Ledger;
use crate::math::{Fixed, FixedVec2, IVec2, Rect};
use crate::motion::{Motion, Poses, Position, SpawnOrder, Trail, Velocity};
use crate::{Chores, Problems};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use mover::Mover;
use obstacles::{Obstacles, PlacedMap};
use platform::Block;
use tile_pixels::TilePixels;

const CARRIED: &str = "an entity with `Slide` is moved by a parent or by `OnScreen`, and sliding \
    works in the world alone. Give it a `Position` of its own there; to carry it, stand it on a \
    `Platform`.";

/// Keeps this box, about the entity's position, out of the solid tiles of every [`TileMap`], and
/// out of every [`Platform`].
///
/// However the entity was moved in a tick, and however fast, it goes across first and then up or
/// down, and stops at the first solid tile each way. That part of its [`Velocity`] becomes 0.
/// A teleport is not stopped, and a tile that the box already overlaps does not hold it.
///
/// A map that moves pushes the box out of its way. Only a [`Platform`] also carries it sideways.
///
/// On the way across it climbs a tile's shape where that rises by at most 2 pixels in 1. If it is
/// on the ground and pressing down, it follows such a slope downhill too.
///
/// Collision sweeps that path, unless no tile stopped it or lies on the straight line.
///
/// ```
/// # use beamtime::prelude::*;
/// # let tiles = Image::from_fn("rock", ivec2(16, 16), |_, _| Some(1))?;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// app.world_mut().spawn(TileMap::from_rows(&tiles, &[('#', Tile::solid(0))], &["...#"])?);
/// let hero = app.world_mut().spawn((Slide(rect(0, 0, 16, 16)), Velocity::new(100, 0))).id();
/// (0..2).for_each(|_| app.update());
/// assert_eq!(app.world().get::<Position>(hero).unwrap().floor(), ivec2(32, 0));
/// # Ok::<(), ArtError>(())
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[require(Position, Touching)]
pub struct Slide(pub Rect);

/// The sides of a [`Slide`] box that were stopped or pushed in the latest move.
/// Under gravity, `bottom` stays true for as long as the body stands on a floor.
///
/// ```
/// # use beamtime::prelude::*;
/// # let tiles = Image::from_fn("rock", ivec2(16, 16), |_, _| Some(1))?;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// app.world_mut().spawn(TileMap::from_rows(&tiles, &[('#', Tile::solid(0))], &[".", "#"])?);
/// let hero = app.world_mut().spawn((Slide(rect(0, 0, 8, 8)), Velocity::new(0, 20))).id();
/// (0..2).for_each(|_| app.update());
/// assert!(app.world().get::<Touching>(hero).unwrap().bottom);
/// # Ok::<(), ArtError>(())
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Touching {
    /// The side of lowest x.
    pub left: bool,
    /// The side of highest x.
    pub right: bool,
    /// The side of lowest y.
    pub top: bool,
    /// The side of highest y.
    pub bottom: bool,
    /// Whether a [`Platform`] or a map has pushed it against something, and now overlaps it.
    pub crushed: bool,
}

pub(super) fn plugin(app: &mut App) {
    let steer = (patrol::patrol, walker::walk).chain().in_set(Motion::Steer);
    let note_jumps = note_jumps.after(Motion::Follow).before(Motion::Track);
    app.add_systems(PostUpdate, (steer, slide.in_set(Motion::Slide), note_jumps));
}

type Body = (
    &'static Slide,
    &'static mut Trail,
    &'static mut Position,
    &'static mut Touching,
    (Option<&'static mut Velocity>, Option<&'static mut Walker>, Has<Platform>),
);

fn slide(
    mut places: ParamSet<((Poses, Query<&Position>), Query<Body>)>,
    (maps, sliders): (Query<(Entity, &TileMap, Option<&SpawnOrder>)>, Query<Entity, With<Slide>>),
    platforms: Query<(Entity, &Platform, &SpawnOrder, Has<Slide>)>,
    mut last_places: Query<(Entity, &mut LastPlace)>,
    mut pixels: Local<TilePixels>,
    (chores, mut ledger, mut problems): (Res<Chores>, ResMut<Ledger>, ResMut<Problems>),
) {
    if sliders.is_empty() {
        return last_places.iter_mut().for_each(|(_, mut last)| last.0 = None);
    }
    let (poses, positions) = places.p0();
    let is_carried = |entity| positions.get(entity).is_ok_and(|own| **own != poses.of(entity).at);
    if sliders.iter().any(is_carried) {
        return problems.fail(CARRIED);
    }
    let ends = |entity, poses: &Poses| {
        last_places.get(entity).map_or([IVec2::ZERO; 2], |(_, last)| last.ends(entity, poses))
    };
    let maps = maps.iter().sort::<Option<&SpawnOrder>>().map(|(entity, map, _)| {
        let [from, corner] = ends(entity, &poses);
        PlacedMap { entity, map, corner, step: corner - from }
    });
    let mut obstacles = Obstacles::new(maps, &mut pixels);
    // A platform that slides, such as a crate, must find its place before it carries anything.
    for platforms_slide in [false, true] {
        let (poses, _) = places.p0();
        for (entity, platform, _, slides) in platforms.iter().sort::<&SpawnOrder>() {
            if slides == platforms_slide {
                let [was, area] = ends(entity, &poses).map(|at| platform.area.moved(at));
                obstacles.blocks.push(Block { entity, was, area, is_one_way: platform.is_one_way });
            }
        }
        for (
            &Slide(body),
            mut trail,
            mut position,
            mut touching,
            (velocity, walker, is_platform),
        ) in &mut places.p1()
        {
            if is_platform == platforms_slide {
                continue;
            }
            let step = velocity.as_deref().map_or(FixedVec2::ZERO, |velocity| velocity.0);
            let last = trail.left_at().unwrap_or(**position - step);
            let from = if position.is_placed() { **position } else { last };
            obstacles.floors = walker.as_deref().map(Walker::floors).unwrap_or_default();
            let mut mover = Mover::new(&mut obstacles, body, from);
            if !position.is_placed() {
                mover.meet_maps();
                mover.meet_platforms();
            }
            let stops = mover.travel(**position - from);
            mover.corners().for_each(|corner| trail.turn_at(corner));
            (**position, *touching) = (mover.at, mover.touching);
            if let Some(mut velocity) = velocity {
                velocity.x = stopped(step.x, stops.x);
                velocity.y = stopped(step.y, stops.y);
            }
            if let Some(mut walker) = walker {
                walker.look_about(body.moved(position.floor()), &mut obstacles);
            }
        }
    }
    let (poses, _) = places.p0();
    for (entity, mut last) in &mut last_places {
        last.0 = Some(poses.of(entity).at.floor());
    }
    ledger.charge_floating(chores.slide, obstacles.work.axes);
    ledger.charge_floating(chores.tile, obstacles.work.cells);
}

/// `way` is the direction in which the body was stopped, or 0.
fn stopped(speed: Fixed, way: i32) -> Fixed {
    let is_blocked = if speed < Fixed::ZERO { way < 0 } else { way > 0 };
    if is_blocked { Fixed::ZERO } else { speed }
}

/// One pixel along an axis, towards its high end if `sign` is positive.
fn unit(axis: usize, sign: i32) -> IVec2 {
    IVec2::AXES[axis] * sign.signum()
}
