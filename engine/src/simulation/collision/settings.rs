//! What the person who runs a game can override, and what is being watched.

use super::StrategyKind;
use crate::budget::Cycles;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Overrides from the command line or the overlay. They may change between ticks.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// Takes the place of the machine's budget.
    pub budget: Option<Cycles>,
    /// Takes the place of every rule's own strategy.
    pub strategy: Option<StrategyKind>,
    /// Strategies for single rules, by name. These win over [`strategy`](Self::strategy).
    pub rule_strategies: BTreeMap<String, StrategyKind>,
}

impl Settings {
    /// The strategy that the rule called `rule` must use in place of its own, if any.
    pub(super) fn strategy_for(&self, rule: &str) -> Option<StrategyKind> {
        self.rule_strategies.get(rule).copied().or(self.strategy)
    }
}

/// Extra work that the host does for an observer. None of it changes the game or its cycles.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Watch {
    /// Find the true contacts of every rule, and count what the rule got wrong.
    pub audit: bool,
    /// Keep the pairs that each rule tested in the last tick.
    pub tested_pairs: bool,
}
