//! Telling `code/scroll.s` where a playfield is to be, and which cells of its map have changed.

use super::backdrop::Backdrop;
use super::memory::Block;
use super::planar::points;
use super::routines::long;
use super::scenery::{Scenery, Store};
use super::shape::{PITCH, Shape};
use super::worker::Worker;
use super::{Outcome, prices};
use crate::board::{Arg, Board};
use beamtime::prelude::*;

pub(super) struct Scroller {
    pub scenery: Scenery,
    /// The entity whose scenery it showed in the last tick.
    entity: Option<Entity>,
    pub label: Option<Label>,
    /// The cells near the screen that have an animated tile.
    animated: usize,
    /// The bitmap's record, and its rows of cells.
    record: u32,
    rows: i32,
    /// The address of each tile, and how many are listed there.
    tiles: (Block, usize),
    /// The cells that the bitmap has room for.
    held: Rect,
    /// Those of the last tick's that are out of date, counted from its corner.
    changed: Vec<IVec2>,
}

impl Scroller {
    pub fn new(scenery: Scenery, shape: Shape, record: u32, board: &mut Board) -> Self {
        let (Scenery { size, repeats, map, .. }, rows) = (&scenery, shape.lines / 16);
        let repeats = [repeats.x.into(), repeats.y.into()];
        let fields = [long(size.x as u32), long(size.y as u32), repeats, long(*map)];
        board.load(record + board.address("bm_map_size"), fields.as_flattened());
        board.load(record + board.address("bm_cells_down"), &[rows as u16]);
        // No view has this cell, so the first is a jump.
        board.load(record + board.address("bm_cell"), &long(1 << 30));
        let (entity, label, animated, tiles, changed) = Default::default();
        Self { scenery, entity, label, animated, record, rows, tiles, held: Rect::EMPTY, changed }
    }

    /// Stores the view, and what the map's changes and animations have done to the cells near it.
    /// So the size of the map does not matter.
    pub fn follow(&mut self, backdrop: &Backdrop, store: &mut Store) -> Outcome {
        self.label = backdrop.label;
        let is_other = std::mem::replace(&mut self.entity, backdrop.entity) != backdrop.entity;
        let corner: IVec2 = (backdrop.scroll >> 4) - 1;
        let near = rect(corner.x, corner.y, PITCH, self.rows);
        let held = std::mem::replace(&mut self.held, near);
        if backdrop.source.is_map()
            && (is_other || backdrop.changed || self.animated > 0 || near != held)
        {
            let drawn = points(near.intersection(held));
            let before: Vec<_> = drawn.map(|cell| (cell, self.scenery.tile(cell))).collect();
            self.animated = 0;
            for cell in points(near) {
                self.animated +=
                    usize::from(self.scenery.refresh(&backdrop.source, cell, store)?);
            }
            let changed =
                before.into_iter().filter(|&(cell, tile)| self.scenery.tile(cell) != tile);
            self.changed.extend(changed.map(|(cell, _)| cell - held.min));
        }

        let ((_, memory, board), (table, listed), all) =
            (store, &mut self.tiles, &self.scenery.tiles);
        if *listed < all.len() {
            table.fit(4 * all.len(), memory, board)?;
            let new: Vec<_> = all[*listed..].iter().flat_map(|tile| long(tile.address)).collect();
            board.load(table.address + 4 * std::mem::replace(listed, all.len()) as u32, &new);
            board.decide(self.record + board.address("bm_tiles"), &long(table.address));
        }
        let view = backdrop.scroll.to_array().map(|it| long(it as u32));
        board.decide(self.record + board.address("bm_want"), view.as_flattened());
        Ok(())
    }

    pub fn mark_changes(&mut self, worker: &mut Worker) {
        worker.estimate(prices::ANIMATED_TILE, self.animated);
        for cell in self.changed.drain(..) {
            worker
                .call("mark_cell", &[Arg::A(5, self.record), Arg::D(0, cell.x), Arg::D(1, cell.y)]);
        }
    }
}
