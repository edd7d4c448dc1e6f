//! Which record each entity has, and what the game has stored in it.

use super::animation::Tables;
use super::decisions::{decide_motion, decide_place, decide_timer, decide_velocity, words_of};
use super::field;
use super::pools::{Pools, last_of};
use super::routines::Routines;
use super::state::{Key, State, States};
use crate::board::{Board, SharedBoard};
use beamtime::collision::GroupSet;
use beamtime::prelude::*;
use rustc_hash::FxHashMap;

/// The runtime's entities.
#[derive(Resource)]
pub(crate) struct Records {
    pub(super) routines: Routines,
    pub(super) pools: Pools,
    slots: FxHashMap<Key, Slot>,
    tables: Tables,
    /// The tick that was last read. A paused game is drawn in it again and again.
    tick: Option<Tick>,
    scroll: IVec2,
    pub(super) plan: Plan,
    /// How often a routine has not left an entity where the engine did.
    pub(super) mistakes: u64,
}

#[derive(Clone, Copy)]
struct Slot {
    address: u16,
    pool: usize,
    /// Whether it was spawned in this tick, and so is not moved.
    is_new: bool,
    is_kept: bool,
}

/// What this tick's routines have to do, by the addresses of records and pools.
#[derive(Default)]
pub(super) struct Plan {
    pub is_paused: bool,
    pub is_first: bool,
    /// How far the camera has moved.
    scrolled: IVec2,
    pub despawns: Vec<[u16; 2]>,
    /// Each record, with its old pool and its new.
    pub changes: Vec<[u16; 3]>,
    pub spawns: Vec<u16>,
    /// Where each record must end up.
    pub places: Vec<(u16, [u16; 4])>,
    /// How many routines would have had to run for the entities that have no record.
    pub unrecorded_jobs: usize,
}

impl Records {
    pub(super) fn new(board: &mut Board) -> Self {
        let (routines, mut pools) = (Routines::link(board), Pools::default());
        pools.add_block(board);
        let first = pools.new_blocks.pop().expect("a new board has room for records");
        board.load(board.address("free_first"), &[first]);
        board.load(board.address("free_last"), &[last_of(first)]);
        let (slots, tables, plan) = Default::default();
        Self { routines, pools, slots, tables, tick: None, scroll: IVec2::ZERO, plan, mistakes: 0 }
    }

    /// The record that has the place of `entity` in the world. Past 383 records, an entity has none.
    pub fn of(&self, entity: Entity) -> Option<u16> {
        self.slots.get(&Key { entity, is_own: false }).map(|slot| slot.address)
    }

    /// Whether this tick's routines move the record of `entity`. They do not move a new one.
    pub(super) fn is_moved(&self, entity: Entity) -> bool {
        let slot = self.slots.get(&Key { entity, is_own: false });
        slot.is_some_and(|slot| !slot.is_new && !self.plan.is_paused)
    }

    /// Whether this is the game's first tick, whose entities are set up while the game loads.
    pub fn is_starting(&self) -> bool {
        self.plan.is_first
    }

    /// The address of the camera's x and y.
    pub fn camera(&self) -> u32 {
        self.routines.camera
    }

    /// The groups of each pool, and its address.
    pub fn group_pools(&self) -> impl Iterator<Item = (GroupSet, u16)> {
        self.pools.all.iter().map(|pool| (pool.kind.groups, pool.address))
    }

    /// How many blocks of records there are.
    pub fn block_count(&self) -> usize {
        self.pools.blocks.len()
    }

