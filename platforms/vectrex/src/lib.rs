//! The Vectrex for Beamtime: a beam, a 6809 at 1.5 MHz, and 30,000 cycles a frame.
//!
//! ```no_run
//! use beamtime_vectrex::prelude::*;
//!
//! fn main() -> AppExit {
//!     App::new().add_plugins(Vectrex::default()).add_systems(Startup, spawn).run()
//! }
//!
//! fn spawn(mut commands: Commands) {
//!     let ship = VectorShape::outline([(0, 8), (6, -6), (-6, -6)]);
//!     commands.spawn((ship, Position::new(0, 0), Velocity::new(0, 1), Wrap(SCREEN)));
//! }
//! ```

mod board;
mod collision;
mod compile;
pub mod draw;
mod export;
mod font;
mod machine;
mod memory;
mod options;
pub mod prelude;
mod runtime;
mod shape;
mod sound;
mod svg;

// Open to the workspace's tests and benchmarks, but no part of the API.
#[doc(hidden)]
pub mod assembler;
#[doc(hidden)]
pub mod beam;
#[doc(hidden)]
pub mod bios;
#[doc(hidden)]
pub use export::boot;
#[doc(hidden)]
pub mod phosphor;

pub use beam::Console;
pub use beamtime;
pub use machine::{FRAME, Vectrex};
pub use shape::{VectorShape, Vertex};
pub use sound::Sound;
pub use svg::{Svg, SvgSize};

/// The visible screen, in game units, with y up. A position from -128 to 127 fits the 6809's bytes;
/// beyond that, an object takes a second move to reach.
pub const SCREEN: beamtime::math::Rect = phosphor::VIEW.world;
