//! The Amiga 500 (OCS, PAL) for Beamtime: sprites, bobs and playfields within 142,102 cycles a frame.
//!
//! A game imports the [`prelude`] and adds the [`Amiga`] plugin. Each [`Sprite`], [`Bob`] and
//! [`Playfield`] is then drawn by models of the machine's chips, and charged what they and the 68000
//! would take. The origin is the top left corner, and y is down. This program opens a window, in
//! which F1 shows the cycles:
//!
//! ```no_run
//! use beamtime_amiga::prelude::*;
//!
//! fn main() -> AppExit {
//!     App::new().add_plugins(Amiga::default().planes(3)).add_systems(Startup, spawn).run()
//! }
//!
//! fn spawn(mut commands: Commands) -> Result {
//!     let gem = Bob::new(&Image::from_rows("gem", &[".11.", "1221", ".11."])?);
//!     commands.spawn((gem, Position::new(0, 128), Velocity::new(1, 0), Wrap(rect(0, 0, 320, 256))));
//!     Ok(())
//! }
//! ```
//!
//! The manual, which starts with a tutorial, is in the repository's `docs` folder. [`chips`] has the
//! hardware as plain structs, for use without a `World`.

pub mod chips;
pub mod prelude;

mod amiga;
mod assembler;
mod board;
mod bus;
mod chipset;
mod collision;
mod display;
mod entities;
mod export;
mod page;
mod picture;
mod plugin;
mod runtime;
mod scanout;
mod sound;
mod stage;

pub use amiga::Amiga;
pub use beamtime::prelude::Hidden;
pub use bus::Bus;
pub use chipset::Chipset;
pub use collision::{Contour, Method, Terrain};
pub use display::{
    Bar, Bob, Copper, Dot, Field, Font, Palette, PanelPicture, Playfield, Rgb12, Sprite, Text,
};
pub use sound::{Module, Music, Playable, Sample, SongPosition, Sound};
pub use stage::Placement;
