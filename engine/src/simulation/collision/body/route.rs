//! The path of a body that bends or turns in a tick.
//!
//! A route is cut into legs, in each of which the body goes straight and keeps one shape. It is cut
//! at each corner, and wherever turning has carried some point of the shape another half unit:
//!
//! ```text
//! time    0 ----+---------+----*----+---- end      + the shape takes its next angle
//! angle     old |   1/3   |   2/3   | new          * a corner of the path
//! ```

use crate::collision::Shape;
use crate::math::{Angle, FineAngle, Fixed, FixedVec2, IVec2, Rect, rect};
use crate::motion::{Journey, Side, TICK, between};
use glam::BVec2;
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

/// The most angles that one tick's turn is divided into.
const MAX_ANGLES: u32 = TICK / 4;

#[derive(Debug)]
pub(super) struct Route {
    journey: Journey,
    /// The start of the tick, each corner and the end, in order.
    knots: Vec<Knot>,
    /// The shape, zoomed but not flipped or turned.
    upright: Shape,
    reach: Fixed,
    /// The shape and the position at the end of the tick.
    end: (Shape, IVec2),
    /// The furthest that turning carries any point, in whole units. It is 0 if that is under one.
    swing: i32,
    /// The same for its position alone, which a turning parent carries round.
    arc: i32,
    /// The turned shapes that a test has needed, by their number.
    turned: Mutex<FxHashMap<u32, Shape>>,
}

/// A moment at which the body is at a whole position.
#[derive(Debug)]
struct Knot {
    time: u32,
    /// What was rounded off its position, as it leaves by a wrap and as it arrives.
    fractions: [FixedVec2; 2],
}

impl Knot {
    fn all_of(journey: &Journey) -> Vec<Self> {
        let mut times: Vec<_> = journey.corners().chain([0, TICK]).collect();
        times.sort_unstable();
        times.dedup();
        let knot = |time| {
            let places = [Side::Leaving, Side::Arriving].map(|side| journey.pose(time, side).at);
            Self { time, fractions: places.map(|at| at - at.floor().into()) }
        };
        times.into_iter().map(knot).collect()
    }
}

impl Route {
    /// Takes the journey for a route, unless a straight step describes it.
    pub fn new(journey: &mut Journey, upright: &Shape, end: &Shape, at: IVec2) -> Option<Self> {
        let reach = upright.reach();
        let units = |distance: Fixed| -(-distance).floor();
        let distance = journey.turning_distance(reach);
        let swing = if distance < Fixed::ONE { 0 } else { units(distance) };
        (swing > 0 || journey.corners().next().is_some()).then(|| Self {
            arc: units(journey.turning_distance(Fixed::ZERO)),
            knots: Knot::all_of(journey),
            journey: std::mem::take(journey),
            upright: upright.clone(),
            reach,
            end: (end.clone(), at),
            swing,
            turned: Mutex::default(),
        })
    }

    pub fn wraps(&self) -> bool {
        self.journey.wraps()
    }

    pub fn swing(&self) -> i32 {
        self.swing
    }

    /// Whether `shape` is the one that turns. A coarse test's stand-in holds for the whole tick.
    pub fn turns(&self, shape: &Shape) -> bool {
        self.swing > 0 && *shape == self.end.0
    }

    /// Where it is at `time`, less where it ends the tick.
    pub fn offset(&self, time: u32, side: Side) -> FixedVec2 {
        let next = self.knots.partition_point(|knot| knot.time <= time).min(self.knots.len() - 1);
        let [before, after] =
            [next - 1, next].map(|n| (self.knots[n].time, self.knots[n].fractions[side as usize]));
        self.journey.pose(time, side).at - between(before, after, time) - self.end.1.into()
    }

    /// The start of the tick, each corner and the end, in order.
    pub fn knots(&self) -> Vec<u32> {
        self.knots.iter().map(|knot| knot.time).collect()
    }

    /// The box around its [`offset`](Self::offset)s during `span`.
    pub fn offsets(&self, span: Range<u32>, side: Side) -> Rect {
        let corners = self.journey.corners().filter(|time| span.contains(time));
        let places =
            corners.chain([span.start, span.end]).map(|time| self.offset(time, side).round());
        let bounds = places.map(|at| rect(at.x, at.y, 1, 1)).fold(Rect::EMPTY, Rect::union);
        bounds.grown(IVec2::splat(share(self.arc, span)))
    }

    /// The most that the shape during `span` can differ from that at one moment of it.
    pub fn slack(&self, span: Range<u32>) -> IVec2 {
        // A shape stands for the angles just either side of its own, and is rounded.
        IVec2::splat(share(self.swing, span) + 2)
    }

    /// The box around the shape at every angle of the turn.
    pub fn turning_bounds(&self) -> Rect {
        let radius = self.reach.floor() + self.upright.largest_radius() + 2;
        let circle = Rect::EMPTY.grown(IVec2::splat(radius));
        self.end
            .0
            .bounds()
            .grown(self.slack(0..TICK))
            .intersection(circle)
            .union(self.end.0.bounds())
    }

    /// How many times it is cut.
    pub fn cut_count(&self) -> usize {
        self.journey.corners().count() + self.angles() as usize
    }

    /// The cut inside `span` that is nearest to its middle, if it has one.
    pub fn cut(&self, span: Range<u32>) -> Option<u32> {
        let (middle, angles) = (span.start.midpoint(span.end), self.angles());
        let change = |after: u32| (2 * after + 1) * (TICK / 2) / angles;
        let nearest = (angles > 0).then(|| change((middle * angles / TICK).min(angles - 1)));
        let cuts = self.journey.corners().chain(nearest);
        cuts.filter(|&cut| span.start < cut && cut < span.end)
            .min_by_key(|cut| cut.abs_diff(middle))
    }

    /// The turned shape that stands for `time`.
    pub fn shape(&self, time: u32) -> Shape {
        let number = (time * self.angles() + TICK / 2) / TICK;
        if number == self.angles() {
            return self.end.0.clone();
        }
        let mut turned = self.turned.lock().unwrap_or_else(PoisonError::into_inner);
        let turn = || {
            self.upright.posed(&self.journey.pose(number * TICK / self.angles(), Side::Arriving))
        };
        turned.entry(number).or_insert_with(turn).clone()
    }

    /// The shape at an angle that costs as much to test as any.
    pub fn slanted(&self) -> Shape {
        self.upright.transformed(BVec2::FALSE, Angle::degrees(45))
    }

    pub fn angle(&self, time: u32) -> FineAngle {
        self.journey.pose(time, Side::Arriving).angle
    }

    fn angles(&self) -> u32 {
        (2 * self.swing.unsigned_abs()).min(MAX_ANGLES)
    }
}

/// The part of a whole tick's `distance` that falls in `span`, rounded up.
fn share(distance: i32, span: Range<u32>) -> i32 {
    (u64::from(distance.unsigned_abs()) * u64::from(span.end - span.start)).div_ceil(TICK.into())
        as i32
}
