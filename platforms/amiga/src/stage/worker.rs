//! Doing the work of a picture, and keeping its time.

use super::prices;
use crate::Bus;
use crate::chips::{Blit, Blitter, ChipRam};
use beamtime::budget::{Basis, Category, Price, intern};
use beamtime::prelude::*;

/// The names of a job's two spans: the CPU's work, and its waiting for the blitter.
pub(super) type Job = [&'static str; 2];

/// The CPU and the blitter. The blitter has priority, and the CPU waits for each blit to end.
pub(super) struct Worker<'a> {
    pub ram: &'a mut ChipRam,
    blitter: &'a mut Blitter,
    bus: &'a Bus,
    pub ledger: &'a mut Ledger,
    /// Whom the work is for.
    label: Option<Label>,
    /// CPU work that has no place in time yet, for each basis.
    pending: [Cycles; Basis::ALL.len()],
    /// The time that the job has taken, and its parts.
    elapsed: Cycles,
    shares: Vec<(Share, Cycles)>,
    is_loading: bool,
    /// The time that loading has taken, with the display off.
    pub loading: Cycles,
}

/// The time of a job that makes one span.
#[derive(Clone, Copy, PartialEq)]
struct Share {
    label: Option<Label>,
    is_blit: bool,
    basis: Basis,
}

impl<'a> Worker<'a> {
    pub fn new(
        ram: &'a mut ChipRam,
        blitter: &'a mut Blitter,
        bus: &'a Bus,
        ledger: &'a mut Ledger,
    ) -> Self {
        let (label, pending, elapsed, shares, is_loading, loading) = Default::default();
        Self { ram, blitter, bus, ledger, label, pending, elapsed, shares, is_loading, loading }
    }

    /// Charges all that `work` does. Its kinds of time alternate, but each is one span.
    pub fn job(&mut self, [cpu, blits]: Job, work: impl FnOnce(&mut Self)) {
        work(self);
        self.settle();
        (self.label, self.elapsed) = (None, Cycles::ZERO);
        for (Share { label, is_blit, basis }, cycles) in self.shares.drain(..) {
            let name = match label {
                Some(Label(label)) => intern(&format!("draw/{label}")),
                None if is_blit => blits,
                None => cpu,
            };
            self.ledger.charge_elapsed(Category::Draw, Price { name, cycles, basis });
        }
    }

    /// Charges a job that has no blits.
    pub fn cpu_job(&mut self, name: &'static str, work: impl FnOnce(&mut Self)) {
        self.job([name; 2], work);
    }

    /// Puts the work from here to the end of the job down to `label`.
    pub fn work_for(&mut self, label: Option<Label>) {
        if label != self.label {
            self.settle();
            self.label = label;
        }
    }

    /// Does `work` as part of loading a scene, which is timed apart from the frame.
    pub fn load(&mut self, work: impl FnOnce(&mut Self)) {
        self.is_loading = true;
        work(self);
        self.is_loading = false;
    }

    pub fn cpu(&mut self, price: Price, times: usize) {
        let time = if self.is_loading {
            &mut self.loading
        } else {
            &mut self.pending[price.basis as usize]
        };
        *time += price.cycles.times(times);
    }

    /// Calls the routine for a list, unless it has no items.
    pub fn list(&mut self, call: Price, items: usize) {
        self.cpu(prices::ARGUMENTS, items.min(1));
        self.cpu(call, items.min(1));
    }

    pub fn blit(&mut self, blit: &Blit) {
        self.blitter.run(self.ram, blit);
        self.wait_for(blit);
    }

    /// Takes the time of a blit whose result the caller writes itself.
    pub fn wait_for(&mut self, blit: &Blit) {
        if self.is_loading {
            self.loading += Cycles(2 * blit.words() * blit.steps_per_word());
        } else {
            self.settle();
            self.spend(true, Basis::Derived, self.bus.blit_time(self.now(), blit));
        }
    }

    /// A long blit, beside which the CPU gets on with the game's floating logic.
    pub fn blit_beside_logic(&mut self, blit: &Blit) {
        self.settle();
        let (mut start, jobs) = (self.now(), self.ledger.floating());
        let mut room = self.bus.work_beside(start, blit, jobs.iter().map(|job| job.left).sum());
        for job in 0..jobs.len() {
            let used = self.ledger.hide(job, start, room);
            (start, room) = (start + used, room - used);
        }
        self.blit(blit);
    }

    fn now(&self) -> Cycles {
        self.ledger.total() + self.elapsed
    }

    fn settle(&mut self) {
        for (basis, work) in Basis::ALL.into_iter().zip(std::mem::take(&mut self.pending)) {
            if work > Cycles::ZERO {
                self.spend(false, basis, self.bus.cpu_time(self.now(), work));
            }
        }
    }

    fn spend(&mut self, is_blit: bool, basis: Basis, time: Cycles) {
        let share = Share { label: self.label, is_blit, basis };
        match self.shares.iter_mut().find(|(known, _)| *known == share) {
            Some((_, sum)) => *sum += time,
            None => self.shares.push((share, time)),
        }
        self.elapsed += time;
    }
}
