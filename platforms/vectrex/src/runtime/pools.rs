//! Gives each entity a record in the console's RAM, and keeps the two in step.
//!
//! Records of one size share a pool. A pool grows to the most records that it has had in use, and is
//! given up when the last of them goes, as a game lays each screen's pools over the same bytes.

use super::kind::{BODY, Family, Kind, LOOK, LOW, Layout, NEXT, Needs, Parent, Setting};
use super::state::{Image, Key, State};
use super::update;
use crate::board::{Arg, Board};
use beamtime::budget::Cycles;
use bevy_ecs::entity::Entity;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

const OWNER: &str = "entities";
/// With this many kinds, new ones share no values, so that there cannot be ever more of them.
const MANY_KINDS: usize = 64;

/// The records of one kind.
pub(crate) struct List {
    pub kind: Kind,
    pub layout: Layout,
    /// The address of the pointer to the first.
    pub head: u16,
    pub len: usize,
    update: Option<u16>,
    /// Whether new members of its family now get larger records.
    is_outgrown: bool,
    /// A routine that must see each record, in X, before it is despawned, and what it takes in U.
    before_despawning: Option<(u16, u16)>,
}

#[derive(Default)]
struct Pool {
    /// The address of the pointer to its first free record.
    head: u16,
    blocks: Vec<u16>,
    /// The records that are in use or promised.
    taken: usize,
    /// The free records that an outgrown kind has left behind.
    surplus: usize,
}

#[derive(Clone, Copy)]
struct Record {
    list: usize,
    /// 0 until it has been spawned.
    address: u16,
    /// The last round of [`Pools::decide`] that had its entity.
    round: u64,
    /// Records are numbered as they are made.
    number: u64,
}

/// Every entity's record.
#[derive(Default)]
pub(crate) struct Pools {
    lists: Vec<List>,
    /// Places in `lists`: by kind, and with parents before their children.
    by_kind: FxHashMap<Kind, usize>,
    in_order: Vec<usize>,
    /// By a family and the values that its members start with.
    needs: FxHashMap<(Family, Setting<u8>, Setting<beamtime::math::Rect>), Needs>,
    /// By the first and last offsets of their records.
    pools: BTreeMap<(i32, i32), Pool>,
    records: FxHashMap<Key, Record>,
    round: u64,
    made: u64,
    /// What this tick has to do.
    going: Vec<Record>,
    coming: Vec<usize>,
    /// The number and the bytes of the entities that found no room even beyond the console's RAM.
    pub homeless: (usize, usize),
}

impl List {
    /// One that no pool keeps up.
    pub(super) fn empty(kind: Kind, layout: Layout, head: u16) -> Self {
        Self {
            kind,
            layout,
            head,
            len: 0,
            update: None,
            is_outgrown: false,
            before_despawning: None,
        }
    }

    fn pool(&self) -> (i32, i32) {
        (self.layout.start, self.layout.end)
    }

    fn image(&self, board: &Board, record: u16) -> Image {
        Image::new(
            &self.layout,
            board.core.bytes(at(record, self.layout.start), self.layout.size()),
        )
    }
}

fn at(record: u16, offset: i32) -> u16 {
    record.wrapping_add(offset as u16)
}

impl Pools {
    pub fn lists(&self) -> &[List] {
        &self.lists
    }

    /// The place in [`lists`](Self::lists) of a record's kind, and its address.
    pub fn find(&self, key: Key) -> Option<(usize, u16)> {
        self.records.get(&key).map(|record| (record.list, record.address))
    }

    /// The head of the list that `entity` is in, unless there was no room for it.
    pub fn head_of(&self, entity: Entity) -> Option<u16> {
        self.find((entity, 0)).map(|(list, _)| self.lists[list].head)
    }

    /// Has a routine called, with this U, for each record that leaves the list whose head is `head`.
    pub fn call_before_despawning(&mut self, head: u16, call: Option<(u16, u16)>) {
        let lists = self.lists.iter_mut().filter(|list| list.head == head);
        lists.for_each(|list| list.before_despawning = call);
    }

    /// Stores what the game has decided for each entity, and makes room for new ones. None of this
    /// is the runtime's work. Parents must come before their children.
    pub fn decide(&mut self, board: &mut Board, states: &[State]) {
        self.round += 1;
        self.homeless = (0, 0);
        self.coming.clear();
        let mut kept = 0;
        for state in states {
            if let Some(record) = self.records.get_mut(&state.key) {
                (record.round, kept) = (self.round, kept + 1);
            }
        }
        self.give_up_empty_pools(board);
        if kept < self.records.len() {
            let round = self.round;
            self.going.extend(self.records.extract_if(|_, it| it.round != round).map(|it| it.1));
            self.going.sort_unstable_by_key(|record| record.number);
        }
        for record in &self.going {
            self.pools.entry(self.lists[record.list].pool()).and_modify(|pool| pool.taken -= 1);
        }
        for (index, state) in states.iter().enumerate() {
            match self.records.get(&state.key) {
                Some(&record) => self.keep(board, state, record),
                None => self.promise(board, state, index),
            }
        }
    }

