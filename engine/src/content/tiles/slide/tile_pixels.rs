//! The solid pixels of tiles that have a shape.

use crate::collision::{Mask, Part, Polyline, Shape, overlap};
use crate::math::IVec2;
use rustc_hash::FxHashMap;

/// The pixels of each shape that a body has come near.
#[derive(Default)]
pub(super) struct TilePixels(FxHashMap<Shape, Option<Mask>>);

impl TilePixels {
    /// The most that are remembered, for a game that makes new shapes in play.
    const LIMIT: usize = 4096;

    /// `None` for a shape that is too large for a mask, and so counts as its box.
    pub fn of(&mut self, shape: &Shape) -> Option<&Mask> {
        if !self.0.contains_key(shape) {
            if self.0.len() == Self::LIMIT {
                self.0.clear();
            }
            self.0.insert(shape.clone(), pixels(shape));
        }
        self.0[shape].as_ref()
    }
}

pub(super) fn pixels(shape: &Shape) -> Option<Mask> {
    let parts = shape.parts().iter().map(|part| match part {
        Part::Polyline(line) => drawn(line).map(Shape::from),
        other => Some(Shape::compound([other.clone()])),
    });
    let parts: Vec<_> = parts.collect::<Option<_>>()?;
    let is_solid = |at| parts.iter().any(|part| overlap(&Shape::point(), part, at).is_some());
    Mask::from_fn(shape.bounds(), is_solid).ok()
}

/// The pixels that an artist would draw for it. Counting all that it touches would make a slope
/// start a pixel high, and so step at each join.
fn drawn(line: &Polyline) -> Option<Mask> {
    let edge = line.lines().flat_map(|[from, to]| {
        let steps = (to - from).abs().max_element().max(1);
        (0..=steps).map(move |step| {
            from + ((to - from) * 2 * step + steps).div_euclid(IVec2::splat(2 * steps))
        })
    });
    let area = line.bounds();
    // The size is checked before any line is followed.
    Mask::from_fn(area, |_| false).ok()?;
    let edge: rustc_hash::FxHashSet<_> = edge.collect();
    let mask = Mask::from_fn(area, |at| edge.contains(&at)).ok()?;
    Some(if line.is_filled() { mask.filled() } else { mask })
}
