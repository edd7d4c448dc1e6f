//! Where a body is, and what shape it has, at each moment of a tick.

use super::route::Route;
use super::{Body, Extra};
use crate::collision::{Moment, Shape};
use crate::math::{Fixed, FixedVec2, IVec2, Rect, rect};
use crate::motion::{Side, TICK};
use std::ops::Range;

impl Body {
    /// The start and the end of each straight stretch of its path. A body that wraps gives its
    /// path twice, leaving and then arriving, and one that slides round a corner gives both legs.
    pub fn legs(&self) -> Vec<[IVec2; 2]> {
        let knots = self.route().map_or(vec![0, TICK], |route| route.knots());
        let legs = |&side| {
            knots.array_windows().map(move |ends| ends.map(|at| self.place(at, side).round()))
        };
        self.sides().iter().flat_map(legs).collect()
    }

    /// Whether its path is just its `step`, with no wrap, corner or turn.
    #[inline]
    pub fn goes_straight(&self) -> bool {
        self.route().is_none() && self.wrapped_by == IVec2::ZERO
    }

    /// The steps of an `Angle` that its shape is swept through, towards +y; 0 if it holds one shape.
    pub fn turn(&self) -> i8 {
        let turn = |route: &Route| route.angle(TICK).floor() - route.angle(0).floor();
        self.turning_route().map_or(0, |route| turn(route).0.cast_signed())
    }

    /// Its shape at `time`.
    pub fn shape_at(&self, time: Moment) -> Shape {
        self.shape_when(time.of(TICK.into()) as u32)
    }

    /// The box around all that it passes over at each edge of a wrap; one box if it does not wrap.
    pub fn side_bounds(&self) -> impl Iterator<Item = Rect> {
        self.sides().iter().map(|&side| self.bounds_during(0..TICK, side))
    }

    /// The box around its shape at every angle that it turns through.
    pub(in crate::simulation::collision) fn turning_bounds(&self) -> Rect {
        self.turning_route().map_or(self.shape.bounds(), Route::turning_bounds)
    }

    #[inline]
    pub(super) fn route(&self) -> Option<&Route> {
        self.extra.as_ref()?.route.as_deref()
    }

    pub(super) fn turning_route(&self) -> Option<&Route> {
        self.route().filter(|route| route.turns(&self.shape))
    }

    pub(super) fn sides(&self) -> &'static [Side] {
        match self.wrapped_by != IVec2::ZERO || self.route().is_some_and(Route::wraps) {
            true => &[Side::Leaving, Side::Arriving],
            false => &[Side::Arriving],
        }
    }

    pub(super) fn place(&self, time: u32, side: Side) -> FixedVec2 {
        if let Some(route) = self.route() {
            return route.offset(time, side) + self.at.into();
        }
        let end = if side == Side::Leaving { self.at - self.wrapped_by } else { self.at };
        let along = |axis: usize| {
            let back = i64::from(self.step[axis]) * i64::from(TICK - time) / i64::from(TICK / 256);
            Fixed::clamped(i64::from(end[axis]) * 256 - back)
        };
        FixedVec2 { x: along(0), y: along(1) }
    }

    pub(super) fn shape_when(&self, time: u32) -> Shape {
        self.turning_route().map_or_else(|| self.shape.clone(), |route| route.shape(time))
    }

    /// The same body going straight from one place to another, with one shape.
    pub(super) fn leg(&self, [from, to]: [IVec2; 2], shape: Shape) -> Self {
        let extra = Extra::of(None, self.cells().cloned());
        Self { at: to, step: to - from, shape, wrapped_by: IVec2::ZERO, extra, ..*self }
    }

    /// The same body, standing where its path starts.
    pub(in crate::simulation::collision) fn at_start(&self) -> Self {
        self.leg([self.place(0, Side::Leaving).round(); 2], self.shape_when(0))
    }

    /// The box around its positions during `span`, with room for rounding and for any curve.
    pub(super) fn places_during(&self, span: Range<u32>, side: Side) -> Rect {
        let Some(route) = self.route() else {
            let [from, to] = [span.start, span.end].map(|time| self.place(time, side).round());
            return rect(from.x, from.y, 1, 1).union(rect(to.x, to.y, 1, 1)).grown(IVec2::ONE);
        };
        route.offsets(span.clone(), side).moved(self.at).grown(IVec2::ONE)
    }

    /// A box around all that it passes over during `span`.
    pub(super) fn bounds_during(&self, span: Range<u32>, side: Side) -> Rect {
        let (shape, places) = (self.turning_bounds(), self.places_during(span, side));
        if self.shape.bounds().is_empty() {
            return Rect::EMPTY;
        }
        Rect {
            min: shape.min.saturating_add(places.min),
            max: shape.max.saturating_add(places.max - 1),
        }
    }
}
