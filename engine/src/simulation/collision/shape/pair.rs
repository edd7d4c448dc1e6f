//! The test of two shapes: part against part, each by the routine for its kinds.

use super::straight::{self, Stroke};
use super::vector::{Path, Vector};
use super::{Moment, Part, Shape, round, stepped};
use crate::math::{Angle, IVec2, Rect};

/// How two shapes met during a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Touch {
    /// When they began to overlap.
    pub time: Moment,
    /// Points from the second shape towards the first. It is never zero, and its length means nothing.
    pub normal: IVec2,
    /// The part of each that touched first; the lowest on a tie.
    pub parts: [u16; 2],
    /// The lowest parts that overlap at the end of the tick, if any do.
    pub at_end: Option<[u16; 2]>,
}

impl Touch {
    /// The direction of the normal: for circles, the contact angle.
    pub fn angle(&self) -> Angle {
        Angle::of_units(self.normal)
    }
}

/// How two parts met.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub time: Moment,
    pub normal: Vector,
    pub at_end: bool,
}

impl Meeting {
    /// The meeting with two pieces taken as one.
    pub fn or(self, other: Self) -> Self {
        let first = if other.time < self.time { other } else { self };
        Self { at_end: self.at_end || other.at_end, ..first }
    }

    fn reversed(self) -> Self {
        Self { normal: -self.normal, ..self }
    }

    #[inline]
    fn of_parts(self, parts: [u16; 2]) -> Touch {
        Touch {
            time: self.time,
            normal: self.normal.narrow(),
            parts,
            at_end: self.at_end.then_some(parts),
        }
    }
}

/// Whether and how two shapes overlap at any moment of a tick. A graze that lasts no time is no touch.
///
/// `offset` is the origin of `a` less that of `b` at the start of the tick, and `step` is the motion
/// of `a` less that of `b`.
///
/// ```
/// use beamtime::collision::{Moment, Shape, sweep};
/// use beamtime::math::{ivec2, rect};
///
/// let shot = Shape::from(rect(0, 0, 2, 2));
/// let touch = sweep(&shot, &shot, ivec2(-20, 0), ivec2(30, 0)).unwrap();
/// assert_eq!((touch.time, touch.normal, touch.at_end), (Moment::new(6, 10), ivec2(-1, 0), None));
/// ```
#[inline(always)]
pub fn sweep(a: &Shape, b: &Shape, offset: IVec2, step: IVec2) -> Option<Touch> {
    match (a.as_box(), b.as_box()) {
        (Some(a), Some(b)) => sweep_boxes(a, b, offset, step),
        _ => sweep_parts(a, b, Path { start: offset.into(), step: step.into() }),
    }
}

/// [`sweep`], for two shapes that are known to be boxes.
#[inline(always)]
pub(crate) fn sweep_boxes(a: Rect, b: Rect, offset: IVec2, step: IVec2) -> Option<Touch> {
    Some(straight::boxes(a, b, Path { start: offset.into(), step: step.into() })?.of_parts([0, 0]))
}

fn sweep_parts(a: &Shape, b: &Shape, path: Path) -> Option<Touch> {
    let mut found: Option<Touch> = None;
    for (i, a) in near_parts(a, b.bounds(), path) {
        for (j, b) in near_parts(b, a.bounds(), path.reversed()) {
            let Some(next) = meet(a, b, path).map(|it| it.of_parts([i, j])) else { continue };
            let first = found.unwrap_or(next);
            let at_end = first.at_end.or(next.at_end);
            found = Some(Touch { at_end, ..if next.time < first.time { next } else { first } });
        }
    }
    found
}

/// The lowest parts that overlap when the origin of `a` stands at `offset` from that of `b`.
#[inline(always)]
pub fn overlap(a: &Shape, b: &Shape, offset: IVec2) -> Option<[u16; 2]> {
    match (a.as_box(), b.as_box()) {
        (Some(a), Some(b)) => straight::boxes_overlap(a, b, offset.into()).then_some([0, 0]),
        _ => overlap_parts(a, b, offset.into()),
    }
}

