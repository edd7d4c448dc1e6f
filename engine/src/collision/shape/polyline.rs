//! Lines and filled outlines.

use super::vector::Vector;
use crate::math::{FixedVec2, IVec2, Rect, rect};
use std::sync::Arc;

/// The space that a unit square covers as it slides from point to point. If it ends where it
/// began, all that it winds around is filled as well.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Polyline(Arc<Points>);

#[derive(Debug, PartialEq, Eq, Hash)]
struct Points {
    bounds: Rect,
    points: Box<[IVec2]>,
}

impl Polyline {
    /// Lines through `points`. Like positions, coordinates stop at ±8,388,608.
    pub fn new(points: impl IntoIterator<Item = impl Into<IVec2>>) -> Self {
        let limited = |point: IVec2| FixedVec2::from(point).floor();
        let points: Box<[IVec2]> = points.into_iter().map(Into::into).map(limited).collect();
        let bounds = points.iter().map(|at| rect(at.x, at.y, 1, 1)).fold(Rect::EMPTY, Rect::union);
        Self(Arc::new(Points { bounds, points }))
    }

    /// The filled outline through `corners` and back to the first.
    pub fn closed(corners: impl IntoIterator<Item = impl Into<IVec2>>) -> Self {
        let mut corners = corners.into_iter().map(Into::into).peekable();
        let first: Option<IVec2> = corners.peek().copied();
        Self::new(corners.chain(first))
    }

    /// The points, in order.
    pub fn points(&self) -> &[IVec2] {
        &self.0.points
    }

    /// The smallest box around it.
    pub fn bounds(&self) -> Rect {
        self.0.bounds
    }

    /// Whether it ends where it began, with room to enclose something.
    pub fn is_filled(&self) -> bool {
        matches!(self.points(), [first, _, _, .., last] if first == last)
    }

    /// The ends of each line. A lone point is a line of no length.
    pub fn lines(&self) -> impl Iterator<Item = [IVec2; 2]> + Clone {
        let points = self.points();
        let lone = (points.len() == 1).then(|| [points[0]; 2]);
        points.array_windows().copied().chain(lone)
    }

    /// Whether it is filled and winds around `point`. A point on a line may count either way.
    pub(super) fn encloses(&self, point: Vector) -> bool {
        let crossing = |ends: [IVec2; 2]| {
            let [from, to] = ends.map(Vector::from);
            let side = (to - from).perp().dot(point - from);
            match (from.y <= point.y, to.y <= point.y) {
                (true, false) if side > 0 => 1,
                (false, true) if side < 0 => -1,
                _ => 0,
            }
        };
        self.is_filled() && self.lines().map(crossing).sum::<i64>() != 0
    }
}
