//! The runtime: the 6809 code that a real game made with this engine would run. It is the price.
//!
//! ```text
//!  the engine's world ──► State ──► records in pools ──► the runtime, on the board ──► cycles
//!                               the game's decisions     controls, recalibration, sound,
//!                                                        spawning, motion, drawing, rules
//! ```
//!
//! The `.a09` files here and beside the drawing, sound and collision code are its source. Each is
//! linked when a game first needs it, so a game pays only for the bytes that it uses.

mod kind;
mod placing;
mod pools;
mod port;
mod state;
mod systems;
#[cfg(test)]
mod tests;
mod update;

pub(crate) use kind::{Family, Kind, Layer, Layout, Setting};
pub(crate) use pools::{List, Pools};
pub(crate) use state::{Child, Key, Picture, Playing, STEP_BYTES, State, States};
pub(crate) use systems::{AfterRules, Phase, Sweeps, Tidy, plugin};
pub(crate) use update::link_vectors;

use crate::board::Board;
use bevy_ecs::prelude::*;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The console, and the entities in it.
pub(crate) struct Runtime {
    pub board: Board,
    pub pools: Pools,
}

impl Default for Runtime {
    fn default() -> Self {
        Self::on(Board::default())
    }
}

impl Runtime {
    /// Links what every game needs on an empty board.
    pub fn on(mut board: Board) -> Self {
        board.link("runtime/variables", include_str!("hardware.a09"));
        board.link(
            "runtime/pools",
            concat!(include_str!("record.a09"), "\n", include_str!("pools.a09")),
        );
        board.link("runtime/upkeep", include_str!("upkeep.a09"));
        Self { board, pools: Pools::default() }
    }
}

/// The one runtime of an app. The collision rules hold it too, since they run outside the world.
#[derive(Resource, Clone, Default)]
pub(crate) struct SharedRuntime(Arc<Mutex<Runtime>>);

impl SharedRuntime {
    pub fn lock(&self) -> MutexGuard<'_, Runtime> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
