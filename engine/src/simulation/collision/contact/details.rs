//! What is worked out for a hit only once it has started: its cell, and where each body struck.

use super::Outcome;
use crate::collision::body::{Obstacle, meeting};
use crate::collision::{Body, BodyId, Groups};
use rustc_hash::FxHashMap;

/// The most of a body's hits in one tick that it is kept clear of when it is stopped.
const MAX_OBSTACLES: usize = 16;

impl Outcome {
    pub(crate) fn name_cells(&mut self, groups: &Groups) {
        for start in &mut self.started {
            let [a, b] = groups.pair(start.ids).expect("a hit is between bodies of its tick");
            let of_map = || (a.is_map() || b.is_map()).then(|| meeting(a, b)?.cell)?;
            start.cell = b.id.cell().or_else(of_map).or(a.id.cell());
        }
    }

    pub(crate) fn find_strikes(&mut self, groups: &Groups) {
        let views = self.started.iter().map(|start| {
            let [a, b] = groups.pair(start.ids).expect("a hit is between bodies of its tick");
            // The rule's own test has the last word on the time and the normal.
            let meeting = meeting(a, b).unwrap_or(start.touch.into()).with_touch(start.touch);
            let view = |own, body, is_second| (own, Obstacle { body, meeting, is_second });
            [view(a, b, true), view(b, a, false)]
        });
        let views: Vec<[(&Body, Obstacle); 2]> = views.collect();
        let mut obstacles: FxHashMap<BodyId, Vec<Obstacle>> = FxHashMap::default();
        for &(own, obstacle) in views.iter().flatten() {
            let known = obstacles.entry(own.id).or_default();
            known.extend((known.len() < MAX_OBSTACLES).then_some(obstacle));
        }
        let strike = |(own, other): (&Body, Obstacle)| {
            own.strike(
                other,
                &obstacles[&own.id],
                if other.is_second { &groups.b } else { &groups.a },
            )
        };
        self.strikes.extend(views.iter().map(|both| both.map(strike)));
    }
}
