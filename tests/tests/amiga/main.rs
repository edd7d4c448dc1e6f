//! The Amiga's chips and display, through the public API and the `conformance` binary.

mod budget;
mod colour;
mod disks;
mod game;
mod limits;
mod memory;
mod movement;
mod music;
mod oracle;
mod panel;
mod picture;
mod ruins;
mod scenery;
mod sprites;
mod vectors;
