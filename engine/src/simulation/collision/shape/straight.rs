//! Boxes and segments against each other. They overlap just while their shadows overlap on each of
//! a few axes: x, y, and the normal of each slanted segment.

use super::Moment;
use super::meeting::Meeting;
use super::vector::{Path, Vector};
use crate::math::{IVec2, Rect};
use std::hint::select_unpredictable;

/// The space that a box covers as it slides by `slide`.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    min: Vector,
    max: Vector,
    slide: Vector,
}

impl Stroke {
    #[inline]
    pub fn of_box(area: Rect) -> Self {
        Self { min: area.min.into(), max: area.max.into(), slide: Vector::ZERO }
    }

    pub fn of_line([from, to]: [IVec2; 2]) -> Self {
        if from.cmpeq(to).any() {
            return Self::of_box(Rect { min: from.min(to), max: from.max(to) + 1 });
        }
        let (left, right) = if from.x < to.x { (from, to) } else { (to, from) };
        Self { min: left.into(), max: (left + 1).into(), slide: (right - left).into() }
    }

    pub fn bounds(self) -> Rect {
        let (back, on) = (self.slide.map(|side| side.min(0)), self.slide.map(|side| side.max(0)));
        Rect { min: (self.min + back).narrow(), max: (self.max + on).narrow() }
    }

    /// The corners, with the inside on the `perp` side of each edge. A box repeats two of them.
    pub fn outline(self) -> [Vector; 6] {
        let Self { min, max, slide } = self;
        let (right, left) = (Vector { x: max.x, y: min.y }, Vector { x: min.x, y: max.y });
        if slide.y >= 0 {
            [min, right, right + slide, max + slide, left + slide, left]
        } else {
            [min, min + slide, right + slide, max + slide, max, left]
        }
    }

    /// The lowest and highest products of its points with `axis`.
    #[inline(always)]
    fn shadow(self, axis: Vector) -> [i64; 2] {
        let (rising, falling) = (axis.map(|side| side.max(0)), axis.map(|side| side.min(0)));
        let slide = self.slide.dot(axis);
        [
            self.min.dot(rising) + self.max.dot(falling) + slide.min(0),
            self.max.dot(rising) + self.min.dot(falling) + slide.max(0),
        ]
    }
}

/// Two shadows on one axis, which overlap while `near < speed * time < far`.
#[derive(Clone, Copy)]
struct Shadows {
    axis: Vector,
    /// -1 if the figures below are along the reverse of the axis, so that `speed` is not negative.
    sign: i64,
    near: i64,
    far: i64,
    speed: i64,
}

impl Shadows {
    #[inline(always)]
    fn on(axis: Vector, a: Stroke, b: Stroke, path: Path) -> Self {
        let ([a_low, a_high], [b_low, b_high]) = (a.shadow(axis), b.shadow(axis));
        let (start, speed) = (path.start.dot(axis), path.step.dot(axis));
        let (near, far) = (b_low - a_high - start, b_high - a_low - start);
        let back = speed < 0;
        Self {
            axis,
            sign: 1 - 2 * i64::from(back),
            near: select_unpredictable(back, -far, near),
            far: select_unpredictable(back, -near, far),
            speed: speed.abs(),
        }
    }

    #[inline(always)]
    fn stay_apart(self) -> bool {
        (self.near >= self.speed) | (self.far <= 0)
    }

    /// Whether these shadows begin to overlap only when those of `other` have parted.
    #[inline(always)]
    fn come_after(self, other: Self) -> bool {
        (self.speed > 0) & (wide(self.near, other.speed) >= wide(other.far, self.speed))
    }

    /// Whichever begins to overlap last; `other` on a tie.
    #[inline(always)]
    fn later(self, other: Self) -> Self {
        let is_later = wide(self.near, other.speed) > wide(other.near, self.speed);
        select_unpredictable((self.near >= 0) & (is_later | (other.near < 0)), self, other)
    }

