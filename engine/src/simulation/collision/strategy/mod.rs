//! Strategies, which say which pairs a rule tests in a tick.

mod all_pairs;
mod every_nth;
mod host_search;
mod kind;
mod pairs;
mod round_robin;

pub use all_pairs::AllPairs;
pub use every_nth::EveryNth;
pub(crate) use host_search::HostSearch;
pub use kind::{StrategyKind, UnknownStrategy};
pub use pairs::Pairs;
pub use round_robin::{EdgeTest, RobinOptions, RoundRobin};

use super::{Changes, Groups, Meter, Op, Test};
use crate::budget::Ticks;
use std::any::Any;

/// Chooses the pairs that a rule tests, and counts what the target machine would do to choose them.
/// The engine keeps the contacts, orders the hits, and stores paths while the rule waits.
pub trait Strategy: Any + Send + Sync {
    /// The name in reports.
    fn name(&self) -> String;

    /// Whether every pair that it leaves untested is certainly apart. If not, such a pair keeps its
    /// state until it is tested again.
    fn is_exact(&self) -> bool;

    /// For skip analysis: the most ticks between two tests of a pair, if it tests them all in turn.
    fn period(&self, _groups: &Groups) -> Option<Ticks> {
        None
    }

    /// Tests the pairs of one tick. Ticks come in order.
    fn run(&mut self, pairs: &mut Pairs);

    /// The most pairs that [`run`](Self::run) could test on `groups`, and so the most hits.
    fn most_tests(&self, groups: &Groups) -> usize {
        groups.pair_count()
    }

    /// Counts at least what [`run`](Self::run) and [`settle`](Self::settle) could cost on `groups`,
    /// whatever state the strategy is in, with up to `contacts` contacts going on beforehand.
    fn bound(&self, groups: &Groups, contacts: usize, test: &dyn Test, meter: &mut Meter) {
        let pairs = self.most_tests(groups);
        meter.count(Op::Rule, 1);
        meter.count(Op::Body, groups.a.len());
        test.bound(groups, pairs, meter);
        let worst =
            Changes { started: pairs, kept: contacts, ended: pairs + contacts, shared: pairs };
        worst.count(meter);
    }

    /// Counts the contact memory and the ordering of hits, after [`run`](Self::run).
    fn settle(&mut self, changes: Changes, meter: &mut Meter) {
        changes.count(meter);
    }

    /// Counts the reading of a map's `cells`, which found those with contacts of their own, after
    /// [`run`](Self::run). A strategy whose routine reads the map itself replaces this.
    fn count_cells(&self, cells: usize, meter: &mut Meter) {
        meter.count(Op::Cell, cells);
    }

    /// Drops whatever it knows from earlier ticks, because a tick has gone by without it.
    fn forget(&mut self) {}
}

impl StrategyKind {
    /// The engine's own strategy of this kind. `auto` has none, as it belongs to the machine.
    pub fn portable(self) -> Option<Box<dyn Strategy>> {
        match self {
            Self::Auto => None,
            Self::AllPairs => Some(Box::new(AllPairs)),
            Self::EveryNth(n) => Some(Box::new(EveryNth(n))),
            Self::RoundRobin => Some(Box::new(RoundRobin::default())),
        }
    }
}
