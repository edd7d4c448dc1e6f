//! Things placed on a map for the game to act on.

use super::stamp::ObjectPicture;
use super::tile::property;
use crate::art::{ArtError, Image};
use crate::collision::Shape;
use crate::math::{IVec2, Rect};
use glam::BVec2;
use std::collections::BTreeMap;
use std::str::FromStr;

/// Something placed on a map for the game to act on, such as the player's start.
///
/// ```
/// # use beamtime::prelude::*;
/// # let tiles = Image::from_fn("rock", ivec2(16, 16), |_, _| Some(1))?;
/// let map = TileMap::from_rows(&tiles, &[('#', Tile::solid(0))], &["..P.", "####"])?;
/// assert_eq!(map.object("P")?.area, rect(32, 0, 16, 16));
/// # Ok::<(), ArtError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MapObject {
    /// Its name, which may be empty.
    pub name: String,
    /// Its class, which may be empty.
    pub class: String,
    /// Its number in Tiled, by which a property of another object refers to it. Otherwise 0.
    pub id: u32,
    /// The name of its layer.
    pub layer: String,
    /// The box around the pixels that it covers, as turned. A point covers none, at `area.min`.
    pub area: Rect,
    /// Its width and height before it was turned.
    pub size: IVec2,
    /// The point that it is turned about: a box's top left corner, or a tile's bottom left.
    pub pivot: IVec2,
    /// How far it is turned clockwise, in whole degrees.
    pub degrees: i32,
    /// The corners of a polygon or a line, as turned, in the map's pixels.
    pub points: Vec<IVec2>,
    /// Exactly what it covers, from `area.min`. For a tile, its collision shapes if it has any.
    pub shape: Shape,
    /// The tile that it shows, if it is a tile object.
    pub tile: Option<ObjectTile>,
    /// Its custom properties, as text.
    pub properties: BTreeMap<String, String>,
}

/// The tile that a [`MapObject`] shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ObjectTile {
    /// The name of its tileset.
    pub tileset: String,
    /// Its number in that tileset, from 0.
    pub id: u32,
    /// Whether it is mirrored in x, and in y.
    pub flip: BVec2,
    pub(super) picture: ObjectPicture,
}

impl MapObject {
    /// The custom property `name`, as a number, a `bool` or a `String`.
    pub fn property<T: FromStr>(&self, name: &str) -> Result<T, ArtError> {
        property(&self.properties, name).map_err(|why| self.error(why))
    }

    /// Its tile as the editor shows it: flipped, stretched, turned and tinted, to cover `area`. An
    /// animated tile has a frame for each step, under the tag "all".
    pub fn image(&self) -> Result<Image, ArtError> {
        let tile = self.tile.as_ref().ok_or_else(|| self.error("has no tile; give it one"))?;
        let name = format!("tile {} of {}", tile.id, tile.tileset);
        tile.picture.to_image(&name).map_err(|why| self.error(why))
    }

    fn error(&self, reason: impl std::fmt::Display) -> ArtError {
        ArtError::new(format!("object {:?} at {}", self.name, self.area.min), reason)
    }
}
