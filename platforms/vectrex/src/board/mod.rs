//! The console that the runtime runs on: a 6809, a cartridge that grows, and RAM.
//!
//! ```text
//!  the host                          the board
//!  link(source) ───────────────────► ROM   $0000 ─► each piece follows the last
//!  allocate(bytes), `rmb` ─────────► RAM   $C800 ─► the lowest room that is free
//!  decide(address, bytes) ──┐
//!  store(address, word) ────┼──────► 6809 ─► cycles, which are the price
//!  call(routine, registers) ┘   └──► tape ─► the main loop of an exported cartridge
//! ```
//!
//! Nothing ever moves, so an export is the ROM as it stands, a copy of the RAM, and the tapes. For
//! that to hold, the host changes memory only through those three calls, and charges their cycles.
//! ROM and RAM both go on past a console's, so a game that is too big is priced by the same code.

mod core;
mod heap;
mod tape;
mod via;

pub(crate) use self::core::Core;
pub(crate) use tape::{Arg, Step, Tape};
pub(crate) use via::BeamStep;

use crate::assembler::{Assembler, Piece};
use beamtime::budget::Cycles;
use heap::Heap;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// The first address of RAM.
pub(crate) const RAM_START: u16 = 0xC800;
/// The bytes of the console's RAM.
pub(crate) const RAM_BYTES: usize = 1024;
/// The byte in which a frame counts its hits.
pub(crate) const HITS: u16 = 0xC880;
/// The bytes at the start of ROM that are kept for a cartridge's header.
pub(crate) const HEADER_BYTES: usize = 64;
/// The most that the stack may hold.
const STACK_ROOM: u16 = 256;
/// The bytes of RAM that [`Board::allocate`] leaves for variables.
const VARIABLE_ROOM: u16 = 2_048;

/// A 6809 with a program that the host adds to as the game goes on.
#[derive(Default)]
pub(crate) struct Board {
    pub core: Core,
    /// What has been done in this tick.
    pub tape: Tape,
    /// The source of all that has been linked.
    pub listing: String,
    assembler: Assembler,
    /// The bytes that have been linked, after the header.
    linked: usize,
    /// Whether something has not fitted the 6809's addresses, so that nothing can run any more.
    is_full: bool,
    heap: Heap,
    /// The owner and the size of each block of RAM.
    blocks: FxHashMap<u16, (&'static str, usize)>,
    rom: BTreeMap<&'static str, usize>,
    ram: BTreeMap<&'static str, usize>,
}

impl Board {
    /// One whose listing has `prefix` in front of every name.
    pub fn with_prefix(prefix: &'static str) -> Self {
        Self { assembler: Assembler::with_prefix(prefix), ..Self::default() }
    }

    /// A sum of the latest names, as the listing spells it.
    pub fn spell(&self, sum: &str) -> String {
        self.assembler.spell(sum)
    }

    /// Assembles `source` behind all that is in ROM, and returns its address. Its bytes, and those
    /// of its `rmb` variables, are counted under the name `owner`.
    ///
    /// # Panics
    /// If the source has a mistake.
    pub fn link(&mut self, owner: &'static str, source: &str) -> u16 {
        let (origin, mut assembler) = (self.rom_end() as u16, std::mem::take(&mut self.assembler));
        let piece = assembler.assemble(source, origin, |bytes| self.variable(owner, bytes));
        let piece = piece.unwrap_or_else(|error| panic!("in the source of {owner}, {error}"));
        self.assembler = assembler;
        self.count_rom(owner, piece.bytes.len());
        self.is_full |= self.rom_end() + piece.bytes.len() > RAM_START.into();
        if !self.is_full {
            self.core.load(origin, &piece.bytes);
            self.linked += piece.bytes.len();
            self.listing += &piece.listing;
        }
        origin
    }

    /// [`link`](Self::link), with these constants defined first.
    pub fn link_with(
        &mut self,
        owner: &'static str,
        constants: &[(&str, i32)],
        source: &str,
    ) -> u16 {
        let constants = constants.iter().map(|(name, value)| format!("{name} equ {value}\n"));
        self.link(owner, &format!("\n{}{source}", constants.collect::<String>()))
    }

