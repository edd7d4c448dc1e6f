//! The state hash, which shows that two runs are the same game.

use crate::collision::{Bodies, Rules};
use crate::math::{PortableHasher, Rng};
use crate::motion::Position;
use bevy_app::App;
use bevy_ecs::prelude::*;
use std::hash::{Hash, Hasher};

#[derive(Resource, Default)]
struct Registered(Vec<fn(&World) -> u64>);

/// Adds a game's own state to the [state hash](state_hash).
///
/// The hash is the same on every host, but for an array or `Vec` of plain integers wider than a
/// byte, which Rust hashes as raw memory. Those differ on a big-endian host, and `usize` on 32 bits.
///
/// ```
/// # use beamtime::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// #[derive(Resource, Hash)]
/// struct Score(u32);
///
/// app.insert_resource(Score(0)).hash_resource::<Score>();
/// let before = beamtime::state_hash(app.world());
/// app.insert_resource(Score(10));
/// assert_ne!(beamtime::state_hash(app.world()), before);
/// ```
pub trait HashedState {
    /// Covers the component `C`, on every entity that has it.
    fn hash_component<C: Component + Hash>(&mut self) -> &mut Self;
    /// Covers the resource `R`.
    fn hash_resource<R: Resource + Hash>(&mut self) -> &mut Self;
}

impl HashedState for App {
    fn hash_component<C: Component + Hash>(&mut self) -> &mut Self {
        register(self, |world| {
            let Some(mut query) = world.try_query::<(Entity, &C)>() else { return 0 };
            let bodies = world.resource::<Bodies>();
            let id = |entity| bodies.of(entity).map(|body| body.id);
            // A sum, so that the order of the query does not matter.
            let hashes = query.iter(world).map(|(entity, value)| hash_of((id(entity), value)));
            hashes.fold(0, u64::wrapping_add)
        })
    }

    fn hash_resource<R: Resource + Hash>(&mut self) -> &mut Self {
        register(self, |world| hash_of(world.get_resource::<R>()))
    }
}

fn register(app: &mut App, hash: fn(&World) -> u64) -> &mut App {
    app.world_mut().get_resource_or_init::<Registered>().0.push(hash);
    app
}

fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = PortableHasher::default();
    value.hash(&mut hasher);
    hasher.finish()
}

/// A hash of the bodies, the contacts, the random state and whatever the game registered through
/// [`HashedState`]. Entities without a collider, and unregistered components, do not change it.
pub fn state_hash(world: &World) -> u64 {
    let mut hasher = PortableHasher::default();
    for (body, shift) in world.resource::<Bodies>().with_shifts() {
        let position = world.get::<Position>(body.entity).map(|position| **position);
        (body.id, position, shift, &body.shape, body.groups).hash(&mut hasher);
    }
    for rule in world.resource::<Rules>().iter() {
        rule.contacts().len().hash(&mut hasher);
        for contact in rule.contacts() {
            (contact.ids, contact.since, contact.parts.len()).hash(&mut hasher);
            contact.parts.iter().for_each(|part| part.hash(&mut hasher));
        }
    }
    world.resource::<Rng>().hash(&mut hasher);
    for hash in world.get_resource::<Registered>().into_iter().flat_map(|all| &all.0) {
        hash(world).hash(&mut hasher);
    }
    hasher.finish()
}
