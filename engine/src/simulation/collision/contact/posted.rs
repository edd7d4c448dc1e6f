//! Sending a rule's messages, with a note of when.

use crate::Tick;
use bevy_ecs::change_detection::Tick as ChangeTick;
use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;
use bevy_ecs::utils::prelude::DebugName;
use std::any::TypeId;

/// The messages that rules have sent and that can still be read, oldest first.
#[derive(Resource, Default)]
pub(crate) struct Posted(pub Vec<Batch>);

pub(crate) struct Batch {
    /// The type of its rule's hits.
    pub rule: TypeId,
    /// How many hits it has: none, if it is of another type of message.
    pub hits: usize,
    pub messages: ComponentId,
    pub name: fn() -> DebugName,
    pub tick: Tick,
    pub sent: ChangeTick,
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
    let hits = if rule == TypeId::of::<M>() { messages.len() } else { 0 };
    world.write_message_batch(messages);
    if let Some(messages) = world.component_id::<Messages<M>>() {
        let (tick, sent) = (*world.resource(), world.change_tick());
        let batch = Batch { rule, hits, messages, name: DebugName::type_name::<M>, tick, sent };
        world.resource_mut::<Posted>().0.push(batch);
    }
}
