//! Who gets the chip bus, slot by slot.
//!
//! A frame is 313 lines of 227 slots, and a slot is two CPU cycles. Fixed DMA comes first, then
//! the copper, then the blitter, then the CPU. Slots are numbered as vAmiga numbers them:
//!
//! | User | Slots of a line |
//! |---|---|
//! | Refresh | 1, 3, 5, 226 |
//! | Audio channel n | 13 + 2n |
//! | Sprite n | 21 + 4n, 23 + 4n |
//! | Bitplanes | 20 groups of 8 from 56, or 21 from 48 to scroll, in the order -, 4, 6, 2, -, 3, 5, 1 |
//! | Copper | Even slots, from the start of the line |
//!
//! Disk DMA is left out. The reference vectors confirm refresh, sprites and planes; audio, the
//! copper and the contest between blitter and CPU follow the Hardware Reference Manual.

mod contest;
mod fixed;
mod map;
mod pattern;
#[cfg(test)]
mod tests;

pub use contest::{Contest, Priority};
pub use fixed::{FixedDma, Owner};
pub use map::DmaMap;
pub use pattern::BusPattern;

use beamtime::budget::Cycles;

/// A moment, in DMA slots from the start of line 0. It may lie in a later frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot(pub u64);

impl Slot {
    /// The slots in a line.
    pub const PER_LINE: usize = 227;
    /// The lines in a frame.
    pub const LINES: usize = 313;
    /// The slots in a frame.
    pub const PER_FRAME: usize = Self::PER_LINE * Self::LINES;

    /// Slot `h` of line `v`.
    pub const fn at(v: usize, h: usize) -> Self {
        Self((v * Self::PER_LINE + h) as u64)
    }

    /// Its line, from 0 to 312.
    pub const fn v(self) -> usize {
        (self.0 / Self::PER_LINE as u64 % Self::LINES as u64) as usize
    }

    /// Its place in the line, from 0 to 226.
    pub const fn h(self) -> usize {
        (self.0 % Self::PER_LINE as u64) as usize
    }

    /// The moment `slots` later.
    pub const fn plus(self, slots: usize) -> Self {
        Self(self.0 + slots as u64)
    }

    /// The moment `time` later, rounded up to a whole slot.
    pub const fn after(self, time: Cycles) -> Self {
        self.plus(time.0.div_ceil(2) as usize)
    }

    /// The time that has passed since `earlier`.
    pub fn since(self, earlier: Self) -> Cycles {
        Cycles(u32::try_from(2 * self.0.saturating_sub(earlier.0)).unwrap_or(u32::MAX))
    }
}
