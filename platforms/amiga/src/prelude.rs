//! Everything that an Amiga game needs, in one import.

pub use crate::{
    Amiga, Bob, Contour, Copper, Dot, Field, Method, Module, Palette, Playfield, Rgb12, Sample,
    Sound, Sprite, Terrain, Text,
};
pub use beamtime::prelude::*;
