//! The custom chips' registers, as the routines reach them from a6.

use super::emitter::{Routine, code};
use super::operand::{A6, Operand};

const fn register(offset: i16) -> Operand {
    Operand::Off(offset, A6)
}

pub const DMACONR: Operand = register(0x02);
pub const BLTCON0: Operand = register(0x40);
pub const BLTAFWM: Operand = register(0x44);
pub const BLTCPT: Operand = register(0x48);
pub const BLTBPT: Operand = register(0x4c);
pub const BLTAPT: Operand = register(0x50);
pub const BLTDPT: Operand = register(0x54);
pub const BLTSIZE: Operand = register(0x58);
pub const BLTCMOD: Operand = register(0x60);
pub const BLTBMOD: Operand = register(0x62);
pub const BLTAMOD: Operand = register(0x64);
pub const BLTDMOD: Operand = register(0x66);

/// Waits for the blitter. The last pass of the loop takes 24 cycles; the others belong to the blit.
pub fn wait_for_blitter(r: &mut Routine, label: &'static str) {
    code! { r; label label; btst 6, DMACONR; bne label; }
}
