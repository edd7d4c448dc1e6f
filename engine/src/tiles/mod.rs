//! Tile maps, and bodies that slide along their solid tiles.

mod map;
mod slide;
mod tiled;

pub use map::{MapObject, Tile, TileMap};
pub use slide::{Slide, Touching};

use crate::HashedState;
use crate::art::AddReload;
use crate::motion::Motion;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.add_reload::<TileMap>()
        .hash_component::<TileMap>()
        .add_systems(PostUpdate, slide::slide.in_set(Motion::Slide));
}
