//! Testing a few bodies a tick, in turn, as Vectorblade tests its shots.

mod edges;

pub use edges::EdgeTest;

use super::{Pairs, Strategy, StrategyKind};
use crate::budget::Ticks;
use crate::collision::{Changes, Groups, Meter, Op, Test};

/// Tests a few bodies of the first group a tick, far apart in the list, against all of the second,
/// where they stand at the end of the tick. It misses whatever comes and goes between a body's turns.
///
/// ```
/// # use beamtime::prelude::*;
/// # #[derive(Component)] struct Shot;
/// # #[derive(Component)] struct Rock;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// app.add_collision_rule(Rule::<Shot, Rock>::new().strategy(RoundRobin::default().picks(2)));
/// app.world_mut().spawn((Rock, Collider::new(Shape::circle(20))));
/// for x in 0..6 {
///     app.world_mut().spawn((Shot, Collider::new(Shape::point()), Position::new(x, 0)));
/// }
/// app.update();
/// # let hits = app.world().resource::<Rules>().of::<Shot, Rock>().unwrap().totals().hits;
/// assert_eq!(hits, 2); // The other four must wait for their turns.
/// ```
#[derive(Clone, Debug, Default)]
pub struct RoundRobin {
    options: RobinOptions,
    /// The place of the first pick among the candidates.
    turn: usize,
    hit_last_tick: bool,
    candidates: Vec<usize>,
}

/// The choices that a [`RoundRobin`] was built with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RobinOptions {
    /// See [`RoundRobin::picks`].
    pub picks: usize,
    /// See [`RoundRobin::retest_after_hit`].
    pub retest_after_hit: bool,
    /// See [`RoundRobin::pass_over_low`].
    pub pass_over_low: bool,
    /// See [`RoundRobin::edge_test`].
    pub edge_test: Option<EdgeTest>,
}

impl Default for RobinOptions {
    fn default() -> Self {
        Self { picks: 2, retest_after_hit: false, pass_over_low: false, edge_test: None }
    }
}

impl RobinOptions {
    /// How many of `candidates` bodies are picked in a tick, and how far apart in the list.
    pub fn spread(self, candidates: usize) -> (usize, usize) {
        let picks = self.picks.min(candidates);
        (picks, candidates / picks.max(1))
    }
}

impl RoundRobin {
    /// Tests this many bodies a tick, and at least one, in place of two.
    pub fn picks(mut self, picks: usize) -> Self {
        self.options.picks = picks.max(1);
        self
    }

    /// After a tick with a hit, tests the same bodies again, as they may well hit something else.
    pub fn retest_after_hit(mut self) -> Self {
        self.options.retest_after_hit = true;
        self
    }

    /// Gives no turn to a body that is wholly below the lowest of the second group, with y up.
    pub fn pass_over_low(mut self) -> Self {
        self.options.pass_over_low = true;
        self
    }

    /// Tests pairs with `test`, in place of the rule's own.
    pub fn edge_test(mut self, test: EdgeTest) -> Self {
        self.options.edge_test = Some(test);
        self
    }

    /// The choices that it was built with.
    pub fn options(&self) -> RobinOptions {
        self.options
    }

    fn list_candidates(&mut self, groups: &Groups, meter: &mut Meter) {
        let bases = groups.b.iter().map(|target| target.bounds().min.y);
        let floor = self.options.pass_over_low.then(|| bases.min()).flatten();
        let is_high_enough = |&i: &usize| floor.is_none_or(|low| groups.a[i].bounds().max.y > low);
        self.candidates.clear();
        self.candidates.extend((0..groups.a.len()).filter(is_high_enough));
        self.count_listing(groups, meter);
    }

    /// Passing over low bodies takes one comparison for each body of both groups.
    fn count_listing(&self, groups: &Groups, meter: &mut Meter) {
        if self.options.pass_over_low {
            meter.count(Op::Axis, groups.a.len() + groups.b.len());
        }
    }
}

impl Strategy for RoundRobin {
    fn name(&self) -> String {
        StrategyKind::RoundRobin.to_string()
    }

    fn is_exact(&self) -> bool {
        false
    }

    fn period(&self, groups: &Groups) -> Option<Ticks> {
        let (picks, spacing) = self.options.spread(groups.a.len());
        let widest_gap = groups.a.len() - picks.saturating_sub(1) * spacing;
        // A retest holds up the turn, and a line is not the shape that the analysis assumes.
        let is_regular = !self.options.retest_after_hit
            && self.options.edge_test.is_none_or(|test| test == EdgeTest::boxes());
        is_regular.then_some(Ticks(widest_gap as u32))
    }

    fn run(&mut self, pairs: &mut Pairs) {
        let groups = pairs.groups;
        pairs.meter.count(Op::Rule, 1);
        let edge_test = self.options.edge_test.filter(|test| test.applies(groups, pairs.test));
        if groups.a.is_empty() || groups.b.is_empty() {
            return;
        }
        self.list_candidates(groups, pairs.meter);

        let stays = std::mem::take(&mut self.hit_last_tick) && self.options.retest_after_hit;
        let count = self.candidates.len();
        self.turn = Some(self.turn + usize::from(!stays)).filter(|&turn| turn < count).unwrap_or(0);
        let (picks, spacing) = self.options.spread(count);
        for i in (0..picks).map(|pick| self.candidates[(self.turn + pick * spacing) % count]) {
            pairs.meter.count(Op::Body, 1);
            self.hit_last_tick |= match edge_test {
                Some(test) => test.run(i, pairs),
                None => (0..groups.b.len()).fold(false, |hit, j| {
                    hit | (pairs.test_at_end(i, j).is_some() && !pairs.was_touching(i, j))
                }),
            };
        }
    }

    fn most_tests(&self, groups: &Groups) -> usize {
        let picks = self.options.picks.min(groups.a.len());
        picks.saturating_mul(groups.b.len()).min(groups.pair_count())
    }

    fn bound(&self, groups: &Groups, contacts: usize, test: &dyn Test, meter: &mut Meter) {
        let (shots, targets) = (groups.a.len(), groups.b.len());
        let picks = self.options.picks.min(shots);
        let tests = picks.saturating_mul(targets);
        meter.count(Op::Rule, 1);
        self.count_listing(groups, meter);
        meter.count(Op::Body, picks);
        match self.options.edge_test.is_some_and(|edges| edges.applies(groups, test)) {
            true => EdgeTest::bound(groups, picks, meter),
            false => test.bound(groups, tests, meter),
        }
        Changes { started: tests, kept: contacts, ended: tests + contacts, shared: tests }
            .count(meter);
    }
}
