//! What an export keeps of each tick.

use crate::board::{RAM_BYTES, RAM_START, Step};
use crate::draw::DrawMethod;
use crate::limits::ROM_BYTES;
use crate::runtime::SharedRuntime;
use crate::sound::REGISTERS;
use beamtime::budget::{Basis, Cycles, Ledger};
use bevy_ecs::prelude::*;

/// Even a tick in which nothing changes takes a byte of a cartridge.
const MOST_TICKS: usize = ROM_BYTES;

/// Stands for the work that is measured, but not by the runtime.
const RULES_OFF_THE_BOARD: &str = "collision/rules with compiled code of their own";

/// A place in RAM, and what is added to its byte.
pub(super) type Change = (u16, u8);

pub(super) struct Tick {
    /// What the game has decided, in the order of the places.
    pub changes: Vec<Change>,
    pub steps: Vec<Step>,
    /// The cycles of the frame that are not those of the steps.
    pub delay: Cycles,
    /// The spans that have no routine, those that run in waits included.
    pub stand_ins: Vec<(&'static str, Cycles)>,
    /// How far the board had come: the end of its ROM and of its listing.
    pub rom: usize,
    pub listing: usize,
    /// The sound chip's registers after it.
    pub sound: [u8; REGISTERS],
    /// The bytes of its variables and of its stack.
    pub ram: (usize, usize),
}

pub(super) struct Recording {
    /// The number of its first tick.
    pub from: u64,
    pub ticks: Vec<Tick>,
    /// The RAM as the first tick's steps begin, and the sound chip's registers.
    pub ram: Vec<u8>,
    pub sound: [u8; REGISTERS],
    /// The RAM after the last tick.
    latest: Vec<u8>,
    /// Whether the BIOS drew any tick.
    pub calls_bios: bool,
}

impl Recording {
    pub fn new(from: u64) -> Self {
        let (ticks, ram, sound, latest) = Default::default();
        Self { from, ticks, ram, sound, latest, calls_bios: false }
    }

    /// Whether it is already longer than any cartridge could be.
    pub fn is_full(&self) -> bool {
        self.ticks.len() > MOST_TICKS
    }

    pub fn tick(&mut self, world: &World) {
        let (board, ledger) =
            (&mut world.resource::<SharedRuntime>().lock().board, world.resource::<Ledger>());
        let sound = std::array::from_fn(|register| board.core.via().sound[register]);
        if world.resource::<beamtime::Tick>().0 < self.from {
            self.sound = sound;
            return;
        } else if self.ticks.is_empty() {
            (self.ram, self.latest) = (board.tape.ram.clone(), board.tape.ram.clone());
        }
        self.calls_bios |= *world.resource::<DrawMethod>() == DrawMethod::Bios;
        let changes =
            board.tape.ram.iter().zip(&self.latest).map(|(new, old)| new.wrapping_sub(*old));
        let spans = ledger.spans().iter().filter(|span| span.basis != Basis::Measured);
        let delay = ledger.total() - board.tape.cycles;
        let rest = delay - spans.clone().filter(|span| !span.hidden).map(|span| span.cycles).sum();
        let stand_ins =
            spans.map(|span| (span.name, span.cycles)).chain([(RULES_OFF_THE_BOARD, rest)]);
        let changes: Vec<Change> = (0..).zip(changes).filter(|change| change.1 != 0).collect();
        // A block may have been given up within the tick, after it was written to.
        let stores =
            board.tape.steps.iter().filter_map(|step| Some(step.address()? - RAM_START + 2));
        let written = stores.chain(changes.iter().map(|change| change.0 + 1)).max().unwrap_or(0);
        let (variables, stack) = board.ram_extent();
        self.ticks.push(Tick {
            changes,
            steps: board.tape.steps.clone(),
            delay,
            stand_ins: stand_ins.filter(|(_, cycles)| *cycles > Cycles::ZERO).collect(),
            rom: board.rom_end(),
            listing: board.listing.len(),
            sound,
            ram: (variables.max(written.into()), stack),
        });
        self.latest.copy_from_slice(board.core.bytes(RAM_START, RAM_BYTES));
    }
}
