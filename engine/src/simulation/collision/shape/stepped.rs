//! A mask against any part, tested standing at each pixel of the motion.
//!
//! A diagonal step that is blocked both across-first and down-first is a contact too, half way
//! through that step. Otherwise a dot would slip between two pixels that meet at a corner.

use super::meeting::Meeting;
use super::vector::{Path, Vector};
use super::{Mask, Moment, Part, smooth, straight};
use crate::math::{IVec2, Rect};

/// A stretch of more steps than this is first swept against the mask's box.
const LONG: i64 = 64;

/// The start of a motion and then `max(|dx|, |dy|)` even steps, each rounded to the nearest pixel.
#[derive(Clone, Copy)]
struct Steps {
    path: Path,
    count: i64,
}

impl Steps {
    fn new(path: Path) -> Self {
        Self { path, count: path.step.x.abs().max(path.step.y.abs()) }
    }

    /// Halves round away from the start, so that it does not matter which body is taken to move.
    fn offset(self, index: i64) -> Vector {
        let moved =
            |side: i64| side.signum() * ((side.abs() * index + self.count / 2) / self.count.max(1));
        self.path.start + self.path.step.map(moved)
    }

    /// Whether the step to `index` is diagonal, and blocked both ways round.
    fn is_squeezed(self, index: i64, overlaps_at: impl Fn(Vector) -> bool) -> bool {
        let (from, to) = (self.offset((index - 1).max(0)), self.offset(index));
        from.x != to.x && from.y != to.y && detours(from, to).into_iter().all(overlaps_at)
    }

    /// The first index from `low` to `high` that `meets`. It passes over each long
    /// stretch that is `clear`, so that the time taken does not grow with the speed.
    fn first(
        self,
        [low, high]: [i64; 2],
        clear: &impl Fn(Path) -> bool,
        meets: &impl Fn(i64) -> bool,
    ) -> Option<i64> {
        if high - low <= LONG {
            return (low..=high).find(|&index| meets(index));
        }
        let (start, middle) = (self.offset(low), low.midpoint(high));
        if clear(Path { start, step: self.offset(high) - start }) {
            return None;
        }
        let halves = [[low, middle], [middle + 1, high]];
        halves.into_iter().find_map(|half| self.first(half, clear, meets))
    }
}

/// The sweep of `part` along `path`, against `mask`.
pub(super) fn meet(part: &Part, mask: &Mask, path: Path) -> Option<Meeting> {
    let bounds = straight::boxes(part.bounds(), mask.bounds(), path)?;
    let steps = Steps::new(path);
    let overlaps_at = |offset: Vector| overlaps(part, mask, offset);
    // Rounding takes a step at most a pixel from the straight line.
    let around = Part::Box(mask.bounds().grown(IVec2::splat(2)));
    let clear =
        |path| !matches!(part, Part::Mask(_)) && smooth::meet(part, &around, path).is_none();
    let window = straight::window(part.bounds(), mask.bounds(), path)?;
    let meets = |index| overlaps_at(steps.offset(index)) || steps.is_squeezed(index, overlaps_at);
    let first = steps.first(window.map(|time| time.of(steps.count)), &clear, &meets)?;
    let normal = match first {
        0 => bounds.normal,
        _ => blocked_way(steps.offset(first - 1), steps.offset(first), overlaps_at),
    };
    let overlaps = overlaps_at(steps.offset(first));
    Some(Meeting {
        time: Moment::new(2 * first as u64 - u64::from(!overlaps), 2 * steps.count as u64),
        normal,
        at_end: if first == steps.count { overlaps } else { overlaps_at(path.end()) },
    })
}

/// The first diagonal step from `start` that a box of `moving` takes between two pieces of something
/// that lies in `area`, which neither piece alone would stop. `overlaps_at` tries the whole of both,
/// and gives what touches.
pub(in crate::simulation::collision) fn squeeze<T>(
    [moving, area]: [Rect; 2],
    [start, step]: [IVec2; 2],
    overlaps_at: impl Fn(IVec2) -> Option<T>,
) -> Option<(Moment, IVec2, T)> {
    let path = Path { start: start.into(), step: step.into() };
    let (steps, window) = (
        Steps::new(path),
        straight::window(moving, area, path).filter(|_| step.x != 0 && step.y != 0)?,
    );
    let [first, last] = window.map(|time| time.of(steps.count));
    let index = (first..=last)
        .find(|&index| steps.is_squeezed(index, |at| overlaps_at(at.narrow()).is_some()))?;
    let (from, to) = (steps.offset(index - 1), steps.offset(index));
    let touching = overlaps_at(detours(from, to)[0].narrow())?;
    let halves = 2 * index as u64 - u64::from(overlaps_at(to.narrow()).is_none());
    Some((Moment::new(halves, 2 * steps.count as u64), (from - to).narrow(), touching))
}

/// Where a move leads if it goes across first, and if it goes down first.
fn detours(from: Vector, to: Vector) -> [Vector; 2] {
    [Vector { x: to.x, ..from }, Vector { y: to.y, ..from }]
}

/// The normal for a one-pixel move from `clear` to `hit`: along the axis that is blocked, or both.
fn blocked_way(clear: Vector, hit: Vector, overlaps_at: impl Fn(Vector) -> bool) -> Vector {
    let back = clear - hit;
    match detours(clear, hit).map(overlaps_at) {
        [true, false] => Vector { y: 0, ..back },
        [false, true] => Vector { x: 0, ..back },
        _ => back,
    }
}

/// Whether `part`, standing at `offset`, overlaps `mask`.
fn overlaps(part: &Part, mask: &Mask, offset: Vector) -> bool {
    let area = offset.carry(part.bounds());
    match part {
        _ if !area.overlaps(mask.bounds()) => false,
        Part::Box(_) => mask.runs(area).next().is_some(),
        Part::Mask(other) => other.overlaps(mask, offset.narrow()),
        _ => mask
            .runs(area)
            .any(|run| smooth::meet(part, &run.into(), Path::standing(offset)).is_some()),
    }
}
