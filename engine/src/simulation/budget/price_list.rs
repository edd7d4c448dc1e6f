//! Which of a game's systems have a price, read from its schedules.

use super::cost::Priced;
use super::{Bytes, Cost};
use crate::{Observe, React};
use bevy_app::Last;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, InternedSystemSet, ScheduleLabel};
use bevy_ecs::utils::prelude::DebugName;
use rustc_hash::FxHashMap;
use std::any::{Any, TypeId};
use std::collections::BTreeSet;

/// The declared costs of each schedule, and the systems that declare none.
#[derive(Resource, Default)]
pub struct PriceList {
    costs: FxHashMap<InternedScheduleLabel, Vec<Cost>>,
    /// Those of the schedules that follow the gate.
    reactions: Vec<Cost>,
    unpriced: BTreeSet<String>,
}

impl PriceList {
    /// The names of the game's systems that have no `.costs(…)`, in alphabetical order.
    /// The frame is longer than the ledger says by whatever these would take.
    pub fn unpriced(&self) -> impl Iterator<Item = &str> {
        self.unpriced.iter().map(String::as_str)
    }

    /// The bytes of code that the systems declare.
    pub(crate) fn code(&self) -> Bytes {
        self.costs.values().flatten().map(|cost| cost.code).sum()
    }

    /// How many priced systems declare no bytes of code.
    pub(crate) fn unsized_systems(&self) -> usize {
        self.costs.values().flatten().filter(|cost| cost.code == Bytes(0)).count()
    }

    /// The costs of the systems of `schedule`.
    pub(crate) fn of(&self, schedule: InternedScheduleLabel) -> &[Cost] {
        self.costs.get(&schedule).map_or(&[], Vec::as_slice)
    }

    /// The costs of the systems that run after the gate has shut.
    pub(crate) fn reactions(&self) -> &[Cost] {
        &self.reactions
    }

    /// Takes in a schedule that has been built. Systems in the module `platform` need no price.
    pub(crate) fn read(&mut self, schedule: &Schedule, platform: &str) {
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
        self.reactions = [self.of(React.intern()), self.of(Last.intern())].concat();

        for (key, system) in schedule.systems().into_iter().flatten() {
            if !accounted.contains(&&key) {
                self.add_unpriced(&system.name(), platform);
            }
        }
    }

    /// The systems of a built schedule that are charged by the message, each with its type.
    pub(crate) fn by_message(schedule: &Schedule) -> Vec<(DebugName, TypeId)> {
        let (graph, mut found) = (schedule.graph(), Vec::new());
        for (_, set, _) in graph.system_sets.iter() {
            if let Some(priced) = (set as &dyn Any).downcast_ref::<Priced>()
                && let Some(message) = priced.0.message()
                && let Ok(members) = graph.systems_in_set(priced.intern())
            {
                let systems = schedule.systems().into_iter().flatten();
                let systems = systems.filter(|(key, _)| members.contains(key));
                found.extend(systems.map(|(_, system)| (system.name(), message)));
            }
        }
        found
    }

    /// Lists the system called `name`, unless it is the engine's or in the module `platform`.
    pub(crate) fn add_unpriced(&mut self, name: &DebugName, platform: &str) {
        if !is_built_in(name, platform) {
            self.unpriced.insert(name.shortname().to_string());
        }
    }
}

/// Whether a system or a type is the engine's, or in the module `platform`.
pub(crate) fn is_built_in(name: &DebugName, platform: &str) -> bool {
    let within = |module| name.strip_prefix(module).is_some_and(|s| s.starts_with("::"));
    ["beamtime", "bevy_app", "bevy_ecs", "bevy_state", platform].into_iter().any(within)
}
