//! The Amiga that the runtime runs on: a 68000, the blitter and chip RAM, on one bus.
//!
//! ```text
//!  the host                           the board
//!  link(source), allocate(bytes) ───► chip RAM   $0000  the disk's loader, and the stack
//!  load(address, words) ───────────►             $0800  variables and records, which a word reaches
//!  decide(address, words) ──┐                    $8000  code, art and screen buffers
//!  store(address, words) ───┼───────► 68000 ─► elapsed time, which is the price
//!  call(routine, registers) ┘    └──► tape  ─► the main loop of an exported disk
//! ```
//!
//! Nothing ever moves, so a disk is a copy of the RAM and the tapes. For that to hold, the host
//! changes memory only through those calls. The RAM goes on past an Amiga 500's, so a game that is
//! too big is priced by the same code.
//!
//! A routine finds $dff000 in a6, and leaves it there. No other register lasts between calls.

mod cpu;
mod hardware;
mod heap;
mod tape;
#[cfg(test)]
mod tests;

pub(crate) use tape::{Arg, Step, Tape};

use crate::assembler::{Assembler, Piece, Room};
use crate::chips::{Blit, ChipRam, FixedDma, Slot};
use beamtime::budget::{Category, Cycles, Ledger, Price};
use bevy_ecs::prelude::*;
use cpu::Cpu;
use heap::Heap;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The top of the stack, and the start of the variables.
pub(crate) const STACK: u32 = 0x800;
/// The end of the addresses that fit in a word.
pub(crate) const LOW_END: u32 = 0x8000;
/// The end of the board's RAM.
pub(crate) const RAM_END: u32 = 8 << 20;
/// The owner of blocks whose bytes are counted elsewhere.
pub(crate) const UNCOUNTED: &str = "";
/// What [`Board::allocate_low`] leaves for variables, and [`Board::allocate`] for code.
const VARIABLE_ROOM: u32 = 2 << 10;
const CODE_ROOM: u32 = 1 << 20;

/// The one board of an app. The collision rules hold it too, since they run outside the world.
#[derive(Resource, Clone, Default)]
pub(crate) struct SharedBoard(Arc<Mutex<Board>>);

impl SharedBoard {
    pub fn lock(&self) -> MutexGuard<'_, Board> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A 68000 with a program that the host adds to as the game goes on.
pub(crate) struct Board {
    /// What has been done since it was last taken, if an export wants to know.
    pub tape: Option<Tape>,
    /// All that has been linked.
    pub pieces: Vec<Piece>,
    cpu: Cpu,
    assembler: Assembler,
    low: Heap,
    high: Heap,
    /// The owner and the size of each block.
    blocks: FxHashMap<u32, (&'static str, u32)>,
    shares: BTreeMap<&'static str, u32>,
    /// When the tick began.
    start: Slot,
    /// The foot of the playfield, and the time of the work that has been put off until then.
    foot: Slot,
    late: Cycles,
    /// Which part of the tape is being written.
    part: fn(&mut Tape) -> &mut Vec<Step>,
}

impl Default for Board {
    fn default() -> Self {
        let (pieces, cpu, assembler, blocks, start, foot, late) = Default::default();
        let (low, high) = (Heap::new(STACK..LOW_END), Heap::new(LOW_END..RAM_END));
        let shares = BTreeMap::from([("runtime/loader and stack", STACK)]);
        let part: fn(&mut Tape) -> &mut Vec<Step> = |tape| &mut tape.frame;
        let mut board = Self {
            tape: None,
            pieces,
            cpu,
            assembler,
            low,
            high,
            blocks,
            shares,
            start,
            foot,
            late,
            part,
        };
        board.cpu.registers[14..].copy_from_slice(&[hardware::CUSTOM, STACK]);
        board.link("runtime/variables", include_str!("../runtime/hardware.s"));
        board.link("runtime/variables", include_str!("../runtime/record.s"));
        board
    }
}

/// The frame that loading has broken into.
pub(crate) struct Interrupted {
    now: Slot,
    dma: FixedDma,
    blits: usize,
}

/// Memory for a piece that is linked for an owner.
struct Linking<'a>(&'a mut Board, &'static str);

impl Room for Linking<'_> {
    fn variable(&mut self, bytes: u32) -> u32 {
        self.0.take(self.1, bytes, LOW_END).expect("room is kept for variables")
    }

