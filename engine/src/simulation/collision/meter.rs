//! Adding up the priced operations of a rule.

use super::{Changes, CollisionModel, Op};
use crate::budget::{Basis, Category, Cycles, Ledger, Price};

/// Adds up what a rule does on the target machine.
pub struct Meter<'a> {
    model: &'a dyn CollisionModel,
    start: Cycles,
    /// For each of [`Basis::ALL`].
    work: [Cycles; 4],
    waits: [Cycles; 4],
    /// The most that any of it can be trusted.
    ceiling: Basis,
    basis: Basis,
    /// The price that first gave it that basis.
    weakest: &'static str,
}

impl<'a> Meter<'a> {
    /// A meter at zero.
    pub fn new(model: &'a dyn CollisionModel) -> Self {
        let (start, [work, waits]) = (Cycles::ZERO, [[Cycles::ZERO; 4]; 2]);
        let [ceiling, basis] = [Basis::Measured; 2];
        Self { model, start, work, waits, ceiling, basis, weakest: "" }
    }

    /// A meter at zero, for work that begins `start` cycles into the frame.
    pub(super) fn starting_at(self, start: Cycles) -> Self {
        Self { start, ..self }
    }

    /// About how far into the frame the work has got.
    pub fn now(&self) -> Cycles {
        self.start + self.cycles()
    }

    /// The machine's prices.
    pub fn model(&self) -> &'a dyn CollisionModel {
        self.model
    }

    /// Counts `op`, done `times` times.
    #[inline]
    pub fn count(&mut self, op: Op, times: usize) {
        self.charge(self.model.price(op), times);
    }

    /// Counts an operation of the platform's own, done `times` times.
    #[inline]
    pub fn charge(&mut self, price: Price, times: usize) {
        let cycles = self.note(price, times);
        self.work[price.basis as usize] += cycles;
    }

    /// Counts time spent waiting for other hardware, which the machine's pace does not slow further.
    pub fn wait(&mut self, price: Price) {
        let cycles = self.note(price, 1);
        self.waits[price.basis as usize] += cycles;
    }

    /// Makes the [`basis`](Self::basis) no better than `basis`.
    #[inline]
    pub fn trust_at_most(&mut self, basis: Basis) {
        self.ceiling = self.ceiling.max(basis);
        self.doubt(basis, "work beyond its measured routine");
    }

    /// All the cycles counted.
    pub fn cycles(&self) -> Cycles {
        self.work.into_iter().chain(self.waits).sum()
    }

    /// The least trustworthy basis among the prices counted.
    pub fn basis(&self) -> Basis {
        self.basis
    }

    /// Charges it all to the frame as collision, under `name`, in a span for each basis.
    pub(super) fn bill(self, name: &'static str, ledger: &mut Ledger) {
        let (start, mut work) = (ledger.total(), Cycles::ZERO);
        // The pace slows the work as one stretch, however it is shared out.
        let ends = self.work.map(|share| {
            work += share;
            ledger.total_after(work)
        });
        for (index, basis) in Basis::ALL.into_iter().enumerate() {
            let begin = index.checked_sub(1).map_or(start, |before| ends[before]);
            let (cycles, basis) =
                (ends[index] - begin + self.waits[index], basis.max(self.ceiling));
            ledger.charge_elapsed(Category::Collision, Price { name, cycles, basis });
        }
        if self.basis >= Basis::Estimated && ledger.total() > start {
            ledger.note_estimate(name, self.weakest);
        }
    }

    #[inline]
    fn doubt(&mut self, basis: Basis, cause: &'static str) {
        if basis > self.basis {
            (self.basis, self.weakest) = (basis, cause);
        }
    }

    #[inline]
    fn note(&mut self, price: Price, times: usize) -> Cycles {
        let cycles = price.cycles.times(times);
        if cycles > Cycles::ZERO {
            self.doubt(price.basis, price.name);
        }
        cycles
    }
}

impl Changes {
    /// Counts the engine's operations for these changes.
    pub fn count(self, meter: &mut Meter) {
        meter.count(Op::Start, self.started);
        meter.count(Op::Keep, self.kept);
        meter.count(Op::End, self.ended);
        meter.count(Op::Order, self.shared);
    }
}
