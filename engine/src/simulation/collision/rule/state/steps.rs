//! The steps that the gate takes a rule through in a tick.

use super::{Activity, Buffers, RuleState};
use crate::budget::{Cycles, Gate, Ledger, Ticks};
use crate::collision::answers::Answers;
use crate::collision::audit::Audit;
use crate::collision::contact::Outcome;
use crate::collision::test::bound_legs;
use crate::collision::{Bodies, Body, CollisionModel, Groups, Meter, Model, Op, Pairs, Tier};
use crate::{Problems, Settings, Tick, Watch};
use bevy_ecs::prelude::*;
use std::any::TypeId;
use std::fmt::Display;
use std::sync::Arc;

/// What is the same for every rule in a tick.
pub(in crate::simulation::collision::rule) struct Context {
    pub model: Arc<dyn CollisionModel>,
    tick: Tick,
    watch: Watch,
    /// Whether the game has a `Rebound`.
    pub rebounds: bool,
}

impl Context {
    pub fn of(world: &World) -> Self {
        let model = world.resource::<Model>().0.clone();
        Self {
            model,
            tick: *world.resource(),
            watch: *world.resource(),
            rebounds: world.contains_resource::<Answers>(),
        }
    }
}

/// The most that a rule could cost in this tick, and hand to the game.
pub(in crate::simulation::collision::rule) struct Most {
    pub cycles: Cycles,
    pub hits: usize,
    /// Contacts that go on from an earlier tick.
    pub going_on: usize,
}

impl RuleState {
    /// Puts the current tick in the queue of those to be tested.
    pub(in crate::simulation::collision::rule) fn take_tick(
        &mut self,
        (bodies, settings): (&Bodies, &Settings),
        world: &World,
        context: &Context,
    ) -> Result<(), String> {
        self.is_undecided = true;
        self.hits.clear();
        self.tested.clear();
        if self.selection.choose(settings.strategy_for(self.name), &*context.model) {
            self.period = None;
        }
        let mut groups = self.spare.groups.pop().unwrap_or_default();
        groups.gather(bodies, self.sets, context.tick);
        groups.capacity = self.capacity;
        groups.answered.clear();
        if let Some(answers) = world.get_resource::<Answers>() {
            groups.answered.extend(answers.before(context.tick, self.mailbox.hit_type));
            groups.answered.sort_unstable();
            groups.has_put_back |= !groups.answered.is_empty();
        }
        self.prepare(&mut groups, world, context).map_err(|cause| self.failure(cause))?;
        self.waiting.push_back(groups);
        Ok(())
    }

    /// Whether it must run now, whatever that costs.
    pub(in crate::simulation::collision::rule) fn is_due(&self) -> bool {
        match self.tier {
            Tier::Required => true,
            Tier::Deferrable(limit) => self.waiting.len() > limit.0 as usize,
            Tier::Cosmetic => false,
        }
    }

    /// The most that it comes to if it catches up.
    pub(in crate::simulation::collision::rule) fn most_if_run(
        &self,
        model: &dyn CollisionModel,
    ) -> Most {
        let (mut meter, mut contacts) = (Meter::new(model), self.contacts().len());
        let (mut hits, mut going_on) = (self.undelivered_hits(), 0);
        for (groups, strategy) in self.waiting.iter().zip(self.strategy().into_iter().cycle()) {
            strategy.bound(groups, contacts, &*self.test, &mut meter);
            let (pairs, tests) = (groups.pair_count(), strategy.most_tests(groups));
            bound_legs(groups, tests, &*self.test, &mut meter);
            meter.count(Op::Cell, groups.cells_read);
            for op in [Op::Overlap, Op::End] {
                meter.count(op, if groups.has_put_back { contacts } else { 0 });
            }
            (hits, going_on) = (hits.saturating_add(tests), contacts.min(pairs));
            contacts = contacts.saturating_add(tests).min(pairs);
        }
        Most { cycles: meter.cycles(), hits, going_on }
    }

    /// The most that it comes to if it is held.
    pub(in crate::simulation::collision::rule) fn most_if_held(
        &self,
        model: &dyn CollisionModel,
    ) -> Most {
        let cycles = self.storing(model).cycles();
        Most { cycles, hits: self.undelivered_hits(), going_on: self.contacts().len() }
    }

    /// Tests every waiting tick, and delivers what can be read.
    pub(in crate::simulation::collision::rule) fn catch_up(
        &mut self,
        world: &mut World,
        context: &Context,
    ) {
        let caught_up = Ticks(self.waiting.len().saturating_sub(1) as u32);
        self.activity = Activity::Ran { caught_up };
        let mut ledger = world.resource_mut::<Ledger>();
        let (mut meter, mut kept) = (Meter::new(&*context.model).starting_at(ledger.total()), 0);
        while let Some(groups) = self.waiting.pop_front() {
            kept = self.test_tick(&groups, context, &mut meter);
            self.spare.groups.push(groups);
        }
        meter.bill(self.span, &mut ledger);
        if let Some(cause) = self.spare.findings.failure.take() {
            return world.resource_mut::<Problems>().fail(self.failure(cause));
        }
        self.deliver(world, context.tick);
        announce(world, self.mailbox.contact_type, kept);
    }

