//! The bodies of one tick, read from the world in an order that the ECS cannot disturb.

use super::collider::Pose;
use super::{Collider, Moment, Shape, Touch, overlap, sweep};
use crate::math::{IVec2, Rect};
use crate::motion::{Animation, Flip, Position, Rotation, SpawnOrder};
use bevy_ecs::archetype::Archetype;
use bevy_ecs::component::Components;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use std::any::TypeId;
use std::cmp::Reverse;

/// A body's own number, which is never reused. Older bodies have lower ones. Bodies that appear in
/// the same tick are numbered by position, so the order of a game's queries cannot affect it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct BodyId(pub u64);

/// A set of the groups that rules name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct GroupSet(u64);

impl GroupSet {
    /// The most groups that a game's rules may name.
    pub const LIMIT: usize = 64;

    /// Whether the two sets share a group.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// An entity with a [`Collider`], as the rules see it in one tick.
#[derive(Clone, Debug)]
pub struct Body {
    /// Its number.
    pub id: BodyId,
    /// Its entity, which may be gone by the time a deferred rule runs.
    pub entity: Entity,
    /// Its position at the end of the tick, rounded down.
    pub at: IVec2,
    /// The straight step that brought it there.
    pub step: IVec2,
    /// Its shape around that position, for the whole tick.
    pub shape: Shape,
    /// The groups that it is in.
    pub groups: GroupSet,
    /// Whether it is new, teleported or wrapped. Its step is then zero.
    pub placed: bool,
    /// Whether its shape differs from that of the tick before.
    pub reshaped: bool,
}

impl Body {
    /// A body that has just appeared, and has no id or group yet.
    pub(super) fn new(entity: Entity, at: IVec2, shape: Shape) -> Self {
        let (id, step, groups) = (BodyId(0), IVec2::ZERO, GroupSet::default());
        Self { id, entity, at, step, shape, groups, placed: true, reshaped: false }
    }

    /// Several times faster than `clone`, when the old shape is the same or both are boxes.
    #[inline]
    pub(super) fn copy_from(&mut self, other: &Self) {
        let Self { id, entity, at, step, ref shape, groups, placed, reshaped } = *other;
        (self.id, self.entity, self.at, self.step) = (id, entity, at, step);
        (self.groups, self.placed, self.reshaped) = (groups, placed, reshaped);
        self.shape.copy_from(shape);
    }

    /// Its position at `time`, in whole units from its start.
    pub fn position_at(&self, time: Moment) -> IVec2 {
        self.start() + self.step.map(|side| time.of(side.into()) as i32)
    }

    /// Its position at the start of the tick.
    #[inline]
    pub fn start(&self) -> IVec2 {
        self.at - self.step
    }

    /// The box around it at the end of the tick.
    #[inline]
    pub fn bounds(&self) -> Rect {
        self.shape.bounds().moved(self.at)
    }

    /// The box around all that it passes over in the tick.
    #[inline]
    pub fn swept_bounds(&self) -> Rect {
        let (Rect { min, max }, start) = (self.shape.bounds(), self.start());
        if min.cmpge(max).any() {
            return Rect::EMPTY;
        }
        Rect {
            min: min.saturating_add(start.min(self.at)),
            max: max.saturating_add(start.max(self.at)),
        }
    }

    /// The exact test: how it first touches `other` in the tick, if it does.
    #[inline(always)]
    pub fn sweep(&self, other: &Self) -> Option<Touch> {
        sweep(&self.shape, &other.shape, self.start() - other.start(), self.step - other.step)
    }

    /// The lowest parts of it and `other` that overlap at the end of the tick, if any do.
    #[inline(always)]
    pub(super) fn overlap(&self, other: &Self) -> Option<[u16; 2]> {
        overlap(&self.shape, &other.shape, self.at - other.at)
    }

    /// The same body, standing at its final position for the whole tick.
    pub fn standing(&self) -> Self {
        Self { step: IVec2::ZERO, ..self.clone() }
    }
}

/// Every body, in the order of their ids, as of the end of the last `PostUpdate`.
#[derive(Resource, Default)]
pub struct Bodies {
    bodies: Vec<Body>,
    /// What is known of each body's entity.
    sightings: Vec<Sighting>,
    /// Places in `bodies`, by entity index. A stale one is caught by comparing the entity.
    slots: Vec<u32>,
    groups: Vec<(TypeId, &'static str)>,
    /// The groups of each archetype that has been met, by its index.
    archetypes: Vec<Option<GroupSet>>,
    issued: u64,
    /// Changes with each reading of the world.
    round: bool,
}

#[derive(Clone, Copy)]
struct Sighting {
    pose: Pose,
    /// The round in which its entity was last found.
    round: bool,
}

impl Bodies {
    /// The bodies, oldest first.
    pub fn iter(&self) -> std::slice::Iter<'_, Body> {
        self.bodies.iter()
    }

    /// The body of `entity`, if it had a collider when the bodies were read.
    pub fn of(&self, entity: Entity) -> Option<&Body> {
        self.slot(entity).map(|slot| &self.bodies[slot])
    }

    /// The body with this id, if it still exists.
    pub fn get(&self, id: BodyId) -> Option<&Body> {
        find(&self.bodies, id)
    }

