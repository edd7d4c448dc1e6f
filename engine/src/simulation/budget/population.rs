//! Finding the entities that have a component, without a query.

use bevy_ecs::archetype::{Archetype, Archetypes};
use bevy_ecs::component::Components;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use std::any::TypeId;

/// Knows which entities have which components. It reads none, so it conflicts with no query.
#[derive(SystemParam, Clone, Copy)]
pub(crate) struct Population<'w> {
    archetypes: &'w Archetypes,
    components: &'w Components,
}

impl<'w> Population<'w> {
    pub(crate) fn of(world: &'w World) -> Self {
        Self { archetypes: world.archetypes(), components: world.components() }
    }

    /// How many entities have `component`.
    pub(crate) fn count(self, component: TypeId) -> usize {
        self.holders(component).map(|archetype| archetype.len() as usize).sum()
    }

    /// The archetypes in which a query for `component` would find entities, in no particular order.
    pub(crate) fn holders(self, component: TypeId) -> impl Iterator<Item = &'w Archetype> {
        let (index, disabled) =
            (self.archetypes.component_index(), self.components.component_id::<Disabled>());
        let ids = self.components.get_id(component).and_then(|id| index.get(&id));
        let holders = ids.into_iter().flatten().map(move |(&id, _)| &self.archetypes[id]);
        holders.filter(move |kind| !kind.is_empty() && disabled.is_none_or(|id| !kind.contains(id)))
    }
}