    /// Assembles `source` to stand at `origin`, without adding it to the board. Returns it with the
    /// addresses of its `labels`, or `None` if it passes the end of the 6809's addresses.
    pub fn assemble<const N: usize>(
        &self,
        source: &str,
        origin: u16,
        labels: [&str; N],
    ) -> Option<(Piece, [u16; N])> {
        let mut assembler = self.assembler.clone();
        let piece = assembler.assemble(source, origin, |_| RAM_START).ok()?;
        Some((piece, labels.map(|label| assembler.value(label).unwrap_or(0))))
    }

    /// The latest label, constant or variable of this name, if there is one.
    pub fn find(&self, name: &str) -> Option<u16> {
        self.assembler.value(name)
    }

    /// The same, of one that must be there. This looks the name up, so keep what it gives.
    pub fn address(&self, name: &str) -> u16 {
        self.find(name).unwrap_or_else(|| panic!("`{name}` has not been linked"))
    }

    /// The address behind all that is in ROM.
    pub fn rom_end(&self) -> usize {
        HEADER_BYTES + self.linked
    }

    /// Whether the game has outgrown even the 6809's addresses. No routine runs from then on.
    pub fn is_full(&self) -> bool {
        self.is_full
    }

    /// Changes bytes that have been linked. The listing does not show it.
    pub fn overwrite_rom(&mut self, address: u16, bytes: &[u8]) {
        if !self.is_full {
            self.core.load(address, bytes);
        }
    }

    /// Counts bytes of ROM that a cartridge would hold, and the board has no need of.
    pub fn count_rom(&mut self, owner: &'static str, bytes: usize) {
        *self.rom.entry(owner).or_default() += bytes;
    }

    /// A block of RAM, counted under the name `owner`. It holds whatever was there before.
    pub fn allocate(&mut self, owner: &'static str, bytes: usize) -> Option<u16> {
        self.take(owner, bytes, VARIABLE_ROOM)
    }

    /// Gives up a block of RAM.
    pub fn release(&mut self, address: u16) {
        if let Some((owner, bytes)) = self.blocks.remove(&address) {
            self.heap.give_back(address);
            self.ram.entry(owner).and_modify(|total| *total -= bytes);
        }
    }

    fn variable(&mut self, owner: &'static str, bytes: usize) -> u16 {
        let address = self.take(owner, bytes, 0);
        self.is_full |= address.is_none();
        address.unwrap_or(RAM_START)
    }

    fn take(&mut self, owner: &'static str, bytes: usize, spare: u16) -> Option<u16> {
        let address = self.heap.take(bytes, spare)?;
        self.blocks.insert(address, (owner, bytes));
        *self.ram.entry(owner).or_default() += bytes;
        Some(address)
    }

    /// The bytes of ROM, by owner.
    pub fn rom(&self) -> impl Iterator<Item = (&'static str, usize)> {
        self.rom.iter().map(|(owner, bytes)| (*owner, *bytes)).chain([("header", HEADER_BYTES)])
    }

    /// The bytes of RAM, by owner, with the stack. The gaps that the heap leaves do not count,
    /// since a game that is laid out beforehand has none.
    pub fn ram(&self) -> impl Iterator<Item = (&'static str, usize)> {
        let others = [("stack", self.core.deepest_stack())];
        self.ram.iter().map(|(owner, bytes)| (*owner, *bytes)).chain(others)
    }

    /// The bytes from the start of RAM to the end of its last block, and the most that the stack has held.
    pub fn ram_extent(&self) -> (usize, usize) {
        (self.heap.extent(), self.core.deepest_stack())
    }

    /// Starts the tick's tape. What has been done since the last tick is the game's own work, or
    /// set-up, and an export plays it back as a change to the RAM.
    pub fn start_tape(&mut self) {
        self.tape.ram.clear();
        self.tape.ram.extend(self.core.bytes(RAM_START, RAM_BYTES));
        self.tape.steps.clear();
        self.tape.cycles = Cycles::ZERO;
    }

