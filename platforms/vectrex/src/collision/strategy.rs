//! `auto` and `all-pairs`: the engine finds a tick's hits, and the 6809 is timed finding them too.

use super::contacts::{Contacts, Pair, STARTED, TIME};
use super::jobs::Jobs;
use super::legs::{self, Leg, state_of};
use super::members::{Member, enrol};
use super::parties::Group;
use super::{Common, Model, bound, prices};
use crate::board::Arg;
use crate::runtime::Runtime;
use beamtime::budget::{Cycles, Price};
use beamtime::collision::{
    AllPairs, Body, BodyId, Changes, Groups, Meter, Op, Pairs, Strategy, StrategyKind, Test,
    TrueShapes, each_leg,
};
use beamtime::math::Rect;
use std::any::Any;

/// A ceiling for the rest of the recalibration, which comes behind the rules: one sweep, and its calls.
const SWEEP: Price = Price::estimated("recalibration", 350);

/// An exact strategy.
pub(super) struct Exact {
    model: Model,
    kind: StrategyKind,
    jobs: Jobs,
    contacts: Contacts,
    /// Whether the last tick ran on the 6809, which then kept the contacts.
    was_run: bool,
    /// The bodies of that tick, with their keys.
    known: Vec<(BodyId, u16)>,
    /// Its hits whose order matters, and whose time the 6809 has not found.
    untimed: usize,
}

/// The pairs of one tick, as the engine has found them.
#[derive(Default)]
struct Found {
    /// The state that each pair which touches should be left in, in order.
    states: Vec<(Pair, u8)>,
    /// The pairs that touch and that the jobs will not find, with the states of their legs.
    unlisted: Vec<(Pair, u8)>,
    /// The hits, and whether the 6809 finds the time of each.
    hits: Vec<(Pair, bool)>,
}

impl Found {
    /// The hits that share a body with another, and have no time to put them in order by.
    fn untimed(&self) -> usize {
        let is_shared = |pair: &Pair| {
            let with_either =
                self.hits.iter().filter(|hit| hit.0.iter().any(|it| pair.contains(it)));
            with_either.take(2).count() > 1
        };
        self.hits.iter().filter(|(pair, is_timed)| !is_timed && is_shared(pair)).count()
    }
}

impl Exact {
    pub fn new(model: Model, kind: StrategyKind) -> Self {
        Self {
            model,
            kind,
            jobs: Jobs::default(),
            contacts: Contacts::default(),
            was_run: false,
            known: Vec::new(),
            untimed: 0,
        }
    }

    /// `None` if the game has outgrown the 6809's addresses. No pair has been reported by then.
    fn run_on_board(&mut self, pairs: &mut Pairs) -> Option<()> {
        let model = self.model.clone();
        let (common, runtime) = (&mut *model.common(), &mut *model.runtime.lock());
        let (groups, mut cycles) = (pairs.groups, Cycles::ZERO);
        let is_current = groups.tick == common.now;
        let prepared = (|| {
            let [a, b] = enrol(groups, (runtime, common), &mut cycles)?;
            let sides = [
                Group { bodies: &groups.a, members: &a, capacity: groups.capacity[0] },
                Group { bodies: &groups.b, members: &b, capacity: groups.capacity[1] },
            ];
            let may_search = self.kind == StrategyKind::Auto;
            let jobs = match is_current {
                true => {
                    self.jobs.words(sides, may_search, (runtime, &mut common.code), &mut cycles)?
                }
                false => Vec::new(),
            };
            (!runtime.board.is_full()).then_some(([a, b], jobs))
        })();
        pairs.meter.charge(Price::measured("records", (cycles + common.code.take_unpaid()).0), 1);
        let (members, jobs) = prepared?;

        self.see_off(groups, &members, (runtime, common), pairs.meter);
        let was_brief = common.shapes.is_brief;
        let found = self.find(pairs, &members, (runtime, common));
        self.untimed = found.untimed();
        if common.shapes.is_brief != was_brief {
            let mut stores = Cycles::ZERO;
            enrol(groups, (runtime, common), &mut stores);
            pairs.meter.charge(Price::measured("records", stores.0), 1);
        }
        if self.replay(&found, jobs, (runtime, common), pairs.meter) != Some(true) {
            common.disagree(pairs.meter);
        }
        Some(())
    }

    /// Ends the contacts of the bodies that have gone since the last tick.
    fn see_off(
        &mut self,
        groups: &Groups,
        members: &[Vec<Member>; 2],
        (Runtime { board, .. }, common): (&mut Runtime, &mut Common),
        meter: &mut Meter,
    ) {
        let bodies = groups.a.iter().chain(&groups.b).zip(members.iter().flatten());
        let mut now: Vec<_> = bodies.map(|(body, member)| (body.id, member.key)).collect();
        now.sort_unstable();
        now.dedup();
        let before = std::mem::replace(&mut self.known, now);
        for (_, key) in before.iter().filter(|it| self.known.binary_search(it).is_err()) {
            let Some(contacts) = self.contacts.address() else { return };
            let routine = common.code.routines(board).end_contacts;
            let cycles = board.call(routine, &[Arg::U(contacts), Arg::X(*key)]);
            meter.charge(Price::measured("records", cycles.0), 1);
        }
    }

