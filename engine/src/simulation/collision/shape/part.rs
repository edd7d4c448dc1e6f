//! The kinds of part.

use super::{Mask, Polyline};
use crate::math::{IVec2, Rect, rect};

/// One piece of a [`Shape`](super::Shape).
///
/// ```
/// # use beamtime::prelude::*;
/// let lollipop = Shape::compound([Part::circle(ivec2(0, 20), 5), Part::Box(rect(-1, 0, 2, 16))]);
/// assert_eq!(lollipop.bounds(), rect(-5, 0, 10, 25));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// A box, without its maximum edges.
    Box(Rect),
    /// A disc, without its rim.
    Circle {
        /// The middle, which is a corner between four unit squares.
        centre: IVec2,
        /// The distance to the rim.
        radius: u16,
    },
    /// One or more lines, filled if they close.
    Polyline(Polyline),
    /// A set of pixels.
    Mask(Mask),
}

impl Part {
    /// The unit square at `point`.
    pub fn point(point: IVec2) -> Self {
        Self::Box(rect(point.x, point.y, 1, 1))
    }

    /// A disc.
    pub fn circle(centre: IVec2, radius: u16) -> Self {
        Self::Circle { centre, radius }
    }

    /// A line, one unit thick.
    pub fn segment(from: IVec2, to: IVec2) -> Self {
        Polyline::new([from, to]).into()
    }

    /// The smallest box around it.
    #[inline]
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Box(bounds) => *bounds,
            &Self::Circle { centre, radius } => {
                Rect { min: centre, max: centre }.grown(IVec2::splat(radius.into()))
            }
            Self::Polyline(polyline) => polyline.bounds(),
            Self::Mask(mask) => mask.bounds(),
        }
    }
}

impl From<Rect> for Part {
    #[inline]
    fn from(area: Rect) -> Self {
        Self::Box(area)
    }
}

impl From<Polyline> for Part {
    fn from(polyline: Polyline) -> Self {
        Self::Polyline(polyline)
    }
}

impl From<Mask> for Part {
    fn from(mask: Mask) -> Self {
        Self::Mask(mask)
    }
}
