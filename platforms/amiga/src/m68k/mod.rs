//! Our own 68000 routines, which give collision and drawing their prices.
//!
//! Each routine stands beside the Rust code that games run in its place, and the cycles of each of
//! its paths. Tests run the routine on a cycle-counting core, and require the same results in the
//! same cycles. A price includes the `bsr` and the `rts`, and no contention for chip RAM.

mod custom;
pub mod drawing;
mod emitter;
pub mod glue;
mod operand;
#[cfg(test)]
mod tests;

use emitter::Routine;

const HEADING: &str = "\
* Beamtime's routines for the 68000, in Motorola's syntax. Each runs at any address and saves no
* register. (ne) and (gt) name the condition that holds when a routine's answer is yes.
*
* A record is six words in the first 32 KB: x, dx, width, y, dy, height. x and y are the corner of
* a body's box at the end of the tick, and dx and dy the step that brought it there.
* A mask's header is its width, height and bytes a row, a word each, and the address of its pixels.
* Each of its rows ends in a blank word.
* A bob's frame is the addresses of its pixels and its mask, the bitmap's modulo, and BLTSIZE.
";

/// Every routine, as commented source.
pub fn source() -> String {
    let listings = routines().into_iter().map(|routine| {
        format!("\n* ---- {} bytes\n{}", 2 * routine.words().len(), routine.listing())
    });
    std::iter::once(HEADING.into()).chain(listings).collect()
}

fn routines() -> Vec<Routine> {
    // Dots two lines high, in one of four planes of 46 bytes.
    let (rows, pitch) = (2, 4 * 46);
    vec![
        drawing::bobs_routine(),
        drawing::restore_routine(),
        drawing::dots_routine(rows, pitch),
        drawing::erase_routine(rows, pitch, false),
        drawing::erase_routine(rows, pitch, true),
    ]
}
