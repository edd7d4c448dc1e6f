//! Every tile of a map's tilesets, placed or not, for a game to `set` or to spawn.

use super::flatten::{Flattener, Piece};
use super::sheet::Sheet;
use super::sketch::{Layer, Share};
use super::source::Source;
use crate::art::read::Allowance;
use crate::art::{ArtError, Image, note};
use crate::math::ivec2;
use crate::tiles::stamp::Stamp;
use crate::tiles::tileset::{Entry, Tileset};
use crate::tiles::{Tile, TileMap};
use std::sync::Arc;

/// A tileset's name, and its tiles by their numbers. What is wrong with one matters only to a game
/// that asks for it.
pub type Stamps = (String, Result<Vec<(u32, Result<Arc<Stamp>, String>)>, String>);

pub(super) fn flatten(
    tilesets: Vec<Stamps>,
    flattener: &mut Flattener,
    allowance: &mut Allowance,
) -> Vec<Tileset> {
    let (layer, cell) = (Layer::default(), flattener.tile_size());
    let mut entry = |stamp: Arc<Stamp>| {
        let share = Share { layer: &layer, picture: true, meaning: true };
        let piece = Piece { share, stamp: &stamp, at: ivec2(0, cell.y - stamp.area.max.y) };
        let tile = match stamp.area.size().cmple(cell).all() {
            true => flattener.tile(&[piece], allowance),
            false => Err("is larger than a cell; get its picture with `tileset_image`".into()),
        };
        Entry { stamp, tile, changes: flattener.take_changes().into_iter().collect() }
    };
    let tileset = |(name, tiles): Stamps| {
        let entries = |tiles: Vec<(_, Result<_, _>)>| {
            tiles.into_iter().map(|(id, stamp)| (id, stamp.map(&mut entry))).collect()
        };
        Tileset { name, tiles: tiles.map(entries) }
    };
    tilesets.into_iter().map(tileset).collect()
}

pub(super) fn finish(
    sheet: Sheet,
    mut tilesets: Vec<Tileset>,
    source: &Source,
) -> Result<(Image, Vec<Tileset>), String> {
    const STAND_INS: &str = "has no room in its palette for every colour of the tiles that are not \
        placed, so some show the nearest; paint the tilesets in 255 colours or fewer";
    let finished = sheet.finish(&source.path.to_string_lossy())?;
    if finished.is_reduced {
        source.note(
            "has more colours than a palette holds, so they are reduced to 255; to choose them \
             yourself, paint its tilesets in one palette",
        );
    }
    let tiles = tilesets.iter_mut().flat_map(|tileset| &mut tileset.tiles);
    for entry in tiles.flat_map(|tiles| tiles.values_mut()).flatten() {
        entry.changes.extend(finished.has_stand_ins.then_some(STAND_INS));
    }
    Ok((finished.image, tilesets))
}

impl TileMap {
    /// Tile `id`, from 0, of the tileset called `tileset`, to [`set`](Self::set) in this map. It need
    /// not have been placed.
    pub fn tileset_tile(&self, tileset: &str, id: u32) -> Result<Tile, ArtError> {
        let entry = self.entry(tileset, id)?;
        entry.changes.iter().for_each(|change| note(self.tiles().name(), change));
        entry.tile.clone().map_err(|why| self.error(format!("tile {id} of {tileset:?} {why}")))
    }

    /// The first tile of any tileset that has this `class`, whether or not it was placed.
    pub fn tile_of_class(&self, class: &str) -> Result<Tile, ArtError> {
        let found = self.level.tilesets.iter().find_map(|tileset| {
            let mut tiles = tileset.tiles.iter().flatten();
            let found = tiles.find(|(_, entry)| entry.iter().any(|it| it.stamp.class == class));
            Some(self.tileset_tile(&tileset.name, *found?.0))
        });
        found.unwrap_or_else(|| Err(self.error(format!("has no tile of class {class:?}"))))
    }

    /// The picture of such a tile, of whatever size, for a sprite or a bob. An animated tile has a
    /// frame for each step, under the tag "all".
    pub fn tileset_image(&self, tileset: &str, id: u32) -> Result<Image, ArtError> {
        let name = format!("tile {id} of {tileset}");
        let image = self.entry(tileset, id)?.stamp.to_image(&name, [255; 4]);
        image.map_err(|why| ArtError::new(name, why))
    }

    fn entry(&self, tileset: &str, id: u32) -> Result<&Entry, ArtError> {
        let tilesets = &self.level.tilesets;
        let found = tilesets.iter().find(|known| known.name == tileset).ok_or_else(|| {
            let names: Vec<_> = tilesets.iter().map(|known| &known.name).collect();
            self.error(format!("has no tileset {tileset:?}; its tilesets are {names:?}"))
        })?;
        let tiles = found.tiles.as_ref().map_err(|why| self.error(why.clone()))?;
        let entry =
            tiles.get(&id).ok_or_else(|| self.error(format!("{tileset:?} has no tile {id}")));
        entry?.as_ref().map_err(|why| self.error(why.clone()))
    }
}