fn overlap_parts(a: &Shape, b: &Shape, offset: Vector) -> Option<[u16; 2]> {
    let path = Path::standing(offset);
    near_parts(a, b.bounds(), path).find_map(|(i, a)| {
        near_parts(b, a.bounds(), path.reversed())
            .find_map(|(j, b)| meet(a, b, path).and(Some([i, j])))
    })
}

/// The parts of `shape` that may reach `area` along `path`, with their numbers, lowest first.
#[inline(always)]
fn near_parts(shape: &Shape, area: Rect, path: Path) -> impl Iterator<Item = (u16, &Part)> {
    let is_near = move |bounds| straight::may_meet(bounds, area, path);
    let parts = if is_near(shape.bounds()) { shape.parts() } else { &[] };
    let near = parts.iter().enumerate().filter(move |(_, part)| is_near(part.bounds()));
    near.map(|(index, part)| (index.try_into().unwrap_or(u16::MAX), part))
}

pub(super) fn meet(a: &Part, b: &Part, path: Path) -> Option<Meeting> {
    let bounds = straight::boxes(a.bounds(), b.bounds(), path)?;
    match (a, b) {
        (Part::Box(_), Part::Box(_)) => Some(bounds),
        (_, Part::Mask(mask)) => stepped::meet(a, mask, path),
        (&Part::Circle { centre, radius }, &Part::Circle { centre: other, radius: more }) => {
            let path = path.moved(Vector::from(centre) - other.into());
            round::corner(path, i64::from(radius) + i64::from(more))
        }
        (Part::Mask(_), _) | (_, Part::Circle { .. }) => {
            meet(b, a, path.reversed()).map(Meeting::reversed)
        }
        _ => with_fill(a, b, path, bounds.normal),
    }
}

/// Adds the time that one part spends wholly inside the other, where no lines meet.
fn with_fill(a: &Part, b: &Part, path: Path, normal: Vector) -> Option<Meeting> {
    let is_inside = |offset: Vector| encloses(b, a, offset) || encloses(a, b, -offset);
    let inside =
        is_inside(path.start).then_some(Meeting { time: Moment::ZERO, normal, at_end: false });
    let first = outlines(a, b, path).into_iter().chain(inside).reduce(Meeting::or)?;
    Some(Meeting { at_end: first.at_end || is_inside(path.end()), ..first })
}

fn outlines(a: &Part, b: &Part, path: Path) -> Option<Meeting> {
    let against = |other: Stroke| match *a {
        Part::Circle { centre, radius } => {
            round::stroke(other, path.moved(centre.into()), radius.into())
        }
        _ => each_stroke(a, other.bounds(), path, |stroke| straight::strokes(stroke, other, path)),
    };
    each_stroke(b, a.bounds(), path.reversed(), against)
}

/// The first meeting of a stroke of `part`, among those that may reach `area` along `path`.
fn each_stroke(
    part: &Part,
    area: Rect,
    path: Path,
    meet: impl Fn(Stroke) -> Option<Meeting>,
) -> Option<Meeting> {
    match part {
        Part::Polyline(polyline) => {
            let near = polyline.lines_near(|bounds| straight::boxes(bounds, area, path).is_some());
            near.map(Stroke::of_line).filter_map(meet).reduce(Meeting::or)
        }
        _ => meet(Stroke::of_box(part.bounds())),
    }
}

/// Whether `outer` is filled, and holds one chosen pixel of `inner`, which stands at `offset`.
fn encloses(outer: &Part, inner: &Part, offset: Vector) -> bool {
    let Part::Polyline(outline) = outer else { return false };
    let pixel = match inner {
        Part::Circle { centre, .. } => *centre,
        Part::Polyline(polyline) => polyline.points()[0],
        _ => inner.bounds().min,
    };
    outline.encloses(offset + pixel.into())
}
