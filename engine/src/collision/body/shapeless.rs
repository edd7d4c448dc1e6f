//! The warning for a member of a rule's group that was never given a collider.

use super::{Bodies, Collider};
use crate::Problems;
use crate::budget::Census;
use crate::motion::Position;
use bevy_ecs::component::Components;
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;

/// Runs before the bodies are read. An entity whose collider was taken away is meant not to collide,
/// and a new one has a tick in which to get its own.
pub(crate) fn warn_of_shapeless(
    (bodies, census, components): (Res<Bodies>, Census, &Components),
    mut problems: ResMut<Problems>,
    // Those with no collider in the last tick and in this one, and whether each is still in doubt.
    mut seen: Local<[EntityHashMap<bool>; 2]>,
) {
    let (collider, position) =
        (components.component_id::<Collider>(), components.component_id::<Position>());
    seen.swap(0, 1);
    let [before, now] = &mut *seen;
    now.clear();
    for group in bodies.group_types() {
        let shapeless = census.holders(group).filter(|kind| {
            let has = |id: Option<_>| id.is_some_and(|id| kind.contains(id));
            has(position) && !has(collider)
        });
        for entity in shapeless.flat_map(|kind| kind.entities()).map(|entity| entity.id()) {
            let was_in_doubt = before.get(&entity).copied();
            now.insert(entity, was_in_doubt.is_none() && bodies.of(entity).is_none());
            if was_in_doubt == Some(true)
                && let Some(name) = components.get_id(group).and_then(|id| components.get_name(id))
            {
                let name = name.shortname();
                problems.warn(format_args!(
                    "an entity with `{name}` has no `Collider`, so no rule can find its hits. Give \
                     it one, or add `{name}` only once it should collide."
                ));
            }
        }
    }
}
