//! `auto` where there is no budget.

use super::{Pairs, Strategy, StrategyKind};
use crate::collision::TrueShapes;
use crate::collision::groups::Candidates;
use std::any::Any;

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
        let groups = pairs.groups;

        if (&*pairs.test as &dyn Any).is::<TrueShapes>() {
            // The search has compared the bounds already.
            let sides @ [a, b] = groups.true_sides();
            for [i, j] in self.0.of(groups, sides) {
                pairs.record(&a[i], &b[j], a[i].sweep(&b[j]));
            }
        } else {
            self.0.of(groups, [&groups.a, &groups.b]).for_each(|[i, j]| _ = pairs.sweep(i, j));
        }
    }
}
