//! The steps that the gate takes a rule through in a tick.

use super::{Activity, RuleState, Spare};
use crate::budget::{Cycles, Gate, Ledger, Ticks};
use crate::collision::audit::Audit;
use crate::collision::contacts::Outcome;
use crate::collision::{
    Bodies, Choice, CollisionModel, Groups, Meter, Op, Pairs, Strategy, StrategyKind, Tier,
};
use crate::{Machine, Settings, Tick, Watch};
use bevy_ecs::prelude::*;

impl RuleState {
    /// Puts the current tick in the queue of those to be tested.
    pub(in crate::collision::rule) fn take_tick(&mut self, world: &World) -> Result<(), String> {
        let (bodies, &tick) = (world.resource::<Bodies>(), world.resource::<Tick>());
        self.hits.clear();
        self.tested.clear();
        self.choose_strategy(world.resource(), &*world.resource::<Machine>().collision);

        let mut groups = self.spare.groups.pop().unwrap_or_default();
        groups.gather(bodies, self.sets, tick);
        let prepared = self.test.prepare(&mut groups, world);
        self.waiting.push_back(groups);

        if world.resource::<Watch>().audit {
            let audit = self.audit.get_or_insert_with(|| Audit::new(tick));
            audit.observe(|groups| groups.gather(bodies, self.sets, tick), &*self.test);
        } else {
            self.audit = None;
        }
        prepared.map_err(|cause| format!("the rule `{}` cannot run: {cause}", self.name))
    }

    /// Whether it must run now, whatever that costs.
    pub(in crate::collision::rule) fn is_due(&self) -> bool {
        match self.tier {
            Tier::Required => true,
            Tier::Deferrable(limit) => self.waiting.len() > limit.0 as usize,
            Tier::Cosmetic => false,
        }
    }

    /// The most that catching up could cost, and the most hits that it could deliver.
    pub(in crate::collision::rule) fn bound(&self, model: &dyn CollisionModel) -> (Cycles, usize) {
        let (mut meter, mut contacts) = (Meter::new(model), self.contacts().len());
        let mut hits = self.undelivered_hits();
        for groups in &self.waiting {
            if let Some(strategy) = self.strategy() {
                strategy.bound(groups, contacts, &*self.test, &mut meter);
            }
            contacts = groups.pair_count();
            hits = hits.saturating_add(contacts);
        }
        (meter.cycles(), hits)
    }

    /// The hits that are found, but that its test does not let the game read yet.
    pub(in crate::collision::rule) fn undelivered_hits(&self) -> usize {
        self.undelivered.iter().map(|outcome| outcome.started.len()).sum()
    }

