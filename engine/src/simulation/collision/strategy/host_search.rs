//! `auto` where there is no budget.

use super::{Pairs, Strategy, StrategyKind};
use crate::collision::TrueShapes;
use crate::collision::search::Candidates;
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
        let (groups, is_true) = (pairs.groups, (&*pairs.test as &dyn Any).is::<TrueShapes>());
        let sides = if is_true { groups.true_sides() } else { [&groups.a[..], &groups.b] };
        match self.0.of(groups, sides) {
            Ok(near) if is_true => pairs.test_near(near),
            Ok(near) => near.iter().for_each(|&[i, j]| _ = pairs.sweep(i as usize, j as usize)),
            Err(crowded) => pairs.findings.failure = Some(crowded),
        }
    }
}
