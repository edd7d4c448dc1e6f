//! Laying a recording out on a disk, as `loader.s` reads it.

use super::main_loop;
use super::part::Part;
use super::recording::Recording;
use super::sizes::{LOADER_ROOM, LOG, PAGE, SECTORS};
use crate::assembler::{Assembler, Piece, Room};
use crate::board::{Board, STACK};

const HEADING: &str = "\
* A Beamtime game for the Amiga 500, as source for `m68k-linux-gnu-as --mri -m68000`.
*
* It has the boot block, the routines that priced the run, and a main loop for each part of the run
* that is in memory together. Art, sound and tables lie between the routines, and are left out.
* A main loop calls the routines, stores what the game has decided, and waits out its logic.
";

pub(super) struct Disk {
    pub bytes: Vec<u8>,
    pub source: String,
}

/// Puts a piece at an address that has been chosen for it.
struct At(u32);

impl Room for At {
    fn variable(&mut self, _: u32) -> u32 {
        unreachable!("a disk's own code has no variables")
    }

    fn code(&mut self, _: u32) -> u32 {
        self.0
    }
}

fn assemble(assembler: &mut Assembler, source: &str, at: u32) -> Piece {
    assembler
        .assemble(source, &mut At(at))
        .unwrap_or_else(|error| panic!("in a disk's source, {error}"))
}

fn bytes_of(words: &[u16]) -> impl Iterator<Item = u8> {
    words.iter().flat_map(|word| word.to_be_bytes())
}

impl Disk {
    pub fn of(recording: &Recording, board: &Board) -> Self {
        let mut assembler = board.assembler().clone();
        let constants =
            format!("LOADER_ROOM equ {LOADER_ROOM}\nLOG equ {LOG}\nSTACK_TOP equ {STACK}\n");
        let loader = assemble(&mut assembler, &(constants + include_str!("loader.s")), 0);
        let mut disk = Self { bytes: boot_block(&loader), source: HEADING.into() };
        let mut routines: Vec<_> = board.pieces.iter().chain([&loader]).collect();
        routines.iter().for_each(|piece| disk.source += &piece.names);
        disk.source += "\nmemory:\n";
        routines.sort_by_key(|piece| piece.origin);
        for piece in routines.into_iter().filter(|piece| !piece.words.is_empty()) {
            disk.source +=
                &format!("\n        ds.b    ${:x}-(*-memory)\n{}", piece.origin, piece.listing);
        }
        let (mut logged, labels) = (0, board.assembler().labels());
        for (n, part) in recording.parts.iter().enumerate() {
            let end = match n + 1 == recording.parts.len() {
                true => format!(" move.l #{},d7\n jmp end_pass\n", recording.from as u32),
                false => " move.w next_sector,d7\n jmp load_part\n".into(),
            };
            let source = format!(
                "{}\n{}",
                include_str!("player.s"),
                main_loop::source(part, logged, &end, &labels)
            );
            let code = assemble(&mut assembler, &source, part.top);
            disk.add_part(part, &code, assembler.value("main_loop").unwrap_or_default());
            let place = match n {
                0 => format!("ds.b    ${:x}-(*-memory)", code.origin),
                _ => format!("section part{} ; to be loaded at ${:x}", n + 1, code.origin),
            };
            disk.source +=
                &format!("\n* Part {}\n{}        {place}\n{}", n + 1, code.names, code.listing);
            logged += part.frames.len();
        }
        disk.bytes.resize((SECTORS * PAGE) as usize, 0);
        disk
    }

    fn add_part(&mut self, part: &Part, code: &Piece, entry: u32) {
        const KEEP: u8 = 0;
        const WIPE: u8 = 1;
        const READ: u8 = 2;
        let (mut table, mut sectors) = (vec![KEEP; (STACK / PAGE) as usize], Vec::new());
        let memory = (STACK..part.top).step_by(PAGE as usize).map(|address| part.new_page(address));
        for page in memory.chain(code.words.chunks(PAGE as usize / 2).map(Some)) {
            table.push(match page {
                None => KEEP,
                Some(words) if words.iter().all(|&word| word == 0) => WIPE,
                Some(words) => {
                    sectors.extend(bytes_of(words).chain(std::iter::repeat(0)).take(PAGE as usize));
                    READ
                }
            });
        }
        table.resize(2 * PAGE as usize - 4, KEEP);
        self.bytes.extend(table.into_iter().chain(entry.to_be_bytes()).chain(sectors));
    }
}

/// Kickstart boots from two sectors whose long words, with their carries, add up to all ones.
fn boot_block(loader: &Piece) -> Vec<u8> {
    let mut bytes: Vec<_> = bytes_of(&loader.words).collect();
    assert!(bytes.len() <= 2 * PAGE as usize, "the loader has outgrown the boot block");
    bytes.resize(2 * PAGE as usize, 0);
    let sum = bytes.as_chunks().0.iter().fold(0_u32, |sum, &long| {
        let (sum, carry) = sum.overflowing_add(u32::from_be_bytes(long));
        sum + u32::from(carry)
    });
    bytes[4..8].copy_from_slice(&(!sum).to_be_bytes());
    bytes
}
