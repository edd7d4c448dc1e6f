//! A rule's table of jobs: which lists meet, and whether by `search` or by `every_pair`.
//!
//! These are a programmer's choices, so they follow the size of each group's pools and the kinds of
//! shape in them, and not what happens in a tick.

use super::code::{Code, update};
use super::members::{Member, low_bytes};
use super::shapes::SMALL_AREA;
use crate::board::Board;
use crate::runtime::Runtime;
use beamtime::budget::Cycles;
use beamtime::collision::{Body, GroupSet};
use beamtime::math::Rect;
use std::collections::BTreeMap;

/// Against fewer bodies than this, a window takes longer to make than it saves.
const FEWEST_SEARCHED: usize = 4;

/// What is known of a list in one of the rule's groups.
#[derive(Clone, Copy)]
struct List {
    groups: GroupSet,
    far: bool,
    /// The box round the shapes that it has had since it was last empty.
    bounds: Rect,
    class: Class,
}

/// The lists of one class go into a job together.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Class {
    /// Whether they are in both of the rule's groups.
    pub is_shared: bool,
    /// Whether they have had a shape that is too large for `search`.
    pub is_large: bool,
}

/// The lists that a group has had.
#[derive(Default)]
struct Side {
    /// By head.
    lists: BTreeMap<u16, List>,
    /// The most bodies that each class has had at once.
    most: BTreeMap<Class, usize>,
}

/// One group in one tick.
pub(super) struct Group<'a> {
    pub bodies: &'a [Body],
    pub members: &'a [Member],
    /// The bodies that the game says it will have, or 0.
    pub capacity: usize,
}

/// The lists of one class in one group.
pub(super) struct Party {
    pub class: Class,
    pub heads: Vec<u16>,
    pub far: bool,
    pub bounds: Rect,
    pub most: usize,
}

#[derive(Default)]
pub(super) struct Jobs {
    sides: [Side; 2],
    /// The address of the reach of each `search`.
    reaches: Vec<u16>,
}

impl Side {
    fn note(&mut self, runtime: &Runtime, group: &Group, other: &Group) {
        let lists = runtime.pools.lists();
        let unlisted: Vec<_> = (group.bodies.iter().zip(group.members))
            .filter(|(_, member)| member.list.is_none())
            .filter_map(|(body, _)| Some(runtime.pools.place(body.entity)?.list))
            .collect();
        self.lists.retain(|&head, known| {
            let Some(list) = lists.iter().find(|list| list.head == head) else { return false };
            if list.len == 0 {
                known.bounds = Rect::EMPTY;
            }
            let is_ready = list.len == 0 || group.has(head);
            list.kind.family.groups == Some(known.groups) && is_ready && !unlisted.contains(&head)
        });
        for (body, member) in group.bodies.iter().zip(group.members) {
            let Some(head) = member.list else { continue };
            let list = self.lists.entry(head).or_insert_with(|| List {
                groups: body.groups,
                far: member.far,
                bounds: Rect::EMPTY,
                class: Class { is_shared: other.has(head), is_large: false },
            });
            if let Some(shape) = member.shape.filter(|shape| !shape.bounds.is_empty()) {
                list.bounds = list.bounds.union(shape.bounds);
                list.class.is_large |= SMALL_AREA.union(shape.bounds) != SMALL_AREA;
            }
        }
        let mut counts = BTreeMap::new();
        for list in lists {
            if let Some(known) = self.lists.get(&list.head) {
                *counts.entry(known.class).or_default() += list.len;
            }
        }
        for (class, count) in counts {
            let most = self.most.entry(class).or_insert(group.capacity);
            *most = (*most).max(count);
        }
    }

    fn parties(&self) -> Vec<Party> {
        let party = |(&class, &most)| {
            let lists = || self.lists.iter().filter(move |(_, list)| list.class == class);
            Party {
                class,
                heads: lists().map(|(head, _)| *head).collect(),
                far: lists().any(|(_, list)| list.far),
                bounds: lists().map(|(_, list)| list.bounds).fold(Rect::EMPTY, Rect::union),
                most,
            }
        };
        self.most.iter().map(party).filter(|party| !party.heads.is_empty()).collect()
    }

    /// The class of a member's list, and the most bodies that it has had.
    fn class_of(&self, member: Member) -> Option<(Class, usize)> {
        let class = self.lists.get(&member.list?)?.class;
        Some((class, *self.most.get(&class)?))
    }
}

impl Group<'_> {
    fn has(&self, list: u16) -> bool {
        self.members.iter().any(|member| member.list == Some(list))
    }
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
        self.sides[0].note(runtime, &a, &b);
        self.sides[1].note(runtime, &b, &a);
        let parties = self.sides.each_ref().map(Side::parties);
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
            let sets = [own, others].map(|party| code.table(board, &party.heads, 0));
            let is_small = !own.class.is_large && !others.class.is_large;
            if may_search && is_small && others.most >= FEWEST_SEARCHED {
                let routine = code.search(board, own.far || others.far);
                let reach = self.reach(searches, [own.bounds, others.bounds], board, cycles)?;
                let [table, end] = code.windows(board, own.most)?;
                words.extend([routine, sets[0], sets[1], reach, table, end]);
                searches += 1;
            } else {
                words.extend([routines.every_pair, sets[0], sets[1]]);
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

    /// Tells a search the size of the shapes, as a game does when a new wave comes.
    fn reach(
        &mut self,
        search: usize,
        [own, others]: [Rect; 2],
        board: &mut Board,
        cycles: &mut Cycles,
    ) -> Option<u16> {
        if search == self.reaches.len() {
            self.reaches.push(board.allocate("collision/working space", 4)?);
        }
        let [own, others] =
            [own, others].map(|it| if it.is_empty() { Rect::centred(2, 2) } else { it });
        let reach = [own.min - others.max, own.size() + others.size()];
        *cycles += update(board, self.reaches[search], reach.map(low_bytes).as_flattened());
        Some(self.reaches[search])
    }

    pub fn release(&mut self, board: &mut Board) {
        self.reaches.drain(..).for_each(|reach| board.release(reach));
    }
}
