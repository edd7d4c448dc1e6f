//! Carries reloaded art to the components that use it.

use super::ArtError;
use super::asset::rereads;
use crate::motion::Motion;
use crate::{Observe, Problems};
use bevy_app::{App, Last, PostUpdate};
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
    /// How to take back each of this tick's reloads.
    undo: Vec<Box<dyn FnOnce(&mut World) + Send + Sync>>,
    refused_at: Option<u64>,
}

/// The key of the error that the machine gave, among those of each type of component.
const REFUSED: &str = "";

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

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Last, confirm.run_if(resource_exists::<Reloading>).after(Observe));
}

fn reload<C: Reload>(
    mut reloading: If<ResMut<Reloading>>,
    mut components: Query<(Entity, &mut C)>,
) {
    reloading.errors.remove(type_name::<C>());
    for (entity, mut component) in &mut components {
        match component.reloaded() {
            Ok(Some(newer)) if reloading.refused_at != Some(rereads()) => {
                let old = std::mem::replace(&mut *component, newer);
                reloading.undo.push(Box::new(move |world| {
                    if let Some(mut component) = world.get_mut::<C>(entity) {
                        *component = old;
                    }
                }));
            }
            Ok(_) => {}
            Err(error) => drop(reloading.errors.insert(type_name::<C>(), error)),
        }
    }
}

/// A file may be sound and still be more than the machine can show, which fails the tick that first
/// uses it. Then the old art comes back, until a file changes again.
fn confirm(world: &mut World) {
    world.resource_scope(|world, mut reloading: Mut<Reloading>| {
        let undo = std::mem::take(&mut reloading.undo);
        if undo.is_empty() {
            return;
        }
        reloading.errors.remove(REFUSED);
        if let Some(failure) = world.resource_mut::<Problems>().take_failure() {
            undo.into_iter().for_each(|put_back| put_back(world));
            reloading.errors.insert(REFUSED, ArtError::new("not reloaded", failure));
            reloading.refused_at = Some(rereads());
        }
    });
}
