//! Tile maps, and bodies that slide along their solid tiles.

mod body;
mod figure;
mod last_place;
mod layers;
mod level;
mod map;
mod object;
mod read;
mod slide;
mod stamp;
mod tile;
mod tileset;

pub use body::Tiles;
pub use map::TileMap;
pub use object::{MapObject, ObjectTile};
pub use slide::{Patrol, Platform, Slide, Touching, Walker, WalkerState};
pub use tile::Tile;

use crate::HashedState;
use crate::art::AddReload;
use bevy_app::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    body::plugin(app);
    app.add_reload::<TileMap>().hash_component::<TileMap>().add_plugins(slide::plugin);
}
