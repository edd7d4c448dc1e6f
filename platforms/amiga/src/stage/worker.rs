//! Doing the work of a picture, and keeping its time.

use super::prices;
use crate::Bus;
use crate::chips::{Blit, Blitter, ChipRam};
use beamtime::budget::{Basis, Category, Price};
use beamtime::prelude::*;

/// The names of a job's two spans: the CPU's work, and its waiting for the blitter.
pub(super) type Job = [&'static str; 2];

/// The CPU and the blitter. The blitter has priority, and the CPU waits for each blit to end.
pub(super) struct Worker<'a> {
    pub ram: &'a mut ChipRam,
    blitter: &'a mut Blitter,
    bus: &'a Bus,
    ledger: &'a mut Ledger,
    /// CPU work that has no place in time yet.
    pending: Cycles,
    computed: Cycles,
    waited: Cycles,
    basis: Basis,
    loading: bool,
}

impl<'a> Worker<'a> {
    pub fn new(
        ram: &'a mut ChipRam,
        blitter: &'a mut Blitter,
        bus: &'a Bus,
        ledger: &'a mut Ledger,
    ) -> Self {
        let [pending, computed, waited] = [Cycles::ZERO; 3];
        let basis = Basis::Measured;
        Self { ram, blitter, bus, ledger, pending, computed, waited, basis, loading: false }
    }

    /// Charges all that `work` does. Its two kinds of time alternate, but each is one span.
    pub fn job(&mut self, [cpu, blits]: Job, work: impl FnOnce(&mut Self)) {
        work(self);
        self.settle();
        let basis = std::mem::replace(&mut self.basis, Basis::Measured);
        let [computed, waited] = [&mut self.computed, &mut self.waited].map(std::mem::take);
        self.ledger.charge_elapsed(Category::Draw, Price { name: cpu, cycles: computed, basis });
        self.ledger.charge_elapsed(Category::Draw, Price::derived(blits, waited.0));
    }

    /// Charges a job that has no blits.
    pub fn cpu_job(&mut self, name: &'static str, work: impl FnOnce(&mut Self)) {
        self.job([name; 2], work);
    }

    /// Does `work` as part of loading, which belongs to no frame.
    pub fn load(&mut self, work: impl FnOnce(&mut Self)) {
        self.loading = true;
        work(self);
        self.loading = false;
    }

    pub fn cpu(&mut self, price: Price, times: usize) {
        if times > 0 && !self.loading {
            self.pending += price.cycles.times(times);
            self.basis = self.basis.max(price.basis);
        }
    }

    /// Calls the routine for a list, unless it has no items.
    pub fn list(&mut self, call: Price, items: usize) {
        self.cpu(prices::ARGUMENTS, items.min(1));
        self.cpu(call, items.min(1));
    }

    pub fn blit(&mut self, blit: &Blit) {
        self.blitter.run(self.ram, blit);
        if !self.loading {
            self.settle();
            self.waited += self.bus.blit_time(self.now(), blit);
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
        self.ledger.total() + self.computed + self.waited
    }

    fn settle(&mut self) {
        let work = std::mem::take(&mut self.pending);
        self.computed += self.bus.cpu_time(self.now(), work);
    }
}
