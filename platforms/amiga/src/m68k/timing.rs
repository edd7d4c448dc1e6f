//! The instructions whose time depends on their data.

use beamtime::budget::Cycles;

/// `mulu`, by a source in a register.
pub fn unsigned_product(source: i64) -> Cycles {
    Cycles(38 + 2 * (source as u16).count_ones())
}

/// `muls`, by a source in a register.
pub fn signed_product(source: i64) -> Cycles {
    unsigned_product(source ^ source << 1)
}

/// What a shift by a register takes beyond a shift by 0.
pub fn shift(count: i32) -> Cycles {
    Cycles(2 * count as u32)
}
