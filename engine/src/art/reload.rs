//! Carries reloaded art to the components that use it.

use super::ArtError;
use crate::motion::Motion;
use bevy_app::{App, PostUpdate};
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use std::any::type_name;
use std::collections::BTreeMap;

/// A component made from art, which can be made again when the art's file changes.
pub trait Reload: Component<Mutability = Mutable> + Sized {
    /// This component with the newest art, or `None` if it has that already. It is called every
    /// tick, so it should start from [`Image::newer`](super::Image::newer) or
    /// [`Asset::newer`](super::Asset::newer). After an error the component stays as it is.
    fn reloaded(&self) -> Result<Option<Self>, ArtError>;
}

/// Art is reloaded while this resource exists. The window inserts it, and shows its errors.
#[derive(Resource, Default)]
pub struct Reloading {
    errors: BTreeMap<&'static str, ArtError>,
}

impl Reloading {
    /// Why old art is still showing. Each error goes when its file is mended.
    pub fn errors(&self) -> impl Iterator<Item = &ArtError> {
        self.errors.values()
    }
}

/// Registers components that implement [`Reload`].
pub trait AddReload {
    /// Keeps every `C` up to date with its files, while [`Reloading`] exists.
    fn add_reload<C: Reload>(&mut self) -> &mut Self;
}

impl AddReload for App {
    fn add_reload<C: Reload>(&mut self) -> &mut Self {
        // After `Update`, so that an entity spawned from an old clone never shows it.
        self.add_systems(PostUpdate, reload::<C>.before(Motion::Move).ambiguous_with_all())
    }
}

fn reload<C: Reload>(mut reloading: If<ResMut<Reloading>>, mut components: Query<&mut C>) {
    reloading.errors.remove(type_name::<C>());
    for mut component in &mut components {
        match component.reloaded() {
            Ok(Some(newer)) => *component = newer,
            Ok(None) => {}
            Err(error) => drop(reloading.errors.insert(type_name::<C>(), error)),
        }
    }
}
