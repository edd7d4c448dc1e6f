//! A grid of tiles, and the objects placed on it.

use super::last_place::LastPlace;
use super::level::{self, Grid, Level};
use super::tile::property;
use super::{MapObject, Tile};
use crate::art::image::used_indices;
use crate::art::{ArtError, Asset, Frame, Image, Reload, Rgb};
use crate::collision::Shape;
use crate::math::{IVec2, Rect};
use bevy_ecs::prelude::*;
use imbl::OrdMap;
use imbl::ordmap::DiffItem;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

/// A level made of tiles. Its top left corner is the world's (0, 0), and y grows downwards.
///
/// It is cheap to clone, however much the game has changed it.
///
/// ```
/// # use beamtime::prelude::*;
/// # let tiles = Image::from_fn("rock", ivec2(16, 16), |_, _| Some(1))?;
/// let mut map = TileMap::from_rows(&tiles, &[('#', Tile::solid(0))], &["...#", "####"])?;
/// let door = map.cell_at(ivec2(50, 5));
/// assert!(map.tile(door).solid);
/// map.set(door, Tile::EMPTY);
/// assert!(!map.tile(door).solid);
/// # Ok::<(), ArtError>(())
/// ```
#[derive(Component, Clone)]
#[require(LastPlace)]
pub struct TileMap {
    pub(super) level: Asset<Level>,
    /// Which of the level's grids this is, if not the one that the game plays on.
    pub(super) layer: Option<usize>,
    pub(super) changes: Edits,
}

/// The cells that the game has set.
#[derive(Clone, Default)]
pub(super) struct Edits {
    tiles: OrdMap<[i32; 2], Tile>,
    solid: usize,
}

impl TileMap {
    /// The most cells in a map.
    pub const MAX_CELLS: usize = level::MAX_CELLS;
    /// The greatest width or height, in pixels.
    pub const MAX_SIDE: i64 = level::MAX_SIDE;

    pub(super) fn new(level: Asset<Level>) -> Self {
        Self { level, layer: None, changes: Edits::default() }
    }

    #[inline]
    pub(super) fn grid(&self) -> &Grid {
        let grids = &self.level.grids;
        self.layer.and_then(|layer| grids.get(layer)).unwrap_or(&grids[self.level.own])
    }

    /// A map drawn as text, from the frames of `tiles`.
    ///
    /// `legend` gives each character's tile. `.` and a space are empty. A capital letter that is
    /// not in the legend places an object with that name on an empty cell.
    pub fn from_rows(
        tiles: &Image,
        legend: &[(char, Tile)],
        rows: &[&str],
    ) -> Result<Self, ArtError> {
        let legend = legend.to_vec();
        let rows: Vec<String> = rows.iter().map(|&row| row.into()).collect();
        let level = tiles.derive(move |tiles| Level::from_rows(tiles, &legend, &rows));
        level.map(Self::new)
    }

    /// The same map, with the loaded tiles that [are](Tile::is) any of these `words` made solid.
    pub fn with_solid(&self, words: &[&str]) -> Result<Self, ArtError> {
        let is_known = |word: &&&str| self.kinds().iter().any(|tile| tile.is(word));
        if let Some(word) = words.iter().find(|word| !is_known(word)) {
            return Err(self.error(format!("has no tile of class {word:?}")));
        }
        let words: Vec<String> = words.iter().map(|&word| word.into()).collect();
        let level = self.level.then(move |old| {
            let mut new = old.clone();
            let grid = &mut new.grids[old.own];
            for tile in grid.kinds.iter_mut().filter(|tile| words.iter().any(|it| tile.is(it))) {
                (tile.solid, grid.has_solid) = (true, true);
            }
            Ok(new)
        });
        Ok(Self { level: level?, ..self.clone() })
    }

    /// The number of cells across and down.
    pub fn size(&self) -> IVec2 {
        self.grid().size
    }

    /// The width and height of a cell, in pixels.
    pub fn tile_size(&self) -> IVec2 {
        self.level.tiles.size()
    }

    /// The pixels that the whole map covers.
    pub fn area(&self) -> Rect {
        Rect { min: IVec2::ZERO, max: self.size() * self.tile_size() }
    }

    /// The tiles' pictures. A map from an editor has a frame for each different look of a cell, and
    /// after those one for each tile that is not placed.
    pub fn tiles(&self) -> &Image {
        &self.level.tiles
    }

    /// The palette indices of the tiles that were placed, each once, from the lowest.
    pub fn used_indices(&self) -> Vec<u8> {
        used_indices(self.placed_frames())
    }

    /// The same as [`Image::best_colours`], for the tiles that were placed.
    pub fn best_colours(&self, count: usize, kept: &[Rgb]) -> Vec<Rgb> {
        self.tiles().best_colours_of(self.placed_frames(), count, kept)
    }

    fn placed_frames(&self) -> &[Frame] {
        &self.tiles().frames()[..self.level.placed_frames]
    }

