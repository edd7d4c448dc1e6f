//! `Slide` and `Walker` on the 68000.
//!
//! Each body is noted as the game leaves it, before the engine steers and moves it. The routines start
//! from there, and a tick in which they end elsewhere than the engine did is not called `measured`.

mod body;
mod levels;
#[cfg(test)]
mod tests;

pub(super) use body::Body;

use super::{Records, halves};
use crate::board::{Arg, Board, SharedBoard};
use beamtime::budget::{Category, Price};
use beamtime::motion::Poses;
use beamtime::prelude::*;
use body::{BODY_WORDS, Moving, REST, edges};
use levels::Level;
use rustc_hash::FxHashMap;

const OWNER: &str = "runtime/sliding";
const SOURCE: &str = concat!(
    include_str!("obstacles.s"),
    include_str!("walker.s"),
    include_str!("mover.s"),
    include_str!("ground.s")
);

const MOST_LEVELS: usize = 8;
const MOST_PLATFORMS: usize = 32;
const PLATFORM_BYTES: u32 = 32;
/// A body that the routines cannot hold, taken as the listings of `steer_walker`, 650, and of three
/// looks at two cells each, 650 apiece.
const BEYOND: Price = Price::estimated("game/slide", 650 + 3 * 650);
/// Whether a slanting move has cut a corner, which collision has to know: four cells, each
/// tst.b (a1) 8; adda.w d2,a1 8; dbmi 10.
const CORNERS: Price = Price::estimated("game/slide", 4 * 26);

type Parts = (
    &'static Slide,
    &'static Position,
    &'static Touching,
    Option<&'static Velocity>,
    Option<&'static Walker>,
);

#[derive(Resource, Default)]
pub(super) struct Sliding {
    /// Each body as the game left it, in the order in which they were spawned.
    noted: Vec<(Entity, Body)>,
    placed_platforms: Vec<Entity>,
    runtime: Option<Runtime>,
    /// Each map, or `None` if it is beyond the routines.
    levels: FxHashMap<Entity, (TileMap, Option<Level>)>,
    /// Where each platform was in the last tick.
    platforms: FxHashMap<Entity, IVec2>,
    /// The address of each body, and how it ended the last tick.
    bodies: FxHashMap<Entity, (u32, Body)>,
    /// The list of maps in the last tick, and whether they have changed in this one.
    list: Vec<u16>,
    have_levels_changed: bool,
    /// The bodies that the routines move in this tick, each as the engine has left it.
    pub moving: Vec<Moving>,
    beyond: usize,
    /// How often the routines have not ended where the engine did.
    disagreements: u64,
}

#[derive(Clone, Copy)]
struct Runtime {
    steer_walker: u32,
    place_platforms: u32,
    slide_body: u32,
    /// The addresses of the two lists.
    levels: u32,
    platforms: u32,
    cell_mask: u32,
}

impl Runtime {
    fn link(board: &mut Board) -> Option<Self> {
        let levels = board.allocate(OWNER, 8 * MOST_LEVELS + 4)?;
        let platforms = board.allocate(OWNER, PLATFORM_BYTES as usize * MOST_PLATFORMS + 2)?;
        board.link(OWNER, SOURCE);
        board.load(board.address("levels"), &halves(levels));
        board.load(board.address("platforms"), &halves(platforms));
        let [steer_walker, place_platforms, slide_body] =
            ["steer_walker", "place_platforms", "slide_body"].map(|name| board.address(name));
        Some(Self {
            steer_walker,
            place_platforms,
            slide_body,
            levels,
            platforms,
            cell_mask: board.address("cell_mask"),
        })
    }
}

pub(super) fn note(
    bodies: Query<(Entity, &SpawnOrder, Parts)>,
    platforms: Query<(Entity, &Position), With<Platform>>,
    mut sliding: ResMut<Sliding>,
) {
    let Sliding { noted, placed_platforms, .. } = &mut *sliding;
    noted.clear();
    placed_platforms.clear();
    if !bodies.is_empty() {
        let oldest_first = bodies.iter().sort::<&SpawnOrder>();
        noted.extend(oldest_first.map(|(entity, _, parts)| (entity, Body::of(parts))));
        placed_platforms.extend(platforms.iter().filter(|it| it.1.is_placed()).map(|it| it.0));
    }
}

type Maps<'w, 's> = Query<'w, 's, (Entity, &'static TileMap, Option<&'static SpawnOrder>)>;
type Platforms<'w, 's> =
    Query<'w, 's, (Entity, &'static Platform, &'static SpawnOrder, Has<Slide>)>;

impl Sliding {
    /// Lists the maps, and says whether the routines can hold them all.
    fn decide_levels(
        &mut self,
        runtime: Runtime,
        maps: &Maps,
        poses: &Poses,
        board: &mut Board,
    ) -> bool {
        let mut maps: Vec<_> = maps.iter().filter(|(_, map, _)| levels::matters(map)).collect();
        maps.sort_by_key(|&(.., order)| order);
        let mut has_changed = false;
        self.have_levels_changed = true;
        self.levels.retain(|entity, (known, level)| {
            let map = maps.iter().find(|it| it.0 == *entity).map(|it| it.1);
            let stays = map.is_some_and(|map| match level {
                Some(level) => {
                    level.follow(map, board).inspect(|is_set| has_changed |= is_set).is_some()
                }
                None => map.changed_since(known).is_some(),
            });
            level.iter().filter(|_| !stays).for_each(|level| board.release(level.address));
            has_changed |= !stays;
            stays
        });
        let mut words = Vec::new();
        for &(entity, map, _) in maps.iter().take(MOST_LEVELS) {
            let known =
                self.levels.entry(entity).or_insert_with(|| (map.clone(), Level::load(map, board)));
            let (Some(level), corner) = (&known.1, poses.of(entity).at.floor()) else {
                return false;
            };
            words.extend(
                halves(level.address).into_iter().chain([corner.x as u16, corner.y as u16]),
            );
        }
        board.decide(runtime.levels, &[&words[..], &[0; 2]].concat());
        let width = if let [(_, only, _)] = maps[..] { only.tile_size().x } else { 0 };
        let mask = if width.count_ones() == 1 && width <= 32 { width - 1 } else { 0 };
        board.decide(runtime.cell_mask, &[mask as u16]);
        self.have_levels_changed = has_changed || words != self.list;
        self.list = words;
        maps.len() <= MOST_LEVELS
    }