    /// The names of the groups in `set`.
    pub fn group_names(&self, set: GroupSet) -> impl Iterator<Item = &'static str> {
        let groups = self.groups.iter().enumerate();
        groups.filter(move |(bit, _)| set.0 >> bit & 1 == 1).map(|(_, &(_, name))| name)
    }

    /// The group of the component `G`, if a rule names it.
    pub fn group<G: Component>(&self) -> Option<GroupSet> {
        self.groups
            .iter()
            .position(|&(id, _)| id == TypeId::of::<G>())
            .map(|bit| GroupSet(1 << bit))
    }

    /// The components that rules name as groups.
    pub fn group_types(&self) -> impl Iterator<Item = TypeId> {
        self.groups.iter().map(|&(id, _)| id)
    }

    /// The group of `G`, which is tracked from now on; `None` if there is no room for another.
    pub(super) fn add_group<G: Component>(&mut self, name: &'static str) -> Option<GroupSet> {
        if let Some(known) = self.group::<G>() {
            return Some(known);
        }
        (self.groups.len() < GroupSet::LIMIT).then(|| {
            self.archetypes.clear();
            self.groups.push((TypeId::of::<G>(), name));
            GroupSet(1 << (self.groups.len() - 1))
        })
    }

    #[inline]
    fn slot(&self, entity: Entity) -> Option<usize> {
        let slot = *self.slots.get(entity.index_u32() as usize)? as usize;
        self.bodies.get(slot).is_some_and(|body| body.entity == entity).then_some(slot)
    }

    #[inline]
    fn groups_of(&mut self, archetype: &Archetype, components: &Components) -> GroupSet {
        match self.archetypes.get(archetype.id().index()) {
            Some(&Some(known)) => known,
            _ => self.learn_groups(archetype, components),
        }
    }

    #[cold]
    fn learn_groups(&mut self, archetype: &Archetype, components: &Components) -> GroupSet {
        let has = |group| components.get_id(group).is_some_and(|id| archetype.contains(id));
        let bits = self.group_types().enumerate().map(|(bit, group)| u64::from(has(group)) << bit);
        let (groups, index) = (GroupSet(bits.sum()), archetype.id().index());
        self.archetypes.resize(self.archetypes.len().max(index + 1), None);
        *self.archetypes[index].insert(groups)
    }

    /// Drops the bodies whose entities were not found. Returns the first place that has changed.
    fn drop_missing(&mut self) -> usize {
        let is_found = |sighting: &Sighting| sighting.round == self.round;
        let Some(first) = self.sightings.iter().position(|sighting| !is_found(sighting)) else {
            return self.bodies.len();
        };
        let mut sightings = self.sightings.iter();
        self.bodies.retain(|_| sightings.next().is_some_and(is_found));
        self.sightings.retain(is_found);
        first
    }

    fn index_from(&mut self, first: usize) {
        for (slot, body) in self.bodies.iter().enumerate().skip(first) {
            let index = body.entity.index_u32() as usize;
            self.slots.resize(self.slots.len().max(index + 1), u32::MAX);
            self.slots[index] = slot as u32;
        }
    }
}

/// The body with this id, in a list that is in the order of ids.
pub(super) fn find(bodies: &[Body], id: BodyId) -> Option<&Body> {
    bodies.binary_search_by_key(&id, |body| body.id).ok().map(|index| &bodies[index])
}

pub(super) fn track(
    mut table: ResMut<Bodies>,
    entities: Query<(
        (Entity, &Position, &SpawnOrder, Ref<Collider>, &Archetype),
        (Option<&Flip>, Option<&Rotation>, Option<&Animation>),
    )>,
    components: &Components,
    mut newcomers: Local<Vec<(SpawnOrder, Body, Pose)>>,
) {
    let table = &mut *table;
    table.round = !table.round;
    let round = table.round;
    entities.iter().for_each(|((entity, position, &order, collider, archetype), posture)| {
        let (flip, turn, animation) = posture;
        let pose = Pose {
            flip: flip.copied().unwrap_or_default(),
            angle: turn.copied().unwrap_or_default().0,
            frame: animation.map_or(0, Animation::frame),
        };
        let (at, groups) = (position.floor(), table.groups_of(archetype, components));
        let Some(slot) = table.slot(entity) else {
            let body = Body { groups, ..Body::new(entity, at, collider.posed(pose)) };
            return newcomers.push((order, body, pose));
        };
        let (body, sighting) = (&mut table.bodies[slot], &mut table.sightings[slot]);
        body.placed = position.is_placed();
        body.step = if body.placed { IVec2::ZERO } else { at - body.at };
        (body.at, body.groups, body.reshaped) = (at, groups, false);
        if collider.is_changed() || sighting.pose != pose {
            let shape = collider.posed(pose);
            body.reshaped = shape != body.shape;
            (body.shape, sighting.pose) = (shape, pose);
        }
        sighting.round = round;
    });

    let first_moved = table.drop_missing();
    newcomers.sort_unstable_by_key(|(order, body, _)| (Reverse(body.at.y), body.at.x, *order));
    for (_, body, pose) in newcomers.drain(..) {
        table.bodies.push(Body { id: BodyId(table.issued), ..body });
        table.sightings.push(Sighting { pose, round });
        table.issued += 1;
    }
    table.index_from(first_moved);
}
