//! Skip analysis: how seldom a rule could be tested, and what a shortcut risks.

use crate::budget::Ticks;
use crate::collision::shape::Grain;
use crate::collision::{Body, Groups};
use crate::math::IVec2;
use std::fmt;

/// The sizes and speeds that decide whether one body can skip past another between two tests.
///
/// ```
/// use beamtime::budget::Ticks;
/// use beamtime::collision::SkipAnalysis;
/// use beamtime::math::ivec2;
///
/// let head_on = SkipAnalysis::new([ivec2(2, 2), ivec2(8, 8)], ivec2(4, 0));
/// assert_eq!((head_on.longest_period(), head_on.can_cut_corners()), (Ticks(2), false));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SkipAnalysis {
    /// The least width and the least height of a part in each group.
    pub sizes: [IVec2; 2],
    /// The greatest relative speed on each axis, in units a tick.
    pub speed: IVec2,
    /// Whether every part is a box. Any other kind is thinner than its bounds somewhere.
    pub only_boxes: bool,
}

/// How a rule that takes a shortcut can lose hits. It displays as a phrase that follows the rule's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Risk {
    /// Bodies can pass right through each other between two tests.
    Skips {
        /// The ticks between two tests of a pair.
        period: Ticks,
        /// The most that the sizes and speeds allow.
        longest: Ticks,
    },
    /// Bodies that meet head-on are caught, but one can clip the corner of another unseen.
    CutsCorners,
    /// Bodies that keep going are caught, but one that turns back or is despawned between tests is not.
    BriefContacts,
    /// The strategy passes over pairs by a guess, or the test is not of the true shapes.
    Inexact,
}

impl SkipAnalysis {
    /// For boxes of declared `sizes`, whose relative speed on each axis is at most `speed`.
    pub fn new(sizes: [IVec2; 2], speed: IVec2) -> Self {
        Self { sizes, speed: speed.saturating_mul(speed.signum()), only_boxes: true }
    }

    /// The largest N for which N ticks of motion are less than the two sizes together, on both axes.
    ///
    /// 0 means that even a test in every tick is too few. If nothing moves, it is `u32::MAX`.
    pub fn longest_period(self) -> Ticks {
        let span = self.sizes[0].saturating_add(self.sizes[1]).max(IVec2::ONE).as_uvec2();
        let period = |axis: usize| (span[axis] - 1).checked_div(self.speed[axis].unsigned_abs());
        Ticks([0, 1].into_iter().filter_map(period).min().unwrap_or(u32::MAX))
    }

    /// Whether a contact can still come and go between tests that are frequent enough for
    /// [`longest_period`](Self::longest_period). That rule holds only for boxes that meet head-on:
    /// a slanting path clips a corner for as short a time as it likes, at any N.
    pub fn can_cut_corners(self) -> bool {
        let moves = self.speed.cmpne(IVec2::ZERO);
        moves.all() || moves.any() && !self.only_boxes
    }

    /// The worst that can happen if each pair is tested where it stands every `period` ticks.
    pub fn risk(self, period: Ticks) -> Option<Risk> {
        let longest = self.longest_period();
        if period > longest {
            Some(Risk::Skips { period, longest })
        } else if self.can_cut_corners() {
            Some(Risk::CutsCorners)
        } else {
            (period > Ticks(1)).then_some(Risk::BriefContacts)
        }
    }

    /// What one tick shows; `None` if it has no pair that could touch.
    pub(crate) fn seen_in(groups: &Groups) -> Option<Self> {
        if groups.pair_count() == 0 {
            return None;
        }
        let (a, b) = (Extremes::of(&groups.a)?, Extremes::of(&groups.b)?);
        Some(Self {
            sizes: [a.grain.size, b.grain.size],
            speed: (a.fastest - b.slowest).max(b.fastest - a.slowest),
            only_boxes: a.grain.only_boxes && b.grain.only_boxes,
        })
    }

    /// The worse of the two in each respect.
    pub(crate) fn worst(self, other: Self) -> Self {
        Self {
            sizes: [0, 1].map(|group| self.sizes[group].min(other.sizes[group])),
            speed: self.speed.max(other.speed),
            only_boxes: self.only_boxes && other.only_boxes,
        }
    }
}

/// One group's smallest part, and the range of its signed steps.
struct Extremes {
    grain: Grain,
    slowest: IVec2,
    fastest: IVec2,
}

impl Extremes {
    fn of(group: &[Body]) -> Option<Self> {
        let each = group.iter().filter_map(|body| {
            Some(Self { grain: body.shape.grain()?, slowest: body.step, fastest: body.step })
        });
        each.reduce(|all, one| Self {
            grain: all.grain.with(one.grain),
            slowest: all.slowest.min(one.slowest),
            fastest: all.fastest.max(one.fastest),
        })
    }
}

impl fmt::Display for Risk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Skips { longest: Ticks(0), .. } => {
                f.write_str("skips hits: too fast even for a test a tick")
            }
            Self::Skips { period: Ticks(period), longest: Ticks(longest) } => {
                write!(f, "skips hits: tests every {period} ticks, needs every {longest}")
            }
            Self::CutsCorners => f.write_str("can miss a hit that only clips a corner"),
            Self::BriefContacts => {
                f.write_str("can miss a body that turns back or goes between tests")
            }
            Self::Inexact => f.write_str("takes a shortcut that can miss or invent hits"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::collision::{Shape, overlap, sweep};
    use crate::math::{Rect, ivec2};

    /// Whether some contact falls wholly between two tests that are `step` apart.
    fn can_miss(sizes: [IVec2; 2], step: IVec2) -> bool {
        let [a, b] = sizes.map(|max| Shape::from(Rect { min: IVec2::ZERO, max }));
        let mut starts = (-20..20).flat_map(|x| (-20..20).map(move |y| ivec2(x, y)));
        starts.any(|at| {
            overlap(&a, &b, at).is_none()
                && sweep(&a, &b, at, step).is_some_and(|touch| touch.at_end.is_none())
        })
    }

    #[test]
    fn the_longest_period_is_the_last_that_loses_nothing_head_on() {
        for (width, speed) in
            (1..6).flat_map(|width| (1..12).map(move |speed| (width, ivec2(speed, 0))))
        {
            let sizes = [ivec2(width, 2), ivec2(4, 8)];
            let longest = SkipAnalysis::new(sizes, -speed).longest_period().0 as i32;
            assert!(!can_miss(sizes, speed * longest) && can_miss(sizes, speed * (longest + 1)));
        }
    }

    #[test]
    fn a_slanting_path_cuts_corners_at_any_period() {
        let slow = SkipAnalysis::new([ivec2(8, 8); 2], ivec2(1, 1));
        assert_eq!(
            (slow.longest_period(), slow.risk(Ticks(1))),
            (Ticks(15), Some(Risk::CutsCorners))
        );
        assert!(can_miss(slow.sizes, slow.speed));
    }
}
