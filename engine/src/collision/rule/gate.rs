//! Running the rules' schedules in tier order, against the cycles that are left.

use super::{Activity, RuleSchedule, RuleState, Rules, Tier};
use crate::budget::cost::Census;
use crate::budget::{Cycles, Gate, Ledger, PriceList};
use crate::collision::{CollisionModel, Meter, Op};
use crate::{Machine, Problems, React, Tick};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_ecs::system::{SystemParam, SystemState};

/// Works out what rules and reactions could still cost in this tick.
#[derive(SystemParam)]
pub(in crate::collision) struct Forecast<'w> {
    rules: Res<'w, Rules>,
    prices: Res<'w, PriceList>,
    machine: Res<'w, Machine>,
    census: Census<'w>,
}

impl Forecast<'_> {
    /// What must be kept back: the reactions so far, and what `undecided` rules cost even if held.
    fn set_aside(&self, undecided: &[usize]) -> Cycles {
        let model = &*self.machine.collision;
        let hits = self.rules.iter().map(|rule| rule.hits().len()).sum();
        let held = undecided.iter().map(|&index| &self.rules.0[index]).map(|rule| {
            rule.storing(model).cycles()
                + self.reaction(rule).times(rule.undelivered_hits() + rule.contacts().len())
        });
        self.prices.cycles(React.intern(), &self.census)
            + model.price(Op::Impact).cycles.times(hits)
            + held.sum()
    }

    fn per_pair(&self, schedule: InternedScheduleLabel, rule: &RuleState) -> Cycles {
        let kinds = [rule.mailbox.hit_type, rule.mailbox.contact_type];
        kinds.into_iter().map(|kind| self.prices.for_each(schedule, kind)).sum()
    }

    /// The most that one more hit or contact of `rule` adds to the reactions.
    fn reaction(&self, rule: &RuleState) -> Cycles {
        self.per_pair(React.intern(), rule) + self.machine.collision.price(Op::Impact).cycles
    }

    /// The most that running `rule` could add, with its own systems and the reactions to its hits.
    fn bound(&self, rule: &RuleState) -> Cycles {
        let model = &*self.machine.collision;
        let own = RuleSchedule(rule.name()).intern();
        let (tests, hits) = rule.bound(model);
        let each_hit = self.per_pair(own, rule) + self.reaction(rule);
        tests + self.prices.cycles(own, &self.census) + each_hit.times(hits)
    }
}

pub(in crate::collision) fn run_rules(
    world: &mut World,
    forecast: &mut SystemState<Forecast>,
    mut optional: Local<Vec<usize>>,
) -> Result {
    let taken = world.resource_scope(|world, mut rules: Mut<Rules>| {
        rules.0.iter_mut().try_for_each(|rule| rule.take_tick(world))
    });
    if let Err(message) = taken {
        world.resource_mut::<Problems>().fail(message);
        return Ok(());
    }

    // A deferred rule that has waited its limit goes before all optional work, like a required one.
    optional.clear();
    for index in 0..world.resource::<Rules>().0.len() {
        match world.resource::<Rules>().0[index].is_due() {
            true => run(world, index),
            false => optional.push(index),
        }
    }
    let rules = &world.resource::<Rules>().0;
    optional.sort_unstable_by_key(|&index| (rules[index].tier() == Tier::Cosmetic, index));

    for (place, &index) in optional.iter().enumerate() {
        let forecast = forecast.get(world)?;
        let set_aside = forecast.set_aside(&optional[place + 1..]);
        let bound = forecast.bound(&forecast.rules.0[index]);
        world.resource_mut::<Gate>().open(set_aside);
        let ledger = world.resource::<Ledger>();
        if world.resource::<Gate>().admits(ledger, bound) {
            run(world, index);
        } else {
            let why =
                Activity::Held { bound, room: ledger.budget() - ledger.total_after(set_aside) };
            with_rule(world, index, |rule, world, model| rule.hold(world, model, why));
        }
    }
    let set_aside = forecast.get(world)?.set_aside(&[]);
    world.resource_mut::<Gate>().open(set_aside);
    Ok(())
}

fn run(world: &mut World, index: usize) {
    world.run_schedule(RuleSchedule(world.resource::<Rules>().0[index].name()));
}

/// The engine's own system in a rule's schedule.
pub(super) fn detect(world: &mut World, index: usize) {
    with_rule(world, index, RuleState::catch_up);
}

fn with_rule(
    world: &mut World,
    index: usize,
    step: impl FnOnce(&mut RuleState, &mut World, &dyn CollisionModel),
) {
    let model = world.resource::<Machine>().collision.clone();
    // Cheaper than `resource_scope`, which moves the resource out of the world and back.
    let mut rules = std::mem::take(&mut world.resource_mut::<Rules>().0);
    let rule = &mut rules[index];
    step(rule, world, &*model);
    let now = *world.resource::<Tick>();
    let going_on = rule.contacts().iter().filter(|contact| contact.since < now).count();
    world.resource_mut::<Gate>().announce(rule.mailbox.contact_type, going_on);
    world.resource_mut::<Rules>().0 = rules;
}

/// Charges for the times and normals that the game has read.
pub(in crate::collision) fn bill_impacts(world: &mut World) {
    let rules = world.resource::<Rules>().iter();
    let read = rules.map(|rule| (rule.mailbox.take_impacts)(world)).sum();
    let model = world.resource::<Machine>().collision.clone();
    let mut meter = Meter::new(&*model);
    meter.count(Op::Impact, read);
    meter.bill("collision/impacts", &mut world.resource_mut::<Ledger>());
}
