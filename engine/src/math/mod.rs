//! Integer geometry, so that every host computes the same game.

mod angle;
mod fixed;
mod hasher;
mod rect;
mod rng;

pub use angle::Angle;
pub use fixed::{Fixed, FixedVec2};
pub use glam::{IVec2, UVec2, ivec2, uvec2};
pub(crate) use hasher::PortableHasher;
pub use rect::{Rect, rect};
pub use rng::Rng;
