//! The Vectrex for Beamtime: a beam, a 6809 at 1.5 MHz, and 30,000 cycles a frame.
//!
//! A game imports the [`prelude`] and adds the [`Vectrex`] plugin. Whatever has a position and a
//! [`VectorShape`] is then drawn, and charged what the 6809 would take to draw it. The origin is the
//! middle of the screen, and y is up. This program opens a window, in which F1 shows the cycles:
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
//!
//! The manual, which starts with a tutorial, is in the repository's `docs` folder. The other modules
//! are for tools, and work without a `World`:
//!
//! | To | Use |
//! |---|---|
//! | Assemble 6809 source | [`assembler`] |
//! | Steer the beam by hand, or as the BIOS does | [`beam`], [`bios`] |
//! | Paint lit lines as the tube shows them | [`phosphor`] |

pub mod assembler;
pub mod beam;
pub mod bios;
mod board;
mod collision;
mod compile;
pub mod draw;
mod export;
mod font;
mod limits;
mod machine;
mod memory;
mod options;
pub mod phosphor;
pub mod prelude;
mod runtime;
mod shape;
mod sound;
mod svg;

pub use beam::Console;
pub use beamtime;
pub use export::boot;
pub use limits::FRAME;
pub use machine::Vectrex;
pub use shape::{VectorShape, Vertex};
pub use sound::Sound;
pub use svg::{Svg, SvgSize};

/// The visible screen, in game units, with y up. A position from -128 to 127 fits the 6809's bytes;
/// beyond that, an object takes a second move to reach.
pub const SCREEN: beamtime::math::Rect = phosphor::VIEW.world;
