//! The bodies of the rules' groups, and the colliders in their records.

use super::log::Log;
use super::maps::Map;
use super::parts::{self, Parts, Words};
use super::routines::{Names, halves};
use super::{Method, routines};
use crate::Chipset;
use crate::board::Board;
use crate::entities::{Records, field};
use beamtime::budget::{Category, Price};
use beamtime::collision::{Bodies, Body, BodyId, GroupSet};
use beamtime::prelude::*;

/// The ticks for which an old scene's shapes and maps may still be named by a rule that reads CLXDAT.
const LINGER: u64 = 2;

/// One row of a turned or zoomed circle or outline, drawn into its mask: for each of two edges,
/// add.l 8, swap twice 8, a table's word 14, lsr.w #4 14 and or.w 18; then move.w 8, lea 8, dbra 10.
const MASK_ROW: Price = Price::estimated("collision/new poses", 2 * 62 + 26);

/// A body that has a record.
pub(super) struct Member {
    pub id: BodyId,
    pub groups: GroupSet,
    pub record: u16,
    pub shape: Shape,
    /// Whether its path is straight, so that a search can test it.
    pub is_straight: bool,
    pub map: Option<Box<Map>>,
}

/// What all of a game's rules share.
pub(super) struct Common {
    pub names: Names,
    pub log: Log,
    pub parts: Parts,
    /// In the order of their ids.
    pub members: Vec<Member>,
    /// The groups of each pool, and its address.
    pub pools: Vec<(GroupSet, u16)>,
    /// The groups that have a body which the routines cannot hold.
    pub unfit: Vec<GroupSet>,
    pub window: IVec2,
    pub record_blocks: usize,
    /// Whether this tick's frame has begun, so that routines may be called.
    pub is_open: bool,
    /// Whether this is the first tick, whose tables are filled while the game loads.
    pub is_starting: bool,
    /// Whether the calls that are being made wait for the display.
    pub is_late: bool,
    /// The pairs that lookups have tested before that.
    pub early_pairs: Vec<[Body; 2]>,
    /// How often the routines have not found what the engine did.
    pub disagreements: u64,
    /// Colliders that the runtime, and not the game, is to store in their records.
    stores: Vec<(u32, Words)>,
    old_maps: Vec<(Tick, Map)>,
    /// The number of the scene, and the tick in which it began.
    scene: (u64, Tick),
    /// The address and the size of the off-screen buffer.
    buffer: (u32, usize),
}

impl Common {
    pub fn new(board: &mut Board, log: Log) -> Self {
        let (parts, members, pools, unfit, early_pairs, stores, old_maps, scene) =
            Default::default();
        Self {
            names: Names::link(board),
            log,
            parts,
            members,
            pools,
            unfit,
            window: IVec2::ZERO,
            record_blocks: 0,
            is_open: false,
            is_starting: false,
            is_late: false,
            early_pairs,
            disagreements: 0,
            stores,
            old_maps,
            scene,
            buffer: (0, 0),
        }
    }

    /// The member that `id` is, or is a cell of.
    pub fn member(&self, id: BodyId) -> Option<&Member> {
        let index = self.members.binary_search_by_key(&id.whole(), |member| member.id).ok()?;
        Some(&self.members[index])
    }

    pub fn members_of(&self, set: GroupSet) -> impl Iterator<Item = &Member> + Clone {
        self.members.iter().filter(move |member| member.groups.meets(set))
    }

    /// What the routines call the contact of two bodies.
    pub fn key(&self, ids: [BodyId; 2]) -> Option<u32> {
        let [body, other] = if ids[0].cell().is_some() { [ids[1], ids[0]] } else { ids };
        let (record, member) = (self.member(body)?.record, self.member(other)?);
        let [high, low] = match other.cell() {
            Some(cell) => [record, (member.map.as_ref()?.address_of(cell) << 3 | 1) as u16],
            None => [record.min(member.record), record.max(member.record)],
        };
        Some(u32::from(high) << 16 | u32::from(low))
    }

    /// Makes sure that `method` has any buffer that it needs.
    pub fn prepare(&mut self, method: Method, board: &mut Board) -> Option<()> {
        if method == Method::BzeroOffScreen && self.buffer.1 < self.parts.largest_mask {
            let address = board.allocate(routines::OWNER, self.parts.largest_mask)?;
            board.release(self.buffer.0);
            board.store(self.names.buffer, &halves(address));
            self.buffer = (address, self.parts.largest_mask);
        }
        Some(())
    }