    fn give_up_empty_pools(&mut self, board: &mut Board) {
        for (_, pool) in self.pools.extract_if(.., |_, pool| pool.taken == 0) {
            pool.blocks.into_iter().chain([pool.head]).for_each(|block| board.release(block));
        }
        // A real game would have given an outgrown kind its larger records from the start.
        for (&(start, _), pool) in &mut self.pools {
            for _ in 0..std::mem::take(&mut pool.surplus).min(pool.blocks.len() - pool.taken) {
                let record = board.core.word(pool.head);
                board.decide(pool.head, &board.core.word(at(record, NEXT)).to_be_bytes());
                pool.blocks.retain(|&block| block != at(record, start));
                board.release(at(record, start));
            }
        }
    }

    fn keep(&mut self, board: &mut Board, state: &State, mut record: Record) {
        let old = self.lists[record.list].kind;
        if self.kind_for(state, old.needs) != old {
            let list = self.list_for(board, state, Some(old));
            if !self.move_to(board, state.key, &mut record, list) {
                self.going.push(record);
                self.pools.entry(self.lists[record.list].pool()).and_modify(|pool| pool.taken -= 1);
                self.records.remove(&state.key);
                return;
            }
        }
        let list = &self.lists[record.list];
        let mut image = list.image(board, record.address);
        state.write_before(&list.kind, &list.layout, &mut image);
        board.decide(
            at(record.address, list.layout.start),
            image.get(list.layout.start, list.layout.end),
        );
    }

    fn promise(&mut self, board: &mut Board, state: &State, index: usize) {
        let list = self.list_for(board, state, None);
        if self.reserve(board, list, false) {
            self.made += 1;
            self.records.insert(
                state.key,
                Record { list, address: 0, round: self.round, number: self.made },
            );
            self.coming.push(index);
        }
    }

    /// The kind for `state`, with at least these `needs`.
    fn kind_for(&self, state: &State, needs: Needs) -> Kind {
        let mut needs = needs.or(state.needs());
        let parent = state.child.map(|child| {
            let list = self.records.get(&(child.parent, 0)).map(|record| &self.lists[record.list]);
            let [angle, zoom] = list.map_or([0; 2], |list| [list.layout.angle, list.layout.zoom]);
            needs.turns |= angle != 0;
            Parent { far: list.is_some_and(|list| list.kind.needs.far), angle, zoom }
        });
        Kind { family: state.family, needs, parent }
    }

    /// The list for an entity that is new, or has outgrown its `old` kind.
    fn list_for(&mut self, board: &mut Board, state: &State, old: Option<Kind>) -> usize {
        let mut needs = old.map_or(state.needs(), |old| old.needs);
        let founder = (state.family, needs.intensity, needs.area);
        match self.needs.get(&founder) {
            Some(known) => needs = needs.or(*known),
            None if self.lists.len() >= MANY_KINDS => {
                (needs.intensity, needs.area) = (Setting::Own, Setting::Own)
            }
            None => {}
        }
        let kind = self.kind_for(state, needs);
        if self.lists.len() < MANY_KINDS || self.needs.contains_key(&founder) {
            let old = self.needs.insert(founder, kind.needs).filter(|old| *old != kind.needs);
            for list in self.lists.iter_mut().filter(|list| list.kind.family == kind.family) {
                list.is_outgrown |= Some(list.kind.needs) == old;
            }
        }
        if let Some(&list) = self.by_kind.get(&kind) {
            return list;
        }
        board.link(
            OWNER,
            &format!("\n; A kind of `{}`\nkind: rmb 2", kind.family.label.escape_default()),
        );
        let (layout, head) = (kind.layout(), board.address("kind"));
        board.decide(head, &[0, 0]);
        let update = update::link(board, &kind, &layout, head);
        self.by_kind.insert(kind, self.lists.len());
        self.in_order.push(self.lists.len());
        self.lists.push(List {
            kind,
            layout,
            head,
            len: 0,
            update,
            is_outgrown: false,
            before_despawning: None,
        });
        self.in_order.sort_by_key(|&list| self.lists[list].kind.family.depth);
        self.lists.len() - 1
    }

