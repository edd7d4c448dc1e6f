//! The test of two shapes: part against part, each by the routine for its kinds.

use super::meeting::Meeting;
use super::vector::{Path, Vector};
use super::{Moment, Part, Shape, smooth, stepped, straight};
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

impl Meeting {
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

fn meet(a: &Part, b: &Part, path: Path) -> Option<Meeting> {
    match (a, b) {
        (_, Part::Mask(mask)) => stepped::meet(a, mask, path),
        (Part::Mask(mask), _) => stepped::meet(b, mask, path.reversed()).map(Meeting::reversed),
        _ => smooth::meet(a, b, path),
    }
}
