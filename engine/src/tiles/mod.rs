//! Tile maps, and bodies that slide along their solid tiles.

mod map;
mod tiled;

pub use map::{MapObject, Tile, TileMap};
