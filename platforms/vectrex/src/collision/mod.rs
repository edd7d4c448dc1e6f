//! Collision on the Vectrex: the strategies, their prices, and the 6809 code that they come from.

mod coder;
mod exact;
mod export;
mod prices;
mod robin;
mod strategy;
mod wide;

#[cfg(test)]
use export::RuleRecording;
pub(crate) use export::count_bytes;

use beamtime::budget::{Basis, Price};
use beamtime::collision::{
    CollisionModel, EdgeTest, Groups, Op, RoundRobin, Strategy, StrategyKind,
};
use strategy::Exact;

/// The Vectrex's prices and strategies.
pub(crate) struct Model;

impl CollisionModel for Model {
    fn price(&self, op: Op) -> Price {
        prices::of(op)
    }

    fn robin_basis(&self, groups: &Groups) -> Basis {
        if robin::handles([&groups.a, &groups.b]) { Basis::Measured } else { Basis::Estimated }
    }

    fn auto(&self) -> Box<dyn Strategy> {
        Box::new(Exact::new(true))
    }

    fn strategy(&self, kind: StrategyKind) -> Box<dyn Strategy> {
        match kind {
            StrategyKind::AllPairs => Box::new(Exact::new(false)),
            StrategyKind::RoundRobin => {
                Box::new(RoundRobin::default().edge_test(EdgeTest::boxes()))
            }
            _ => kind.portable().unwrap_or_else(|| self.auto()),
        }
    }
}

#[cfg(test)]
mod tests;
