//! The chip bus during a tick, which turns work into elapsed time.

use crate::chips::{Blit, BusPattern, Contest, DmaMap, Priority, Slot};
use beamtime::budget::Pace;
use beamtime::prelude::*;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The DMA slots of the current tick. Times are counted from the tick's start, as in the ledger.
///
/// A tick starts on the line below the playfield, when the old picture's buffer comes free. It runs
/// while the picture of the tick before is shown, so that one's sprites and copper list slow it.
#[derive(Resource, Clone, Default)]
pub struct Bus(Arc<Mutex<Traffic>>);

#[derive(Default)]
pub(crate) struct Traffic {
    pub map: DmaMap,
    pub start: Slot,
}

impl Bus {
    /// How long `blit` takes if it begins at `start` and has priority over the CPU.
    pub fn blit_time(&self, start: Cycles, blit: &Blit) -> Cycles {
        let traffic = self.traffic();
        let from = traffic.start.after(start);
        traffic.map.blit_end(from, blit).since(from)
    }

    /// How long `work` takes the CPU if it begins at `start`.
    pub(crate) fn cpu_time(&self, start: Cycles, work: Cycles) -> Cycles {
        let traffic = self.traffic();
        let from = traffic.start.after(start);
        traffic.map.cpu_end(from, work).since(from)
    }

    /// How much of `work` the CPU gets through in the slots that `blit` leaves it.
    pub(crate) fn work_beside(&self, start: Cycles, blit: &Blit, work: Cycles) -> Cycles {
        let traffic = self.traffic();
        let mut contest =
            Contest::new(&traffic.map, traffic.start.after(start), BusPattern::TYPICAL);
        contest.start(blit, Priority::Blitter);
        while contest.is_blitting() && contest.cpu_work() < work {
            contest.next();
        }
        contest.cpu_work().min(work)
    }

    pub(crate) fn traffic(&self) -> MutexGuard<'_, Traffic> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Pace for Bus {
    fn finish(&self, start: Cycles, work: Cycles) -> Cycles {
        start + self.cpu_time(start, work)
    }
}
