//! Counting the operations of a rule, and pricing them from the machine's table.

use super::candidates::MAX_PAIRS;
use super::{Body, Groups, RobinOp, Strategy, StrategyKind, Touch};
use crate::budget::{Basis, Category, Cycles, Ledger, Price};
use bevy_ecs::prelude::*;
use std::sync::Arc;

/// The operations that the engine's own strategies, tests and contact memory count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// Entering and leaving a rule.
    Rule,
    /// Fetching a body of the first group, and working out its bounds for the tests that follow.
    Body,
    /// One step of a round robin.
    Robin(RobinOp),
    /// Comparing two centres on one axis with the sum of their half sizes.
    Axis,
    /// Doubling the distance between two centres on one axis.
    Double,
    /// Working out where a pair stands at one moment within the tick.
    Position,
    /// Fetching a body of the second group, and comparing the bounds of the pair.
    Bounds,
    /// Testing two standing parts.
    Overlap,
    /// Sweeping one part against another.
    Sweep,
    /// Remembering a new contact, and sending its hit.
    Start,
    /// Finding that a contact goes on.
    Keep,
    /// Forgetting a contact.
    End,
    /// Putting a hit in its place among others that share a body with it.
    Order,
    /// Working out the time and normal of a hit, for a game that reads them.
    Impact,
    /// Storing one body's path for one tick, while its rule waits.
    Store,
}

/// What a platform tells the engine about collision on its machine.
pub trait CollisionModel: Send + Sync {
    /// The machine's price for `op`.
    fn price(&self, op: Op) -> Price;

    /// The most that its prices for a round robin can be trusted on `groups`, which may be beyond
    /// the routine that they were measured with.
    fn robin_basis(&self, _groups: &Groups) -> Basis {
        Basis::Measured
    }

    /// The most pairs that a rule may have. The host follows the machine's search step by step, so
    /// it refuses a rule that would take the machine hundreds of frames, rather than hang.
    fn max_pairs(&self) -> usize {
        MAX_PAIRS
    }

    /// A new `auto` strategy for one rule: exact, and as cheap as the machine allows.
    fn auto(&self) -> Box<dyn Strategy>;

    /// A new strategy of any kind.
    fn strategy(&self, kind: StrategyKind) -> Box<dyn Strategy> {
        kind.portable().unwrap_or_else(|| self.auto())
    }

    /// Gives the result of [`Body::sweep`], and counts what it takes the machine to reach it.
    /// A machine whose price depends on the kinds of shape replaces this.
    fn test_shapes(&self, a: &Body, b: &Body, meter: &mut Meter) -> Option<Touch> {
        meter.count(Op::Bounds, 1);
        if !a.swept_bounds().overlaps(b.swept_bounds()) {
            return None;
        }
        let op = if a.step == b.step { Op::Overlap } else { Op::Sweep };
        meter.count(op, a.shape.parts().len() * b.shape.parts().len());
        a.sweep(b)
    }

    /// Counts at least what `tests` calls of [`test_shapes`](Self::test_shapes) could cost.
    fn bound_shapes(&self, groups: &Groups, tests: usize, meter: &mut Meter) {
        let most_parts = |group: &[Body]| group.iter().map(|body| body.shape.parts().len()).max();
        let part_pairs = most_parts(&groups.a).unwrap_or(0) * most_parts(&groups.b).unwrap_or(0);
        meter.count(Op::Bounds, tests);
        meter.count(Op::Sweep, tests.saturating_mul(part_pairs));
    }
}

/// The model of the machine that the game runs on.
#[derive(Resource)]
pub(crate) struct Model(pub Arc<dyn CollisionModel>);

/// Adds up what a rule does on the target machine.
pub struct Meter<'a> {
    model: &'a dyn CollisionModel,
    start: Cycles,
    work: Cycles,
    waits: Cycles,
    basis: Basis,
    /// The price that first gave it that basis.
    weakest: &'static str,
}

impl<'a> Meter<'a> {
    /// A meter at zero.
    pub fn new(model: &'a dyn CollisionModel) -> Self {
        let [start, work, waits] = [Cycles::ZERO; 3];
        Self { model, start, work, waits, basis: Basis::Measured, weakest: "" }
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
        self.work += cycles;
    }

    /// Counts time spent waiting for other hardware, which the machine's pace does not slow further.
    pub fn wait(&mut self, price: Price) {
        let cycles = self.note(price, 1);
        self.waits += cycles;
    }

    /// Makes the [`basis`](Self::basis) no better than `basis`.
    #[inline]
    pub fn trust_at_most(&mut self, basis: Basis) {
        self.doubt(basis, "work beyond its measured routine");
    }

    /// All the cycles counted.
    pub fn cycles(&self) -> Cycles {
        self.work + self.waits
    }

    /// The least trustworthy basis among the prices counted.
    pub fn basis(&self) -> Basis {
        self.basis
    }

    /// Charges it all to the frame as collision, under `name`.
    pub(super) fn bill(self, name: &'static str, ledger: &mut Ledger) {
        let cycles = ledger.total_after(self.work) - ledger.total() + self.waits;
        ledger.charge_elapsed(Category::Collision, Price { name, cycles, basis: self.basis });
        if self.basis >= Basis::Estimated && cycles > Cycles::ZERO {
            ledger.note_doubt(name, self.weakest);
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
