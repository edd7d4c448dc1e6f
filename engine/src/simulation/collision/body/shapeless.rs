//! The warning for a member of a rule's group that is never given a collider.

use super::{Bodies, Collider};
use crate::budget::Population;
use crate::motion::Position;
use crate::{Problems, Tick};
use bevy_ecs::component::Components;
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;

/// The longest that a ship is likely to be kept safe after it respawns.
const GRACE_TICKS: u64 = 500;

/// What is known of one group's members that have no collider.
#[derive(Default)]
pub(crate) struct Watched {
    /// The tick from which each has waited; `None` if its collider was taken away on purpose.
    waiting: EntityHashMap<Option<Tick>>,
    /// How many members had a collider in the last tick.
    armed: usize,
    /// Whether that number has ever fallen, so that a newcomer may well be a respawn.
    has_lost_one: bool,
    /// Whether a member has ever got its collider late, which shows that the game means it.
    arms_late: bool,
}

/// Runs before the bodies are read. A new entity has a tick in which to get its collider. After that
/// it is only suspected, and the warning is withdrawn if it gets one within [`GRACE_TICKS`].
pub(crate) fn warn_of_shapeless(
    (bodies, population, components): (Res<Bodies>, Population, &Components),
    (tick, mut problems): (Res<Tick>, ResMut<Problems>),
    mut groups: Local<Vec<Watched>>,
    mut spare: Local<EntityHashMap<Option<Tick>>>,
    colliders: Query<(), With<Collider>>,
) {
    let (collider, position) =
        (components.component_id::<Collider>(), components.component_id::<Position>());
    groups.resize_with(bodies.group_types().count(), Watched::default);
    for (group, watched) in bodies.group_types().zip(groups.iter_mut()) {
        let (mut armed, mut longest) = (0, 0);
        for kind in population.holders(group) {
            let has = |id: Option<_>| id.is_some_and(|id| kind.contains(id));
            if has(collider) {
                armed += kind.entities().len();
            } else if has(position) {
                for entity in kind.entities().iter().map(|entity| entity.id()) {
                    let new = bodies.of(entity).is_none().then_some(*tick);
                    let since = watched.waiting.remove(&entity).unwrap_or(new);
                    longest = longest.max(since.map_or(0, |since| tick.0 - since.0));
                    spare.insert(entity, since);
                }
            }
        }
        let mut done = watched.waiting.drain();
        let got_one = done.any(|(entity, since)| {
            since.is_some_and(|since| since.0 + 1 < tick.0) && colliders.contains(entity)
        });
        drop(done);
        std::mem::swap(&mut watched.waiting, &mut spare);
        watched.has_lost_one |= armed < std::mem::replace(&mut watched.armed, armed);
        watched.arms_late |= got_one;

        let message = || {
            let name = components.get_id(group).and_then(|id| components.get_name(id));
            let name = name.map(|name| name.shortname().to_string()).unwrap_or_default();
            format!(
                "an entity with `{name}` has no `Collider`, so no rule can find its hits. Give it \
                 one, or add `{name}` only once it should collide."
            )
        };
        match longest {
            _ if got_one => problems.withdraw(&message()),
            GRACE_TICKS if !watched.arms_late => problems.warn(message()),
            1 if !watched.arms_late && !watched.has_lost_one => problems.suspect(message()),
            _ => {}
        }
    }
}