    fn code(&mut self, bytes: u32) -> u32 {
        self.0.take(self.1, bytes, RAM_END).expect("room is kept for code")
    }
}

/// Memory.
impl Board {
    /// Assembles `source` into memory, and returns its address. Its bytes, and those of its
    /// variables, are counted under the name `owner`.
    ///
    /// # Panics
    /// If the source has a mistake.
    pub fn link(&mut self, owner: &'static str, source: &str) -> u32 {
        let mut assembler = std::mem::take(&mut self.assembler);
        let piece = assembler.assemble(source, &mut Linking(self, owner));
        let piece = piece.unwrap_or_else(|error| panic!("in the source of {owner}, {error}"));
        let origin = piece.origin;
        self.assembler = assembler;
        self.load(origin, &piece.words);
        self.pieces.push(piece);
        origin
    }

    /// [`link`](Self::link), with these constants defined first.
    pub fn link_with(
        &mut self,
        owner: &'static str,
        constants: &[(&str, i32)],
        source: &str,
    ) -> u32 {
        let constants = constants.iter().map(|(name, value)| format!("{name} equ {value}\n"));
        self.link(owner, &(constants.collect::<String>() + source))
    }

    /// The latest label, constant or variable of this name, if there is one.
    pub fn find(&self, name: &str) -> Option<u32> {
        self.assembler.value(name)
    }

    /// The same, of one that must be there. This looks the name up, so keep what it gives.
    pub fn address(&self, name: &str) -> u32 {
        self.find(name).unwrap_or_else(|| panic!("`{name}` has not been linked"))
    }

    /// The names of all that has been linked, with which a disk's own code is assembled.
    pub fn assembler(&self) -> &Assembler {
        &self.assembler
    }

    /// A block of zeros, counted under the name `owner`.
    pub fn allocate(&mut self, owner: &'static str, bytes: usize) -> Option<u32> {
        self.take(owner, bytes.try_into().ok()?, RAM_END - CODE_ROOM)
    }

    /// The same, at an address that fits in a word.
    pub fn allocate_low(&mut self, owner: &'static str, bytes: usize) -> Option<u32> {
        self.take(owner, bytes.try_into().ok()?, LOW_END - VARIABLE_ROOM)
    }

    fn take(&mut self, owner: &'static str, bytes: u32, limit: u32) -> Option<u32> {
        let bytes = bytes.max(1).checked_next_multiple_of(2)?;
        let heap = if limit <= LOW_END { &mut self.low } else { &mut self.high };
        let address = heap.take(bytes, limit)?;
        self.blocks.insert(address, (owner, bytes));
        *self.shares.entry(owner).or_default() += bytes;
        self.cpu.hardware.ram.extend_to(address + bytes);
        self.load(address, &vec![0; bytes as usize / 2]);
        Some(address)
    }

    /// Gives up a block.
    pub fn release(&mut self, address: u32) {
        let Some((owner, bytes)) = self.blocks.remove(&address) else { return };
        let heap = if address < LOW_END { &mut self.low } else { &mut self.high };
        heap.give_back(address..address + bytes);
        self.shares.entry(owner).and_modify(|total| *total -= bytes);
        self.tape.iter_mut().for_each(|tape| tape.release(address..address + bytes));
    }

    /// The bytes in use, by owner.
    pub fn shares(&self) -> impl Iterator<Item = (&'static str, u32)> {
        self.shares.iter().map(|(&owner, &bytes)| (owner, bytes)).filter(|it| it.0 != UNCOUNTED)
    }

    /// The address from which all memory is free.
    pub fn top(&self) -> u32 {
        self.high.top().unwrap_or(RAM_END)
    }

    pub fn ram(&self) -> &ChipRam {
        &self.cpu.hardware.ram
    }

