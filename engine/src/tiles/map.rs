//! A grid of tiles, and the objects placed on it.

use crate::art::image::{Picture, check_size, points};
use crate::art::{ArtError, Asset, Frame, Image, Reload};
use crate::math::{IVec2, Rect, ivec2};
use bevy_ecs::prelude::*;
use std::any::type_name;
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

/// What fills one cell of a [`TileMap`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tile {
    /// The frame of [`TileMap::tiles`] that shows, if any does.
    pub frame: Option<usize>,
    /// Whether it stops a body that has [`Slide`](super::Slide).
    pub solid: bool,
    /// The game's own word for it, such as "spikes". In Tiled, the tile's class.
    pub class: String,
}

impl Tile {
    /// Nothing.
    pub const EMPTY: Self = Self { frame: None, solid: false, class: String::new() };

    /// A tile that stops bodies.
    pub fn solid(frame: usize) -> Self {
        Self { solid: true, ..Self::scenery(frame) }
    }

    /// A tile that bodies pass through.
    pub fn scenery(frame: usize) -> Self {
        Self { frame: Some(frame), ..Self::EMPTY }
    }

    /// The same tile with a class.
    pub fn with_class(self, class: &str) -> Self {
        Self { class: class.into(), ..self }
    }
}

/// Something placed on a map for the game to act on, such as the player's start.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MapObject {
    /// Its name, which may be empty.
    pub name: String,
    /// Its class, which may be empty.
    pub class: String,
    /// The pixels that it covers before it is turned. A point covers none, at `area.min`.
    pub area: Rect,
    /// How far it is turned clockwise, in whole degrees.
    pub degrees: i32,
    /// The corners of a polygon or a line before it is turned, in the map's pixels.
    pub points: Vec<IVec2>,
    /// Its custom properties, as text.
    pub properties: BTreeMap<String, String>,
}

impl MapObject {
    /// The custom property `name`, as a number, a `bool` or a `String`.
    pub fn property<T: FromStr>(&self, name: &str) -> Result<T, ArtError> {
        let object = || format!("object {:?} at {}", self.name, self.area.min);
        let text = self.properties.get(name);
        let text = text.ok_or_else(|| ArtError::new(object(), format!("has no {name:?}")))?;
        let kind = type_name::<T>();
        text.parse().map_err(|_| ArtError::new(object(), format!("{name} is {text:?}, not {kind}")))
    }
}

/// A level made of tiles. Its top left corner is the world's (0, 0), and y grows downwards.
#[derive(Component, Clone)]
pub struct TileMap {
    level: Asset<Level>,
    changes: BTreeMap<[i32; 2], Tile>,
}

/// A map as it was loaded. Each of `cells` is an index into `kinds`.
pub(super) struct Level {
    pub size: IVec2,
    pub tiles: Image,
    pub kinds: Vec<Tile>,
    pub cells: Vec<u32>,
    pub objects: Vec<MapObject>,
}

impl TileMap {
    /// The most cells in a map.
    pub const MAX_CELLS: usize = 1 << 20;
    /// The greatest width or height, in pixels.
    pub const MAX_SIDE: i64 = 1 << 22;

