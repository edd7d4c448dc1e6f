//! Replays: all that it takes to play a run again, and to know that it is the same game.

mod format;
mod play;
mod record;

pub(crate) use format::{Replay, Setup};
pub(crate) use play::Playback;
pub(crate) use record::{Recorder, ReplayFile};

use bevy_ecs::prelude::*;

/// The part of the state hash that a replay keeps for each tick.
fn short_hash(world: &World) -> [u8; 4] {
    (crate::state_hash(world) as u32).to_le_bytes()
}