    /// Reports what the engine's own tests find, and charges for the pairs that go leg by leg.
    fn find(
        &self,
        pairs: &mut Pairs,
        members: &[Vec<Member>; 2],
        (runtime, common): (&mut Runtime, &mut Common),
    ) -> Found {
        let (groups, mut found) = (pairs.groups, Found::default());
        let bounds: Vec<Rect> = groups.b.iter().map(Body::swept_bounds).collect();
        for (i, (a, &one)) in groups.a.iter().zip(&members[0]).enumerate() {
            let reach = a.swept_bounds();
            for (j, (b, &other)) in groups.b.iter().zip(&members[1]).enumerate() {
                let is_listed = one.shape.is_some() && other.shape.is_some();
                if !is_listed && groups.is_pair(i, j) {
                    pairs.meter.charge(prices::UNLISTED_PAIR, 1);
                }
                let sides_meet = || a.side_bounds().any(|a| b.side_bounds().any(|b| a.overlaps(b)));
                if !reach.overlaps(bounds[j])
                    || !groups.is_pair(i, j)
                    || !is_listed && !sides_meet()
                {
                    if self.kind == StrategyKind::AllPairs {
                        pairs.report(i, j, None);
                    }
                    continue;
                }
                let touch = if a.is_map() || b.is_map() {
                    pairs.sweep(i, j)
                } else {
                    let touch = each_leg(a, b, pairs.meter, |first, second, meter| {
                        let touch = first.sweep(second);
                        let legs = [
                            Leg { leg: first, body: a, member: one },
                            Leg { leg: second, body: b, member: other },
                        ];
                        if !is_listed {
                            match legs::test(legs, (&mut runtime.board, common), meter) {
                                Some(state) if state == state_of(touch) => {}
                                Some(_) => common.disagree(meter),
                                None => _ = prices::test_shapes(first, second, meter),
                            }
                        }
                        touch
                    });
                    pairs.report(i, j, touch);
                    touch
                };
                let (key, state) = (self.jobs.pair(one, other), state_of(touch));
                let Some(touch) = touch else { continue };
                found.unlisted.extend((!is_listed).then_some((key, state)));
                if pairs.was_touching(i, j) {
                    found.states.push((key, state & !STARTED));
                } else {
                    let shapes = one.shape.zip(other.shape);
                    let is_timed =
                        shapes.is_some_and(|(x, y)| x.meets_as_boxes(y, a.step - b.step));
                    let time = if is_timed { touch.time.of(i64::from(TIME) + 1) as u8 } else { 0 };
                    found.states.push((key, state | time));
                    found.hits.push((key, is_timed));
                }
            }
        }
        found.states.sort_unstable();
        found
    }

    /// Runs the rule on the 6809, and says whether that found the same.
    fn replay(
        &mut self,
        found: &Found,
        jobs: Vec<u16>,
        (Runtime { board, .. }, common): (&mut Runtime, &mut Common),
        meter: &mut Meter,
    ) -> Option<bool> {
        let routines = common.code.routines(board);
        let stores = self.contacts.prepare(board, &found.states)?;
        let words = [&self.contacts.words()[..], &jobs].concat();
        let rule = common.code.rule_table(board, &words, routines.end_rule);
        let mut cycles = stores + board.call(routines.run_rule, &[Arg::U(rule)]);
        for &([a, b], state) in &found.unlisted {
            let args = [Arg::U(rule), Arg::X(a), Arg::Y(b), Arg::A(state)];
            cycles += board.call(routines.add_contact, &args);
        }
        let expected = found.states.iter().filter(|(_, state)| *state != 0);
        let agrees =
            self.contacts.found(board).iter().eq(expected) && self.contacts.are_in_order(board);
        let cycles = (cycles + common.code.take_unpaid()).0;
        let price = if agrees { Price::measured } else { Price::estimated };
        meter.charge(price("rule", cycles), 1);
        Some(agrees)
    }
}

fn tests_true_shapes(test: &dyn Test) -> bool {
    (test as &dyn Any).is::<TrueShapes>()
}

impl Strategy for Exact {
    fn name(&self) -> String {
        self.kind.to_string()
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn run(&mut self, pairs: &mut Pairs) {
        // A game has no code for a rule until it has a pair for it.
        if !self.was_run && pairs.groups.pair_count() == 0 {
            return;
        }
        self.was_run = tests_true_shapes(pairs.test) && self.run_on_board(pairs).is_some();
        if !self.was_run {
            AllPairs.run(pairs);
        }
    }

    fn bound(&self, groups: &Groups, contacts: usize, test: &dyn Test, meter: &mut Meter) {
        let upkeep = self.model.common().code.upkeep;
        meter.charge(Price::estimated("last positions", upkeep.0), 1);
        meter.charge(SWEEP, 1);
        if tests_true_shapes(test) && !self.model.runtime.lock().board.is_full() {
            bound::count(groups, contacts, meter);
        } else {
            AllPairs.bound(groups, contacts, test, meter);
        }
    }

    fn settle(&mut self, changes: Changes, meter: &mut Meter) {
        match self.was_run {
            true => [Op::Impact, Op::Order]
                .into_iter()
                .for_each(|op| meter.count(op, self.untimed.min(changes.shared))),
            false => changes.count(meter),
        }
    }
}

impl Drop for Exact {
    fn drop(&mut self) {
        let board = &mut self.model.runtime.lock().board;
        self.contacts.release(board);
        self.jobs.release(board);
    }
}
