//! What a machine says that collision costs.

use super::search::MAX_PAIRS;
use super::{Body, Groups, Meter, Op, Strategy, StrategyKind, Touch};
use crate::budget::Price;
use bevy_ecs::prelude::*;
use std::sync::Arc;

/// What a platform tells the engine about collision on its machine.
pub trait CollisionModel: Send + Sync {
    /// The machine's price for `op`.
    fn price(&self, op: Op) -> Price;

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

    /// Gives the result of [`Body::sweep`] for two plain bodies, and counts what it takes the machine to reach it.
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