    /// The same for the platforms. One that slides itself, as a crate does, is beyond the routines.
    fn decide_platforms(
        &mut self,
        list: u32,
        (platforms, poses, records): (&Platforms, &Poses, &Records),
        board: &mut Board,
    ) -> bool {
        let (earlier, mut address) = (std::mem::take(&mut self.platforms), list);
        for (entity, platform, _, slides) in platforms.iter().sort::<&SpawnOrder>() {
            let record =
                records.of(entity).filter(|_| !slides && self.platforms.len() < MOST_PLATFORMS);
            let (Some(record), at) = (record, poses.of(entity).at.floor()) else { return false };
            let last = earlier
                .get(&entity)
                .filter(|_| !self.placed_platforms.contains(&entity))
                .unwrap_or(&at);
            let rest = [platform.is_one_way.into(), last.x as u16, last.y as u16];
            board.decide(address, &[&[record], &edges(platform.area)[..], &rest].concat());
            self.platforms.insert(entity, at);
            address += PLATFORM_BYTES;
        }
        board.decide(address, &[0]);
        true
    }

    /// Sets each walker's velocity.
    pub fn steer(&self, board: &mut Board, ledger: &mut Ledger) {
        let Some(runtime) = self.runtime else { return };
        board.charge(ledger, Category::Game, "game/walk", |board| {
            for body in self.moving.iter().filter(|body| body.before.walker.is_some()) {
                board.call(runtime.steer_walker, &[Arg::A(5, body.address)]);
            }
        });
    }

    /// Stops each body, once its velocity has been added.
    pub fn slide(&mut self, board: &mut Board, ledger: &mut Ledger) {
        if let Some(runtime) = self.runtime.filter(|_| !self.moving.is_empty()) {
            board.catch_up(ledger.total());
            let start = board.now();
            if !self.platforms.is_empty() {
                board.call(runtime.place_platforms, &[]);
            }
            for body in &self.moving {
                board.call(runtime.slide_body, &[Arg::A(5, body.address)]);
            }
            let agrees = self.moving.iter().all(|body| body.is_as_the_engine_left_it(board));
            self.disagreements += u64::from(!agrees);
            let price = if agrees { Price::measured } else { Price::estimated };
            ledger.charge_elapsed(Category::Game, price("game/slide", (board.now() - start).0));
        }
        let slants = |body: &&Moving| {
            body.is_collider && body.after.touching() == 0 && body.after.velocity.x != 0
        };
        let cycles = BEYOND.cycles.times(self.beyond)
            + CORNERS.cycles.times(self.moving.iter().filter(slants).count());
        ledger.charge(Category::Game, Price { cycles, ..BEYOND });
    }
}

/// Stores the obstacles, and each body as it was noted.
pub(super) fn decide(
    (bodies, maps, platforms): (Query<(Parts, Has<Wrap>, Has<Collider>)>, Maps, Platforms),
    (poses, records, board): (Poses, Res<Records>, Res<SharedBoard>),
    mut sliding: ResMut<Sliding>,
) {
    let (sliding, board) = (&mut *sliding, &mut *board.lock());
    sliding.moving.clear();
    let noted = std::mem::take(&mut sliding.noted);
    sliding.beyond = noted.len();
    sliding.bodies.retain(|&entity, &mut (address, _)| {
        bodies.contains(entity) || {
            board.release(address);
            false
        }
    });
    if noted.is_empty() {
        return;
    }
    sliding.runtime = sliding.runtime.or_else(|| Runtime::link(board));
    let can_run = sliding.runtime.is_some_and(|runtime| {
        sliding.decide_levels(runtime, &maps, &poses, board)
            && sliding.decide_platforms(runtime.platforms, (&platforms, &poses, &records), board)
    });
    for (entity, before) in noted {
        let Ok((parts, wraps, is_collider)) = bodies.get(entity) else { continue };
        let (after, known) = (Body::of(parts), sliding.bodies.get(&entity).copied());
        let address = known.map(|it| it.0).or_else(|| board.allocate(OWNER, 2 * BODY_WORDS));
        let Some(address) = address else { continue };
        sliding.bodies.insert(entity, (address, after));
        if sliding.have_levels_changed || known.is_some_and(|it| it.1.area != before.area) {
            board.decide(address + REST, &[0]);
        }
        let Some(record) = records.of(entity).filter(|_| can_run && !before.area.is_empty()) else {
            continue;
        };
        sliding.beyond -= 1;
        // A new body stands still, and its record is not spawned until the others have moved.
        if records.is_moved(entity) {
            let last = known.filter(|_| !before.is_placed).map(|it| it.1.at);
            board.decide(address, &before.words(record, last.unwrap_or(before.at)));
            sliding.moving.push(Moving {
                entity,
                before,
                after,
                address,
                record,
                wraps,
                is_collider,
            });
        }
    }
}
