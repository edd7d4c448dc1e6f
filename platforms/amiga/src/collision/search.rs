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

/// The searches, as `choose_search` numbers them.
const ALL_PAIRS: u32 = 1;
const BANDS: u32 = 2;
const SEARCHES: u32 = 3;
/// The fewest ticks between two choices, and the most.
const PATIENCE: [u64; 2] = [8, 256];

#[derive(Default)]
pub(super) struct Search {
    /// The tick in which it last chose, and the sizes of the two groups then.
    chosen: Option<(Tick, [usize; 2])>,
    number: u32,
    /// Which group the routines take for the larger.
    larger: usize,
    /// The address and the words of the lists of pools.
    pools: (u32, Vec<u16>),
    blocks: Vec<u32>,
    /// The records that have a slot in the bands, in order.
    marked: Vec<u16>,
    envelope: Rect,
}

/// What the choice of a search depends on, of one group.
#[derive(Clone, Copy, Default)]
struct Outline {
    size: usize,
    /// The box around all of its colliders.
    envelope: Rect,
    has_map: bool,
}

impl Outline {
    fn of<'a>(members: impl Iterator<Item = &'a Member>) -> Self {
        members.fold(Self::default(), |outline, member| Self {
            size: outline.size + 1,
            envelope: outline.envelope.union(member.shape.bounds()),
            has_map: outline.has_map || member.map.is_some(),
        })
    }
}

/// A bit for each search that suits these groups.
fn suitable(many: Outline, few: Outline) -> u32 {
    let fits = |group: Outline, widest| group.envelope.size().max_element() <= widest;
    let scans = !many.has_map || few.has_map;
    let has_bands = fits(many, WIDEST[0]) && fits(few, WIDEST[1]) && !few.has_map && !many.has_map;
    u32::from(scans)
        | u32::from(!few.has_map && !many.has_map || few.size > 4) << ALL_PAIRS
        | u32::from(has_bands) << BANDS
}

impl Search {
    /// Brings the rule's table up to date with its groups.
    pub fn prepare(
        &mut self,
        (sets, may_choose): ([GroupSet; 2], bool),
        table: &Table,
        common: &Common,
        board: &mut Board,
    ) -> Option<()> {
        let (outlines, names) =
            (sets.map(|set| Outline::of(common.members_of(set))), &common.names);
        let allowed = |larger: usize| match may_choose {
            true => suitable(outlines[larger], outlines[1 - larger]),
            false => u32::from(outlines[larger].size >= outlines[1 - larger].size) << ALL_PAIRS,
        };
        let sizes = outlines.map(|outline| outline.size);
        if allowed(self.larger) >> self.number & 1 == 0 || self.is_due(sizes, common.parts.now) {
            self.chosen = Some((common.parts.now, sizes));
            let choice = if may_choose {
                self.list_pools(sets, table, common, board)?;
                let allowed = allowed(self.larger) | allowed(1 - self.larger) << SEARCHES;
                board.call(names.choose_search, &[table.arg(), Arg::D(6, allowed as i32)]);
                board.d(7)
            } else {
                ALL_PAIRS + SEARCHES * u32::from(allowed(self.larger) == 0)
            };
            if choice != BANDS {
                self.drop_bands(table, common, board);
            }
            (self.number, self.larger) =
                (choice % SEARCHES, self.larger ^ (choice / SEARCHES) as usize);
            let routine = [names.scan, names.all_pairs, names.search_bands][self.number as usize];
            store_changes(board, table.address + names.rule_search, &halves(routine));
            store_changes(board, table.address + names.rule_first, &[2 * self.larger as u16]);
        }
        self.list_pools(sets, table, common, board)?;
        // The envelope never shrinks between choices, so an animation does not keep moving the bands.
        let envelope = outlines[self.larger].envelope;
        let is_fresh = self.chosen.is_some_and(|(tick, _)| tick == common.parts.now);
        self.envelope = if is_fresh { envelope } else { self.envelope.union(envelope) };
        store_changes(
            board,
            table.address + names.rule_envelope,
            &parts::words(self.envelope, 0, 0)[..4],
        );
        if self.number == BANDS {
            self.keep_bands(sets[1 - self.larger], table, common, board)?;
        }
        Some(())
    }

    /// Whether the groups have changed enough since the last choice for another to be worth making.
    fn is_due(&self, sizes: [usize; 2], now: Tick) -> bool {
        let Some((tick, old)) = self.chosen else { return true };
        let change = |n: usize| sizes[n].abs_diff(old[n]);
        let has_changed = |n: usize| change(n) > old[n] / 3 + 1;
        let has_leapt = |n: usize| sizes[n] > 2 * old[n] + 8;
        let is_small = sizes[0] + sizes[1] <= BLOCK;
        let has_waited = |patience| now.0 >= tick.0 + patience;
        // Rules that have begun together do not all choose again in the same tick.
        let longest = PATIENCE[1] + (sizes[0] + sizes[1]) as u64;
        has_leapt(0)
            || has_leapt(1)
            || has_waited(PATIENCE[0]) && (has_changed(0) || has_changed(1))
            || has_waited(longest) && is_small && sizes[0] * sizes[1] > 8
    }

    fn list_pools(
        &mut self,
        sets: [GroupSet; 2],
        table: &Table,
        common: &Common,
        board: &mut Board,
    ) -> Option<()> {
        let sets = [sets[self.larger], sets[1 - self.larger]];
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
        few: GroupSet,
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
            self.marked.clear();
        }
    }

    pub fn release(&mut self, board: &mut Board) {
        self.blocks.drain(..).chain([self.pools.0]).for_each(|block| board.release(block));
    }
}
