//! The prices of what the engine does for a game's entities.

use super::Price;
use bevy_ecs::prelude::*;

/// What the engine's own game logic costs for one entity in one tick. Each name becomes a span's.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chores {
    /// Adding a [`Velocity`](crate::motion::Velocity) to a position.
    pub velocity: Price,
    /// Checking a position against the four edges of a [`Wrap`](crate::motion::Wrap).
    pub wrap: Price,
    /// Counting down an [`Animation`](crate::motion::Animation), and stepping to its next frame.
    pub animation: Price,
    /// Counting down a [`Timer`](crate::motion::Timer) or a [`Lifetime`](crate::motion::Lifetime).
    pub timer: Price,
    /// Adding a parent's place to that of its child.
    pub parent: Price,
    /// Turning or zooming a child's offset from its parent, before that.
    pub parent_turn: Price,
    /// Finding the cells ahead of a [`Slide`](crate::tiles::Slide) on one axis, and stopping it.
    pub slide: Price,
    /// Looking at one of those cells.
    pub tile: Price,
    /// Turning the stick of a [`Walker`](crate::tiles::Walker) into its velocity.
    pub walk: Price,
}

impl Chores {
    /// One price for every chore.
    pub const fn all(price: Price) -> Self {
        Self {
            velocity: price,
            wrap: price,
            animation: price,
            timer: price,
            parent: price,
            parent_turn: price,
            slide: price,
            tile: price,
            walk: price,
        }
    }
}
