//! Boxes in whole units.

use glam::IVec2;

/// A box in whole units. It excludes its maximum edges, so boxes that only touch do not overlap.
///
/// ```
/// # use beamtime::prelude::*;
/// let ship = Rect::centred(8, 4);
/// assert_eq!(ship, rect(-4, -2, 8, 4));
/// assert!(ship.contains(ivec2(3, 1)) && !ship.contains(ivec2(4, 1)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The lowest x and y inside the box.
    pub min: IVec2,
    /// The lowest x and y beyond it.
    pub max: IVec2,
}

/// The box with its lowest corner at (`x`, `y`).
#[inline]
pub const fn rect(x: i32, y: i32, width: i32, height: i32) -> Rect {
    let min = IVec2::new(x, y);
    Rect { min, max: min.saturating_add(IVec2::new(width, height)) }
}

impl Rect {
    /// A box that covers nothing.
    pub const EMPTY: Self = rect(0, 0, 0, 0);

    /// A box around the origin.
    #[inline]
    pub const fn centred(width: i32, height: i32) -> Self {
        rect(-(width / 2), -(height / 2), width, height)
    }

    /// The width and height.
    #[inline]
    pub fn size(self) -> IVec2 {
        self.max.saturating_sub(self.min)
    }

    /// Whether it covers nothing.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.min.cmpge(self.max).any()
    }

    /// Whether it covers the unit square at `point`.
    #[inline]
    pub fn contains(self, point: IVec2) -> bool {
        self.min.cmple(point).all() && point.cmplt(self.max).all()
    }

    /// Whether the two share any area.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    /// The area that both cover, which may be empty.
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// The smallest box that covers both. An empty box adds nothing.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self { min: self.min.min(other.min), max: self.max.max(other.max) },
        }
    }

    /// The same box, moved by `step`.
    #[inline]
    pub fn moved(self, step: IVec2) -> Self {
        Self { min: self.min.saturating_add(step), max: self.max.saturating_add(step) }
    }

    /// The box with `margin` added on every side.
    pub fn grown(self, margin: IVec2) -> Self {
        Self { min: self.min.saturating_sub(margin), max: self.max.saturating_add(margin) }
    }
}
