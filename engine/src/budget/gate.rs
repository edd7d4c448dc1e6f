//! The gate, which admits optional work only if its upper bound still fits the frame.

use super::cost::Census;
use super::{Cost, Cycles, Ledger};
use bevy_ecs::prelude::*;
use rustc_hash::FxHashMap;
use std::any::TypeId;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) const MISPLACED: &str = "a system with `run_if(fits(…))` is outside the `Spare` \
    schedule, so the cycles left for it are not known. Add it with `add_systems(Spare, …)`.";

/// Decides which optional work runs. It is open from the end of the required rules until the
/// reactions start, and keeps back the cycles that those reactions will need.
#[derive(Resource, Default)]
pub struct Gate {
    /// The cycles kept back, while the gate is open.
    set_aside: Option<Cycles>,
    messages: FxHashMap<TypeId, usize>,
    /// Behind a lock because run conditions may only read the world.
    log: Mutex<Log>,
}

#[derive(Default)]
struct Log {
    decisions: Vec<bool>,
    forced: Vec<bool>,
    asked_while_shut: bool,
}

impl Gate {
    /// Whether work of at most `bound` CPU cycles may run now. The caller charges what it then does.
    pub fn admits(&self, ledger: &Ledger, bound: Cycles) -> bool {
        let mut log = self.log();
        let Some(set_aside) = self.set_aside else {
            log.asked_while_shut = true;
            return false;
        };
        let fits = ledger.total_after(bound + set_aside) <= ledger.budget();
        let decision = log.forced.get(log.decisions.len()).copied().unwrap_or(fits);
        log.decisions.push(decision);
        decision
    }

    /// This tick's answers, in the order in which they were given.
    pub fn decisions(&self) -> Vec<bool> {
        self.log().decisions.clone()
    }

    /// Gives these answers in the coming tick whatever the prices are, as a replay must.
    pub fn force(&mut self, decisions: Vec<bool>) {
        self.log().forced = decisions;
    }

    pub(crate) fn begin_tick(&mut self) {
        self.messages.clear();
        self.log().decisions.clear();
    }

    pub(crate) fn open(&mut self, set_aside: Cycles) {
        self.set_aside = Some(set_aside);
    }

    pub(crate) fn shut(&mut self) {
        self.set_aside = None;
        self.log().forced.clear();
    }

    pub(crate) fn was_asked_while_shut(&self) -> bool {
        self.log().asked_while_shut
    }

    /// Notes messages that systems priced by the message will have to read in this tick.
    pub(crate) fn announce(&mut self, message: TypeId, count: usize) {
        *self.messages.entry(message).or_default() += count;
    }

    pub(crate) fn messages(&self, message: TypeId) -> usize {
        self.messages.get(&message).copied().unwrap_or(0)
    }

    fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A run condition for systems in [`Spare`](crate::Spare): true if the frame still has room for `cost`.
///
/// ```
/// # use beamtime::prelude::*;
/// # fn sparkle() {}
/// const SPARKLE: Cycles = Cycles(400);
/// App::new().add_systems(Spare, sparkle.costs(SPARKLE).run_if(fits(SPARKLE)));
/// ```
pub fn fits(cost: impl Into<Cost>) -> impl ReadOnlySystem<In = (), Out = bool> {
    let cost = cost.into();
    IntoSystem::into_system(move |census: Census, ledger: Res<Ledger>| {
        census.gate.admits(&ledger, census.cycles(cost))
    })
}
