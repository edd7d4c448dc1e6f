//! Replays: all that it takes to play a run again, and to know that it is the same game.
//!
//! A replay that is played with other options than it was recorded with:
//!
//! | Option | Result |
//! |---|---|
//! | `--seed` | It is refused before the run. |
//! | `--budget` | It is the same game, judged against that budget. |
//! | `--strategy` | It is the same game if the strategy finds the same contacts. |
//! | A game's or a platform's | It is the same game if only prices change. If not, the error names the option. |
//!
//! A replay of a game that failed has no hash for its last tick, so it plays to its end once the
//! fault is mended.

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
