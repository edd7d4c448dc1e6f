//! A mask against any part, tested standing at each pixel of the motion.

use super::pair::{self, Meeting};
use super::vector::{Path, Vector};
use super::{Mask, Moment, Part, straight};
use crate::math::{IVec2, Rect};

/// The offsets at which [`sweep`](super::sweep) tests a pair with a mask, and when.
///
/// They are the start and then `max(|dx|, |dy|)` even steps, each rounded to the nearest pixel, less
/// those at which the bounds `a` and `b` do not overlap.
pub fn pixel_steps(
    a: Rect,
    b: Rect,
    offset: IVec2,
    step: IVec2,
) -> impl Iterator<Item = (Moment, IVec2)> {
    let steps = Steps::new(Path { start: offset.into(), step: step.into() });
    steps.overlapping(a, b).map(move |index| (steps.time(index), steps.offset(index).narrow()))
}

#[derive(Clone, Copy)]
struct Steps {
    path: Path,
    count: i64,
}

impl Steps {
    fn new(path: Path) -> Self {
        Self { path, count: path.step.x.abs().max(path.step.y.abs()) }
    }

    fn time(self, index: i64) -> Moment {
        Moment::new(index as u64, self.count as u64)
    }

    /// Halves round away from the start, so that it does not matter which body is taken to move.
    fn offset(self, index: i64) -> Vector {
        let moved =
            |side: i64| side.signum() * ((side.abs() * index + self.count / 2) / self.count.max(1));
        self.path.start + self.path.step.map(moved)
    }

    fn overlapping(self, a: Rect, b: Rect) -> impl Iterator<Item = i64> {
        let window = straight::window(a, b, self.path).into_iter();
        let indices =
            window.flat_map(move |[entry, exit]| entry.of(self.count)..=exit.of(self.count));
        indices.filter(move |index| self.offset(*index).carry(a).overlaps(b))
    }
}

/// The sweep of `part` along `path`, against `mask`.
pub(super) fn meet(part: &Part, mask: &Mask, path: Path) -> Option<Meeting> {
    let steps = Steps::new(path);
    let overlaps_at = |offset: Vector| overlaps(part, mask, offset);
    let mut indices = steps.overlapping(part.bounds(), mask.bounds());
    let first = indices.find(|index| overlaps_at(steps.offset(*index)))?;
    let normal = match first {
        0 => straight::boxes(part.bounds(), mask.bounds(), path)?.normal,
        _ => blocked_way(steps.offset(first - 1), steps.offset(first), overlaps_at),
    };
    Some(Meeting {
        time: steps.time(first),
        normal,
        at_end: first == steps.count || overlaps_at(path.end()),
    })
}

/// The normal for a one-pixel move from `clear` to `hit`: along the axis that is blocked, or both.
fn blocked_way(clear: Vector, hit: Vector, overlaps_at: impl Fn(Vector) -> bool) -> Vector {
    let back = clear - hit;
    match [Vector { x: hit.x, ..clear }, Vector { y: hit.y, ..clear }].map(overlaps_at) {
        [true, false] => Vector { y: 0, ..back },
        [false, true] => Vector { x: 0, ..back },
        _ => back,
    }
}

/// Whether `part`, standing at `offset`, overlaps `mask`.
fn overlaps(part: &Part, mask: &Mask, offset: Vector) -> bool {
    let area = offset.carry(part.bounds());
    match part {
        Part::Box(_) => mask.runs(area).next().is_some(),
        Part::Mask(other) => other.overlaps(mask, offset.narrow()),
        _ => mask
            .runs(area)
            .any(|run| pair::meet(part, &run.into(), Path::standing(offset)).is_some()),
    }
}
