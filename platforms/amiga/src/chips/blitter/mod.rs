//! The blitter, after chapter 6 of the Amiga Hardware Reference Manual.
//!
//! | Register | Bits |
//! |---|---|
//! | BLTCON0 | 15-12 A shift; 11-8 enable A, B, C, D; 7-0 minterm |
//! | BLTCON1, block mode | 15-12 B shift; 4 exclusive fill; 3 inclusive fill; 2 fill carry in; 1 descending |
//! | BLTCON1, line mode | 15-12 texture bit; 6 error sign; 4 x is the long axis; 3 short axis decreases; 2 long axis decreases; 1 single dot; 0 set |
//! | BLTSIZE | 15-6 height (0 is 1024); 5-0 width in words (0 is 64) |
//!
//! A blit completes at once here; [`DmaMap`](super::DmaMap) says how long it takes. Nothing is
//! left over from one blit for the next: BLTBDAT acts as if written after a zero. Line mode with
//! channel B enabled is left out, and takes its texture from BLTBDAT.

mod block;
mod line;
mod registers;
mod stream;
#[cfg(test)]
mod tests;

pub use registers::{Blit, Channel, Minterm};

use super::ChipRam;

/// Runs blits.
#[derive(Default)]
pub struct Blitter {
    streams: stream::Streams,
}

/// What a program can read back after a blit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlitResult {
    /// Whether every result word was zero, stored or not. A blit that tests A AND B has found an
    /// overlap when this is false.
    pub bzero: bool,
    /// Where the pointers of A, B, C and D have got to.
    pub pointers: [u32; 4],
}

impl Blitter {
    /// Does the whole of `blit` to `ram`.
    pub fn run(&mut self, ram: &mut ChipRam, blit: &Blit) -> BlitResult {
        if blit.has(Blit::LINE) {
            return line::run(ram, blit);
        }
        let bzero = self.streams.run(ram, blit).unwrap_or_else(|| block::run(ram, blit));
        BlitResult { bzero, pointers: blit.final_pointers() }
    }
}
