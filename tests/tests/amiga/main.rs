//! The Amiga's chips and display, through the public API and the `conformance` binary.

mod budget;
mod game;
mod limits;
mod oracle;
mod picture;
mod vectors;
