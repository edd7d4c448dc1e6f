//! The Amiga's chips and display, through the public API and the `conformance` binary.

mod vectors;
