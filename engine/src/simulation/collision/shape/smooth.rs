//! The sweep of two parts, neither of which is a mask.

use super::meeting::Meeting;
use super::straight::{self, Stroke};
use super::vector::{Path, Vector};
use super::{Moment, Part, round};
use crate::math::Rect;

pub(super) fn meet(a: &Part, b: &Part, path: Path) -> Option<Meeting> {
    let bounds = straight::boxes(a.bounds(), b.bounds(), path)?;
    match (a, b) {
        (Part::Box(_), Part::Box(_)) => Some(bounds),
        (&Part::Circle { centre, radius }, &Part::Circle { centre: other, radius: more }) => {
            let path = path.moved(Vector::from(centre) - other.into());
            round::corner(path, i64::from(radius) + i64::from(more))
        }
        (_, Part::Circle { .. }) => meet(b, a, path.reversed()).map(Meeting::reversed),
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
