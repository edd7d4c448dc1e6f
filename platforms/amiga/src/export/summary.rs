//! Saying what a disk only stands in for.

use beamtime::budget::{Basis, Cycles, Ledger};
use std::collections::BTreeMap;

#[derive(Default)]
pub(super) struct Summary {
    ticks: u64,
    /// The cycles of all the ticks: on the board, declared, and in each estimated span.
    run: u64,
    declared: u64,
    estimated: BTreeMap<&'static str, u64>,
    /// The hits that the rules delivered, and those of them that routines found.
    hits: u64,
    found: u64,
}

impl Summary {
    pub fn add(&mut self, ledger: &Ledger, hits: u64, found: u64) {
        (self.ticks, self.hits, self.found) =
            (self.ticks + 1, self.hits + hits, self.found + found);
        for span in ledger.spans() {
            let Cycles(cycles) = span.cycles;
            *match span.basis {
                Basis::Measured | Basis::Derived => &mut self.run,
                Basis::Declared => &mut self.declared,
                Basis::Estimated => self.estimated.entry(span.name).or_default(),
            } += u64::from(cycles);
        }
    }

    pub fn text(&self) -> String {
        let line = |name: &str, cycles: u64| {
            format!("{:>9}  {name}\n", cycles.div_ceil(self.ticks.max(1)))
        };
        let mut text =
            format!("The disk has {} ticks. In cycles a tick, on average:\n", self.ticks);
        text += &line("are run by its routines", self.run);
        text += &line("are a delay for the game's declared logic", self.declared);
        for (name, &cycles) in &self.estimated {
            text += &line(&format!("are a delay for the estimated part of {name}"), cycles);
        }
        if self.found < self.hits {
            let Self { hits, found, .. } = self;
            text += &format!(
                "It reports {found} of the run's {hits} hits. The rules of the others are only a delay.\n"
            );
        }
        text
    }
}
