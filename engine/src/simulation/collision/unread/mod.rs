//! Finding the hits that no reader saw.
//!
//! A message lasts for its own tick and the next. Keeping it for a reader that is skipped would be
//! wrong as often as right: a ship would die, once its shield was down, of the hits that the shield
//! took. So the game is told, and must say which it means.

mod state_gates;

pub(super) use state_gates::StateGates;
pub(crate) use state_gates::watch_state_gates;

use super::contact::{Batch, Posted};
use crate::collision::{Rules, Tier};
use crate::{Problems, Spare, Tick};
use bevy_app::MainScheduleOrder;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use bevy_ecs::utils::prelude::DebugName;
use state_gates::reads;

/// At the end of a tick, names each reader that has not run since the messages of the tick before.
/// If no other reader ran, their hits are counted as unread.
pub(crate) fn warn_of_unread_hits(world: &mut World) {
    let now = *world.resource::<Tick>();
    while world.resource::<Posted>().0.first().is_some_and(|batch| batch.tick < now) {
        let batch = world.resource_mut::<Posted>().0.remove(0);
        let Readers { skipped, any_ran } = Readers::of(world, &batch);
        let unread = if any_ran || skipped.is_empty() { 0 } else { batch.hits };
        if unread > 0 {
            world.resource_mut::<Rules>().count_unread(batch.rule, unread);
        }
        for system in skipped {
            let message = format!(
                "the system `{system}` lost a `{}`: a `run_if` or a parameter such as `Single` \
                 skipped it in both of the ticks for which that lasts. Let it run in every tick, and \
                 test the condition inside it; `clear()` on the reader drops hits on purpose.",
                (batch.name)().shortname(),
            );
            let mut problems = world.resource_mut::<Problems>();
            if unread > 0 { problems.fail_check(message) } else { problems.warn(message) }
        }
    }
}

/// What the readers of a batch have done since it was sent.
#[derive(Default)]
struct Readers {
    /// Leaves out what the game has itself called optional: cosmetic rules, the systems in [`Spare`],
    /// and those that a game state has turned off.
    skipped: Vec<DebugName>,
    any_ran: bool,
}

impl Readers {
    fn of(world: &World, batch: &Batch) -> Self {
        let (rules, gates) = (world.resource::<Rules>(), world.resource::<StateGates>());
        let mut readers = Self::default();
        if rules.sending(batch.rule).is_none_or(|rule| rule.tier() == Tier::Cosmetic) {
            return readers;
        }
        let frame = world.resource::<MainScheduleOrder>().labels.iter().copied();
        let (schedules, now) = (world.resource::<Schedules>(), world.read_change_tick());
        for schedule in frame.chain(rules.schedules()).filter_map(|label| schedules.get(label)) {
            let systems = schedule.systems_with_access().into_iter().flatten();
            for (key, system) in systems.filter(|(_, it)| reads(it.access(), batch.messages)) {
                if !batch.sent.is_newer_than(system.system().get_last_run(), now) {
                    readers.any_ran = true;
                } else if schedule.label() != Spare.intern()
                    && !gates.was_shut(schedule, key, batch.tick)
                {
                    readers.skipped.push(system.system().name());
                }
            }
        }
        readers
    }
}