    pub fn word(&self, address: u32) -> u16 {
        self.ram().word(address)
    }

    pub fn long(&self, address: u32) -> u32 {
        u32::from(self.word(address)) << 16 | u32::from(self.word(address + 2))
    }

    /// Puts constant data in memory that no routine has used since it was allocated.
    pub fn load(&mut self, address: u32, words: &[u16]) {
        self.cpu.hardware.ram.write(address, words.iter().copied());
        self.tape.iter_mut().for_each(|tape| tape.loads.push((address, words.into())));
    }

    /// Stores what the game's own logic has decided, which its declared prices pay for. A disk does
    /// so before the tick begins, so no call that this tick has made may have used these words.
    pub fn decide(&mut self, address: u32, words: &[u16]) {
        let ram = &mut self.cpu.hardware.ram;
        if let Some(tape) = &mut self.tape {
            let differs = |&n: &usize| ram.word(address + 2 * n as u32) != words[n];
            let changed: Vec<_> = (0..words.len()).filter(differs).collect();
            for run in changed.chunk_by(|one, next| one + 1 == *next) {
                let (first, last) = (run[0], run[run.len() - 1]);
                tape.before.extend(Step::stores(address + 2 * first as u32, &words[first..=last]));
            }
        }
        ram.write(address, words.iter().copied());
    }
}

/// Time, and running the program.
impl Board {
    /// Starts a tick in a frame with this DMA, and returns when: at the `foot` of the playfield,
    /// once the last tick's [late work](Self::after_display) is done.
    pub fn begin_tick(&mut self, foot: Slot, dma: &FixedDma) -> Slot {
        let start = foot.after(std::mem::take(&mut self.late));
        (self.start, self.foot) = (start, foot);
        let hardware = &mut self.cpu.hardware;
        hardware.set_dma(dma);
        hardware.restart_at(start);
        hardware.blits.clear();
        start
    }

    /// The time since the tick began.
    pub fn now(&self) -> Cycles {
        self.cpu.hardware.now().since(self.start)
    }

    /// The same once the blitter has finished.
    pub fn time_at_rest(&self) -> Cycles {
        self.cpu.hardware.at_rest().since(self.start)
    }

    /// A total of the time that blits have taken, for finding how much it grows.
    pub fn time_blitting(&self) -> u64 {
        2 * self.cpu.hardware.blitting
    }

    /// This tick's blits, each with the moment at which it starts.
    pub fn blits(&self) -> &[(Slot, Blit)] {
        &self.cpu.hardware.blits
    }

    /// Moves the clock on to `time`, over work that has no routine. A disk has a delay there.
    pub fn catch_up(&mut self, time: Cycles) {
        let hardware = &mut self.cpu.hardware;
        let (from, to) = (hardware.now(), self.start.after(time));
        if from < to {
            hardware.go_to(to);
            if let Some(tape) = &mut self.tape {
                (self.part)(tape).push(Step::Delay(
                    hardware.map.cpu_work(from, to),
                    hardware.accesses(from, to),
                ));
            }
        }
    }

    /// Does `work` at the end of the frame so far, and charges its time as the span `name`.
    pub fn charge<T>(
        &mut self,
        ledger: &mut Ledger,
        category: Category,
        name: &'static str,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.catch_up(ledger.total());
        let start = self.now();
        let result = work(self);
        ledger.charge_elapsed(category, Price::measured(name, (self.now() - start).0));
        result
    }

    /// Stores words as the main loop would, and returns the time that it takes.
    pub fn store(&mut self, address: u32, words: &[u16]) -> Cycles {
        let start = self.now();
        Step::stores(address, words).for_each(|step| self.step(step));
        self.now() - start
    }

    /// Calls a routine, and returns the time of loading its arguments, the `jsr` and the routine.
    pub fn call(&mut self, routine: u32, args: &[Arg]) -> Cycles {
        self.call_stopping(routine, args, 0, |_| {})
    }

