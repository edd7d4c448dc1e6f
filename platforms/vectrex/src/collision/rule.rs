//! A rule's table of jobs: which lists meet, and whether by `sweep` or by `every_pair`.
//!
//! These are a programmer's choices, so they follow the size of each group's pools and the kinds of
//! shape in them, and not what happens in a tick.

use super::code::{Code, update};
use super::members::{Member, low_bytes};
use crate::board::Board;
use crate::runtime::Runtime;
use beamtime::budget::Cycles;
use beamtime::collision::{Body, GroupSet};
use beamtime::math::{IVec2, Rect, rect};
use std::collections::BTreeMap;

/// A list with a shape that leaves this would make every window large, so `sweep` does without it.
const SWEPT_AREA: Rect = rect(-30, -30, 60, 60);

/// The lists that a group has had.
#[derive(Default)]
struct Side {
    /// By head, with the groups of its kind, and whether it has had a large shape.
    lists: BTreeMap<u16, (GroupSet, bool)>,
    /// The most bodies that the other lists have had at once.
    most_small: usize,
    /// The most of those that have been in lists that move.
    most_moving: usize,
    /// The most that the lists with large shapes have had.
    most_large: usize,
}

/// One group in one tick.
pub(super) struct Group<'a> {
    pub bodies: &'a [Body],
    pub members: &'a [Member],
    /// The bodies that the game says it will have, or 0.
    pub capacity: usize,
}

#[derive(Default)]
pub(super) struct Jobs {
    sides: [Side; 2],
    /// The address of the corner and size of `sweep`'s windows.
    reach: Option<u16>,
    /// The most that any body has stepped on y.
    fastest: i32,
}

impl Side {
    fn note(&mut self, runtime: &Runtime, code: &Code, group: &Group) {
        let lists = runtime.pools.lists();
        let groups = |head| lists.iter().find(|list| list.head == head)?.kind.family.groups;
        let unlisted: Vec<_> = (group.bodies.iter().zip(group.members))
            .filter(|(_, member)| member.list.is_none())
            .filter_map(|(body, _)| Some(runtime.pools.place(body.entity)?.list))
            .collect();
        let mut listed: Vec<_> = group.members.iter().filter_map(|member| member.list).collect();
        listed.dedup();
        let is_ready = |head| {
            listed.contains(&head) || lists.iter().any(|list| list.head == head && list.len == 0)
        };
        self.lists.retain(|&head, (known, _)| {
            groups(head) == Some(*known) && is_ready(head) && !unlisted.contains(&head)
        });
        for (body, member) in group.bodies.iter().zip(group.members) {
            if let Some(head) = member.list {
                let is_large =
                    member.shape.is_some_and(|it| SWEPT_AREA.union(it.bounds) != SWEPT_AREA);
                self.lists.entry(head).or_insert((body.groups, false)).1 |= is_large;
            }
        }
        self.most_large = self.most_large.max(group.bodies.len() - self.small(group).count());
        self.most_small = self.most_small.max(self.small(group).count()).max(group.capacity);
        let moving =
            self.small(group).filter(|(_, it)| it.list.is_some_and(|head| code.moves(head)));
        self.most_moving = self.most_moving.max(moving.count());
    }

    fn heads(&self, large: bool) -> Vec<u16> {
        self.lists.iter().filter(|(_, list)| list.1 == large).map(|(head, _)| *head).collect()
    }

    fn small<'a>(&self, group: &Group<'a>) -> impl Iterator<Item = (&'a Body, &'a Member)> {
        let is_small = |member: &Member| member.list.is_some_and(|head| !self.lists[&head].1);
        group.bodies.iter().zip(group.members).filter(move |(_, member)| is_small(member))
    }

    /// The box around the shapes of the small lists.
    fn bounds(&self, group: &Group) -> Rect {
        let shapes = self.small(group).filter_map(|(_, member)| member.shape);
        let bounds = shapes.map(|shape| shape.bounds).filter(|bounds| !bounds.is_empty());
        bounds.fold(Rect::EMPTY, Rect::union)
    }
}

