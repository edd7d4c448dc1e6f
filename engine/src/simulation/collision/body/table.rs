//! The bodies of one tick, in an order that the ECS cannot disturb.

use super::{Body, BodyId, GroupSet, find};
use crate::Tick;
use crate::collision::Shape;
use crate::math::IVec2;
use crate::motion::Pose;
use bevy_ecs::archetype::Archetype;
use bevy_ecs::component::Components;
use bevy_ecs::prelude::*;
use std::any::TypeId;

/// What is remembered of a body's entity from one tick to the next.
#[repr(C)]
pub(crate) struct Sighting {
    /// The tick in which it was last found.
    pub(super) tick: Tick,
    pub(super) shift: IVec2,
    /// Whether nothing but its position placed it, so that the rest need not be read or kept up.
    pub(super) is_bare: bool,
    pub(super) pose: Pose,
    /// Its shape, zoomed but not flipped or turned.
    pub(super) upright: Shape,
    /// Stands for its ancestors; 0 if it has none.
    pub(super) lineage: u64,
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
    /// The tick in which they were read.
    tick: Tick,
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

    /// Each body, and how far it is from where it was a tick ago; 0 if it is new, teleported or wrapped.
    pub(crate) fn with_shifts(&self) -> impl Iterator<Item = (&Body, IVec2)> {
        self.iter().zip(self.sightings.iter().map(|sighting| sighting.shift))
    }

    pub(crate) fn tick(&self) -> Tick {
        self.tick
    }

    /// The group of `G`, which is tracked from now on; `None` if there is no room for another.
    pub(crate) fn add_group<G: Component>(&mut self, name: &'static str) -> Option<GroupSet> {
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
    pub(super) fn groups_of(&mut self, archetype: &Archetype, components: &Components) -> GroupSet {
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

    #[inline]
    pub(super) fn known(&mut self, entity: Entity) -> Option<(&mut Body, &mut Sighting)> {
        self.slot(entity).map(|slot| (&mut self.bodies[slot], &mut self.sightings[slot]))
    }

    /// Ends the reading of `tick`: keeps the bodies that were seen in it, and numbers the new ones.
    pub(super) fn close(&mut self, tick: Tick, newcomers: impl Iterator<Item = (Body, Sighting)>) {
        self.tick = tick;
        let first_moved = self.drop_missing();
        for (mut body, sighting) in newcomers {
            body.id = BodyId(self.issued);
            self.bodies.push(body);
            self.sightings.push(sighting);
            self.issued += 1;
        }
        self.index_from(first_moved);
    }

    /// Drops the bodies whose entities were not found. Returns the first place that has changed.
    fn drop_missing(&mut self) -> usize {
        let is_found = |sighting: &Sighting| sighting.tick == self.tick;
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
