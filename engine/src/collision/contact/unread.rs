//! The warning for a system that is skipped for so long that hits go by it.
//!
//! A message lasts for its own tick and the next. Keeping it for a reader that is skipped would be
//! wrong as often as right: a ship would die, once its shield was down, of the hits that the shield
//! took. So the game is told, and must say which it means.

use crate::collision::{Rules, Tier};
use crate::{Problems, Spare, Tick};
use bevy_app::MainScheduleOrder;
use bevy_ecs::change_detection::Tick as ChangeTick;
use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleLabel, SystemWithAccess};
use bevy_ecs::system::SystemAccess;
use bevy_ecs::utils::prelude::DebugName;
use std::any::TypeId;

/// The messages that rules have sent and that can still be read, oldest first.
#[derive(Resource, Default)]
pub(crate) struct Posted(Vec<Batch>);

struct Batch {
    /// The type of its rule's hits.
    rule: TypeId,
    messages: ComponentId,
    name: fn() -> DebugName,
    tick: Tick,
    sent: ChangeTick,
}

/// Sends the messages of the rule whose hits have the type `rule`, and notes when.
pub(super) fn post<M: Message>(
    world: &mut World,
    rule: TypeId,
    messages: impl ExactSizeIterator<Item = M>,
) {
    if messages.len() == 0 {
        return;
    }
    world.write_message_batch(messages);
    if let Some(messages) = world.component_id::<Messages<M>>() {
        let (tick, sent) = (*world.resource(), world.change_tick());
        let batch = Batch { rule, messages, name: DebugName::type_name::<M>, tick, sent };
        world.resource_mut::<Posted>().0.push(batch);
    }
}

/// At the end of a tick, names each reader that has not run since the messages of the tick before.
pub(crate) fn warn_of_unread_hits(world: &mut World) {
    let (posted, now) = (&world.resource::<Posted>().0, *world.resource::<Tick>());
    let expiring = &posted[..posted.partition_point(|batch| batch.tick < now)];
    if expiring.is_empty() {
        return;
    }
    let mut warnings = Vec::new();
    for batch in expiring {
        warnings.extend(skipped_readers(world, batch).map(|system| {
            format!(
                "the system `{}` lost a `{}`: a `run_if` or a parameter such as `Single` skipped \
                 it in both of the ticks for which that lasts. Let it run in every tick, and test \
                 the condition inside it; `clear()` on the reader drops hits on purpose.",
                system.system().name(),
                (batch.name)().shortname(),
            )
        }));
    }
    let count = expiring.len();
    world.resource_mut::<Posted>().0.drain(..count);
    warnings.into_iter().for_each(|warning| world.resource_mut::<Problems>().warn(warning));
}

/// Leaves out what the game has itself called optional: cosmetic rules, the systems in [`Spare`],
/// and those that a change of state has turned off.
fn skipped_readers<'w>(
    world: &'w World,
    batch: &'w Batch,
) -> impl Iterator<Item = &'w SystemWithAccess> {
    let (rules, schedules) = (world.resource::<Rules>(), world.resource::<Schedules>());
    let matters = rules.sending(batch.rule).is_some_and(|rule| rule.tier() != Tier::Cosmetic);
    let spare = Spare.intern();
    let frame = world.resource::<MainScheduleOrder>().labels.iter().copied();
    let labels = frame.chain(rules.schedules()).filter(move |&label| matters && label != spare);
    let systems = labels.filter_map(|label| schedules.get(label)?.systems_with_access().ok());
    let now = world.read_change_tick();
    systems.flatten().map(|(_, system)| system).filter(move |system| {
        let last_run = system.system().get_last_run();
        batch.sent.is_newer_than(last_run, now)
            && reads(system, batch.messages)
            && !state_has_changed(world, last_run)
    })
}

/// Access to the whole world does not count.
fn reads(system: &SystemWithAccess, resource: ComponentId) -> bool {
    let SystemAccess::Shared(all) = system.access() else { return false };
    all.filtered_accesses()
        .iter()
        .map(|param| param.access())
        .any(|access| access.has_read(resource) && access.reads().as_finite_set().is_some())
}

fn state_has_changed(world: &World, since: ChangeTick) -> bool {
    let now = world.read_change_tick();
    world.components().iter_registered().any(|(id, info)| {
        info.name().starts_with("bevy_state::state::resources::State<")
            && world
                .get_resource_change_ticks_by_id(id)
                .is_some_and(|state| !since.is_newer_than(state.changed, now))
    })
}
