//! The Amiga 500 for Beamtime.

pub mod chips;
pub mod sound;
