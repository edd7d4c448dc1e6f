//! Testing a few bodies a tick, in turn.

use super::{Pairs, Strategy, StrategyKind};
use crate::budget::Ticks;
use crate::collision::{Groups, Op};

/// Tests two bodies of the first group a tick, far apart in the list, against all of the second.
/// It misses whatever comes and goes between a body's turns.
#[derive(Clone, Debug, Default)]
pub struct RoundRobin {
    turn: usize,
}

impl Strategy for RoundRobin {
    fn name(&self) -> String {
        StrategyKind::RoundRobin.to_string()
    }

    fn is_exact(&self) -> bool {
        false
    }

    fn period(&self, groups: &Groups) -> Option<Ticks> {
        Some(Ticks(groups.a.len().div_ceil(2) as u32))
    }

    fn run(&mut self, pairs: &mut Pairs) {
        pairs.meter.count(Op::Rule, 1);
        let count = pairs.groups.a.len();
        for pick in 0..count.min(2) {
            pairs.meter.count(Op::Pick, 1);
            pairs.meter.count(Op::Body, 1);
            for j in 0..pairs.groups.b.len() {
                pairs.test_at_end((self.turn + pick * count / 2) % count, j);
            }
        }
        self.turn = (self.turn + 1) % count.max(1);
    }
}
