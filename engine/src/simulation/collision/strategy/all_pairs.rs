//! Brute force.

use super::{Pairs, Strategy, StrategyKind};
use crate::collision::Op;

/// Sweeps every pair in every tick. Exact.
#[derive(Clone, Copy, Debug, Default)]
pub struct AllPairs;

impl Strategy for AllPairs {
    fn name(&self) -> String {
        StrategyKind::AllPairs.to_string()
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn run(&mut self, pairs: &mut Pairs) {
        pairs.meter.count(Op::Rule, 1);
        pairs.meter.count(Op::Body, pairs.groups.a.len());
        for i in 0..pairs.groups.a.len() {
            for j in 0..pairs.groups.b.len() {
                pairs.sweep(i, j);
            }
        }
    }
}