    /// Stores what the game's own logic has decided, which its declared prices pay for. It is only
    /// for the time before [`start_tape`](Self::start_tape).
    pub fn decide(&mut self, address: u16, bytes: &[u8]) {
        self.core.load(address, bytes);
    }

    /// Stores bytes as the main loop would, two at a time, and returns the cycles.
    #[must_use = "the cycles must be charged"]
    pub fn store(&mut self, address: u16, bytes: &[u8]) -> Cycles {
        self.core.load(address, bytes);
        let step = |(address, bytes): (u16, &[u8])| match *bytes {
            [high, low] => Step::StoreWord { address, value: u16::from_be_bytes([high, low]) },
            _ => Step::StoreByte { address, value: bytes[0] },
        };
        self.timed(|board| {
            (address..).step_by(2).zip(bytes.chunks(2)).for_each(|it| board.step(step(it)))
        })
    }

    /// Stores those words of `bytes` that are not there already.
    #[must_use = "the cycles must be charged"]
    pub fn update(&mut self, address: u16, bytes: &[u8]) -> Cycles {
        let store =
            |(address, word): (u16, &[u8])| match self.core.bytes(address, word.len()) == word {
                true => Cycles::ZERO,
                false => self.store(address, word),
            };
        (address..).step_by(2).zip(bytes.chunks(2)).map(store).sum()
    }

    /// Calls a routine, and returns the cycles of loading its arguments, the `jsr` and the routine.
    /// It starts with DP at `$D0`, and must end so. No other register lasts from call to call.
    #[must_use = "the cycles must be charged"]
    pub fn call(&mut self, routine: u16, args: &[Arg]) -> Cycles {
        self.call_stopping(routine, args, |_| {})
    }

    /// A [`call`](Self::call) that hands the core to `at_stop` at each of its [stops](Core::stop_at).
    #[must_use = "the cycles must be charged"]
    pub fn call_stopping(
        &mut self,
        routine: u16,
        args: &[Arg],
        at_stop: impl FnMut(&mut Core),
    ) -> Cycles {
        if self.is_full {
            return Cycles::ZERO;
        }
        self.timed(|board| {
            for &arg in args {
                board.step(Step::Load(arg));
                board.core.set(|registers| match arg {
                    Arg::A(value) => registers.set_a(value),
                    Arg::B(value) => registers.set_b(value),
                    Arg::D(value) => registers.d = value,
                    Arg::X(value) => registers.x = value,
                    Arg::Y(value) => registers.y = value,
                    Arg::U(value) => registers.u = value,
                });
            }
            board.step(Step::Call(routine));
            board.core.call(routine, at_stop);
        })
    }

    /// Does `work`, and takes it off the tape again if it gives `None`. It may change no RAM but the
    /// variables of `hardware.a09`.
    pub fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (steps, cycles, mut variables) = (self.tape.steps.len(), self.tape.cycles, [0; 64]);
        variables.copy_from_slice(self.core.bytes(RAM_START, 64));
        work(self).or_else(|| {
            self.tape.steps.truncate(steps);
            self.tape.cycles = cycles;
            self.core.load(RAM_START, &variables);
            None
        })
    }

    fn step(&mut self, step: Step) {
        self.tape.steps.push(step);
        self.core.spend(step.cycles());
    }

    fn timed(&mut self, work: impl FnOnce(&mut Self)) -> Cycles {
        let start = self.core.now();
        work(self);
        let cycles = Cycles((self.core.now() - start) as u32);
        self.tape.cycles += cycles;
        cycles
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_call_pays_for_its_arguments_and_its_jsr() {
        let mut board = Board::default();
        let copy = board.link("test", "result: rmb 1\n tfr a,b\n stb result\n rts");
        assert_eq!(board.call(copy, &[Arg::A(7)]), Cycles(2 + 8 + 6 + 5 + 5));
        assert_eq!(board.core.byte(board.address("result")), 7);
        assert_eq!(board.ram().collect::<Vec<_>>(), [("test", 1), ("stack", 2)]);
    }
}
