//! Shares out the game's logic among the waits for the beam.

use crate::compile::LOGIC_ROOM;
use beamtime::budget::{Cycles, Floating, Ledger};
use std::cmp::Reverse;

/// Game logic that waits for a place in the frame.
struct Job {
    /// Its number in the ledger.
    index: usize,
    /// What it runs in one go: one whole piece, or the start of one that is longer than a wait.
    piece: Cycles,
    left: Cycles,
}

#[derive(Default)]
pub(super) struct Waits {
    /// Those with the largest pieces first.
    jobs: Vec<Job>,
    /// Each job's number, with the board's cycle at which it ran and for how long.
    ran: Vec<(usize, u64, Cycles)>,
}

impl Waits {
    pub fn new(floating: &[Floating]) -> Self {
        let job = |(index, job): (usize, &Floating)| Job {
            index,
            piece: job.each.cycles.min(LOGIC_ROOM),
            left: job.left,
        };
        let mut jobs: Vec<_> = floating.iter().enumerate().map(job).collect();
        jobs.sort_by_key(|job| (Reverse((job.piece, job.left)), floating[job.index].each.name));
        Self { jobs, ran: Vec::new() }
    }

    /// Fills a wait that starts at the board's cycle `start`.
    pub fn fill(&mut self, start: u64) {
        let mut room = LOGIC_ROOM;
        for job in &mut self.jobs {
            let cycles =
                if job.left <= room { job.left } else { job.piece * (room.0 / job.piece.0) };
            if cycles > Cycles::ZERO {
                self.ran.push((job.index, start + u64::from((LOGIC_ROOM - room).0), cycles));
                (job.left, room) = (job.left - cycles, room - cycles);
            }
        }
    }

    /// Tells the ledger, and returns the cycles that were hidden. `now` is the board's cycle at which
    /// the ledger stands.
    pub fn settle(self, ledger: &mut Ledger, now: u64) -> Cycles {
        let end = ledger.total();
        self.ran
            .into_iter()
            .map(|(job, start, cycles)| {
                ledger.hide(job, end - Cycles((now - start) as u32), cycles)
            })
            .sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use beamtime::budget::Price;

    #[test]
    fn logic_is_hidden_in_whole_pieces_and_the_largest_first() {
        let job = |cycles, pieces| Floating {
            each: Price::derived("logic", cycles),
            pieces,
            left: Cycles(cycles).times(pieces),
        };
        let mut waits = Waits::new(&[job(40, 3), job(60, 1), job(200, 1)]);
        (0..5).for_each(|wait| waits.fill(1_000 * wait));
        let ran: Vec<_> =
            waits.ran.iter().map(|&(job, start, cycles)| (job, start, cycles.0)).collect();
        assert_eq!(
            ran,
            [(2, 0, 103), (2, 1_000, 97), (1, 2_000, 60), (0, 2_060, 40), (0, 3_000, 80)]
        );
    }
}