    /// Makes sure of a free record for `list`: `at_once`, or else after this tick's despawning.
    fn reserve(&mut self, board: &mut Board, list: usize, at_once: bool) -> bool {
        let list = &self.lists[list];
        let pool = self.pools.entry(list.pool()).or_default();
        let mut grow = || {
            if pool.head == 0 {
                pool.head = board.allocate(OWNER, 2)?;
                board.decide(pool.head, &[0, 0]);
            }
            if pool.taken == pool.blocks.len() || at_once && board.core.word(pool.head) == 0 {
                let block = board.allocate(OWNER, list.layout.size())?;
                pool.blocks.push(block);
                let args = [Arg::X(at(block, -list.layout.start)), Arg::U(pool.head)];
                _ = board.call(board.address("add_to_pool"), &args);
            }
            Some(())
        };
        let has_room = grow().is_some() && !board.is_full();
        if has_room {
            pool.taken += 1;
        } else {
            self.homeless = (self.homeless.0 + 1, self.homeless.1 + list.layout.size());
        }
        has_room
    }

    /// Moves an entity to a record of another kind. That costs nothing, as a real game would have
    /// given it the larger record from the start.
    fn move_to(&mut self, board: &mut Board, key: Key, record: &mut Record, list: usize) -> bool {
        let (old, layout) = (*record, self.lists[record.list].layout);
        let body = board.core.bytes(at(old.address, BODY), (layout.own - BODY) as usize).to_vec();
        if !self.reserve(board, list, true) {
            return false;
        }
        (record.list, record.address) = (list, self.spawn(board, list).0);
        self.despawn(board, old);
        self.pools.entry(self.lists[old.list].pool()).and_modify(|pool| pool.taken -= 1);
        let kept = body.len().min((self.lists[list].layout.own - BODY) as usize);
        board.decide(at(record.address, BODY), &body[..kept]);
        self.records.insert(key, *record);
        true
    }

    fn spawn(&mut self, board: &mut Board, list: usize) -> (u16, Cycles) {
        let list = &mut self.lists[list];
        let pool = self.pools[&list.pool()].head;
        let address = board.core.word(pool);
        list.len += 1;
        (address, board.call(board.address("spawn"), &[Arg::U(pool), Arg::Y(list.head)]))
    }

    fn despawn(&mut self, board: &mut Board, record: Record) -> Cycles {
        let list = &mut self.lists[record.list];
        list.len -= 1;
        self.pools
            .entry(list.pool())
            .and_modify(|pool| pool.surplus += usize::from(list.is_outgrown));
        let notice = list.before_despawning.map_or(Cycles::ZERO, |(routine, argument)| {
            board.call(routine, &[Arg::X(record.address), Arg::U(argument)])
        });
        let args =
            [Arg::X(record.address), Arg::U(self.pools[&list.pool()].head), Arg::Y(list.head)];
        notice + board.call(board.address("despawn"), &args)
    }

    /// Despawns the entities that have gone, spawns the new ones, and tells children of their parents.
    pub fn spawn_and_despawn(&mut self, board: &mut Board, states: &[State]) -> Cycles {
        let mut cycles = Cycles::ZERO;
        for record in std::mem::take(&mut self.going) {
            cycles += self.despawn(board, record);
        }
        for state in std::mem::take(&mut self.coming).into_iter().map(|index| &states[index]) {
            let list = self.records[&state.key].list;
            let (address, spawning) = self.spawn(board, list);
            self.records.entry(state.key).and_modify(|record| record.address = address);
            let List { kind, layout, .. } = &self.lists[list];
            let mut image = Image::new(layout, &[]);
            state.write_before(kind, layout, &mut image);
            let position = (layout.start, LOW[1] + 1);
            let fields = [position, (LOOK, BODY), (layout.own, layout.end)];
            let store = |(start, end)| board.store(at(address, start), image.get(start, end));
            cycles += spawning + fields.into_iter().map(store).sum();
        }
        for (state, child) in states.iter().filter_map(|state| Some((state, state.child?))) {
            let Some((list, record)) = self.find(state.key) else { continue };
            let field = at(record, self.lists[list].layout.parent);
            let parent = self.find((child.parent, 0)).map_or(record, |parent| parent.1);
            if board.core.word(field) != parent {
                cycles += board.store(field, &parent.to_be_bytes());
            }
        }
        cycles
    }

    /// Runs the update of each kind that has entities.
    pub fn update(&self, board: &mut Board, states: &[State]) -> Cycles {
        let lists = self.in_order.iter().map(|&list| &self.lists[list]);
        let routines = lists.filter(|list| list.len > 0).filter_map(|list| list.update);
        let mut cycles = routines.map(|routine| board.call(routine, &[])).sum();
        for state in states.iter().filter(|it| it.child.is_some() || it.family.wraps != [false; 2])
        {
            let Some((list, record)) = self.find(state.key) else { continue };
            let image = self.lists[list].image(board, record);
            for (offset, bytes) in state.corrections(&self.lists[list].kind, &image) {
                cycles += board.store(at(record, offset), &bytes);
            }
        }
        cycles
    }
}
