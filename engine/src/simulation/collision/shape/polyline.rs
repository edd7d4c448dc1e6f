//! Lines, and outlines that are filled or hollow.

use super::vector::Vector;
use crate::math::{FixedVec2, IVec2, Rect, rect};
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

/// The space that a unit square covers as it slides from point to point. If it ends where it
/// began, all that it winds around is filled as well, unless it is [`hollow`](Self::hollow).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Polyline(Arc<Points>);

#[derive(Debug, PartialEq, Eq)]
struct Points {
    bounds: Rect,
    points: Box<[IVec2]>,
    is_hollow: bool,
    /// A tree of boxes, each before the two that halve its lines. A short polyline has none.
    stretches: Box<[Stretch]>,
}

/// Some lines in a row.
#[derive(Debug, PartialEq, Eq)]
struct Stretch {
    bounds: Rect,
    lines: Range<usize>,
    /// The place of the next stretch that is not a part of this one.
    next: usize,
}

impl Hash for Points {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.bounds, &self.points).hash(hasher);
        if self.is_hollow {
            self.is_hollow.hash(hasher);
        }
    }
}

fn bounds_of(points: &[IVec2]) -> Rect {
    points.iter().map(|at| rect(at.x, at.y, 1, 1)).fold(Rect::EMPTY, Rect::union)
}

/// Adds the stretch of `lines` and all its parts to `tree`, and gives its box.
fn grow(tree: &mut Vec<Stretch>, points: &[IVec2], lines: Range<usize>) -> Rect {
    let (place, Range { start, end }) = (tree.len(), lines.clone());
    tree.push(Stretch { bounds: Rect::EMPTY, lines, next: 0 });
    let bounds = if end - start <= Polyline::SHORT {
        bounds_of(&points[start..=end])
    } else {
        let middle = start.midpoint(end);
        grow(tree, points, start..middle).union(grow(tree, points, middle..end))
    };
    (tree[place].bounds, tree[place].next) = (bounds, tree.len());
    bounds
}

impl Polyline {
    /// The most lines that [`lines_near`](Self::lines_near) gives for one box.
    pub const SHORT: usize = 8;

    /// Lines through `points`. Like positions, coordinates stop at ±8,388,608.
    pub fn new(points: impl IntoIterator<Item = impl Into<IVec2>>) -> Self {
        Self::build(points.into_iter().map(Into::into), false)
    }

    /// The filled outline through `corners` and back to the first.
    pub fn closed(corners: impl IntoIterator<Item = impl Into<IVec2>>) -> Self {
        let mut corners = corners.into_iter().map(Into::into).peekable();
        let first: Option<IVec2> = corners.peek().copied();
        Self::new(corners.chain(first))
    }

    /// The same lines, with nothing filled in.
    pub fn hollow(&self) -> Self {
        Self::build(self.points().iter().copied(), true)
    }

    pub(super) fn map(&self, change: impl Fn(IVec2) -> IVec2) -> Self {
        Self::build(self.points().iter().copied().map(change), self.0.is_hollow)
    }

    fn build(points: impl Iterator<Item = IVec2>, is_hollow: bool) -> Self {
        let points: Box<[IVec2]> = points.map(|point| FixedVec2::from(point).floor()).collect();
        let mut tree = Vec::new();
        let bounds = match points.len().saturating_sub(1) {
            ..=Self::SHORT => bounds_of(&points),
            lines => grow(&mut tree, &points, 0..lines),
        };
        Self(Arc::new(Points { bounds, points, is_hollow, stretches: tree.into() }))
    }

    /// The points, in order.
    pub fn points(&self) -> &[IVec2] {
        &self.0.points
    }

    /// The smallest box around it.
    pub fn bounds(&self) -> Rect {
        self.0.bounds
    }

    /// Whether all that it winds around is a part of it.
    pub fn is_filled(&self) -> bool {
        !self.0.is_hollow && matches!(self.points(), [first, _, _, .., last] if first == last)
    }

    /// The ends of each line. A lone point is a line of no length.
    pub fn lines(&self) -> impl Iterator<Item = [IVec2; 2]> + Clone {
        lines_of(self.points())
    }

    /// Its lines in order, less each stretch of them whose box is not near. For a small thing,
    /// the number of boxes tried grows only with the logarithm of the polyline's length.
    pub fn lines_near(
        &self,
        mut is_near: impl FnMut(Rect) -> bool,
    ) -> impl Iterator<Item = [IVec2; 2]> {
        self.short_stretches(move |stretch| is_near(stretch.bounds)).flat_map(lines_of)
    }

    /// The points of each undivided stretch, leaving out all parts of those that are not `wanted`.
    fn short_stretches(
        &self,
        mut wanted: impl FnMut(&Stretch) -> bool,
    ) -> impl Iterator<Item = &[IVec2]> {
        let Points { points, stretches, .. } = &*self.0;
        let mut place = 1;
        let found = std::iter::from_fn(move || {
            loop {
                let stretch = stretches.get(place)?;
                let is_wanted = wanted(stretch);
                place = if is_wanted { place + 1 } else { stretch.next };
                if is_wanted && place == stretch.next {
                    return Some(&points[stretch.lines.start..=stretch.lines.end]);
                }
            }
        });
        stretches.is_empty().then_some(&points[..]).into_iter().chain(found)
    }

    /// Whether it is filled and winds around `point`. A point on a line may count either way.
    pub(super) fn encloses(&self, point: Vector) -> bool {
        if !self.is_filled() {
            return false;
        }
        // Counts the crossings of a ray from `point` towards +x, by their direction.
        let is_beyond = |end: IVec2| i64::from(i64::from(end.y) > point.y);
        let crossing = |[from, to]: [IVec2; 2]| {
            let side = (Vector::from(to) - from.into()).perp().dot(point - from.into());
            let way = is_beyond(to) - is_beyond(from);
            if way == side.signum() { way } else { 0 }
        };
        let mut far = 0;
        let near = self.short_stretches(|Stretch { bounds, lines, .. }| {
            // However a stretch beyond the point wanders, only its ends matter.
            if i64::from(bounds.min.x) > point.x {
                far += is_beyond(self.points()[lines.end]) - is_beyond(self.points()[lines.start]);
            }
            bounds.contains(point.narrow())
        });
        near.flat_map(lines_of).map(crossing).sum::<i64>() + far != 0
    }
}

fn lines_of(points: &[IVec2]) -> impl Iterator<Item = [IVec2; 2]> + Clone {
    let lone = (points.len() == 1).then(|| [points[0]; 2]);
    points.array_windows().copied().chain(lone)
}
