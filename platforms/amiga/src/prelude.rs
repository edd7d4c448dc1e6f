//! Everything that an Amiga game needs, in one import.

pub use crate::{
    Amiga, Bar, Bob, Contour, Copper, Dot, Field, Font, Method, Module, Palette, PanelPicture,
    Playfield, Rgb12, Sample, SongPosition, Sound, Sprite, Terrain, Text,
};
pub use beamtime::prelude::*;
