//! A map as it was loaded.

use super::tile::Properties;
use super::tileset::Tileset;
use super::{MapObject, Tile};
use crate::art::{Image, Rgb};
use crate::math::{FixedVec2, IVec2, Rect, ivec2};
use glam::BVec2;

pub(super) const MAX_CELLS: usize = 1 << 20;
pub(super) const MAX_SIDE: i64 = 1 << 22;

#[derive(Clone)]
pub(super) struct Level {
    pub tiles: Image,
    /// How many of the frames of `tiles`, from the first, were placed.
    pub placed_frames: usize,
    /// From the back to the front.
    pub grids: Vec<Grid>,
    /// Which of them the game plays on.
    pub own: usize,
    pub tilesets: Vec<Tileset>,
    pub about: About,
}

/// All that a map has beside its tiles.
#[derive(Clone, Default)]
pub(super) struct About {
    pub objects: Vec<MapObject>,
    pub properties: Properties,
    pub background: Option<Rgb>,
    /// Where the middle of the screen is when all the layers line up, if the author has said.
    pub parallax_origin: Option<IVec2>,
}

/// Layers that scroll alike, flattened. Each of `cells` is an index into `kinds`.
#[derive(Clone)]
pub(super) struct Grid {
    pub size: IVec2,
    pub kinds: Vec<Tile>,
    pub cells: Vec<u32>,
    pub has_solid: bool,
    pub parallax: FixedVec2,
    pub repeats: BVec2,
}

impl Grid {
    pub fn new(size: IVec2, kinds: Vec<Tile>, cells: Vec<u32>) -> Self {
        let has_solid = kinds.iter().any(|tile| tile.solid);
        Self { size, kinds, cells, has_solid, parallax: IVec2::ONE.into(), repeats: BVec2::FALSE }
    }

    #[inline]
    pub fn kind_at(&self, cell: IVec2) -> Option<usize> {
        let inside = Rect { min: IVec2::ZERO, max: self.size }.contains(cell);
        inside.then(|| self.cells[(cell.y * self.size.x + cell.x) as usize] as usize)
    }
}

impl Level {
    pub fn from_rows(
        tiles: Image,
        legend: &[(char, Tile)],
        rows: &[String],
    ) -> Result<Self, String> {
        let width = rows.first().map_or(0, |row| row.chars().count());
        let size = check_cells(width as i64, rows.len() as i64, tiles.size())?;
        let kinds: Vec<_> =
            legend.iter().map(|(_, tile)| tile.clone()).chain([Tile::EMPTY]).collect();
        let placed_frames = tiles.frames().len();
        if let Some(frame) = kinds.iter().flat_map(Tile::frames).find(|&it| it >= placed_frames) {
            return Err(format!("has no frame {frame} for the map's legend; frames count from 0"));
        }
        let (mut cells, mut about) = (Vec::new(), About::default());
        for (y, row) in (0..).zip(rows) {
            if row.chars().count() != width {
                return Err(format!("row {} of its map ({row:?}) is not {width} long", y + 1));
            }
            for (x, symbol) in (0..).zip(row.chars()) {
                let kind = legend.iter().position(|(known, _)| *known == symbol);
                cells.push(kind.unwrap_or(legend.len()) as u32);
                if kind.is_none() {
                    about.objects.extend(object(symbol, ivec2(x, y), tiles.size())?);
                }
            }
        }
        let grids = vec![Grid::new(size, kinds, cells)];
        Ok(Self { tiles, placed_frames, grids, own: 0, tilesets: Vec::new(), about })
    }
}

/// What a symbol that is not in the legend places.
fn object(symbol: char, cell: IVec2, size: IVec2) -> Result<Option<MapObject>, String> {
    let (pivot, shape) = (cell * size, Rect { min: IVec2::ZERO, max: size });
    let (name, area, shape) = (symbol.into(), shape.moved(pivot), shape.into());
    match symbol {
        '.' | ' ' => Ok(None),
        'A'..='Z' => Ok(Some(MapObject { name, area, size, pivot, shape, ..Default::default() })),
        _ => Err(format!("row {} of its map has {symbol:?}; add that to the legend", cell.y + 1)),
    }
}

/// The size of a map, if it is within the limits.
pub(super) fn check_cells(width: i64, height: i64, tile: IVec2) -> Result<IVec2, String> {
    let (cells, side) = (MAX_CELLS, MAX_SIDE);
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
