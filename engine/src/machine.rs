//! The description of a machine, which is all that the engine knows of it.

use crate::budget::{Cycles, Price};
use crate::collision::CollisionModel;
use bevy_ecs::prelude::*;
use std::sync::Arc;
use std::time::Duration;

/// A machine that games can be priced for. A platform hands one to [`Beamtime`](crate::Beamtime).
#[derive(Resource, Clone)]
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

/// What the engine's own game logic costs for one entity in one tick. Each name becomes a span's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chores {
    /// Adding a [`Velocity`](crate::motion::Velocity) to a position.
    pub velocity: Price,
    /// Checking a position against the four edges of a [`Wrap`](crate::motion::Wrap).
    pub wrap: Price,
    /// Counting down an [`Animation`](crate::motion::Animation), and stepping to its next frame.
    pub animation: Price,
    /// Counting down a [`Timer`](crate::motion::Timer) or a [`Lifetime`](crate::motion::Lifetime).
    pub timer: Price,
    /// Finding the cells ahead of a [`Slide`](crate::tiles::Slide) on one axis, and stopping it.
    pub slide: Price,
    /// Looking at one of those cells.
    pub tile: Price,
}

impl Chores {
    /// One price for every chore.
    pub const fn all(price: Price) -> Self {
        Self {
            velocity: price,
            wrap: price,
            animation: price,
            timer: price,
            slide: price,
            tile: price,
        }
    }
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
