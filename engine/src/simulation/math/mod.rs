//! Integer geometry, so that every host computes the same game.

mod angle;
mod fixed;
mod grid;
mod hasher;
mod rect;
mod rng;

pub use angle::Angle;
pub(crate) use angle::{FineAngle, Rotor};
pub use fixed::{Fixed, FixedVec2};
pub use glam::{IVec2, UVec2, ivec2, uvec2};
pub(crate) use grid::Grid;
pub(crate) use hasher::PortableHasher;
pub use rect::{Rect, rect};
pub use rng::Rng;
