//! Everything that an Amiga game needs, in one import.

pub use crate::{
    Amiga, Bob, Copper, Dot, Field, Hidden, Module, Palette, Playfield, Rgb12, Sample, Sound,
    Sprite, Text,
};
pub use beamtime::prelude::*;
