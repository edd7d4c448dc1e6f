//! The exact sweep of a target through a shot's boxes.

use super::{Model, Pair, fits_byte, signed};
use crate::collision::cursor::spec::Spec;
use crate::collision::cursor::{Step, Step::*};
use beamtime::collision::Moment;
use beamtime::math::{IVec2, Rect};

/// A path that has been mirrored, with its box, so that it goes up on both axes.
struct Approach {
    start: IVec2,
    end: IVec2,
    /// The open intervals in which the target touches.
    near: IVec2,
    far: IVec2,
}

impl Approach {
    fn new(start: IVec2, end: IVec2, area: Rect) -> Self {
        let backward = end.cmplt(start);
        let turn = |forward: IVec2, mirrored: IVec2| IVec2::select(backward, -mirrored, forward);
        let (low, high) = (area.min - 1, area.max);
        Self {
            start: turn(start, start),
            end: turn(end, end),
            near: turn(low, high),
            far: turn(high, low),
        }
    }
}

impl Model {
    /// When the target first enters one of the boxes, if it does.
    pub(super) fn sweep(&mut self, pair: Pair, spec: &Spec) -> Option<Moment> {
        let areas = self.load_areas(pair, spec);
        let (start, end) = (signed(self.start_offset(pair)), signed(self.end_offset(pair)));
        let step = end - start;
        if !(self.check(AimX, fits_byte(step.x)) && self.check(AimY, fits_byte(step.y))) {
            return None;
        }
        self.tally.add(Nudge, usize::from(step.x < 0) + usize::from(step.y < 0));
        self.count([Aimed, Move]);
        let mut first: Option<Moment> = None;
        for area in (0..self.box_count).map(|n| areas.boxes.get(n).copied().unwrap_or_default()) {
            if area.is_empty() {
                self.count([BoxX.reading_edges(self.layout.coded)]);
                continue;
            }
            let Some(time) = self.cross(&Approach::new(start, end, area)) else { continue };
            if time == Moment::ZERO {
                return Some(time);
            }
            self.count([Compare]);
            self.count_if(Sooner, first.is_some());
            let is_first = first.is_none_or(|first| time < first);
            self.count([if is_first { Take } else { Jump }]);
            first = if is_first { Some(time) } else { first };
        }
        self.count([Jump, Compare]);
        first
    }

    fn cross(&mut self, path: &Approach) -> Option<Moment> {
        let Approach { start, end, near, far } = *path;
        let are_known = self.layout.coded;
        let edges = |step: Step| step.reading_edges(are_known);
        let bounds_meet = self.check(edges(BoxX), end.x > near.x)
            && self.check(edges(Bound), end.y > near.y)
            && self.check(edges(BoxX), start.x < far.x)
            && self.check(edges(Bound), start.y < far.y);
        if !bounds_meet {
            return None;
        }
        self.count([Jump, edges(Distance), edges(Distance)]);
        let (speed, entry, exit) = (end - start, near - start, far - start);
        let axis = match (entry.x > 0, entry.y > 0) {
            (false, false) => return self.check(AtStart, true).then_some(Moment::ZERO),
            (true, true) => {
                usize::from(self.check(edges(Cross), entry.x * speed.y <= entry.y * speed.x))
            }
            (_, on_y) => usize::from(on_y),
        };
        let other = 1 - axis;
        let enters = self.check(edges(Enters), end[other] < far[other])
            || self.check(edges(Cross), entry[axis] * speed[other] < exit[other] * speed[axis]);
        self.count_if(Jump, !enters);
        enters.then(|| Moment::new(entry[axis] as u64, speed[axis] as u64))
    }
}