impl Jobs {
    /// The words of the jobs for these groups. Adds the cycles of any stores to `cycles`.
    pub fn words(
        &mut self,
        groups: [Group; 2],
        may_sweep: bool,
        (runtime, code): (&mut Runtime, &mut Code),
        cycles: &mut Cycles,
    ) -> Option<Vec<u16>> {
        self.sides
            .iter_mut()
            .zip(&groups)
            .for_each(|(side, group)| side.note(runtime, code, group));
        let board = &mut runtime.board;
        let routines = code.routines(board);
        let own = usize::from(self.sides[1].most_small < self.sides[0].most_small);
        let [small, other_small] = [own, 1 - own].map(|side| self.sides[side].heads(false));
        let [large, other_large] = [own, 1 - own].map(|side| self.sides[side].heads(true));
        let main = match may_sweep && self.is_worth_sweeping(own) {
            true => (routines.sweep, self.aim(own, &groups, (board, code), cycles)?),
            false => (routines.every_pair, 0),
        };
        let (ours, theirs) = (&self.sides[own], &self.sides[1 - own]);
        let all_others = [&other_small[..], &other_large].concat();
        // Each of a job's own bodies takes some setting up, so those are the fewer.
        let every_pair = |lists: [_; 2], counts: [usize; 2]| {
            let own = usize::from(counts[1] < counts[0]);
            ((routines.every_pair, 0), lists[own], lists[1 - own])
        };
        let jobs = [
            (main, &small, &other_small),
            every_pair(
                [&large, &all_others],
                [ours.most_large, theirs.most_small + theirs.most_large],
            ),
            every_pair([&small, &other_large], [ours.most_small, theirs.most_large]),
        ];
        let mut words = Vec::new();
        for ((routine, reach), own, others) in jobs {
            if !own.is_empty() && !others.is_empty() {
                let [own, others] =
                    [own, others].map(|heads| code.lists(board, heads.iter().copied()));
                words.extend([routine, own, others, reach]);
            }
        }
        Some(words)
    }

    /// In the cycles of `every_pair`'s pairs, `sweep` takes about eight to set up, one and a half for
    /// each body in its table, a half for each of the others, and one more to find the speed of each.
    fn is_worth_sweeping(&self, own: usize) -> bool {
        let (own, others) = (self.sides[own].most_small, &self.sides[1 - own]);
        2 * own * others.most_small > 2 * 8 + 3 * own + others.most_small + 2 * others.most_moving
    }

    /// Tells `sweep` the size of the shapes, and makes room in its table. Gives its job's last word.
    fn aim(
        &mut self,
        own: usize,
        groups: &[Group; 2],
        (board, code): (&mut Board, &mut Code),
        cycles: &mut Cycles,
    ) -> Option<u16> {
        let [ours, theirs] = [own, 1 - own].map(|side| self.sides[side].bounds(&groups[side]));
        let (corner, size) = (ours.min - theirs.max, ours.size() + theirs.size());
        self.reach = self.reach.or_else(|| board.allocate("collision/working space", 4));
        *cycles += update(board, self.reach?, [corner, size].map(low_bytes).as_flattened());

        // A window that goes over the fold takes two entries.
        let steps = groups.iter().flat_map(|group| group.bodies.iter().zip(group.members));
        let steps =
            steps.filter(|(_, member)| member.shape.is_some()).map(|(body, _)| body.step.y.abs());
        self.fastest = steps.fold(self.fastest, i32::max);
        let margin = IVec2::splat(2 * (self.fastest + 1));
        let entries = |(body, member): (&Body, &Member)| {
            let bottom = i32::from((body.at + corner - margin).y as i8);
            1 + usize::from(member.shape.is_none() || bottom + (size + 2 * margin).y > 127)
        };
        code.need_entries(board, self.sides[own].small(&groups[own]).map(entries).sum())?;
        self.reach
    }

    pub fn release(&mut self, board: &mut Board) {
        self.reach.take().inspect(|&reach| board.release(reach));
    }
}
