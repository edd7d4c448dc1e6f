//! The operations of collision, and what a machine says that they cost.

use super::search::MAX_PAIRS;
use super::{Body, Groups, Meter, Strategy, StrategyKind, Touch};
use crate::budget::Price;
use bevy_ecs::prelude::*;
use std::sync::Arc;

/// The operations that the engine's own strategies, tests and contact memory count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// Entering and leaving a rule.
    Rule,
    /// Fetching a body of the first group, and working out its bounds for the tests that follow.
    Body,
    /// One comparison of two bodies on one axis, of their centres or of an edge of each.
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
    /// Working out the ends and the box of one stretch of a pair's paths, or the cells under it.
    Leg,
    /// Turning one point of a shape to an angle that it passes through.
    Turn,
    /// Reading one cell of a tile map, and finding its shape.
    Cell,
    /// Putting a body back where it struck, and mirroring its velocity.
    Rebound,
}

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
