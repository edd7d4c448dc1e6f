//! Vectorblade's test: a shot's bounds are worked out once, and each target is compared with them.

use crate::collision::{Body, Groups, Meter, Moment, Op, Pairs, Part, Test, Touch, TrueShapes};
use crate::math::{IVec2, Rect};
use std::any::Any;

/// How a [`RoundRobin`](super::RoundRobin) tests a picked shot against every target, with y up.
///
/// The bounds of the shot and of each of its parts are worked out once. Most targets then fail one or
/// two comparisons of height. For the others, the parts are tried in order, so that a compound shot
/// is resolved by which of them was hit. A target counts as one box.
///
/// ```
/// # use beamtime::prelude::*;
/// # #[derive(Component)] struct Shot;
/// # #[derive(Component)] struct Rock;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// let robin = RoundRobin::default().edge_test(EdgeTest::from_below());
/// app.add_collision_rule(Rule::<Shot, Rock>::new().strategy(robin));
/// app.world_mut().spawn((Rock, Collider::new(rect(0, 0, 16, 16))));
/// app.world_mut().spawn((Shot, Collider::new(rect(4, 8, 2, 2))));
/// app.update();
/// # let hits = app.world().resource::<Rules>().of::<Shot, Rock>().unwrap().totals().hits;
/// assert_eq!(hits, 0); // The shot is inside the rock, but not on the line along its base.
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EdgeTest {
    /// Whether a target is only the line along its base.
    pub from_below: bool,
    /// The units by which every part of a shot reaches further down.
    pub growth: u8,
    /// The units by which they reach further still, for each unit of the shot's vertical speed.
    pub growth_per_speed: u8,
}

impl EdgeTest {
    /// Tests the true boxes. Where a shape is not made of boxes, or the rule has a test of its own,
    /// the round robin uses the rule's test instead.
    pub const fn boxes() -> Self {
        Self { from_below: false, growth: 0, growth_per_speed: 0 }
    }

    /// Tests only the line along the base of each target, for shots that come from below.
    pub const fn from_below() -> Self {
        Self { from_below: true, ..Self::boxes() }
    }

    /// Lengthens a shot downwards by `units`, and by `per_speed` more for each unit that it rose or
    /// fell in the tick, so that it still covers what it passed while it waited for its turn.
    pub const fn growing(self, units: u8, per_speed: u8) -> Self {
        Self { growth: units, growth_per_speed: per_speed, ..self }
    }

    /// Whether [`boxes`](Self::boxes) tests the true shapes of these two groups.
    pub fn is_exact_on([shots, targets]: [&[Body]; 2]) -> bool {
        let is_box = |part: &Part| matches!(part, Part::Box(_));
        shots.iter().all(|shot| shot.shape.parts().iter().all(is_box))
            && targets.iter().all(|target| target.shape.as_box().is_some())
    }

    /// Whether a round robin uses it on `groups`, in a rule whose own test is `test`.
    pub(super) fn applies(self, groups: &Groups, test: &dyn Test) -> bool {
        self != Self::boxes()
            || (test as &dyn Any).is::<TrueShapes>() && Self::is_exact_on([&groups.a, &groups.b])
    }

    /// Tests shot `i` against every target. Returns whether it hit one that it did not touch before.
    pub(super) fn run(self, i: usize, pairs: &mut Pairs) -> bool {
        let shot = &pairs.groups.a[i];
        // The bounds of a shot of one part are those of the whole.
        let parts = solid_parts(shot).count();
        pairs.meter.count(Op::Body, if parts > 1 { parts } else { 0 });
        let mut hit = false;
        for (j, target) in pairs.groups.b.iter().enumerate() {
            let part = self.part_hit(shot, target.bounds(), pairs.meter);
            let is_new = part.is_some() && pairs.groups.is_pair(i, j) && !pairs.was_touching(i, j);
            hit |= is_new;
            pairs.report(i, j, part.map(touch_of));
        }
        hit
    }

    /// Counts at least what [`run`](Self::run) could cost for `picks` shots.
    pub(super) fn bound(groups: &Groups, picks: usize, meter: &mut Meter) {
        let parts = groups.a.iter().map(|shot| shot.shape.parts().len()).max().unwrap_or(0);
        let tests = picks.saturating_mul(groups.b.len());
        meter.count(Op::Body, picks.saturating_mul(parts));
        meter.count(Op::Axis, tests.saturating_mul(4 * (1 + parts)));
    }

    fn part_hit(self, shot: &Body, mut target: Rect, meter: &mut Meter) -> Option<u16> {
        let outer = self.reach(shot, shot.shape.bounds());
        if self.from_below && !target.is_empty() {
            target.max.y = target.min.y + 1;
        }
        let meets = |part: Rect, meter: &mut Meter| {
            let up = [target.min.y < part.max.y && !target.is_empty(), target.max.y > part.min.y];
            let across = [target.min.x < part.max.x, target.max.x > part.min.x];
            passes(&up, meter) && passes(&across, meter)
        };
        if !meets(outer, meter) {
            return None;
        }
        let is_whole = solid_parts(shot).count() == 1;
        solid_parts(shot)
            .find(|&(_, bounds)| is_whole || meets(self.reach(shot, bounds), meter))
            .map(|(index, _)| index)
    }

    /// Where a box of `shot` stands, with its growth.
    fn reach(self, shot: &Body, bounds: Rect) -> Rect {
        let by_speed = shot.step.y.saturating_abs().saturating_mul(self.growth_per_speed.into());
        let mut reach = bounds.moved(shot.at);
        reach.min.y = reach.min.y.saturating_sub(by_speed.saturating_add(self.growth.into()));
        reach
    }
}

/// Compares edges until one rules the target out.
fn passes(edges: &[bool], meter: &mut Meter) -> bool {
    edges.iter().inspect(|_| meter.count(Op::Axis, 1)).all(|&overlaps| overlaps)
}

fn solid_parts(shot: &Body) -> impl Iterator<Item = (u16, Rect)> {
    (0..=u16::MAX)
        .zip(shot.shape.parts().iter().map(Part::bounds))
        .filter(|(_, area)| !area.is_empty())
}

fn touch_of(part: u16) -> Touch {
    Touch { time: Moment::ZERO, normal: IVec2::NEG_Y, parts: [part, 0], at_end: Some([part, 0]) }
}
