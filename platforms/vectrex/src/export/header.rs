//! What the console looks for at the start of a cartridge, and how a cartridge sets the console up.

use crate::assembler::Piece;
use crate::beam::Console;
use crate::board::{Board, HEADER_BYTES};
use crate::compile::bytes;
use crate::draw::DrawMethod;
use crate::sound::REGISTERS;
use beamtime::budget::Cycles;
use bevy_ecs::world::World;

/// The most characters that the BIOS can show of a title.
const LONGEST_TITLE: usize = 20;
/// The notice that the BIOS compares with its own, but for the year.
const NOTICE: &[u8] = b"g GCE 2027\x80";
/// A tune for the BIOS to play under the title, which ends with its first note. It starts with the
/// addresses of two of the BIOS's own tables: how a note fades, and how its pitch wavers.
const TUNE: [u8; 8] = [0xFE, 0xE8, 0xFE, 0xB6, 0, 0x80, 0, 0x80];

/// With this much for Y to settle, it is held for as long as Vectorblade holds it.
const SAFE_SETTLING: Cycles = Cycles(4);

/// A line of advice, if the run leaves Y less time than some consoles need.
pub(super) fn settling_advice(world: &World) -> String {
    let is_classic = *world.resource::<DrawMethod>() == DrawMethod::Classic;
    match is_classic || world.resource::<Console>().y_settling >= SAFE_SETTLING {
        true => String::new(),
        false => format!(
            "For a real console, export with --y-settling {SAFE_SETTLING}, which some need.\n"
        ),
    }
}

/// The source of `start_console`.
pub(super) fn start_console() -> String {
    format!("\nsound_registers equ {REGISTERS}{}", include_str!("start.a09"))
}

/// The first bytes of a cartridge. The BIOS shows the title, and then runs the code behind it.
pub(super) fn header(board: &Board, title: &str, start: u16) -> Piece {
    let shown =
        |c: char| if c.is_ascii_alphanumeric() { c.to_ascii_uppercase() as u8 } else { b' ' };
    let mut title: Vec<_> = title.chars().take(LONGEST_TITLE).map(shown).collect();
    // The BIOS cannot print one character alone.
    title.resize(title.len().max(2), b' ');
    let size_and_place = [0xF8, 0x50, 0x20, (-6 * title.len() as i8) as u8];
    let title_block = [&size_and_place[..], &title, b"\x80\0"].concat();
    let tune = NOTICE.len() + 2 + title_block.len() + 3;
    let source = format!(
        "; The header: `g GCE 2027`, the address of a tune, and the title with its size and place.\n\
         {}fdb {tune}\n{}jmp @{start}\n; The tune\n{}",
        bytes(NOTICE.iter().copied()),
        bytes(title_block.into_iter()),
        bytes(TUNE.into_iter().chain(std::iter::repeat(0)).take(HEADER_BYTES - tune)),
    );
    board.assemble(&source, 0, []).map(|(piece, _)| piece).unwrap_or_default()
}
