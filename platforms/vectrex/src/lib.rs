//! The Vectrex for Beamtime.

pub mod beam;
pub mod bios;
mod font;
pub mod m6809;
mod shape;

pub use shape::{VectorShape, Vertex};
pub mod phosphor;
pub mod sound;
