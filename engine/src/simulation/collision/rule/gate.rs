//! Running the rules in tier order, against the cycles that are left.

use super::state::{Context, Most};
use super::{Activity, RuleState, Rules, Tier};
use crate::Problems;
use crate::budget::{Cost, Cycles, Gate, Ledger, Population, PriceList};
use crate::collision::{CollisionModel, Meter, Model, Op};
use bevy_ecs::prelude::*;

/// Works out what rules and reactions could still cost in this tick.
struct Forecast<'w> {
    prices: &'w PriceList,
    model: &'w dyn CollisionModel,
    population: Population<'w>,
    gate: &'w Gate,
    rebounds: bool,
}

impl<'w> Forecast<'w> {
    fn of(world: &'w World, context: &'w Context) -> Self {
        let (prices, gate) = (world.resource(), world.resource());
        Self {
            prices,
            model: &*context.model,
            population: Population::of(world),
            gate,
            rebounds: context.rebounds,
        }
    }

    /// What must be kept back: the reactions so far, and what undecided rules cost even if held.
    fn set_aside(&self, rules: &[RuleState]) -> Cycles {
        let hits = rules.iter().map(|rule| rule.hits().len()).sum();
        let undecided = rules.iter().filter(|rule| rule.is_undecided);
        let held =
            undecided.map(|rule| self.with_answers(rule, rule.most_if_held(self.model), &[]));
        self.now(self.prices.reactions()) + self.impacts(hits) + held.sum()
    }

    /// The most that running `rule` could add, with its own systems and the reactions to its hits.
    fn bound(&self, rule: &RuleState) -> Cycles {
        let own = self.prices.of(rule.schedule);
        self.now(own) + self.with_answers(rule, rule.most_if_run(self.model), own)
    }

    /// The cycles of `most`, and all that its contacts add to the reactions and the rule's `own` systems.
    fn with_answers(&self, rule: &RuleState, most: Most, own: &[Cost]) -> Cycles {
        let answer = |cost: &Cost| {
            cost.for_each(rule.mailbox.hit_type).times(most.hits)
                + cost.for_each(rule.mailbox.contact_type).times(most.going_on)
        };
        let answers = self.prices.reactions().iter().chain(own).map(answer);
        most.cycles + self.impacts(most.hits) + answers.sum()
    }

    /// The most that systems with these costs would come to, if they all ran now.
    fn now(&self, costs: &[Cost]) -> Cycles {
        costs.iter().map(|cost| cost.bound(self.population, self.gate)).sum()
    }

    /// The most that reading `hits`, and answering them for both bodies, can take.
    fn impacts(&self, hits: usize) -> Cycles {
        let rebounds = self.model.price(Op::Rebound).cycles.times(2 * usize::from(self.rebounds));
        (self.model.price(Op::Impact).cycles + rebounds).times(hits)
    }
}

/// Runs or holds every rule, and leaves the gate open for other optional work.
pub(crate) fn run_rules(world: &mut World) {
    with_rules(world, |rules, world, context| {
        let shared = (world.resource(), world.resource());
        let taken = rules.iter_mut().try_for_each(|rule| rule.take_tick(shared, world, context));
        match taken {
            Ok(()) => run_in_tier_order(rules, world, context),
            Err(message) => world.resource_mut::<Problems>().fail(message),
        }
    });
}

fn run_in_tier_order(rules: &mut Vec<RuleState>, world: &mut World, context: &Context) {
    // A deferred rule that has waited its limit goes before all optional work, like a required one.
    for index in 0..rules.len() {
        if rules[index].is_due() {
            rules[index].is_undecided = false;
            run(rules, index, world, context);
        }
    }
    for is_cosmetic in [false, true] {
        for index in 0..rules.len() {
            let rule = &mut rules[index];
            if rule.is_undecided && (rule.tier() == Tier::Cosmetic) == is_cosmetic {
                rule.is_undecided = false;
                offer(rules, index, world, context);
            }
        }
    }
    let set_aside = Forecast::of(world, context).set_aside(rules);
    world.resource_mut::<Gate>().open(set_aside);
}

/// Runs an optional rule if the gate admits it, and holds it if not.
fn offer(rules: &mut Vec<RuleState>, index: usize, world: &mut World, context: &Context) {
    let forecast = Forecast::of(world, context);
    let (set_aside, bound) = (forecast.set_aside(rules), forecast.bound(&rules[index]));
    world.resource_mut::<Gate>().open(set_aside);
    let (gate, ledger) = (world.resource::<Gate>(), world.resource::<Ledger>());
    if gate.admits(ledger, bound) {
        run(rules, index, world, context);
    } else {
        let why = Activity::Held { bound, room: gate.room(ledger) };
        rules[index].hold(world, context, why);
    }
}

fn run(rules: &mut Vec<RuleState>, index: usize, world: &mut World, context: &Context) {
    let label = rules[index].schedule;
    // A schedule takes longer to start than most rules take to run.
    if world.resource::<Schedules>().get(label).is_some_and(|own| own.systems_len() == 1) {
        return rules[index].catch_up(world, context);
    }
    std::mem::swap(rules, &mut world.resource_mut::<Rules>().0);
    world.run_schedule(label);
    std::mem::swap(rules, &mut world.resource_mut::<Rules>().0);
}

/// The engine's own system in a rule's schedule.
pub(super) fn detect(world: &mut World, index: usize) {
    with_rules(world, |rules, world, context| rules[index].catch_up(world, context));
}

/// Cheaper than `resource_scope`, which moves the resource between archetypes and back.
fn with_rules(world: &mut World, work: impl FnOnce(&mut Vec<RuleState>, &mut World, &Context)) {
    let context = Context::of(world);
    let mut rules = std::mem::take(&mut world.resource_mut::<Rules>().0);
    work(&mut rules, world, &context);
    world.resource_mut::<Rules>().0 = rules;
}

/// Charges for the times and normals that the game has read.
pub(in crate::simulation::collision) fn bill_impacts(world: &mut World) {
    let model = world.resource::<Model>().0.clone();
    if model.price(Op::Impact).cycles == Cycles::ZERO {
        return;
    }
    let rules = world.resource::<Rules>().iter().filter(|rule| rule.totals().hits > 0);
    let mut meter = Meter::new(&*model);
    meter.count(Op::Impact, rules.map(|rule| (rule.mailbox.take_impacts)(world)).sum());
    meter.bill("collision/impacts", &mut world.resource_mut::<Ledger>());
}
