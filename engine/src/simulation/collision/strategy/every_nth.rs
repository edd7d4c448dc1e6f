//! Testing only now and then.

use super::{Pairs, Strategy, StrategyKind};
use crate::budget::Ticks;
use crate::collision::{Groups, Op};
use std::num::NonZeroU16;

/// Tests every pair where it stands at the end of every Nth tick. It misses whatever comes and goes
/// in between.
#[derive(Clone, Copy, Debug)]
pub struct EveryNth(pub NonZeroU16);

impl Strategy for EveryNth {
    fn name(&self) -> String {
        StrategyKind::EveryNth(self.0).to_string()
    }

    fn is_exact(&self) -> bool {
        false
    }

    fn period(&self, _: &Groups) -> Option<Ticks> {
        Some(Ticks(self.0.get().into()))
    }

    fn most_tests(&self, groups: &Groups) -> usize {
        if groups.tick.0.is_multiple_of(self.0.get().into()) { groups.pair_count() } else { 0 }
    }

    fn run(&mut self, pairs: &mut Pairs) {
        pairs.meter.count(Op::Rule, 1);
        if pairs.groups.tick.0.is_multiple_of(self.0.get().into()) {
            pairs.meter.count(Op::Body, pairs.groups.a.len());
            for i in 0..pairs.groups.a.len() {
                for j in 0..pairs.groups.b.len() {
                    pairs.test_at_end(i, j);
                }
            }
        }
    }
}
