//! Knowing when a game state has turned a system off, which drops its hits on purpose.

use crate::Tick;
use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::graph::Direction;
use bevy_ecs::schedule::{ConditionWithAccess, InternedScheduleLabel, NodeId, SystemKey};
use bevy_ecs::system::RunSystemError;
use bevy_ecs::system::SystemAccess;
use std::sync::{Arc, Mutex, PoisonError};

/// Each run condition that reads a `State`, such as `in_state`.
#[derive(Resource, Default)]
pub(crate) struct StateGates(Vec<StateCondition>);

struct StateCondition {
    schedule: InternedScheduleLabel,
    /// The system, or the set of systems, that it is on.
    node: NodeId,
    /// The last tick in which it was false.
    shut_in: Arc<Mutex<Option<Tick>>>,
}

impl StateGates {
    /// Whether a state has turned `system` off at some time from the tick `since`.
    pub(super) fn was_shut(&self, schedule: &Schedule, system: SystemKey, since: Tick) -> bool {
        let gates = self.0.iter().filter(|gate| gate.schedule == schedule.label());
        let mut shut = gates.filter(|gate| {
            *gate.shut_in.lock().unwrap_or_else(PoisonError::into_inner) >= Some(since)
        });
        shut.any(|gate| is_within(schedule, system.into(), gate.node))
    }
}

/// Whether `node` is `outer`, or is in that set.
fn is_within(schedule: &Schedule, node: NodeId, outer: NodeId) -> bool {
    let mut sets =
        schedule.graph().hierarchy().graph().neighbors_directed(node, Direction::Incoming);
    node == outer || sets.any(|set| is_within(schedule, set, outer))
}

/// Makes each new state condition of a schedule that is about to be built note when it is false.
pub(crate) fn watch_state_gates(world: &mut World, schedule: &mut Schedule) {
    let (label, graph) = (schedule.label(), schedule.graph_mut());
    graph.initialize(world);
    let all = world.components().iter_registered();
    let states =
        all.filter(|(_, info)| info.name().starts_with("bevy_state::state::resources::State<"));
    let states: Vec<_> = states.map(|(id, _)| id).collect();
    let nodes: Vec<NodeId> = graph.hierarchy().graph().nodes().collect();
    for node in nodes {
        let conditions = match node {
            NodeId::System(key) => graph.systems.get_conditions_mut(key),
            NodeId::Set(key) => graph.system_sets.get_conditions_mut(key),
        };
        let Some(conditions) = conditions else { continue };
        let is_gate =
            |it: &ConditionWithAccess| states.iter().any(|&state| reads(&it.access, state));
        for condition in std::mem::take(conditions) {
            if !is_gate(&condition) {
                conditions.push(condition);
                continue;
            }
            let shut_in = Arc::default();
            conditions.push(noting(condition, Arc::clone(&shut_in), world));
            world.resource_mut::<StateGates>().0.push(StateCondition {
                schedule: label,
                node,
                shut_in,
            });
        }
    }
}

fn noting(
    ConditionWithAccess { mut condition, .. }: ConditionWithAccess,
    shut_in: Arc<Mutex<Option<Tick>>>,
    world: &mut World,
) -> ConditionWithAccess {
    let name = condition.name();
    let run = move |world: &World| -> Result<bool> {
        let is_open = match condition.run_readonly((), world) {
            Ok(is_open) => is_open,
            Err(RunSystemError::Skipped(_)) => false,
            Err(RunSystemError::Failed(error)) => return Err(error),
        };
        if !is_open {
            *shut_in.lock().unwrap_or_else(PoisonError::into_inner) = Some(*world.resource());
        }
        Ok(is_open)
    };
    let mut condition = Box::new(IntoSystem::<(), bool, _>::into_system(run).with_name(name));
    ConditionWithAccess { access: condition.initialize(world), condition }
}

/// Access to the whole world does not count.
pub(super) fn reads(access: &SystemAccess, resource: ComponentId) -> bool {
    let SystemAccess::Shared(all) = access else { return false };
    all.filtered_accesses()
        .iter()
        .map(|param| param.access())
        .any(|access| access.has_read(resource) && access.reads().as_finite_set().is_some())
}
