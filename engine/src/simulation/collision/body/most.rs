//! How much work a body can give a rule, for the gate to allow for.

use super::Body;
use super::route::Route;
use crate::math::IVec2;
use crate::motion::{Side, TICK};

/// The most that any body of a group can add to the cutting of a pair.
#[derive(Default)]
pub(in crate::simulation::collision) struct Most {
    /// Bodies that are not plain.
    pub bodies: usize,
    pub sides: usize,
    pub cuts: usize,
    pub turned_points: usize,
    /// The cells that it has under one leg of a body of the other group.
    pub cells: usize,
}

impl Most {
    pub fn of(group: &[Body], others: &[Body]) -> Self {
        let mut most = Self { sides: 1, cells: 1, ..Self::default() };
        for body in group.iter().filter(|body| !body.is_plain()) {
            most.bodies += 1;
            most.sides = most.sides.max(body.sides().len());
            most.cuts = most.cuts.max(body.route().map_or(0, Route::cut_count));
            let points = body.turning_route().map_or(0, |route| route.slanted().point_count());
            most.turned_points = most.turned_points.max(points);
            if let Some(cells) = body.cells() {
                let drift = body.travel();
                let under = |other: &Body| {
                    let bounds =
                        other.side_bounds().map(|it| cells.grid().most_cells_in(it.grown(drift)));
                    bounds.max().unwrap_or(0)
                };
                most.cells = others.iter().map(under).fold(most.cells, usize::max);
            }
        }
        most
    }
}

impl Body {
    /// At least the width and height of its path.
    fn travel(&self) -> IVec2 {
        self.places_during(0..TICK, Side::Arriving).size()
    }

    /// Plain bodies that are as dear to test as any leg or cell of this one.
    pub(in crate::simulation::collision) fn dearest_legs(&self) -> impl Iterator<Item = Self> {
        let shapes = self.shapes().into_iter().chain(self.turning_route().map(Route::slanted));
        let step = self.travel();
        shapes.map(move |shape| Self { shape, step, wrapped_by: IVec2::ZERO, extra: None, ..*self })
    }
}
