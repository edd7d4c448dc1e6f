//! Testing a few bodies a tick, in turn, as Vectorblade tests its shots.

mod edges;

pub use edges::EdgeTest;

use super::{Pairs, Strategy, StrategyKind};
use crate::budget::Ticks;
use crate::collision::{Body, BodyId, Changes, Groups, Meter, Op, Test};

/// The steps of a [`RoundRobin`] and its [`EdgeTest`], for a machine to price. A *shot* is a body
/// of the rule's first group, and a *target* one of the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RobinOp {
    /// Moving the turn on, in a tick with pairs to test.
    Turn,
    /// Comparing a target with the lowest so far.
    Lowest,
    /// Noting a new lowest target.
    Lower,
    /// Comparing a shot with the lowest target.
    Candidate,
    /// Listing a shot that is high enough.
    Enlist,
    /// Picking a shot, working out its outer bounds, and updating its contacts.
    Pick,
    /// Working out the bounds of one part of a picked shot.
    Reach,
    /// Fetching a target, and comparing its base with the top of the shot.
    Base,
    /// Working out the top of a target, which a test from below does not need.
    Top,
    /// Comparing a target with the bottom of the shot.
    Under,
    /// Noting the edges of a target that is within the shot's outer bounds.
    Level,
    /// Comparing one side of the shot, or one edge of a part.
    Edge,
    /// Going on from a part that was not hit.
    NextPart,
    /// Noting that a pair touches, and whether it did before.
    Touch,
    /// Listing a new hit.
    Hit,
    /// Forgetting the contacts of a shot that has gone.
    ShotGone,
    /// Forgetting the contacts of a target that has gone.
    TargetGone,
}

impl RobinOp {
    fn count(self, meter: &mut Meter, times: usize) {
        meter.count(Op::Robin(self), times);
    }
}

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
    /// Whether the edge test, which counts its own contact memory, ran in this tick.
    counted_contacts: bool,
    candidates: Vec<usize>,
    known: [Vec<BodyId>; 2],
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

    fn count_departures(&mut self, groups: &Groups, meter: &mut Meter) {
        let [shots, targets] = &mut self.known;
        for (known, group, op) in
            [(shots, &groups.a, RobinOp::ShotGone), (targets, &groups.b, RobinOp::TargetGone)]
        {
            let is_gone = |id: &&BodyId| group.binary_search_by_key(*id, |body| body.id).is_err();
            op.count(meter, known.iter().filter(is_gone).count());
            known.clear();
            known.extend(group.iter().map(|body| body.id));
        }
    }

    fn list_candidates(&mut self, groups: &Groups, meter: &mut Meter) {
        let floor = if self.options.pass_over_low { lowest(&groups.b, meter) } else { i32::MIN };
        let is_high_enough = |&i: &usize| groups.a[i].bounds().max.y > floor;
        self.candidates.clear();
        self.candidates.extend((0..groups.a.len()).filter(is_high_enough));
        RobinOp::Candidate.count(meter, groups.a.len());
        RobinOp::Enlist.count(meter, self.candidates.len());
    }
}

fn lowest(targets: &[Body], meter: &mut Meter) -> i32 {
    RobinOp::Lowest.count(meter, targets.len());
    targets.iter().map(|target| target.bounds().min.y).fold(i32::MAX, |lowest, base| {
        RobinOp::Lower.count(meter, usize::from(base <= lowest));
        lowest.min(base)
    })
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
        self.count_departures(groups, pairs.meter);
        let edge_test = self.options.edge_test.filter(|test| test.applies(groups, pairs.test));
        self.counted_contacts = edge_test.is_some();
        if groups.a.is_empty() || groups.b.is_empty() {
            return;
        }
        pairs.meter.trust_at_most(pairs.meter.model().robin_basis(groups));
        self.list_candidates(groups, pairs.meter);

        RobinOp::Turn.count(pairs.meter, 1);
        let stays = std::mem::take(&mut self.hit_last_tick) && self.options.retest_after_hit;
        let count = self.candidates.len();
        self.turn = Some(self.turn + usize::from(!stays)).filter(|&turn| turn < count).unwrap_or(0);
        let (picks, spacing) = self.options.spread(count);
        for i in (0..picks).map(|pick| self.candidates[(self.turn + pick * spacing) % count]) {
            RobinOp::Pick.count(pairs.meter, 1);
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
        // Those that go between two waiting ticks are paid for in the tick in which they were seen.
        RobinOp::ShotGone.count(meter, self.known[0].len() + shots);
        RobinOp::TargetGone.count(meter, self.known[1].len() + targets);
        RobinOp::Turn.count(meter, 1);
        for op in [RobinOp::Lowest, RobinOp::Lower] {
            op.count(meter, targets);
        }
        for op in [RobinOp::Candidate, RobinOp::Enlist] {
            op.count(meter, shots);
        }
        RobinOp::Pick.count(meter, picks);
        if self.options.edge_test.is_some_and(|edges| edges.applies(groups, test)) {
            return EdgeTest::bound(groups, picks, meter);
        }
        test.bound(groups, tests, meter);
        Changes { started: tests, kept: contacts, ended: tests + contacts, shared: tests }
            .count(meter);
    }

    fn settle(&mut self, changes: Changes, meter: &mut Meter) {
        if !self.counted_contacts {
            changes.count(meter);
        }
    }
}
