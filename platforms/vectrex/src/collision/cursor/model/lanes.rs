//! The usual hit, found without a sweep: a target comes down a lane into a box.

use super::{Model, Pair, signed};
use crate::collision::cursor::Step::*;
use crate::collision::cursor::spec::Spec;
use beamtime::collision::Moment;

impl Model {
    /// Starts the contact of a target that has these codes, if it ends the tick touching.
    pub(super) fn lanes(&mut self, pair: Pair, [start, end]: [u8; 2], spec: &Spec) -> bool {
        if !(self.check(Short, end == 0) && self.check(Lanes, self.is_close_in_x(pair))) {
            return self.check(GiveUp, false);
        }
        if let Some(time) = self.by_lane(pair, start) {
            self.count([StartOnly]);
            self.start_contact(pair);
            self.list_hit(time);
            return self.check(Return, true);
        }
        let time = self.sweep(pair, spec);
        self.after_sweep(pair, time, spec);
        self.check(Certain, true)
    }

    /// When the target met a box, if it came by the lane of the code that it started with.
    fn by_lane(&mut self, pair: Pair, start: u8) -> Option<Moment> {
        let (from, to) = (signed(self.start_offset(pair)), signed(self.end_offset(pair)));
        let codes = self.codes.clone()?;
        let mut lanes = codes.lanes.iter();
        let lane = lanes
            .find(|lane| lane.codes.iter().rev().any(|&code| self.check(Short, code == start)))?;
        self.count_if(Sideways, lane.axis == 0);
        if !self.check(Is, lane.across().contains(&to[1 - lane.axis])) {
            self.count([Jump]);
            return None;
        }
        self.count([if lane.axis == 0 { TimeX } else { TimeY }, Entered]);
        self.count_if(Byte, !lane.backward);
        let way = |place: i32| place.abs_diff(from[lane.axis]).into();
        Some(Moment::new(way(lane.edge()), way(to[lane.axis])))
    }
}
