//! A stand-in for the BIOS, with which an emulator can start a cartridge that never calls it.

use crate::assembler::Assembler;

/// Where MAME looks for the BIOS, within its folder of ROMs.
pub const BOOT_FILE: &str = "vectrex/exec_rom.bin";

const START: u16 = 0xE000;
const SOURCE: &str = "
        ldx   #0
@notice:
        lda   ,x+
        bpl   @notice
        leax  2+4,x             ; the address of the tune, and the title's size and place
@title: lda   ,x+
        bpl   @title
        jmp   1,x";

/// 8 KB that step over a cartridge's header, and jump to the code behind it.
pub fn boot_rom() -> Vec<u8> {
    let code = Assembler::default().assemble(SOURCE, START, |_| 0);
    let mut rom = code.expect("the source has no mistake").bytes;
    rom.resize(8190, 0);
    rom.extend(START.to_be_bytes());
    rom
}
