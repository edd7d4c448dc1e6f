//! The cells of a grid that a moving box passes over.

use super::{IVec2, Rect, ivec2};

/// Cells of one size, from the origin towards +x and +y.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Grid {
    /// The number of cells across and down.
    pub size: IVec2,
    /// The width and height of one.
    pub cell: IVec2,
}

impl Grid {
    /// All that it covers.
    pub fn area(self) -> Rect {
        Rect { min: IVec2::ZERO, max: self.size * self.cell }
    }

    /// What one cell covers.
    pub fn area_of(self, cell: IVec2) -> Rect {
        Rect { min: cell * self.cell, max: (cell + 1) * self.cell }
    }

    /// The cells that `area` passes over as it moves by `step`, row by row. A slanting move also
    /// gives those within a unit of its way, which rounding to pixels could reach.
    pub fn cells_along(self, area: Rect, step: IVec2) -> impl Iterator<Item = IVec2> {
        let wide = |vector: IVec2| vector.to_array().map(i64::from);
        let ([left, top], [right, bottom]) = (wide(area.min), wide(area.max));
        let ([dx, dy], [width, height]) = (wide(step), wide(self.cell));
        let [columns, rows] = if area.is_empty() { [0; 2] } else { wide(self.size) };
        let span = |low: i64, high: i64, side: i64, count: i64| {
            low.div_euclid(side).max(0)..((high - 1).div_euclid(side) + 1).min(count)
        };
        span(top + dy.min(0), bottom + dy.max(0), height, rows).flat_map(move |row| {
            // How far across it has gone as it enters the row, and as it leaves.
            let across = |down: i64| down.clamp(dy.min(0), dy.max(0)) * dx / dy;
            let [one, other] = match dy {
                0 => [0, dx],
                _ => [row * height - bottom - 1, (row + 1) * height - top + 1].map(across),
            };
            let least = (one.min(other) - 1).max(dx.min(0));
            let most = (one.max(other) + 1).min(dx.max(0));
            span(left + least, right + most, width, columns)
                .map(move |x| ivec2(x as i32, row as i32))
        })
    }

    /// At least as many as [`cells_along`](Self::cells_along) gives for any move that stays in `bounds`.
    pub fn most_cells_in(self, bounds: Rect) -> usize {
        let cells = (bounds.size().max(IVec2::ZERO) / self.cell).saturating_add(IVec2::splat(2));
        cells.min(self.size).element_product() as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Rng;

    #[test]
    fn every_cell_within_half_a_unit_of_the_way_is_given_and_none_that_is_far_off() {
        let mut rng = Rng::new(1);
        let mut pair = |low, high| ivec2(rng.range(low..=high), rng.range(low..=high));
        for _ in 0..2_000 {
            let (grid, corner) = (Grid { size: pair(1, 9), cell: pair(1, 6) }, pair(-10, 50));
            let (area, step) = (Rect { min: corner, max: corner + pair(1, 7) }, pair(-40, 40));
            let given: Vec<_> = grid.cells_along(area, step).collect();
            let places =
                (0..=200).map(|n| area.moved((step * n + 100).div_euclid(ivec2(200, 200))));
            for cell in (0..grid.size.y).flat_map(|y| (0..grid.size.x).map(move |x| ivec2(x, y))) {
                let is_within = |margin| {
                    places
                        .clone()
                        .any(|at| at.grown(IVec2::splat(margin)).overlaps(grid.area_of(cell)))
                };
                let is_given = given.contains(&cell);
                assert!(
                    if is_given { is_within(3) } else { !is_within(0) },
                    "{area:?} {step} {cell}"
                );
            }
            assert!(given.len() <= grid.most_cells_in(area.union(area.moved(step))));
        }
    }
}
