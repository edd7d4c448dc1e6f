//! What the rules did with the chips in this tick. They share CLXCON through it, and the overlay reads it.

use crate::board::SharedBoard;
use crate::chips::{Clxcon, Clxdat};
use beamtime::budget::Category;
use beamtime::prelude::*;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A rule's test sees only `&World`, so this is a handle that it can keep and write through.
#[derive(Resource, Clone, Default)]
pub(super) struct Log(Arc<Mutex<Entries>>);

#[derive(Default)]
pub(super) struct Entries {
    /// For each playfield that a CLXDAT rule uses: the planes in which all rules' pixels are set.
    pub planes: [Option<u8>; 2],
    /// The same, as of the end of the last tick.
    pub last_planes: [Option<u8>; 2],
    pub registers: Option<Registers>,
    /// The first few BZERO tests, and how many there were.
    pub blits: Vec<BlitTest>,
    pub blit_count: usize,
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Registers {
    pub clxcon: Clxcon,
    /// The bits that some rule looks at.
    pub wanted: Clxdat,
    pub clxdat: Clxdat,
}

#[derive(Clone)]
pub(super) struct BlitTest {
    pub masks: [Mask; 2],
    /// The first mask's corner, less the second's.
    pub at: IVec2,
    pub bzero: bool,
}

impl Log {
    const MAX_BLITS: usize = 12;

    pub fn entries(&self) -> MutexGuard<'_, Entries> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn note_blit(&self, masks: [&Mask; 2], at: IVec2, bzero: bool) {
        let mut entries = self.entries();
        entries.blit_count += 1;
        if entries.blits.len() < Self::MAX_BLITS {
            entries.blits.push(BlitTest { masks: masks.map(Mask::clone), at, bzero });
        }
    }
}

pub(super) fn begin_tick(log: Res<Log>) {
    let mut entries = log.entries();
    entries.last_planes = std::mem::take(&mut entries.planes);
    (entries.registers, entries.blit_count) = (None, 0);
    entries.blits.clear();
}

/// Sets CLXCON for this tick's picture, and tells the board what the chip will have seen in it.
pub(super) fn set_registers(
    (log, board): (Res<Log>, Res<SharedBoard>),
    mut ledger: ResMut<Ledger>,
    mut written: Local<Option<Clxcon>>,
) {
    let Some(Registers { clxcon, clxdat, .. }) = log.entries().registers else { return };
    let mut board = board.lock();
    board.set_clxdat(clxdat.0);
    if written.replace(clxcon) != Some(clxcon) {
        let register = board.address("CUSTOM") + board.address("CLXCON");
        board.charge(&mut ledger, Category::Collision, "collision/CLXCON", |board| {
            board.after_display(|board| board.store(register, &[clxcon.0]))
        });
    }
}

pub(super) fn pass_on_warnings(log: Res<Log>, mut problems: ResMut<Problems>) {
    log.entries().warnings.drain(..).for_each(|warning| problems.warn(warning));
}
