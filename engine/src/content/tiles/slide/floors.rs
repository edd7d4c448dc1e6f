//! The tiles of a platform game.

use crate::collision::Shape;
use crate::math::IVec2;
use crate::tiles::Tile;

pub(super) const ONE_WAY: &str = "one_way";
pub(super) const LADDER: &str = "ladder";

impl Tile {
    /// A floor that bodies pass through from below and from the sides.
    pub fn one_way(frame: usize) -> Self {
        Self::scenery(frame).with_property(ONE_WAY, true)
    }

    /// A tile that a [`Walker`](super::Walker) can climb.
    pub fn ladder(frame: usize) -> Self {
        Self::scenery(frame).with_property(LADDER, true)
    }

    /// A solid tile of `size` whose first column of pixels is `left` high, and whose last is `right`.
    pub fn slope(frame: usize, size: IVec2, left: i32, right: i32) -> Self {
        let (last, top) =
            (size.saturating_sub(IVec2::ONE), |height: i32| size.y - height.min(size.y).max(1));
        let corners = [(0, top(left)), (last.x, top(right)), (last.x, last.y), (0, last.y)];
        Self::solid(frame).with_shape(Shape::polygon(corners))
    }
}