    /// A [`call`](Self::call) that shows the board to `at_stop` whenever the CPU has come to `stop`.
    pub fn call_stopping(
        &mut self,
        routine: u32,
        args: &[Arg],
        stop: u32,
        mut at_stop: impl FnMut(&Self),
    ) -> Cycles {
        let start = self.now();
        args.iter().for_each(|&arg| self.step(Step::Load(arg)));
        self.step(Step::Call(routine));
        while self.cpu.pc != 0 {
            if self.cpu.pc == stop {
                at_stop(self);
            }
            self.cpu.run_to(stop);
        }
        debug_assert_eq!(self.cpu.registers[14..], [hardware::CUSTOM, STACK], "a6 or a7 is lost");
        self.now() - start
    }

    fn step(&mut self, step: Step) {
        if let Some(tape) = &mut self.tape {
            (self.part)(tape).push(step);
        }
        let Cpu { registers, hardware, .. } = &mut self.cpu;
        // An instruction reads as many words as it has, and the last of them after its own write.
        let reads_first = if let Step::Call(_) = step { 1 } else { step.words() - 1 };
        (0..reads_first).for_each(|_| hardware.access());
        match step {
            Step::Load(Arg::D(n, value)) => registers[usize::from(n)] = value as u32,
            Step::Load(Arg::A(n, value)) => registers[8 + usize::from(n)] = value,
            Step::StoreWord(address, value) => hardware.write::<2>(address, value.into()),
            Step::StoreLong(address, value) => hardware.write::<4>(address, value),
            Step::Call(routine) => return self.cpu.call(routine, 0),
            Step::Delay(..) => return,
        }
        hardware.access();
    }

    /// Turns the display off to load a scene. A disk makes the calls that follow before the tick
    /// begins, and their time is no part of the frame's.
    pub fn begin_loading(&mut self) -> Interrupted {
        let hardware = &mut self.cpu.hardware;
        let (now, dma) = (hardware.now(), hardware.map.fixed().clone());
        hardware.set_dma(&FixedDma::default());
        self.part = |tape| &mut tape.before;
        Interrupted { now, dma, blits: hardware.blits.len() }
    }

    /// Goes back to the frame, and returns the time that loading has taken.
    pub fn end_loading(&mut self, Interrupted { now, dma, blits }: Interrupted) -> Cycles {
        let hardware = &mut self.cpu.hardware;
        let time = hardware.now().since(now);
        hardware.set_dma(&dma);
        hardware.restart_at(now);
        hardware.blits.truncate(blits);
        self.part = |tape| &mut tape.frame;
        time
    }

    /// Does `work` between those two.
    pub fn while_loading(&mut self, work: impl FnOnce(&mut Self)) -> Cycles {
        let interrupted = self.begin_loading();
        work(self);
        self.end_loading(interrupted)
    }

    /// Does `work` that needs all of the last picture to have been shown. It is timed where a disk
    /// does it, at the foot of the playfield, and the next tick starts that much later.
    pub fn after_display<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let now = self.cpu.hardware.now();
        let frames = 1 + now.0 as usize / Slot::PER_FRAME;
        let then = self.foot.plus(frames * Slot::PER_FRAME).after(self.late);
        let skipped = then.0 - now.0;
        self.start.0 += skipped;
        self.cpu.hardware.restart_at(then);
        let outer = std::mem::replace(&mut self.part, |tape| &mut tape.after_display);
        let result = work(self);
        self.part = outer;
        let end = self.cpu.hardware.now();
        self.late += end.since(then);
        self.start.0 -= skipped;
        self.cpu.hardware.restart_at(Slot(end.0 - skipped));
        result
    }

    /// A data register.
    pub fn d(&self, n: u8) -> u32 {
        self.cpu.registers[usize::from(n)]
    }

    /// An address register.
    pub fn a(&self, n: u8) -> u32 {
        self.cpu.registers[8 + usize::from(n)]
    }

    /// What was last written to one of the custom chips' registers.
    pub fn register(&self, offset: usize) -> u16 {
        self.cpu.hardware.register(offset)
    }

    /// Sets what the next read of CLXDAT gives.
    pub fn set_clxdat(&mut self, bits: u16) {
        self.cpu.hardware.clxdat = bits;
    }
}
