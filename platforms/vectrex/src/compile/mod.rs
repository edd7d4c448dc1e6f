//! The shape compiler: from lines to the 6809 code that draws them, and its price.
//!
//! A [`route`] orders the lines, [`ramps`] turns them into DAC values, and the [`coder`] times the
//! stores to the VIA. The result is a [`Routine`], which the [`Linker`] writes out as instructions.
//!
//! Routines are threaded through a display list that S points at. Each entry holds two bytes for D
//! and the address of a routine, and each routine ends in `puls d,pc`.

mod coder;
mod link;
mod ramps;
mod raster;
mod route;
mod routine;
pub(crate) mod via;

pub(crate) use coder::Encoding;
pub(crate) use link::{GATE, LIST_START, Linker, SET_LOGIC, set_intensity};
pub(crate) use ramps::{Line, bios_list};
pub(crate) use raster::RasterText;
pub(crate) use routine::{Compiler, Ends, LOGIC_ROOM, Routine};
