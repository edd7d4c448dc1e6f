//! The tiles of a platform game.

use super::tile_pixels::pixels;
use crate::collision::{Mask, Shape};
use crate::math::IVec2;
use crate::tiles::Tile;

const ONE_WAY: &str = "one_way";
const LADDER: &str = "ladder";

impl Tile {
    /// A floor that bodies pass through from below and from the sides.
    pub fn one_way(frame: usize) -> Self {
        Self::scenery(frame).with_property(ONE_WAY, true)
    }

    /// A tile that a [`Walker`](super::Walker) can climb.
    pub fn ladder(frame: usize) -> Self {
        Self::scenery(frame).with_property(LADDER, true)
    }

    /// Whether it holds up only what comes down on it.
    pub fn is_one_way(&self) -> bool {
        self.is(ONE_WAY)
    }

    /// Whether a walker can climb it.
    pub fn is_ladder(&self) -> bool {
        self.is(LADDER)
    }

    /// The pixels of its shape that stop a sliding body, if it has a shape that a mask can hold.
    pub fn stopping_pixels(&self) -> Option<Mask> {
        pixels(self.shape.as_ref()?)
    }

    /// A solid tile of `size` whose first column of pixels is `left` high, and whose last is `right`.
    pub fn slope(frame: usize, size: IVec2, left: i32, right: i32) -> Self {
        let (last, top) =
            (size.saturating_sub(IVec2::ONE), |height: i32| size.y - height.min(size.y).max(1));
        let corners = [(0, top(left)), (last.x, top(right)), (last.x, last.y), (0, last.y)];
        Self::solid(frame).with_shape(Shape::polygon(corners))
    }
}
