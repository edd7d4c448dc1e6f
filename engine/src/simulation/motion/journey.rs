//! An entity's pose at every moment of a tick, from its own trail and those of its ancestors.

use super::pose::PlacingItem;
use super::{Pose, Poses};
use crate::math::{Angle, FineAngle, Fixed, FixedVec2, IVec2};

/// The length of a tick, in the units of time that a journey uses.
pub(crate) const TICK: u32 = FineAngle::STEP;

/// Which edge of a wrap a journey is seen at. Without a wrap the two are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Leaving,
    Arriving,
}

/// The poses that an entity passes through in one tick.
///
/// Each link moves and turns at an even pace. Its flip, zoom and frame hold for the whole tick.
#[derive(Debug, Default)]
pub(crate) struct Journey {
    /// The oldest ancestor first, and the entity itself last.
    links: Vec<Link>,
    /// What the camera adds at the start and at the end.
    carried: [IVec2; 2],
}

/// One entity's move against its parent.
#[derive(Debug)]
struct Link {
    end: Pose,
    from: FixedVec2,
    /// Where it changes direction, and when.
    corners: Vec<(u32, FixedVec2)>,
    wrapped_by: FixedVec2,
    /// The steps of an `Angle` that it turns through.
    turn: i32,
}

impl PlacingItem<'_, '_> {
    /// Whether its own move is a straight line with no turn, which needs no [`Journey`].
    #[inline]
    pub(crate) fn goes_straight(&self) -> bool {
        self.trail.is_none_or(|trail| {
            trail.corners.is_empty() && trail.wrapped_by == FixedVec2::ZERO && self.turn() == 0
        })
    }

    /// Where its own sweep starts.
    #[inline]
    pub(crate) fn start(&self) -> FixedVec2 {
        let trail = self.trail.filter(|trail| trail.left_at().is_some());
        trail.map_or(self.at(), |trail| trail.from)
    }

    #[inline]
    pub(crate) fn has_jumped(&self) -> bool {
        self.position.is_some_and(|position| position.has_jumped())
    }

    #[inline]
    pub(crate) fn is_put_back(&self) -> bool {
        self.trail.is_some_and(|trail| trail.is_put_back)
    }

    /// A quarter turn or more is a new pose, and is not swept.
    #[inline]
    fn turn(&self) -> i32 {
        let before = self.trail.filter(|trail| trail.left_at().is_some());
        let turn = before.map_or(0, |trail| (self.own().angle() - trail.angle).0.cast_signed());
        if turn.unsigned_abs() < Angle::QUARTER.0 { turn.into() } else { 0 }
    }
}

impl Link {
    fn of(placing: &PlacingItem) -> Self {
        let (end, from) = (placing.own(), placing.start());
        let wrapped_by = placing.trail.map_or(FixedVec2::ZERO, |trail| trail.wrapped_by);
        let corners = placing.trail.map_or(&[][..], |trail| &trail.corners);
        let (mut last, mut length) = (from, 0);
        let mut walk_to = |next: FixedVec2| {
            length += u64::from((next - last).length().to_bits().unsigned_abs());
            last = next;
            length
        };
        let walked: Vec<_> = corners.iter().map(|&corner| (walk_to(corner), corner)).collect();
        let whole = walk_to(end.at - wrapped_by).max(1);
        let time = |part: u64| ((part * u64::from(TICK) / whole) as u32).clamp(1, TICK - 1);
        let corners = walked.into_iter().map(|(part, corner)| (time(part), corner)).collect();
        Self { end, from, corners, wrapped_by, turn: placing.turn() }
    }

    fn pose(&self, time: u32, side: Side) -> Pose {
        let next = self.corners.partition_point(|&(when, _)| when <= time);
        let before = next.checked_sub(1).map_or((0, self.from), |last| self.corners[last]);
        let after =
            self.corners.get(next).copied().unwrap_or((TICK, self.end.at - self.wrapped_by));
        let shift = if side == Side::Arriving { self.wrapped_by } else { FixedVec2::ZERO };
        let angle = self.end.angle.turned(-self.turn * (TICK - time) as i32);
        Pose { at: between(before, after, time) + shift, angle, ..self.end }
    }
}

/// The point at `time` on the line between two timed points.
pub(crate) fn between(
    (start, from): (u32, FixedVec2),
    (end, to): (u32, FixedVec2),
    time: u32,
) -> FixedVec2 {
    let side = |from: Fixed, to: Fixed| {
        let (from, to) = (i64::from(from.to_bits()), i64::from(to.to_bits()));
        let moved = (to - from) * i64::from(time - start) / i64::from((end - start).max(1));
        Fixed::from_bits((from + moved) as i32)
    };
    FixedVec2 { x: side(from.x, to.x), y: side(from.y, to.y) }
}

impl Journey {
    /// Makes this the journey of an entity, which the camera `carried` this far at each end of the tick.
    pub fn trace(&mut self, placing: &PlacingItem, poses: &Poses, carried: [IVec2; 2]) {
        self.links.clear();
        self.links.push(Link::of(placing));
        self.links.extend(poses.ancestors(placing.parent).map(|(_, it)| Link::of(&it)));
        self.links.reverse();
        self.carried = carried;
    }

    /// The exact pose at `time`.
    pub fn pose(&self, time: u32, side: Side) -> Pose {
        let own = self.links.iter().map(|link| link.pose(time, side));
        let pose = own.reduce(|parent, child| parent.of_child(child)).unwrap_or(Pose::ORIGIN);
        let [start, end] = self.carried.map(FixedVec2::from);
        Pose { at: pose.at + between((0, start), (TICK, end), time), ..pose }
    }

    /// The times at which some link changes direction, in no order.
    pub fn corners(&self) -> impl Iterator<Item = u32> + Clone {
        self.links.iter().flat_map(|link| link.corners.iter().map(|&(time, _)| time))
    }

    pub fn wraps(&self) -> bool {
        self.links.iter().any(|link| link.wrapped_by != FixedVec2::ZERO)
    }

    /// The furthest that turning can carry a point of the entity, if none is over `reach` from its
    /// position once it is posed.
    pub fn turning_distance(&self, reach: Fixed) -> Fixed {
        // A step of an `Angle` is a little under 1/40 of a radian.
        const STEPS_IN_A_RADIAN: i32 = 40;
        let (mut zoom, mut steps, mut distance) = (Fixed::ONE, 0, Fixed::ZERO);
        for link in &self.links {
            if steps > 0 {
                let ends = [link.from, link.end.at, link.end.at - link.wrapped_by];
                let arm = ends.map(FixedVec2::length).into_iter().fold(Fixed::ZERO, Fixed::max);
                distance += arm * zoom / STEPS_IN_A_RADIAN * steps;
            }
            (zoom, steps) = (zoom * link.end.zoom.abs(), steps + link.turn.abs());
        }
        distance + reach / STEPS_IN_A_RADIAN * steps
    }
}