    /// Makes it wait, or skips the tick, as its tier says.
    pub(in crate::simulation::collision::rule) fn hold(
        &mut self,
        world: &mut World,
        context: &Context,
        why: Activity,
    ) {
        self.activity = why;
        if self.tier != Tier::Cosmetic {
            self.storing(&*context.model).bill(self.span, &mut world.resource_mut::<Ledger>());
            let stored = self.waiting.iter().map(stored_paths).sum();
            self.totals.most_stored_paths = self.totals.most_stored_paths.max(stored);
            self.totals.deferred_ticks += 1;
        } else if let Some(groups) = self.waiting.pop_front() {
            self.totals.skipped_ticks += 1;
            self.selection.in_use.iter_mut().for_each(|strategy| strategy.forget());
            self.undelivered.push_back(self.spare.outcome(groups.tick));
            self.spare.groups.push(groups);
            self.deliver(world, context.tick);
        }
        announce(world, self.mailbox.contact_type, self.contacts().len());
    }

    /// Shows a new tick's groups to the audit, and then to the test, which may change their shapes.
    fn prepare(
        &mut self,
        groups: &mut Groups,
        world: &World,
        context: &Context,
    ) -> Result<(), String> {
        let (pairs, limit) = (groups.pair_count(), context.model.max_pairs());
        if pairs > limit {
            let (a, b) = (groups.a.len(), groups.b.len());
            return Err(format!(
                "its groups of {a} and {b} bodies make {pairs} pairs, and on this machine a rule \
                 may have {limit}. Use fewer bodies, or the platform `Unbudgeted`."
            ));
        }
        if !context.watch.audit {
            self.audit = None;
            return self.test.prepare(groups, world);
        }
        let audit = self.audit.get_or_insert_with(|| Audit::new(context.tick));
        audit.observe(groups).map_err(|cause| cause.to_string())?;
        self.test.prepare(groups, world)?;
        audit.excuse(groups, &*self.test);
        Ok(())
    }

    /// Returns how many earlier contacts go on.
    fn test_tick(&mut self, groups: &Groups, context: &Context, meter: &mut Meter) -> usize {
        let strategy = self.selection.in_use.as_mut().expect("taking a tick chooses a strategy");
        self.period = self.period.max(strategy.period(groups));
        let mut outcome = self.spare.outcome(groups.tick);
        if groups.has_put_back {
            meter.count(Op::Overlap, self.contacts.break_off(groups, &mut outcome));
            meter.count(Op::End, outcome.broken.len());
        }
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
                tested: context.watch.tested_pairs.then_some(&mut self.tested),
            });
        } else {
            strategy.forget();
        }
        let survives = |ids| untested_stay && groups.holds(ids);
        let changes =
            self.contacts.update(groups, &mut self.spare.findings, survives, &mut outcome);
        strategy.settle(changes, meter);
        if groups.has_map {
            strategy.count_cells(groups.cells_read, meter);
            outcome.name_cells(groups);
        }
        if context.rebounds {
            outcome.find_strikes(groups);
        }
        self.undelivered.push_back(outcome);
        changes.kept
    }

    fn deliver(&mut self, world: &mut World, now: Tick) {
        let delay = u64::from(self.test.delay().0);
        while let Some(mut due) = self.undelivered.pop_front_if(|at| at.tick.0 + delay <= now.0) {
            if !due.started.is_empty() || !due.ended.is_empty() || !due.broken.is_empty() {
                (self.mailbox.send)(world, &due);
            }
            announce(world, self.mailbox.hit_type, due.started.len());
            self.totals.hits += due.started.len() as u64;
            if let Some(audit) = &mut self.audit {
                audit.settle(&due, now);
            }
            match self.hits.is_empty() {
                true => std::mem::swap(&mut self.hits, &mut due.started),
                false => self.hits.append(&mut due.started),
            }
            self.spare.outcomes.push(due);
        }
    }

    /// The hits that are found, but that its test does not let the game read yet.
    fn undelivered_hits(&self) -> usize {
        self.undelivered.iter().map(|outcome| outcome.started.len()).sum()
    }

    /// What it costs to keep the current tick for later.
    fn storing<'m>(&self, model: &'m dyn CollisionModel) -> Meter<'m> {
        let mut meter = Meter::new(model);
        if let Tier::Deferrable(_) = self.tier {
            meter.count(Op::Store, self.waiting.back().map_or(0, stored_paths));
        }
        meter
    }

    fn failure(&self, cause: impl Display) -> String {
        format!("the rule `{}` cannot run: {cause}", self.name)
    }
}

impl Buffers {
    fn outcome(&mut self, tick: Tick) -> Outcome {
        let mut outcome = self.outcomes.pop().unwrap_or_default();
        outcome.reset(tick);
        outcome
    }
}

fn announce(world: &mut World, message: TypeId, count: usize) {
    if count > 0 {
        world.resource_mut::<Gate>().announce(message, count);
    }
}

/// The paths that a tick's groups take up. With no pair to test there is nothing worth keeping.
fn stored_paths(groups: &Groups) -> usize {
    let paths = |group: &[Body]| -> usize {
        group.iter().map(|body| if body.is_plain() { 1 } else { body.legs().len() }).sum()
    };
    match groups.pair_count() {
        0 => 0,
        _ if groups.is_one_group() => paths(&groups.a),
        _ => paths(&groups.a) + paths(&groups.b),
    }
}
