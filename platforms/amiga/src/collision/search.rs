//! How a rule's routine finds its pairs: which group it lists, and whether it keeps bands.

use super::members::{Common, Member};
use super::parts;
use super::routines::{OWNER, halves, store_changes};
use super::table::Table;
use crate::board::{Arg, Board};
use beamtime::collision::GroupSet;
use beamtime::prelude::*;

/// The bodies in one block of bands.
const BLOCK: usize = 32;
/// Bands sort out little if a body of the larger group is wider than this, or one of the smaller
/// is wider than that.
const WIDEST: [i32; 2] = [64, 400];
/// The length of a step that one look-up serves at first. The routine makes it longer by itself.
const FIRST_REACH: u16 = 4;

#[derive(Default)]
pub(super) struct Search {
    /// The sizes of the two groups when it last chose.
    sizes: [usize; 2],
    /// Which of them is the larger.
    larger: usize,
    wants_bands: bool,
    /// The address and the words of the lists of pools.
    pools: (u32, Vec<u16>),
    blocks: Vec<u32>,
    /// The records that have a slot in the bands, in order.
    marked: Vec<u16>,
    envelope: Rect,
}

impl Search {
    /// Brings the rule's table up to date with its groups.
    pub fn prepare(
        &mut self,
        (sets, may_use_bands): ([GroupSet; 2], bool),
        table: &Table,
        common: &Common,
        board: &mut Board,
    ) -> Option<()> {
        let sizes = sets.map(|set| common.members_of(set).count());
        let has_changed = |n: usize| sizes[n].abs_diff(self.sizes[n]) > self.sizes[n] / 4 + 1;
        if has_changed(0) || has_changed(1) {
            self.choose((sizes, sets[0] == sets[1], may_use_bands), table, common, board);
        }
        let [many, few] = [sets[self.larger], sets[1 - self.larger]];
        self.list_pools([many, few], table, common, board)?;
        if self.wants_bands {
            let bounds = |member: &Member| member.shape.bounds();
            let envelope = common.members_of(many).map(bounds).fold(self.envelope, Rect::union);
            let widest = common.members_of(few).map(|it| bounds(it).size().max_element()).max();
            if envelope.size().max_element() <= WIDEST[0] && widest.unwrap_or(0) <= WIDEST[1] {
                return self.keep_bands((envelope, few), table, common, board);
            }
        }
        self.drop_bands(table, common, board);
        Some(())
    }

    fn choose(
        &mut self,
        (sizes, is_one_group, may_use_bands): ([usize; 2], bool, bool),
        table: &Table,
        common: &Common,
        board: &mut Board,
    ) {
        self.sizes = sizes;
        // Bands take a while to fill, so they stay with their group until it is far the larger.
        let lead = if self.blocks.is_empty() { 1 } else { 2 };
        if sizes[1 - self.larger] > lead * sizes[self.larger] {
            self.larger = 1 - self.larger;
            self.drop_bands(table, common, board);
            board.store(table.address + common.names.rule_first, &[2 * self.larger as u16]);
        }
        let few = sizes[1 - self.larger] / if is_one_group { 3 } else { 1 };
        self.wants_bands = may_use_bands && {
            let sizes = [Arg::D(0, sizes[self.larger] as i32), Arg::D(1, few as i32)];
            board.call(common.names.choose_search, &sizes);
            board.d(0) as u8 != 0
        };
    }

    fn list_pools(
        &mut self,
        sets: [GroupSet; 2],
        table: &Table,
        common: &Common,
        board: &mut Board,
    ) -> Option<()> {
        let list = |set| {
            let pools = common.pools.iter().filter(move |(groups, _)| groups.meets(set));
            pools.map(|&(_, address)| address).chain([0])
        };
        if !sets.into_iter().flat_map(list).eq(self.pools.1.iter().copied()) {
            let words: Vec<_> = sets.into_iter().flat_map(list).collect();
            let address = board.allocate(OWNER, 2 * words.len())?;
            board.load(address, &words);
            let lists = [address, address + 2 * list(sets[0]).count() as u32].map(halves);
            board.store(table.address + common.names.rule_many, lists.as_flattened());
            board.release(std::mem::replace(&mut self.pools, (address, words)).0);
        }
        Some(())
    }

    fn keep_bands(
        &mut self,
        (envelope, few): (Rect, GroupSet),
        table: &Table,
        common: &Common,
        board: &mut Board,
    ) -> Option<()> {
        let names = &common.names;
        let mut records: Vec<_> = common.members_of(few).map(|member| member.record).collect();
        records.sort_unstable();
        if self.blocks.is_empty() {
            board.store(table.address + names.rule_reach, &[FIRST_REACH; 2]);
        }
        while self.blocks.len() * BLOCK < records.len().max(1) {
            let block = board.allocate(OWNER, names.BANDS as usize)?;
            let link = self.blocks.last().copied().unwrap_or(table.address + names.rule_bands);
            board.store(link, &halves(block));
            self.blocks.push(block);
        }
        self.envelope = envelope;
        store_changes(
            board,
            table.address + names.rule_envelope,
            &parts::words(envelope, 0, 0)[..4],
        );
        let lacks = |list: &[u16], record: &u16| list.binary_search(record).is_err();
        let gone = self.marked.iter().filter(|it| lacks(&records, it)).map(|&record| [record, 0]);
        let new = records.iter().filter(|it| lacks(&self.marked, it)).map(|&record| [0, record]);
        for [old, new] in gone.chain(new) {
            let args = [table.arg(), Arg::D(0, old.into()), Arg::D(1, new.into())];
            board.call(names.replace_in_bands, &args);
        }
        self.marked = records;
        Some(())
    }

    fn drop_bands(&mut self, table: &Table, common: &Common, board: &mut Board) {
        if !self.blocks.is_empty() {
            board.store(table.address + common.names.rule_bands, &[0; 2]);
            self.blocks.drain(..).for_each(|block| board.release(block));
            (self.marked, self.envelope) = (Vec::new(), Rect::EMPTY);
        }
    }

    pub fn release(&mut self, board: &mut Board) {
        self.blocks.drain(..).chain([self.pools.0]).for_each(|block| board.release(block));
    }
}
