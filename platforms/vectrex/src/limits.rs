//! The time and the memory that a game must fit.

use crate::board::RAM_BYTES;
use beamtime::budget::{Bank, Bytes, Cycles, Holds};

/// The cycles of a frame at 50 Hz.
pub const FRAME: Cycles = Cycles(30_000);
/// The bytes of a cartridge.
pub(crate) const ROM_BYTES: usize = 32 * 1024;

/// The cartridge.
pub(crate) const ROM: Bank =
    Bank { key: "rom", name: "ROM", limit: Bytes(ROM_BYTES as u32), holds: Holds::Code };
/// The console's RAM, the stack included.
pub(crate) const RAM: Bank =
    Bank { key: "ram", name: "RAM", limit: Bytes(RAM_BYTES as u32), holds: Holds::Variables };
