//! The Amiga 500 (OCS, PAL) for Beamtime: sprites, bobs and playfields within 142,102 cycles a frame.
//!
//! A game imports the [`prelude`] and adds the [`Amiga`] plugin.

pub mod chips;
pub mod prelude;

#[allow(dead_code)]
mod assembler;
#[allow(dead_code)]
mod board;
mod bus;
mod chipset;
mod collision;
mod display;
mod m68k;
mod page;
mod plugin;
mod runtime;
mod scanout;
mod sound;
mod stage;

pub use beamtime::prelude::Hidden;
pub use bus::Bus;
pub use chipset::{Chipset, Placement};
pub use collision::{Contour, Method, Terrain};
pub use display::{
    Bar, Bob, Copper, Dot, Field, Font, Palette, PanelPicture, Playfield, Rgb12, Sprite, Text,
};
pub use plugin::Amiga;
pub use sound::{Module, Music, Playable, Sample, SongPosition, Sound};