    /// What it costs to keep the current tick for later.
    pub(in crate::collision::rule) fn storing<'m>(
        &self,
        model: &'m dyn CollisionModel,
    ) -> Meter<'m> {
        let mut meter = Meter::new(model);
        if let Tier::Deferrable(_) = self.tier {
            meter.count(Op::Store, self.waiting.back().map_or(0, stored_paths));
        }
        meter
    }

    /// Tests every waiting tick, and delivers what can be read.
    pub(in crate::collision::rule) fn catch_up(
        &mut self,
        world: &mut World,
        model: &dyn CollisionModel,
    ) {
        let caught_up = Ticks(self.waiting.len().saturating_sub(1) as u32);
        self.activity = Activity::Ran { caught_up };
        let mut meter = Meter::new(model).starting_at(world.resource::<Ledger>().total());
        while let Some(groups) = self.waiting.pop_front() {
            self.test_tick(&groups, world.resource::<Watch>().tested_pairs, &mut meter);
            self.spare.groups.push(groups);
        }
        meter.bill(self.span, &mut world.resource_mut::<Ledger>());
        self.deliver(world);
    }

    /// Makes it wait, or skips the tick, as its tier says.
    pub(in crate::collision::rule) fn hold(
        &mut self,
        world: &mut World,
        model: &dyn CollisionModel,
        why: Activity,
    ) {
        self.activity = why;
        if self.tier != Tier::Cosmetic {
            self.storing(model).bill(self.span, &mut world.resource_mut::<Ledger>());
            let stored = self.waiting.iter().map(stored_paths).sum();
            self.totals.most_stored_paths = self.totals.most_stored_paths.max(stored);
            self.totals.deferred_ticks += 1;
        } else if let Some(groups) = self.waiting.pop_front() {
            self.totals.skipped_ticks += 1;
            if let Some(strategy) = strategy_in_use(&mut self.built, &mut self.own) {
                strategy.forget();
            }
            self.undelivered.push_back(self.spare.outcome(groups.tick));
            self.spare.groups.push(groups);
            self.deliver(world);
        }
    }

    fn choose_strategy(&mut self, settings: &Settings, model: &dyn CollisionModel) {
        let wanted = settings.strategy_for(self.name).or(match self.own {
            Choice::Kind(kind) => Some(kind),
            Choice::Custom(_) => None,
        });
        if wanted != self.built.as_ref().map(|&(kind, _)| kind) {
            self.built = wanted.map(|kind| (kind, model.strategy(kind)));
            self.period = None;
            if let Choice::Custom(strategy) = &mut self.own {
                strategy.forget();
            }
        }
    }

    fn test_tick(&mut self, groups: &Groups, keep_tested: bool, meter: &mut Meter) {
        let Some(strategy) = strategy_in_use(&mut self.built, &mut self.own) else { return };
        self.period = self.period.max(strategy.period(groups));
        let may_touch = self.test.begin(groups, meter);
        let untested_stay = may_touch && !strategy.is_exact();
        if may_touch {
            strategy.run(&mut Pairs {
                groups,
                meter,
                test: &mut *self.test,
                contacts: &self.contacts,
                findings: &mut self.spare.findings,
                notes_apart: untested_stay,
                tests: &mut self.totals.tests,
                tested: keep_tested.then_some(&mut self.tested),
            });
        } else {
            strategy.forget();
        }
        let mut outcome = self.spare.outcome(groups.tick);
        let survives = |ids| untested_stay && groups.holds(ids);
        let changes = self.contacts.update(&mut self.spare.findings, survives, &mut outcome);
        strategy.settle(changes, meter);
        self.undelivered.push_back(outcome);
    }

    fn deliver(&mut self, world: &mut World) {
        let (now, delay) = (*world.resource::<Tick>(), u64::from(self.test.delay().0));
        while let Some(outcome) = self.undelivered.pop_front_if(|at| at.tick.0 + delay <= now.0) {
            (self.mailbox.send)(world, &outcome);
            world.resource_mut::<Gate>().announce(self.mailbox.hit_type, outcome.started.len());
            self.totals.hits += outcome.started.len() as u64;
            self.hits.extend(&outcome.started);
            if let Some(audit) = &mut self.audit {
                audit.settle(&outcome, now);
            }
            self.spare.outcomes.push(outcome);
        }
    }
}

impl Spare {
    fn outcome(&mut self, tick: Tick) -> Outcome {
        let mut outcome = self.outcomes.pop().unwrap_or_default();
        outcome.reset(tick);
        outcome
    }
}

fn strategy_in_use<'a>(
    built: &'a mut Option<(StrategyKind, Box<dyn Strategy>)>,
    own: &'a mut Choice,
) -> Option<&'a mut dyn Strategy> {
    match (built, own) {
        (Some((_, strategy)), _) | (None, Choice::Custom(strategy)) => Some(&mut **strategy),
        (None, Choice::Kind(_)) => None,
    }
}

/// The paths that a tick's groups take up. With no pair to test there is nothing worth keeping.
fn stored_paths(groups: &Groups) -> usize {
    match groups.pair_count() {
        0 => 0,
        _ if groups.is_one_group() => groups.a.len(),
        _ => groups.a.len() + groups.b.len(),
    }
}
