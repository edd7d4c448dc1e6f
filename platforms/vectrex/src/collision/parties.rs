//! A group's lists, sorted into the parties that go into a job together.

use super::code::Code;
use super::members::Member;
use super::parcels::Parcels;
use super::shapes::SMALL_AREA;
use crate::runtime::Runtime;
use beamtime::budget::Cycles;
use beamtime::collision::{Body, GroupSet};
use beamtime::math::Rect;
use glam::BVec2;
use std::collections::BTreeMap;

/// A list of so many bodies that stand still gets jobs of its own.
const FEWEST_IN_SCENERY: usize = 16;
/// It goes into parcels once it reaches over so many units, which is about two screens.
const WIDEST_WITHOUT_PARCELS: i32 = 512;

/// What the lists of one party have in common.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Class {
    /// Whether they are in both of the rule's groups.
    pub is_shared: bool,
    /// Whether they have had a shape that is too large for `search`.
    pub is_large: bool,
    /// Whether they are long, and have never moved.
    pub is_scenery: bool,
    /// The head of the one list, if that is in parcels.
    pub parcelled: Option<u16>,
}

/// The lists of one class in one group.
#[derive(Default)]
pub(super) struct Party {
    pub class: Class,
    pub heads: Vec<u16>,
    pub far: bool,
    /// The axes on which its bodies move.
    pub moves: BVec2,
    /// The box round their shapes.
    pub bounds: Rect,
    /// The most that it has had at once.
    pub most: usize,
    /// Where they stand, for a game that tells its rules when it places one.
    pub heights: Option<Heights>,
    pub parcels: Option<Parcels>,
}

/// The heights of a party's bodies in this tick.
#[derive(Clone, Copy)]
pub(super) struct Heights {
    pub lowest: i32,
    pub highest: i32,
    /// Whether any was spawned or teleported.
    pub are_new: bool,
}

/// One group in one tick.
pub(super) struct Group<'a> {
    pub bodies: &'a [Body],
    pub members: &'a [Member],
    /// The bodies that the game says it will have, or 0.
    pub capacity: usize,
}

impl Group<'_> {
    fn has(&self, list: u16) -> bool {
        self.members.iter().any(|member| member.list == Some(list))
    }

    fn in_lists(&self, heads: &[u16]) -> impl Iterator<Item = (&Body, &Member)> {
        let all = self.bodies.iter().zip(self.members);
        all.filter(|(_, member)| member.list.is_some_and(|head| heads.contains(&head)))
    }

    /// The units over which the bodies of a list are spread, on the longer axis.
    fn spread(&self, list: u16) -> i32 {
        let heads = [list];
        let boxes = self.in_lists(&heads).map(|(body, _)| body.bounds());
        boxes.fold(Rect::EMPTY, Rect::union).size().max_element()
    }
}

#[derive(Clone, Copy)]
struct List {
    groups: GroupSet,
    far: bool,
    moves: BVec2,
    /// The box round the shapes that it has had since it was last empty.
    bounds: Rect,
    class: Class,
}

/// The lists that one of a rule's groups has had.
#[derive(Default)]
pub(super) struct Side {
    /// By head.
    lists: BTreeMap<u16, List>,
    /// The most bodies that each class has had at once.
    most: BTreeMap<Class, usize>,
}

impl Side {
    /// Takes in a tick, and gives its parties. Only `auto` sets scenery apart. Adds the cycles of any
    /// stores to `cycles`.
    pub fn parties(
        &mut self,
        [group, other]: [&Group; 2],
        is_auto: bool,
        (runtime, code): (&mut Runtime, &mut Code),
        cycles: &mut Cycles,
    ) -> Option<Vec<Party>> {
        self.note_shapes(runtime, group, other);
        self.note_counts(group, is_auto, (runtime, code));
        let mut parties = Vec::new();
        for (&class, &most) in &self.most {
            let mut party = Party { class, most, ..Party::default() };
            for (&head, list) in self.lists.iter().filter(|(_, list)| list.class == class) {
                party.heads.push(head);
                (party.far, party.moves) = (party.far | list.far, party.moves | list.moves);
                party.bounds = party.bounds.union(list.bounds);
            }
            if party.heads.is_empty() {
                continue;
            }
            let mut heights = Heights { lowest: i32::MAX, highest: i32::MIN, are_new: false };
            for (body, _) in group.in_lists(&party.heads) {
                heights.lowest = heights.lowest.min(body.at.y);
                heights.highest = heights.highest.max(body.at.y);
                heights.are_new |= body.placed;
            }
            party.heights = Some(heights);
            if let Some(list) = class.parcelled {
                let parcels = *party.parcels.insert(code.parcels(runtime, list, most)?);
                let boxes = group.in_lists(&party.heads).filter_map(|(body, member)| {
                    Some((member.key, member.shape?.bounds.moved(body.at)))
                });
                *cycles += parcels.keep_true(&mut runtime.board, &boxes.collect());
            }
            parties.push(party);
        }
        Some(parties)
    }

    /// The class of a member's list, and the most bodies that it has had.
    pub fn class_of(&self, member: Member) -> Option<(Class, usize)> {
        let class = self.lists.get(&member.list?)?.class;
        Some((class, *self.most.get(&class)?))
    }

    fn note_shapes(&mut self, runtime: &Runtime, group: &Group, other: &Group) {
        let lists = runtime.pools.lists();
        let unlisted: Vec<_> = (group.bodies.iter().zip(group.members))
            .filter(|(_, member)| member.list.is_none())
            .filter_map(|(body, _)| runtime.pools.head_of(body.entity))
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
                moves: BVec2::FALSE,
                bounds: Rect::EMPTY,
                class: Class { is_shared: other.has(head), ..Class::default() },
            });
            if let Some(shape) = member.shape.filter(|shape| !shape.bounds.is_empty()) {
                list.bounds = list.bounds.union(shape.bounds);
                list.class.is_large |= SMALL_AREA.union(shape.bounds) != SMALL_AREA;
            }
        }
    }

    fn note_counts(&mut self, group: &Group, is_auto: bool, (runtime, code): (&Runtime, &Code)) {
        let mut counts = BTreeMap::new();
        for list in runtime.pools.lists() {
            let Some(List { moves, class, .. }) = self.lists.get_mut(&list.head) else { continue };
            let ([on_y, on_x], before) = (list.kind.needs.moves, *class);
            *moves = code.moves(list.head) | BVec2::new(on_x, on_y);
            let is_long = class.is_scenery || list.len >= FEWEST_IN_SCENERY;
            class.is_scenery = is_auto && is_long && !moves.any() && !class.is_shared;
            let is_wide =
                || before.parcelled.is_some() || group.spread(list.head) > WIDEST_WITHOUT_PARCELS;
            class.parcelled = (class.is_scenery && is_wide()).then_some(list.head);
            if *class != before {
                self.most.remove(&before);
            }
            *counts.entry(*class).or_default() += list.len;
        }
        for (class, count) in counts {
            let most = self.most.entry(class).or_insert(group.capacity);
            *most = (*most).max(count);
        }
    }
}
