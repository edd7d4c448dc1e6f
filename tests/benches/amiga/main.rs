//! The Amiga's speed on the host, and what its ways of drawing cost on the target.
//!
//! vAmiga's figures were measured on the same kind of machine, but not in the same run.

mod blitter;
mod cavern;
mod drawing;
mod tiles;

use beamtime_tests::timing::is_wanted;

fn main() {
    for (name, bench) in [
        ("blitter", blitter::run as fn()),
        ("drawing", drawing::run),
        ("cavern", cavern::run),
        ("tiles", tiles::run),
    ] {
        if is_wanted(name) {
            bench();
        }
    }
}