    /// Keeps the records of `states` in the right pools, and gives those that have none.
    fn keep<'a>(&mut self, states: &'a [State], board: &mut Board) -> Vec<&'a State> {
        let (mut newcomers, mut changed) = (Vec::new(), Vec::new());
        self.pools.all.iter_mut().for_each(|pool| pool.is_used = pool.count > 0);
        for state in states {
            let Some(slot) = self.slots.get_mut(&state.key) else {
                newcomers.push(state);
                continue;
            };
            (slot.is_kept, slot.is_new) = (true, false);
            if self.pools.all[slot.pool].kind != state.kind {
                changed.push((slot.address, state));
            }
        }
        changed.sort_unstable_by_key(|&(address, _)| address);
        for (address, state) in changed {
            let slot = self.slots.get_mut(&state.key).expect("it has just been found");
            let Some(new) = self.pools.of(&state.kind, board) else {
                slot.is_kept = false;
                continue;
            };
            let [old, new] = [std::mem::replace(&mut slot.pool, new), new];
            self.pools.all[old].count -= 1;
            self.pools.all[new].count += 1;
            let [old, new] = [old, new].map(|pool| self.pools.all[pool].address);
            self.plan.changes.push([address, old, new]);
        }
        newcomers
    }

    fn spawn(&mut self, mut newcomers: Vec<&State>, board: &mut Board) {
        if !newcomers.is_empty() && self.pools.has_room(board) {
            newcomers.sort_by_key(|state| (state.order.is_none(), state.order, !state.key.is_own));
        }
        for state in newcomers {
            let pool = self.pools.has_room(board).then(|| self.pools.of(&state.kind, board));
            let Some(pool) = pool.flatten() else { break };
            let address = self.pools.free.pop_front().expect("there is room");
            self.slots.insert(state.key, Slot { address, pool, is_new: true, is_kept: true });
            self.plan.spawns.push(self.pools.all[pool].address);
        }
    }

    fn despawn_the_rest(&mut self) {
        let Self { slots, pools, plan, .. } = self;
        slots.retain(|_, slot| {
            if !slot.is_kept {
                pools.all[slot.pool].count -= 1;
                plan.despawns.push([slot.address, pools.all[slot.pool].address]);
            }
            std::mem::take(&mut slot.is_kept)
        });
        plan.despawns.sort_unstable();
        pools.free.extend(plan.despawns.iter().map(|[record, _]| record));
    }

    /// Stores whatever makes the routines leave the record of `state` as that is. A `slider`
    /// has the place and the velocity from which it starts.
    pub(super) fn decide(
        &mut self,
        state: &State,
        slider: Option<[FixedVec2; 2]>,
        tick: Tick,
        board: &mut Board,
    ) {
        let Some(slot) = self.slots.get(&state.key) else { return self.plan.go_without(state) };
        let (record, is_updated) = (u32::from(slot.address), !slot.is_new && !self.plan.is_paused);
        if let Some(start) = state.start.filter(|_| !slot.is_new) {
            board.decide(record + field::LAST_X, &[start.x as u16, start.y as u16]);
        }
        self.plan.places.push((slot.address, words_of(state.at)));
        if state.parent.is_some() {
            self.decide_links(state, (record, is_updated), board);
        } else if let Some([at, velocity]) = slider {
            decide_place(record, at, board);
            decide_velocity(record, velocity, board);
        } else {
            decide_motion(state, self.plan.scrolled, (record, is_updated), board);
        }
        if let Some(timer) = state.timer {
            decide_timer(timer, (record, is_updated), board);
        }
        if state.kind.has_lifetime {
            let left = state.lifetime.min(u16::MAX.into()) as u16;
            board.decide(record + field::LIFE, &[left.saturating_add(is_updated.into())]);
        }
        if let Some(animation) = &state.animation {
            self.tables.decide((record, is_updated), animation, tick, board);
        }
    }

    fn decide_links(&self, state: &State, (record, is_updated): (u32, bool), board: &mut Board) {
        // A record that is missing is stood in for by this one, which is then put right.
        let address = |key| self.slots.get(&key).map_or(record as u16, |slot| slot.address);
        let own = address(Key { is_own: true, ..state.key });
        let (parent, flip) = state.parent.unwrap_or((state.key.entity, Flip::default()));
        let parent = address(Key { entity: parent, is_own: false });
        board.decide(record + field::VELOCITY, &[own, parent, flip.x.into(), flip.y.into()]);
        if !is_updated {
            decide_place(record, state.at, board);
        }
    }
}

impl Plan {
    fn go_without(&mut self, State { kind, .. }: &State) {
        let follows = kind.depth > 0 || kind.is_on_screen;
        let counts = kind.has_timer || kind.has_lifetime;
        let jobs = [kind.moves, kind.wrap.is_some(), kind.is_animated, follows, counts];
        self.unrecorded_jobs += jobs.into_iter().filter(|&job| job).count();
    }
}

pub(super) fn assign(
    (states, tick, camera): (Res<States>, Res<Tick>, Res<Camera>),
    (mut records, board): (ResMut<Records>, Res<SharedBoard>),
) {
    let (records, board) = (&mut *records, &mut *board.lock());
    let mut places = std::mem::take(&mut records.plan.places);
    places.clear();
    let last = records.tick.replace(*tick);
    records.plan = Plan {
        is_paused: last == Some(*tick),
        is_first: last.is_none(),
        places,
        ..Plan::default()
    };
    let [now, last] = [camera.scroll(), std::mem::replace(&mut records.scroll, camera.scroll())];
    records.plan.scrolled = now.wrapping_sub(last);
    board.decide(records.camera(), &[now.x, now.y, last.x, last.y].map(|word| word as u16));
    let newcomers = records.keep(&states.all, board);
    records.spawn(newcomers, board);
    records.despawn_the_rest();
}
