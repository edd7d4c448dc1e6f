//! The components that say how an entity is drawn on any machine.

use bevy_ecs::prelude::*;

/// Names what an entity is for the profiler: `Label("shots")` is drawn in the span `draw/shots`.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(pub &'static str);

/// Draws an entity only if the frame has cycles to spare for it, once all other work is paid for.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Decoration;

/// Leaves an entity out of the picture. It still collides.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Hidden;
