//! Boxes and segments against each other. They overlap just while their shadows overlap on each of
//! a few axes: x, y, and the normal of each slanted segment.

use super::Moment;
use super::pair::Meeting;
use super::vector::{Path, Vector};
use crate::math::{IVec2, Rect};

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
    /// Turned so that `speed` is not negative.
    axis: Vector,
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
            axis: axis * if back { -1 } else { 1 },
            near: std::hint::select_unpredictable(back, -far, near),
            far: std::hint::select_unpredictable(back, -near, far),
            speed: speed.abs(),
        }
    }

    #[inline(always)]
    fn stay_apart(self) -> bool {
        (self.near >= self.speed) | (self.far <= 0)
    }

    #[inline(always)]
    fn entry(self) -> Moment {
        Moment::new(self.near.max(0) as u64, self.speed as u64)
    }

    #[inline(always)]
    fn exit(self) -> Moment {
        Moment::new(self.far as u64, self.speed.max(1) as u64)
    }

    /// The shorter way to pull the shadows apart at the start: how far, in 256ths, and which way.
    #[inline(always)]
    fn way_out(self) -> (i128, Vector) {
        let (depth, way) =
            if -self.near <= self.far { (-self.near, -self.axis) } else { (self.far, self.axis) };
        match self.axis.dot(self.axis) {
            1 => (i128::from(depth) << 8, way),
            square => ((i128::from(depth) << 8) / i128::from(square.isqrt()), way),
        }
    }
}

/// The sweep of two boxes. Most pairs fail the first check, which has one branch.
#[inline(always)]
pub(super) fn boxes(a: Rect, b: Rect, path: Path) -> Option<Meeting> {
    let low = path.start + path.step.map(|side| side.min(0)) + a.min.into() - b.max.into();
    let high = Vector::from(b.min) - a.max.into() - path.start - path.step.map(|side| side.max(0));
    if (low.x & low.y & high.x & high.y) >= 0 || a.is_empty() || b.is_empty() {
        return None;
    }
    let (a, b) = (Stroke::of_box(a), Stroke::of_box(b));
    meet(&[Shadows::on(Vector::X, a, b, path), Shadows::on(Vector::Y, a, b, path)])
}

/// The part of the tick, ends included, outside which two boxes are apart.
pub(super) fn window(a: Rect, b: Rect, path: Path) -> Option<[Moment; 2]> {
    let (a, b) = (Stroke::of_box(a), Stroke::of_box(b));
    shared_time(&[Shadows::on(Vector::X, a, b, path), Shadows::on(Vector::Y, a, b, path)])
}

pub(super) fn strokes(a: Stroke, b: Stroke, path: Path) -> Option<Meeting> {
    let normal =
        |stroke: Stroke| if stroke.slide == Vector::ZERO { Vector::Y } else { stroke.slide.perp() };
    meet(&[Vector::X, Vector::Y, normal(a), normal(b)].map(|axis| Shadows::on(axis, a, b, path)))
}

#[inline(always)]
fn shared_time<const N: usize>(axes: &[Shadows; N]) -> Option<[Moment; 2]> {
    if axes.iter().fold(false, |apart, axis| apart | axis.stay_apart()) {
        return None;
    }
    let entry = axes.iter().map(|axis| axis.entry()).max()?;
    let exit = axes.iter().map(|axis| axis.exit()).min()?;
    (entry < exit).then_some([entry, exit])
}

#[inline(always)]
fn meet<const N: usize>(axes: &[Shadows; N]) -> Option<Meeting> {
    let [time, _] = shared_time(axes)?;
    let normal = match axes.iter().rfind(|axis| axis.near >= 0 && axis.entry() == time) {
        Some(last_to_meet) => -last_to_meet.axis,
        None => axes.iter().rev().map(|axis| axis.way_out()).min_by_key(|(depth, _)| *depth)?.1,
    };
    Some(Meeting { time, normal, at_end: axes.iter().all(|axis| axis.speed < axis.far) })
}
