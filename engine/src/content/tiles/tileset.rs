//! The tiles that a map could have placed.

use super::Tile;
use super::stamp::Stamp;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone)]
pub struct Tileset {
    pub name: String,
    pub tiles: Result<BTreeMap<u32, Result<Entry, String>>, String>,
}

#[derive(Clone)]
pub struct Entry {
    pub stamp: Arc<Stamp>,
    pub tile: Result<Tile, String>,
    /// What had to be changed in it, which is said when the game asks for it.
    pub changes: Vec<&'static str>,
}
