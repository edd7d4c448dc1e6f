//! Which of a game's systems have a price, read from its schedules.

use super::cost::{Census, Priced};
use super::{Cost, Cycles};
use crate::{Machine, Observe, Problems};
use bevy_app::MainScheduleOrder;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, InternedSystemSet};
use rustc_hash::FxHashMap;
use std::any::{Any, TypeId};
use std::collections::BTreeSet;

/// The declared costs of each schedule, and the systems that declare none.
#[derive(Resource, Default)]
pub struct PriceList {
    costs: FxHashMap<InternedScheduleLabel, Vec<Cost>>,
    unpriced: BTreeSet<String>,
}

impl PriceList {
    /// The names of the game's systems that have no `.costs(…)`, in alphabetical order.
    /// The frame is dearer than the ledger says by whatever these would take.
    pub fn unpriced(&self) -> impl Iterator<Item = &str> {
        self.unpriced.iter().map(String::as_str)
    }

    /// What the systems of `schedule` would cost if they all ran now.
    pub(crate) fn cycles(&self, schedule: InternedScheduleLabel, census: &Census) -> Cycles {
        self.of(schedule).map(|cost| census.cycles(cost)).sum()
    }

    /// What one more message of this type would add to [`cycles`](Self::cycles).
    pub(crate) fn for_each(&self, schedule: InternedScheduleLabel, message: TypeId) -> Cycles {
        self.of(schedule).map(|cost| cost.for_each(message)).sum()
    }

    fn of(&self, schedule: InternedScheduleLabel) -> impl Iterator<Item = Cost> {
        self.costs.get(&schedule).into_iter().flatten().copied()
    }

    fn read(&mut self, schedule: &Schedule, platform: &str) {
        let graph = schedule.graph();
        let members = |set: InternedSystemSet| graph.systems_in_set(set).into_iter().flatten();
        let mut accounted: Vec<_> = members(Observe.intern()).collect();
        let mut costs = Vec::new();
        for (_, set, _) in graph.system_sets.iter() {
            if let Some(priced) = (set as &dyn Any).downcast_ref::<Priced>() {
                accounted.extend(members(priced.intern()));
                costs.extend(members(priced.intern()).map(|_| priced.0));
            }
        }
        self.costs.insert(schedule.label(), costs);

        let built_in = ["beamtime", "bevy_app", "bevy_ecs", "bevy_state", platform];
        for (key, system) in schedule.systems().into_iter().flatten() {
            let name = system.name();
            let within = |module| name.strip_prefix(module).is_some_and(|s| s.starts_with("::"));
            if !accounted.contains(&&key) && !built_in.into_iter().any(within) {
                self.unpriced.insert(name.shortname().to_string());
            }
        }
    }
}

/// Reads each schedule that has gained systems. Start-up is not part of any frame.
pub(crate) fn read_schedules(world: &mut World, order: &MainScheduleOrder) {
    let schedules = world.resource::<Schedules>().iter().map(|(_, schedule)| schedule);
    let mut changed: Vec<_> = schedules.filter(|s| s.is_changed()).map(Schedule::label).collect();
    changed.retain(|label| !order.startup_labels.contains(label));
    let platform = world.resource::<Machine>().module;
    for label in changed {
        world.schedule_scope(label, |world, schedule| match schedule.initialize(world) {
            Ok(_) => world.resource_mut::<PriceList>().read(schedule, platform),
            Err(error) => {
                let cause = error.to_string(schedule.graph(), world);
                let remedy = "Order its systems with `.chain()`, `.before(…)` or `.after(…)`.";
                let message = format!("the schedule {label:?} cannot run: {cause}\n{remedy}");
                world.resource_mut::<Problems>().fail(message);
            }
        });
    }
}
