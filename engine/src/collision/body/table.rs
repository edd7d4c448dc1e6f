//! The bodies of one tick, read from the world in an order that the ECS cannot disturb.

use super::collider::Pose;
use super::{Body, BodyId, Collider, GroupSet, find};
use crate::math::IVec2;
use crate::motion::{Animation, Flip, Position, Rotation, SpawnOrder};
use bevy_ecs::archetype::Archetype;
use bevy_ecs::component::Components;
use bevy_ecs::prelude::*;
use std::any::TypeId;
use std::cmp::Reverse;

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

pub(crate) fn track(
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
