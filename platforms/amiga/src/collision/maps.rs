//! Tile maps as the routines hold them: a byte for each cell, and a part for each shape of tile.

use super::parts::{self, Parts, Words};
use super::routines::{Names, halves, store_changes};
use crate::board::Board;
use beamtime::collision::Body;
use beamtime::prelude::*;

const OWNER: &str = "collision maps";
/// The parts that a map has room for beyond those that it starts with.
const SPARE_PARTS: usize = 8;
const PART_BYTES: usize = 16;
const MOST_CELLS: i32 = 1 << 18;

pub(super) struct Map {
    /// The map as it is in this tick.
    pub body: Body,
    pub shapes: Vec<Shape>,
    /// Whether the game has changed it since it was loaded.
    pub has_changed: bool,
    room: usize,
    header: u32,
    cells: u32,
    cell_size: IVec2,
    size: IVec2,
}

impl Map {
    /// Loads the map that `body` is, unless it is too large for the routines.
    pub fn load(body: &Body, parts: &mut Parts, names: &Names, board: &mut Board) -> Option<Self> {
        let (area, cell_size) = (body.shape.bounds(), body.cell_size()?);
        let size = area.max / cell_size;
        let fits = area.max.max_element() < i16::MAX.into() && size.element_product() <= MOST_CELLS;
        let mut shapes = body.shapes();
        let mut seen = rustc_hash::FxHashSet::default();
        shapes.retain(|shape| seen.insert(shape.clone()));
        let room = (shapes.len() + SPARE_PARTS).min(u8::MAX.into());
        (fits && shapes.len() <= room).then_some(())?;

        let table = names.map_parts as usize + room * PART_BYTES;
        let header = board.allocate(OWNER, table + size.element_product() as usize)?;
        let (body, cells) = (body.clone(), header + table as u32);
        let mut map = Self {
            body,
            shapes: Vec::new(),
            has_changed: false,
            room,
            header,
            cells,
            cell_size,
            size,
        };
        let shift = |side: i32| if side.count_ones() == 1 { side.ilog2() as u16 } else { u16::MAX };
        let [width, height, columns] = [cell_size.x, cell_size.y, size.x].map(|word| word as u16);
        let [high, low] = halves(cells);
        board.load(
            header,
            &[width, height, shift(cell_size.x), shift(cell_size.y), columns, high, low],
        );
        let mut bytes = map.read(Rect { min: IVec2::ZERO, max: size }, parts, names, board);
        bytes.push(0);
        let words: Vec<_> =
            bytes.as_chunks().0.iter().map(|&pair| u16::from_be_bytes(pair)).collect();
        board.load(cells, &words);
        Some(map)
    }

    /// Whether `body` is a map of the same cells as this, whatever is in them.
    pub fn suits(&self, body: &Body) -> bool {
        body.cell_size() == Some(self.cell_size) && body.shape == self.body.shape
    }

    pub fn words(&self, names: &Names) -> Words {
        let kind = if self.body.has_separate_cells() { names.CELLS } else { names.MAP };
        parts::words(self.body.shape.bounds(), kind, self.header)
    }

    pub fn address_of(&self, cell: IVec2) -> u32 {
        self.cells + (cell.y * self.size.x + cell.x) as u32
    }

    /// The bytes of some cells, row by row. A shape that there is no room for is left out.
    fn read(
        &mut self,
        cells: Rect,
        parts: &mut Parts,
        names: &Names,
        board: &mut Board,
    ) -> Vec<u8> {
        let mut bytes = vec![0; cells.size().element_product() as usize];
        let body = self.body.clone();
        let area = Rect { min: cells.min * self.cell_size, max: cells.max * self.cell_size };
        for piece in body.pieces_in(area.moved(body.at)) {
            let known = self.shapes.iter().position(|shape| *shape == piece.shape);
            let number = known.or_else(|| self.add(&piece.shape, parts, names, board));
            let cell = (piece.at - body.at) / self.cell_size - cells.min;
            bytes[(cell.y * cells.size().x + cell.x) as usize] =
                number.map_or(0, |it| it as u8 + 1);
        }
        bytes
    }

    fn add(
        &mut self,
        shape: &Shape,
        parts: &mut Parts,
        names: &Names,
        board: &mut Board,
    ) -> Option<usize> {
        let number = Some(self.shapes.len()).filter(|&number| number < self.room)?;
        // Its part is never written again, so it must be ready for a mask that comes later.
        parts.has_rasters |= shape.as_box().is_none();
        let words = parts.of(shape, names, board)?;
        board.load(self.header + names.map_parts + (number * PART_BYTES) as u32, &words);
        self.shapes.push(shape.clone());
        Some(number)
    }

    /// Stores the cells that the game has changed, of those that `other` passes over.
    pub fn refresh(&mut self, other: &Body, parts: &mut Parts, names: &Names, board: &mut Board) {
        let passed = other.swept_bounds().moved(-self.body.at).grown(self.body.step.abs());
        let area = passed.intersection(self.body.shape.bounds());
        if area.is_empty() {
            return;
        }
        let cells =
            Rect { min: area.min / self.cell_size, max: (area.max - 1) / self.cell_size + 1 };
        let places = (cells.min.y..cells.max.y)
            .flat_map(|y| (cells.min.x..cells.max.x).map(move |x| ivec2(x, y)));
        for (cell, byte) in places.zip(self.read(cells, parts, names, board)) {
            let address = self.address_of(cell);
            let mut pair = board.word(address & !1).to_be_bytes();
            pair[address as usize % 2] = byte;
            store_changes(board, address & !1, &[u16::from_be_bytes(pair)]);
        }
    }

    pub fn release(self, board: &mut Board) {
        board.release(self.header);
    }
}