    /// The member for `body`, with its collider on the way to its record if that has changed.
    fn enrol(
        &mut self,
        (body, record): (&Body, u16),
        old: Option<Member>,
        (is_stale, is_stored): (bool, bool),
        board: &mut Board,
    ) -> Option<Member> {
        let is_straight = body.goes_straight();
        let is_same = |old: &Member| {
            (old.record, old.is_straight) == (record, is_straight) && old.shape == body.shape
        };
        let is_written = !is_stale && old.as_ref().is_some_and(is_same);
        let (old_shape, old_map) = old.map_or((None, None), |old| (Some(old.shape), old.map));
        let had_map = old_map.is_some();
        let map = self.follow_map(body, old_map, board);
        if !is_written || had_map || body.is_map() {
            old_shape.iter().for_each(|shape| self.parts.note_use(shape));
            let untested = parts::words(body.shape.bounds(), self.names.UNTESTED, 0);
            let words = match &map {
                Some(map) => map.words(&self.names),
                None if body.is_map() => return None,
                None if !is_straight && !parts::has_mask(&body.shape) => untested,
                None => self.parts.of(&body.shape, &self.names, board)?,
            };
            let (address, words) =
                (u32::from(record) + field::PART, if is_straight { words } else { untested });
            match is_stored {
                true => self.stores.push((address, words)),
                false => board.decide(address, &words),
            }
        }
        let shape = old_shape.filter(|_| is_written).unwrap_or_else(|| body.shape.clone());
        Some(Member { id: body.id, groups: body.groups, record, shape, is_straight, map })
    }

    fn follow_map(
        &mut self,
        body: &Body,
        old: Option<Box<Map>>,
        board: &mut Board,
    ) -> Option<Box<Map>> {
        match old {
            Some(mut map) if map.suits(body) => {
                map.has_changed |= body.reshaped;
                map.body = body.clone();
                Some(map)
            }
            _ => {
                self.old_maps.extend(old.map(|map| (self.parts.now, *map)));
                Map::load(body, &mut self.parts, &self.names, board).map(Box::new)
            }
        }
    }

    fn retire(&mut self, member: Member) {
        self.parts.note_use(&member.shape);
        self.old_maps.extend(member.map.map(|map| (self.parts.now, *map)));
    }

    fn tidy(&mut self, scene: u64, board: &mut Board) {
        let now = self.parts.now;
        if scene != self.scene.0 {
            self.scene = (scene, now);
        }
        let gone = self.old_maps.extract_if(.., |(tick, _)| tick.0 + LINGER <= now.0);
        gone.for_each(|(_, map)| map.release(board));
        let maps = self.members.iter().filter_map(|member| member.map.as_deref());
        let tiles =
            maps.chain(self.old_maps.iter().map(|(_, map)| map)).flat_map(|map| &map.shapes);
        let in_use = self.members.iter().map(|member| &member.shape).chain(tiles);
        self.parts.tidy(in_use, now.0 <= self.scene.1.0 + LINGER, board);
    }

    /// Brings the members up to date. A collider that the game has set is its decision. One that comes
    /// with a new record, or with a step of an animation, is the runtime's to store.
    pub fn decide(
        &mut self,
        (records, bodies): (&Records, &Bodies),
        (tick, chipset, animations): (Tick, &Chipset, &Query<&Animation>),
        board: &mut Board,
    ) {
        let in_groups = || bodies.iter().filter(|body| body.groups != GroupSet::default());
        (self.parts.now, self.window) = (tick, chipset.window().size());
        self.record_blocks = records.block_count();
        self.pools.clear();
        self.pools.extend(records.group_pools());
        self.unfit.clear();
        self.is_starting = records.is_starting();
        let is_masked = |body: &Body| !body.is_map() && parts::has_mask(&body.shape);
        let has_rasters =
            self.parts.has_rasters || in_groups().any(|body| is_masked(body) || body.is_map());
        let is_stale = std::mem::replace(&mut self.parts.has_rasters, has_rasters) != has_rasters;

        let room = Vec::with_capacity(self.members.len() + 8);
        let mut earlier = std::mem::replace(&mut self.members, room).into_iter().peekable();
        for body in in_groups() {
            while let Some(gone) = earlier.next_if(|member| member.id < body.id) {
                self.retire(gone);
            }
            // One that is despawned after the bodies are read has no record, and still hits.
            let Some(record) = records.of(body.entity) else {
                self.unfit.push(body.groups);
                continue;
            };
            let old = earlier.next_if(|member| member.id == body.id);
            let is_playing = || animations.get(body.entity).is_ok_and(|it| !it.is_finished());
            let is_stored = !self.is_starting && (old.is_none() || body.reshaped && is_playing());
            let rows_drawn = self.parts.rows_drawn;
            match self.enrol((body, record), old, (is_stale, is_stored), board) {
                Some(member) => self.members.push(member),
                None => self.unfit.push(body.groups),
            }
            // The shape that a body starts with, or that an animation gives it, comes from the disk.
            if is_stored || !body.reshaped {
                self.parts.rows_drawn = rows_drawn;
            }
        }
        earlier.for_each(|gone| self.retire(gone));
        self.unfit.dedup();
        self.tidy(chipset.stage.memory.scenes, board);
    }

    /// Stores the new colliders, and runs the tests that lookups have asked for since the tick began.
    pub fn update(&mut self, board: &mut Board, ledger: &mut Ledger) {
        self.is_open = true;
        let cycles = MASK_ROW.cycles.times(std::mem::take(&mut self.parts.rows_drawn));
        ledger.charge(Category::Collision, Price { cycles, ..MASK_ROW });
        board.charge(ledger, Category::Collision, "collision/colliders", |board| {
            for (address, words) in self.stores.drain(..) {
                board.store(address, &words);
            }
        });
        board.charge(ledger, Category::Collision, "collision/lookups", |board| {
            for [a, b] in std::mem::take(&mut self.early_pairs) {
                self.test_pair([&a, &b], Method::Shapes, board);
            }
        });
    }
}
