//! Bodies that are grids of shapes, as tile maps are.

use super::{Body, BodyId, Extra};
use crate::collision::Shape;
use crate::math::{Grid, IVec2, Rect};
use bevy_ecs::prelude::*;
use std::fmt::Debug;
use std::sync::Arc;

/// The shapes in a grid, as they are in one tick.
pub(crate) trait Cells: Debug + Send + Sync {
    fn grid(&self) -> Grid;
    /// The shape in `cell`, measured from that cell's corner and wholly inside it.
    fn shape(&self, cell: IVec2) -> Option<Shape>;
    /// Every different shape that a cell may have.
    fn shapes(&self) -> Vec<Shape>;
    /// Whether each cell has contacts of its own.
    fn are_separate(&self) -> bool;
}

/// Divides an entity's collider, which is the box around the grid, into cells.
#[derive(Component, Clone)]
pub(crate) struct CellCollider(pub Arc<dyn Cells>);

/// The id of a cell that has its own contacts, from the top bit down: 1, the id of the whole (37
/// bits), how many bits its column takes (5), and its row and column (21).
const IS_CELL: u64 = 1 << 63;
const CELL_BITS: u32 = 21;
const WHOLE_SHIFT: u32 = CELL_BITS + 5;

impl BodyId {
    /// The cell that it names, if it is one of a tile map's cells with contacts of its own.
    pub fn cell(self) -> Option<IVec2> {
        let (bits, column_bits) = (self.0 % (1 << CELL_BITS), (self.0 >> CELL_BITS) % 32);
        let cell = IVec2::new((bits % (1 << column_bits)) as i32, (bits >> column_bits) as i32);
        (self.0 >= IS_CELL).then_some(cell)
    }

    /// The id that [`Bodies`](super::Bodies) knows it by: for a cell, that of all the tiles together.
    pub fn whole(self) -> Self {
        if self.0 >= IS_CELL { Self((self.0 - IS_CELL) >> WHOLE_SHIFT) } else { self }
    }

    fn of_cell(self, cell: IVec2, grid: Grid) -> Self {
        let column_bits = grid.size.x.unsigned_abs().next_power_of_two().ilog2();
        let bits = (cell.y as u64) << column_bits | cell.x as u64;
        Self(IS_CELL | self.0 << WHOLE_SHIFT | u64::from(column_bits) << CELL_BITS | bits)
    }
}

impl Body {
    /// Whether it is a tile map, whose `shape` is only the box around its cells.
    #[inline]
    pub fn is_map(&self) -> bool {
        self.cells().is_some()
    }

    /// For a tile map: the cells that end the tick in `area` of the world, each as a body.
    /// For any other body, itself.
    pub fn pieces_in(&self, area: Rect) -> impl Iterator<Item = Self> {
        let cells = self
            .cells()
            .into_iter()
            .flat_map(move |cells| cells.grid().cells_along(area.moved(-self.at), IVec2::ZERO));
        cells.filter_map(|cell| self.separate(cell)).chain((!self.is_map()).then(|| self.clone()))
    }

    /// For a tile map, every different shape that a cell may have. For any other body, its own.
    pub fn shapes(&self) -> Vec<Shape> {
        self.cells().map_or_else(|| vec![self.shape.clone()], |cells| cells.shapes())
    }

    #[inline]
    pub(super) fn cells(&self) -> Option<&Arc<dyn Cells>> {
        self.extra.as_ref()?.cells.as_ref()
    }

    /// For a tile map, the width and height of a cell.
    pub fn cell_size(&self) -> Option<IVec2> {
        self.cells().map(|cells| cells.grid().cell)
    }

    /// Whether it is a tile map whose cells each have contacts of their own.
    pub fn has_separate_cells(&self) -> bool {
        self.cells().is_some_and(|cells| cells.are_separate())
    }

    /// What is in one cell, as a body that moves with the map and has the map's id.
    pub(super) fn piece(&self, cell: IVec2) -> Option<Self> {
        let (cells, route) = (self.cells()?, self.extra.as_ref()?.route.clone());
        let (shape, at) = (cells.shape(cell)?, self.at + cells.grid().area_of(cell).min);
        Some(Self { at, shape, extra: Extra::of(route, None), ..*self })
    }

    /// The same, with an id of its own if it has contacts of its own.
    fn separate(&self, cell: IVec2) -> Option<Self> {
        let cells = self.cells().filter(|cells| cells.are_separate());
        let id = cells.map_or(self.id, |cells| self.id.of_cell(cell, cells.grid()));
        Some(Self { id, ..self.piece(cell)? })
    }

    /// Adds each of its cells that one of `others` passes over to `found`, as a body, in the order
    /// of their ids. Returns how many cells it had to read.
    pub(in crate::simulation::collision) fn separate_near(
        &self,
        others: &[Self],
        found: &mut Vec<Self>,
    ) -> usize {
        let Some(grid) = self.cells().map(|cells| cells.grid()) else { return 0 };
        let mut near = Vec::new();
        for other in others.iter().filter(|other| other.id != self.id) {
            if self.goes_straight() && other.goes_straight() {
                let area = other.shape.bounds().moved(other.start() - self.start());
                near.extend(grid.cells_along(area, other.step - self.step));
                continue;
            }
            for areas in other.side_bounds() {
                for own in self.side_bounds() {
                    // Each place of the map's corner, taken from each place of the other.
                    let last_corner = own.max - grid.area().max;
                    let area = Rect { min: areas.min - last_corner, max: areas.max - own.min };
                    near.extend(grid.cells_along(area, IVec2::ZERO));
                }
            }
        }
        let read = near.len();
        near.sort_unstable_by_key(|cell| (cell.y, cell.x));
        near.dedup();
        found.extend(near.into_iter().filter_map(|cell| self.separate(cell)));
        read
    }
}