    /// The cell that holds the pixel `point`.
    pub fn cell_at(&self, point: IVec2) -> IVec2 {
        point.div_euclid(self.tile_size())
    }

    /// What is in `cell`. Beyond the map's edges every cell is empty.
    #[inline]
    pub fn tile(&self, cell: IVec2) -> &Tile {
        static EMPTY: Tile = Tile::EMPTY;
        let loaded = || self.grid().kind_at(cell).map(|kind| &self.kinds()[kind]);
        self.changes.tiles.get(&cell.to_array()).or_else(loaded).unwrap_or(&EMPTY)
    }

    /// Each different tile in the map as it was loaded.
    #[inline]
    pub fn kinds(&self) -> &[Tile] {
        &self.grid().kinds
    }

    /// Which of the [`kinds`](Self::kinds) is in `cell`, unless it was set or is beyond the edges.
    #[inline]
    pub fn kind_at(&self, cell: IVec2) -> Option<usize> {
        self.grid().kind_at(cell).filter(|_| !self.changes.tiles.contains_key(&cell.to_array()))
    }

    /// What is solid in `cell`, from the cell's top left corner, if anything is.
    pub fn solid_area(&self, cell: IVec2) -> Option<Shape> {
        self.tile_solid_area(self.tile(cell))
    }

    /// What `tile` makes solid in a cell of this map: its shape, or else the whole cell.
    pub fn tile_solid_area(&self, tile: &Tile) -> Option<Shape> {
        let whole = || Rect { min: IVec2::ZERO, max: self.tile_size() }.into();
        tile.solid.then(|| tile.shape.clone().unwrap_or_else(whole))
    }

    /// Whether any tile was loaded as solid, or is now set as solid.
    pub fn may_be_solid(&self) -> bool {
        self.grid().has_solid || self.changes.solid > 0
    }

    /// Puts `tile` in `cell`. Beyond the map's edges this does nothing.
    pub fn set(&mut self, cell: IVec2, tile: Tile) {
        if self.grid().kind_at(cell).is_some() {
            self.changes.solid += usize::from(tile.solid);
            let old = self.changes.tiles.insert(cell.to_array(), tile);
            self.changes.solid -= usize::from(old.is_some_and(|old| old.solid));
        }
    }

    /// The cells that [`set`](Self::set) has been given, with what is now in them.
    pub fn changes(&self) -> impl Iterator<Item = (IVec2, &Tile)> {
        self.changes.tiles.iter().map(|(&cell, tile)| (cell.into(), tile))
    }

    /// Whether one is a clone of the other, and neither has changed since. It answers at once.
    pub fn is_same(&self, other: &Self) -> bool {
        let (own, others) = (&self.changes.tiles, &other.changes.tiles);
        self.is_same_level(other) && (own.ptr_eq(others) || own.len() + others.len() == 0)
    }

    /// The cells that have been set since `older` was cloned from this, or `None` if that is of
    /// another level. Its time grows with the number of those cells, and not with the map.
    pub fn changed_since(&self, older: &Self) -> Option<Vec<IVec2>> {
        let cells = older.changes.tiles.diff(&self.changes.tiles).map(|change| match change {
            DiffItem::Add(&cell, _)
            | DiffItem::Remove(&cell, _)
            | DiffItem::Update { new: (&cell, _), .. } => IVec2::from(cell),
        });
        self.is_same_level(older).then(|| cells.collect())
    }

    fn is_same_level(&self, other: &Self) -> bool {
        (self.level.id(), self.layer) == (other.level.id(), other.layer)
    }

    /// The objects, in the order of the file.
    pub fn objects(&self) -> &[MapObject] {
        &self.level.about.objects
    }

    /// The first object called `name`.
    pub fn object(&self, name: &str) -> Result<&MapObject, ArtError> {
        let found = self.objects().iter().find(|object| object.name == name);
        found.ok_or_else(|| self.error(format!("has no object {name:?}")))
    }

    /// The map's own custom property `name`, as a number, a `bool` or a `String`.
    pub fn property<T: FromStr>(&self, name: &str) -> Result<T, ArtError> {
        property(&self.level.about.properties, name).map_err(|why| self.error(why))
    }

    /// The colour behind the map in its editor, if one was chosen.
    pub fn background(&self) -> Option<Rgb> {
        self.level.about.background
    }

    pub(super) fn error(&self, reason: String) -> ArtError {
        ArtError::new(self.tiles().name(), reason)
    }
}

impl Reload for TileMap {
    fn reloaded(&self) -> Result<Option<Self>, ArtError> {
        Ok(self.level.newer()?.map(|level| Self { level, ..self.clone() }))
    }
}

/// Covers what the game has changed, which is all of a map that is its state.
impl Hash for TileMap {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_usize(self.changes.tiles.len());
        self.changes.tiles.iter().for_each(|change| change.hash(hasher));
    }
}
