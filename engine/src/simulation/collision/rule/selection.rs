//! Which strategy a rule uses: its own, or one that the settings put in its place.

use super::Choice;
use crate::collision::{CollisionModel, Strategy, StrategyKind};

pub(super) struct Selection {
    /// The kind of the rule's own strategy, unless that is a custom one.
    own: Option<StrategyKind>,
    /// Its custom strategy, while that is not in use.
    resting: Option<Box<dyn Strategy>>,
    /// It changes only between ticks, so that no tick is left without one.
    pub(super) in_use: Option<Box<dyn Strategy>>,
    /// The kind in use, unless a custom strategy is.
    kind: Option<StrategyKind>,
    /// Whether a strategy of the machine's must be made anew.
    is_stale: bool,
}

impl Selection {
    pub(super) fn new(own: Choice) -> Self {
        let mut selection =
            Self { own: None, resting: None, in_use: None, kind: None, is_stale: false };
        selection.set_own(own);
        selection
    }

    pub(super) fn set_own(&mut self, own: Choice) {
        (self.own, self.resting) = match own {
            Choice::Kind(kind) => (Some(kind), None),
            Choice::Custom(strategy) => (None, Some(strategy)),
        };
    }

    /// Has the machine's strategy start afresh in the next tick.
    pub(super) fn restart(&mut self) {
        self.is_stale = true;
    }

    /// Puts the strategy for a new tick in use. Returns whether it has changed.
    pub(super) fn choose(
        &mut self,
        forced: Option<StrategyKind>,
        model: &dyn CollisionModel,
    ) -> bool {
        let (wanted, is_stale) = (forced.or(self.own), std::mem::take(&mut self.is_stale));
        let new = match wanted {
            Some(kind) => (is_stale || wanted != self.kind).then(|| model.strategy(kind)),
            None => self.resting.take(),
        };
        let Some(new) = new else { return false };
        let old = self.in_use.replace(new);
        let was_custom = std::mem::replace(&mut self.kind, wanted).is_none();
        if was_custom && forced.is_some() && self.own.is_none() && self.resting.is_none() {
            self.resting = old;
            self.resting.iter_mut().for_each(|custom| custom.forget());
        }
        true
    }
}
