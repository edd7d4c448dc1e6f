//! Tile maps and moving platforms, as the sliding routines read them.

use super::OWNER;
use crate::board::Board;
use crate::entities::halves;
use beamtime::prelude::*;

/// The widest and tallest tile that may have a shape, and the most shapes in a map.
const LARGEST_SHAPE: i32 = 32;
const MOST_SHAPES: usize = 31;
const SHAPE_BYTES: usize = 10 * LARGEST_SHAPE as usize;
/// The top of a column that has no pixel.
const NO_GROUND: u16 = 0x4000;
/// The bytes before a map's shapes.
const HEADER: usize = 18;
/// The shapes that a map has room for beyond those that it starts with.
const SPARE_SHAPES: usize = 2;
const MOST_CELLS: i32 = 1 << 18;

/// A map on the board: a byte for each cell, and the pixels of each shape.
pub(super) struct Level {
    pub address: u32,
    map: TileMap,
    shapes: Vec<Shape>,
    room: usize,
    cells: u32,
}

/// Whether anything in `map` can stop or hold a body.
pub(super) fn matters(map: &TileMap) -> bool {
    map.may_be_solid() || tiles(map).any(|tile| tile.is_one_way() || tile.is_ladder())
}

fn tiles(map: &TileMap) -> impl Iterator<Item = &Tile> {
    map.kinds().iter().chain(map.changes().map(|(_, tile)| tile))
}

impl Level {
    /// Loads `map`, unless it is beyond the routines.
    pub fn load(map: &TileMap, board: &mut Board) -> Option<Self> {
        let (size, cell, pixels) = (map.size(), map.tile_size(), map.area().max);
        let fits = pixels.max_element() < i16::MAX.into() && size.element_product() <= MOST_CELLS;
        fits.then_some(())?;
        let shaped = tiles(map).filter(|tile| tile.shape.is_some()).count();
        let room = (shaped + SPARE_SHAPES).min(MOST_SHAPES);
        let blank_row = (size.x as usize).next_multiple_of(2);
        let before_cells = HEADER + room * SHAPE_BYTES + blank_row;
        let address = board.allocate(OWNER, before_cells + size.element_product() as usize)?;
        let cells = address + before_cells as u32;
        let mut level = Self { address, map: map.clone(), shapes: Vec::new(), room, cells };

        let shift = |side: i32| if side.count_ones() == 1 { side.ilog2() as i32 } else { -1 };
        let sizes = [cell.x, cell.y, shift(cell.x), shift(cell.y), pixels.x, pixels.y, size.x];
        board.load(address, &[&sizes.map(|word| word as u16)[..], &halves(cells)].concat());
        let places = (0..size.y).flat_map(|y| (0..size.x).map(move |x| ivec2(x, y)));
        let bytes: Option<Vec<_>> = places.map(|at| level.byte(map.tile(at), board)).collect();
        let Some(bytes) = bytes else {
            board.release(address);
            return None;
        };
        let word = |pair: &[u8]| u16::from_be_bytes([pair[0], *pair.get(1).unwrap_or(&0)]);
        board.load(cells, &bytes.chunks(2).map(word).collect::<Vec<_>>());
        Some(level)
    }

    /// Stores the cells that the game has set, and says whether there are any. `None` if `map` must
    /// be loaded afresh.
    pub fn follow(&mut self, map: &TileMap, board: &mut Board) -> Option<bool> {
        let changed = map.changed_since(&self.map)?;
        for &cell in changed
            .iter()
            .filter(|&&cell| cell.cmpge(IVec2::ZERO).all() && cell.cmplt(map.size()).all())
        {
            let address = self.cells + (cell.y * map.size().x + cell.x) as u32;
            let mut pair = board.word(address & !1).to_be_bytes();
            pair[address as usize % 2] = self.byte(map.tile(cell), board)?;
            board.decide(address & !1, &[u16::from_be_bytes(pair)]);
        }
        if !changed.is_empty() {
            self.map = map.clone();
        }
        Some(!changed.is_empty())
    }

    fn byte(&mut self, tile: &Tile, board: &mut Board) -> Option<u8> {
        let stops = if tile.is_one_way() { 2 } else { u8::from(tile.solid) };
        let flags = stops | u8::from(tile.is_ladder()) << 2;
        let Some(shape) = &tile.shape else { return Some(flags) };
        let known = self.shapes.iter().position(|known| known == shape);
        Some(flags | (known.or_else(|| self.add_shape(tile, board))? as u8 + 1) << 3)
    }

    fn add_shape(&mut self, tile: &Tile, board: &mut Board) -> Option<usize> {
        let (mask, number) = (tile.stopping_pixels()?, self.shapes.len());
        let cell = Rect { min: IVec2::ZERO, max: self.map.tile_size() };
        let is_inside =
            mask.bounds().is_empty() || mask.bounds().intersection(cell) == mask.bounds();
        (is_inside && cell.max.max_element() <= LARGEST_SHAPE && number < self.room)
            .then_some(())?;
        let rows = (0..LARGEST_SHAPE).map(|y| (mask.word(ivec2(0, y)) >> 32) as u32);
        let with_all_above = rows.clone().scan(0, |all, row| {
            *all |= row;
            Some(*all)
        });
        let top = |x: i32| rows.clone().position(|row| row << x >> 31 == 1);
        let tops = (0..LARGEST_SHAPE).map(|x| top(x).map_or(NO_GROUND, |y| 2 * y as u16));
        let words: Vec<_> =
            tops.chain(rows.clone().chain(with_all_above).flat_map(halves)).collect();
        board.load(self.address + (HEADER + number * SHAPE_BYTES) as u32, &words);
        self.shapes.extend(tile.shape.clone());
        Some(number)
    }
}
