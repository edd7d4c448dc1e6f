//! `auto` where there is no budget.

use super::{Pairs, Strategy, StrategyKind};
use crate::collision::groups::Candidates;

/// Sweeps the pairs that the host's fast search finds. Exact, and counts no cycles of its own.
#[derive(Default)]
pub(crate) struct HostSearch(Candidates);

impl Strategy for HostSearch {
    fn name(&self) -> String {
        StrategyKind::Auto.to_string()
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn run(&mut self, pairs: &mut Pairs) {
        for [i, j] in self.0.of(pairs.groups) {
            pairs.sweep(i, j);
        }
    }
}
