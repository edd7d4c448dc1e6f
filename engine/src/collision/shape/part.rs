//! The kinds of part, and how each one flips and turns.

use super::{Mask, Polyline};
use crate::math::{Angle, Fixed, FixedVec2, IVec2, Rect, ivec2, rect};
use glam::BVec2;

/// One piece of a [`Shape`](super::Shape).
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

    pub(super) fn turned(&self, turn: Turn) -> Self {
        match self {
            _ if self.bounds().is_empty() => self.clone(),
            Self::Box(area) if turn.keeps_axes() => turn.area(*area).into(),
            Self::Box(area) => {
                Polyline::closed(corner_pixels(*area).map(|at| turn.pixel(at))).into()
            }
            Self::Circle { centre, radius } => {
                Self::circle(turn.apply((*centre).into()).round(), *radius)
            }
            Self::Polyline(line) => {
                Polyline::new(line.points().iter().map(|at| turn.pixel(*at))).into()
            }
            Self::Mask(mask) => mask.turned(turn).into(),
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

fn corner_pixels(area: Rect) -> [IVec2; 4] {
    let (first, last) = (area.min, area.max - 1);
    [first, ivec2(last.x, first.y), last, ivec2(first.x, last.y)]
}

/// A flip, and then a rotation about the origin.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub flip: BVec2,
    pub angle: Angle,
}

impl Turn {
    pub fn inverse(self) -> Self {
        let is_mirror = self.flip.x != self.flip.y;
        Self { angle: if is_mirror { self.angle } else { -self.angle }, ..self }
    }

    /// The unit square in which the middle of the one at `at` lands.
    pub fn pixel(self, at: IVec2) -> IVec2 {
        if self.keeps_axes() {
            // `!n` is the square that mirrors `n`. This way has no limit on the coordinates.
            let quarters = 0..self.angle.0 / Angle::QUARTER.0;
            return quarters.fold(IVec2::select(self.flip, !at, at), |at, _| ivec2(!at.y, at.x));
        }
        let half = Fixed::ratio(1, 2);
        self.apply(FixedVec2::from(at) + FixedVec2::new(half, half)).floor()
    }

    /// The box in which the pixels of `area` land. `area` is not empty.
    pub fn area(self, area: Rect) -> Rect {
        let [a, b, c, d] = corner_pixels(area).map(|at| self.pixel(at));
        Rect { min: a.min(b).min(c).min(d), max: a.max(b).max(c).max(d).saturating_add(IVec2::ONE) }
    }

    fn keeps_axes(self) -> bool {
        self.angle.0.is_multiple_of(Angle::QUARTER.0)
    }

    fn apply(self, FixedVec2 { x, y }: FixedVec2) -> FixedVec2 {
        let flipped = |side: Fixed, flip: bool| if flip { -side } else { side };
        self.angle.rotate(FixedVec2 { x: flipped(x, self.flip.x), y: flipped(y, self.flip.y) })
    }
}