    #[inline(always)]
    fn entry(self) -> Moment {
        Moment::new(self.near.max(0) as u64, self.speed as u64)
    }

    fn exit(self) -> Moment {
        Moment::new(self.far as u64, self.speed.max(1) as u64)
    }

    /// The shorter way to pull the shadows apart at the start: how far, and which way.
    #[inline(always)]
    fn way_out(self) -> (i64, Vector) {
        let (depth, sign) = select_unpredictable(
            -self.near <= self.far,
            (-self.near, -self.sign),
            (self.far, self.sign),
        );
        let depth = match self.axis.dot(self.axis) {
            1 => depth,
            square => depth / square.isqrt(),
        };
        (depth, self.axis * sign)
    }
}

#[inline(always)]
fn wide(a: i64, b: i64) -> i128 {
    i128::from(a) * i128::from(b)
}

/// Whether the box around all that `a` passes over reaches `b`. Most pairs fail this, in one branch.
#[inline(always)]
pub(super) fn may_meet(a: Rect, b: Rect, path: Path) -> bool {
    let low = path.start + path.step.map(|side| side.min(0)) + a.min.into() - b.max.into();
    let high = Vector::from(b.min) - a.max.into() - path.start - path.step.map(|side| side.max(0));
    (low.x & low.y & high.x & high.y) < 0
}

/// The sweep of two boxes.
#[inline(always)]
pub(super) fn boxes(a: Rect, b: Rect, path: Path) -> Option<Meeting> {
    if !may_meet(a, b, path) || a.is_empty() || b.is_empty() {
        return None;
    }
    meet(upright(a, b, path))
}

/// Whether two boxes overlap when the origin of `a` stands at `offset`. It has no branch.
#[inline(always)]
pub(super) fn boxes_overlap(a: Rect, b: Rect, offset: Vector) -> bool {
    let [a_min, a_max] = [a.min, a.max].map(|corner| offset + corner.into());
    let x = a_min.x.max(b.min.x.into()) - a_max.x.min(b.max.x.into());
    let y = a_min.y.max(b.min.y.into()) - a_max.y.min(b.max.y.into());
    x & y < 0
}

/// The part of the tick, ends included, outside which two boxes are apart.
pub(super) fn window(a: Rect, b: Rect, path: Path) -> Option<[Moment; 2]> {
    let [x, y] = upright(a, b, path);
    Some([boxes(a, b, path)?.time, x.exit().min(y.exit())])
}

pub(super) fn strokes(a: Stroke, b: Stroke, path: Path) -> Option<Meeting> {
    let normal =
        |stroke: Stroke| if stroke.slide == Vector::ZERO { Vector::Y } else { stroke.slide.perp() };
    let axes =
        [Vector::X, Vector::Y, normal(a), normal(b)].map(|axis| Shadows::on(axis, a, b, path));
    if axes.iter().any(|axis| axis.stay_apart()) { None } else { meet(axes) }
}

#[inline(always)]
fn upright(a: Rect, b: Rect, path: Path) -> [Shadows; 2] {
    let (a, b) = (Stroke::of_box(a), Stroke::of_box(b));
    [Shadows::on(Vector::X, a, b, path), Shadows::on(Vector::Y, a, b, path)]
}

/// For shadows that each overlap at some time in the tick. Its one branch is on the answer.
#[inline(always)]
fn meet<const N: usize>(axes: [Shadows; N]) -> Option<Meeting> {
    let (mut last, mut way_out) = (axes[0], axes[0].way_out());
    for axis in &axes[1..] {
        last = last.later(*axis);
        way_out = select_unpredictable(way_out.0 < axis.way_out().0, way_out, axis.way_out());
    }
    let (mut passes, mut at_end) = (false, true);
    for axis in axes {
        passes |= last.come_after(axis);
        at_end &= axis.speed < axis.far;
    }
    let normal = select_unpredictable(last.near >= 0, last.axis * -last.sign, way_out.1);
    (!passes).then_some(Meeting { time: last.entry(), normal, at_end })
}