    pub(super) fn new(level: Asset<Level>) -> Self {
        Self { level, changes: BTreeMap::new() }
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

    /// The number of cells across and down.
    pub fn size(&self) -> IVec2 {
        self.level.size
    }

    /// The width and height of a cell, in pixels.
    pub fn tile_size(&self) -> IVec2 {
        self.level.tiles.size()
    }

    /// The pixels that the whole map covers.
    pub fn area(&self) -> Rect {
        Rect { min: IVec2::ZERO, max: self.size() * self.tile_size() }
    }

    /// The tiles' pictures. A Tiled map has a frame for each stack of flipped tiles that it uses.
    pub fn tiles(&self) -> &Image {
        &self.level.tiles
    }

    /// The cell that holds the pixel `point`.
    pub fn cell_at(&self, point: IVec2) -> IVec2 {
        point.div_euclid(self.tile_size())
    }

    /// What is in `cell`. Beyond the map's edges every cell is empty.
    #[inline]
    pub fn tile(&self, cell: IVec2) -> &Tile {
        self.changes.get(&cell.to_array()).unwrap_or_else(|| self.level.tile(cell))
    }

    /// Puts `tile` in `cell`. Beyond the map's edges this does nothing.
    pub fn set(&mut self, cell: IVec2, tile: Tile) {
        if self.level.contains(cell) {
            self.changes.insert(cell.to_array(), tile);
        }
    }

    /// The cells that [`set`](Self::set) has been given, with what is now in them.
    pub fn changes(&self) -> impl Iterator<Item = (IVec2, &Tile)> {
        self.changes.iter().map(|(&cell, tile)| (cell.into(), tile))
    }

    pub(super) fn may_be_solid(&self) -> bool {
        self.level.kinds.iter().chain(self.changes.values()).any(|tile| tile.solid)
    }

    /// The objects, in the order of the file.
    pub fn objects(&self) -> &[MapObject] {
        &self.level.objects
    }

    /// The first object called `name`.
    pub fn object(&self, name: &str) -> Result<&MapObject, ArtError> {
        let found = self.objects().iter().find(|object| object.name == name);
        found.ok_or_else(|| ArtError::new(self.tiles().name(), format!("has no object {name:?}")))
    }

    /// The whole map as it is now, as one picture that is reloaded with the map's files.
    pub fn to_image(&self) -> Result<Image, ArtError> {
        let changes = self.changes.clone();
        let picture = self.level.then(move |level| {
            let (tiles, tile_size) = (&level.tiles, level.tiles.size());
            let size = (level.size * tile_size).as_uvec2();
            let size = check_size(size.x as usize, size.y as usize, 1)
                .map_err(|reason| ArtError::new(tiles.name(), reason))?;
            let pixels = points(size).map(|at| {
                let (cell, at) = (at / tile_size, at % tile_size);
                let tile = changes.get(&cell.to_array()).unwrap_or_else(|| level.tile(cell));
                tiles.frame(tile.frame?).pixel(at.x, at.y)
            });
            Ok(Picture::new(tiles.name(), tiles.palette().to_vec(), vec![Frame::new(size, pixels)]))
        });
        picture.map(Image)
    }
}

impl Reload for TileMap {
    fn reloaded(&self) -> Result<Option<Self>, ArtError> {
        Ok(self.level.newer()?.map(|level| Self { level, changes: self.changes.clone() }))
    }
}

/// Covers what the game has changed, which is all of a map that is its state.
impl Hash for TileMap {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.changes.hash(hasher);
    }
}

impl Level {
    fn from_rows(tiles: Image, legend: &[(char, Tile)], rows: &[String]) -> Result<Self, String> {
        let width = rows.first().map_or(0, |row| row.chars().count());
        let size = check_cells(width as i64, rows.len() as i64, tiles.size())?;
        let kinds: Vec<_> =
            legend.iter().map(|(_, tile)| tile.clone()).chain([Tile::EMPTY]).collect();
        if let Some(frame) = kinds.iter().flat_map(|tile| tile.frame).max()
            && frame >= tiles.frames().len()
        {
            return Err(format!("has no frame {frame} for the map's legend; frames count from 0"));
        }
        let mut level = Self { size, tiles, kinds, cells: Vec::new(), objects: Vec::new() };
        for (y, row) in (0..).zip(rows) {
            if row.chars().count() != width {
                return Err(format!("row {} of its map ({row:?}) is not {width} long", y + 1));
            }
            for (x, symbol) in (0..).zip(row.chars()) {
                let kind = legend.iter().position(|(known, _)| *known == symbol);
                level.cells.push(kind.unwrap_or(legend.len()) as u32);
                if kind.is_none() {
                    level.place(symbol, ivec2(x, y))?;
                }
            }
        }
        Ok(level)
    }

    fn place(&mut self, symbol: char, cell: IVec2) -> Result<(), String> {
        let area = Rect { min: cell * self.tiles.size(), max: (cell + 1) * self.tiles.size() };
        match symbol {
            '.' | ' ' => {}
            'A'..='Z' => {
                self.objects.push(MapObject { name: symbol.into(), area, ..Default::default() });
            }
            _ => {
                return Err(format!(
                    "row {} of its map has {symbol:?}; add that to the legend",
                    cell.y + 1
                ));
            }
        }
        Ok(())
    }

    fn contains(&self, cell: IVec2) -> bool {
        Rect { min: IVec2::ZERO, max: self.size }.contains(cell)
    }

    fn tile(&self, cell: IVec2) -> &Tile {
        static EMPTY: Tile = Tile::EMPTY;
        match self.contains(cell) {
            true => &self.kinds[self.cells[(cell.y * self.size.x + cell.x) as usize] as usize],
            false => &EMPTY,
        }
    }
}

/// The size of a map, if it is within the limits.
pub(super) fn check_cells(width: i64, height: i64, tile: IVec2) -> Result<IVec2, String> {
    let (cells, side) = (TileMap::MAX_CELLS, TileMap::MAX_SIDE);
    if width < 1 || height < 1 {
        Err("has a map with no cells".into())
    } else if width.saturating_mul(height) > cells as i64 {
        Err(format!("has {width}x{height} cells, and the limit is {cells}; split the map"))
    } else if (width * i64::from(tile.x)).max(height * i64::from(tile.y)) > side {
        Err(format!("has a map of over {side} pixels a side; split it"))
    } else {
        Ok(ivec2(width as i32, height as i32))
    }
}
