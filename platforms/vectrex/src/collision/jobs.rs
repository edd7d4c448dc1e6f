//! A rule's table of jobs: which lists meet, and whether by `search`, `in_parcels` or `every_pair`.
//!
//! These are a programmer's choices, so they follow the size of each group's pools and the kinds of
//! body in them, and not what happens in a tick.

use super::code::{Code, Search, WINDOW};
use super::members::Member;
use super::parties::{Group, Party, Side};
use crate::board::{Arg, Board};
use crate::runtime::Runtime;
use beamtime::budget::Cycles;
use beamtime::math::Rect;

/// Against fewer bodies than this, a window takes longer to make than it saves.
const FEWEST_SEARCHED: usize = 4;
/// Against fewer bodies than this, a look at their band takes longer than it saves.
const FEWEST_IN_A_BAND: usize = 8;
/// `few_windows` in `search.a09`.
const FEW_WINDOWS: usize = 2;
/// With more own bodies than this, one pass over a list is quicker than a look at its parcels for each.
const MOST_AGAINST_PARCELS: usize = 4;
/// The bytes of a search's reach, and of a band behind it.
const REACH: usize = 4;
const BAND: usize = 2;

#[derive(Default)]
pub(super) struct Jobs {
    sides: [Side; 2],
    /// The address and the bytes of the reach of each `search`.
    reaches: Vec<(u16, usize)>,
}

/// Whether a job's own lists are those of the second group. Each of its own bodies takes some
/// setting up, so those are the fewer.
fn owns_second([first, second]: [usize; 2]) -> bool {
    second < first
}

impl Jobs {
    /// The words of the jobs for these groups. Adds the cycles of any stores to `cycles`.
    pub fn words(
        &mut self,
        [a, b]: [Group; 2],
        may_search: bool,
        (runtime, code): (&mut Runtime, &mut Code),
        cycles: &mut Cycles,
    ) -> Option<Vec<u16>> {
        let parties = [
            self.sides[0].parties([&a, &b], may_search, (runtime, code), cycles)?,
            self.sides[1].parties([&b, &a], may_search, (runtime, code), cycles)?,
        ];
        self.words_for(parties, may_search, (&mut runtime.board, code), cycles)
    }

    /// The same, for each group's parties.
    pub fn words_for(
        &mut self,
        [firsts, seconds]: [Vec<Party>; 2],
        may_search: bool,
        (board, code): (&mut Board, &mut Code),
        cycles: &mut Cycles,
    ) -> Option<Vec<u16>> {
        let routines = code.routines(board);
        let mut jobs: Vec<_> =
            firsts.iter().flat_map(|a| seconds.iter().map(move |b| [a, b])).collect();
        let is_both_ways = |job: &[&Party; 2]| job.iter().all(|party| party.class.is_shared);
        jobs.sort_by_key(is_both_ways);
        let first_both_ways = jobs.iter().position(is_both_ways);
        let (mut words, mut searches) = (Vec::new(), 0);
        for (index, job @ [a, b]) in jobs.into_iter().enumerate() {
            words.extend((Some(index) == first_both_ways).then_some(routines.pairs_once));
            let swaps = !is_both_ways(&job) && owns_second([a.most, b.most]);
            let [own, others] = if swaps { [b, a] } else { [a, b] };
            let own_set = code.table(board, &own.heads, 0);
            let is_small = !own.class.is_large && !others.class.is_large;
            let parcels = others.parcels.filter(|_| own.most <= MOST_AGAINST_PARCELS || !is_small);
            if let Some(parcels) = parcels {
                let job = code.in_parcels(board);
                words.extend([job, own_set, others.heads[0], parcels.start, parcels.end]);
            } else if may_search && is_small && others.most >= FEWEST_SEARCHED {
                words.extend(self.search(searches, [own, others], (board, code), cycles)?);
                searches += 1;
            } else {
                words.extend([routines.every_pair, own_set, code.table(board, &others.heads, 0)]);
            }
        }
        Some(words)
    }

    /// The keys of a body from each group, as their contact has them: the other, and then the own.
    pub fn pair(&self, a: Member, b: Member) -> [u16; 2] {
        let is_own_second = match (self.sides[0].class_of(a), self.sides[1].class_of(b)) {
            (Some((one, _)), Some((other, _))) if one.is_shared && other.is_shared => b.key < a.key,
            (Some((_, first)), Some((_, second))) => owns_second([first, second]),
            _ => false,
        };
        if is_own_second { [a.key, b.key] } else { [b.key, a.key] }
    }

    /// The words of the rule's search of this number.
    fn search(
        &mut self,
        number: usize,
        [own, others]: [&Party; 2],
        (board, code): (&mut Board, &mut Code),
        cycles: &mut Cycles,
    ) -> Option<[u16; 6]> {
        let (sorts, far) = (own.most > FEW_WINDOWS, own.far || others.far);
        let heights =
            others.heights.filter(|_| !far && !others.moves.y && others.most >= FEWEST_IN_A_BAND);
        let has_band = heights.is_some();
        let needs =
            Search { sorts, far, own_move_x: own.moves.x, others_move_y: others.moves.y, has_band };
        let [search, find_band] = code.search(board, needs);
        let [own_set, other_set] = [own, others].map(|party| code.table(board, &party.heads, 0));

        // The game stores the size of the shapes when a new wave comes.
        let reach = self.reach(number, REACH + BAND * usize::from(has_band), board)?;
        let [ours, theirs] = [own.bounds, others.bounds]
            .map(|it| if it.is_empty() { Rect::centred(2, 2) } else { it });
        let (low, high) = (ours.min - theirs.max, ours.max - theirs.min);
        let edges = [low.y, high.y, low.x, high.x - 1].map(|edge| edge as u8);
        let stores = board.update(reach, &edges);
        *cycles += stores;
        if let Some(heights) = heights {
            let [lowest, highest] =
                [0, 1].map(|end| i32::from(board.core.byte(reach + REACH as u16 + end) as i8));
            let holds = lowest <= (heights.lowest - high.y).max(-128)
                && highest >= (heights.highest - low.y).min(127);
            if heights.are_new || stores > Cycles::ZERO || !holds {
                *cycles += board.call(find_band, &[Arg::U(reach), Arg::Y(other_set)]);
            }
        }
        let [first, floor] = code.windows(board, if sorts { own.most } else { 0 })?;
        Some([search, other_set, own_set, reach, first, floor - (FEW_WINDOWS * WINDOW) as u16])
    }

    /// The address of so many bytes for the search of this number.
    fn reach(&mut self, number: usize, bytes: usize, board: &mut Board) -> Option<u16> {
        self.reaches.resize(self.reaches.len().max(number + 1), (0, 0));
        let reach = &mut self.reaches[number];
        if reach.1 != bytes {
            board.release(std::mem::take(reach).0);
            *reach = (board.allocate("collision/working space", bytes)?, bytes);
        }
        Some(reach.0)
    }

    pub fn release(&mut self, board: &mut Board) {
        self.reaches.drain(..).for_each(|(reach, _)| board.release(reach));
    }
}
