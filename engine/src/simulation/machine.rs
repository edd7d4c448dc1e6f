//! The description of a machine, which is all that the engine knows of it.

use crate::Chores;
use crate::budget::Cycles;
use crate::collision::CollisionModel;
use bevy_ecs::prelude::*;
use std::sync::Arc;
use std::time::Duration;

/// A machine that games can be priced for. A platform hands one to [`Beamtime`](crate::Beamtime).
#[derive(Resource, Clone)]
#[component(immutable)]
pub struct Machine {
    /// The name in reports, in lower case.
    pub name: &'static str,
    /// The platform's crate or module. Systems inside it charge the ledger themselves, so they are
    /// not listed as unpriced.
    pub module: &'static str,
    /// CPU cycles a second.
    pub clock_hz: u32,
    /// The length of a frame that does not overrun.
    pub frame: Cycles,
    /// The cycles that a frame may take, unless [`Settings`](crate::Settings) say otherwise.
    pub budget: Cycles,
    /// What a frame that is too long does.
    pub overrun: Overrun,
    /// The prices of what the engine does for a game's entities.
    pub chores: Chores,
    /// The prices of collision, and the machine's `auto` strategy.
    pub collision: Arc<dyn CollisionModel>,
}

/// What happens to a frame whose work outlasts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overrun {
    /// The next frame starts as soon as the work is done.
    Stretch,
    /// The next frame waits for the display, so the frame lasts a whole number of frames.
    WaitForDisplay,
    /// The frame keeps its length.
    Ignore,
}

impl Machine {
    /// The cycles from the start of a frame whose work takes `total` to the start of the next.
    pub fn period(&self, total: Cycles) -> Cycles {
        match self.overrun {
            Overrun::Stretch => total.max(self.frame),
            Overrun::WaitForDisplay => self.frame * total.0.div_ceil(self.frame.0.max(1)).max(1),
            Overrun::Ignore => self.frame,
        }
    }

    /// How long `cycles` last.
    pub fn duration(&self, cycles: Cycles) -> Duration {
        Duration::from_secs(cycles.0.into()) / self.clock_hz.max(1)
    }
}
