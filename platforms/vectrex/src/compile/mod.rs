//! The shape compiler: from lines to straight 6809 code that draws them.
//!
//! A [`route`] orders the lines, [`ramps`] turns them into DAC values, and the [`coder`] times the
//! stores to the VIA. The result is a [`Routine`], which the [`Linker`] writes out as source. Its
//! strokes have no branches, so it knows their cycles and their path without being run.
//! Tests run them in full, and compare both.
//!
//! It searches for the order, direction and starting corner of the lines and for their scale, and
//! prices each candidate by generating its code. MAME reads X 12.75 cycles late, so X stays on the
//! DAC for 13 cycles, and no stroke with a new X and Y can take less than 18.

mod coder;
mod link;
mod ramps;
mod raster;
mod route;
mod routine;
pub(crate) mod via;

pub(crate) use coder::Encoding;
pub(crate) use link::{Linker, bytes, delay, place, settle};
pub(crate) use ramps::{Line, bios_list, speed};
pub(crate) use raster::RasterText;
pub(crate) use routine::{Compiler, Ends, LOGIC_ROOM, Routine};
