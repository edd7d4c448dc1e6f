//! The gate, which admits optional work only if its upper bound still fits the frame.

use super::{Cost, Cycles, Ledger};
use crate::Problems;
use bevy_ecs::prelude::*;
use rustc_hash::FxHashMap;
use std::any::TypeId;
use std::sync::{Mutex, MutexGuard, PoisonError};

const MISPLACED: &str = "a system with `run_if(fits(…))` is outside the `Spare` \
    schedule, so the cycles left for it are not known. Add it with `add_systems(Spare, …)`.";

/// Decides which optional work runs. It is open from the end of the required rules until the
/// reactions start, and keeps back the cycles that those reactions will need.
#[derive(Resource, Default)]
pub struct Gate {
    /// The cycles kept back, while the gate is open.
    set_aside: Option<Cycles>,
    /// Whether it has been open in this tick.
    has_opened: bool,
    /// The most that lookups after its opening have cost in a tick, beyond what was declared.
    most_undeclared: Cycles,
    messages: FxHashMap<TypeId, usize>,
    /// Those of the rules' run before, for as long as they can still be read.
    earlier_messages: FxHashMap<TypeId, usize>,
    /// How many times the rules have run.
    round: u64,
    /// Behind a lock because run conditions may only read the world.
    log: Mutex<Log>,
}

#[derive(Default)]
struct Log {
    decisions: Vec<bool>,
    forced: Vec<bool>,
    asked_while_shut: bool,
    /// What lookups have cost since the gate opened, and what their systems declared for them.
    lookups: Cycles,
    declared_lookups: Cycles,
    /// The last round whose hits a system with each price has paid for.
    paid: FxHashMap<Cost, u64>,
}

impl Log {
    fn undeclared(&self) -> Cycles {
        self.lookups - self.declared_lookups
    }
}

impl Gate {
    /// Whether work of at most `bound` CPU cycles may run now. The caller charges what it then does.
    pub fn admits(&self, ledger: &Ledger, bound: Cycles) -> bool {
        let mut log = self.log();
        let Some(kept) = self.kept_back(&log) else {
            log.asked_while_shut = true;
            return false;
        };
        let fits = ledger.total_after(bound + kept) <= ledger.budget();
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

    /// The cycles of the frame that are neither spent nor kept back.
    pub(crate) fn room(&self, ledger: &Ledger) -> Cycles {
        ledger.budget() - ledger.total_after(self.kept_back(&self.log()).unwrap_or_default())
    }

    pub(crate) fn begin_tick(&mut self) {
        self.has_opened = false;
        self.earlier_messages.clear();
        let mut log = self.log();
        log.decisions.clear();
        (log.lookups, log.declared_lookups) = (Cycles::ZERO, Cycles::ZERO);
    }

    /// Until now, a system that reads messages has been reading those of the tick before.
    pub(crate) fn begin_rules(&mut self) {
        std::mem::swap(&mut self.messages, &mut self.earlier_messages);
        self.messages.clear();
        self.round += 1;
    }

    pub(crate) fn open(&mut self, set_aside: Cycles) {
        (self.set_aside, self.has_opened) = (Some(set_aside), true);
    }

    pub(crate) fn shut(&mut self) {
        self.set_aside = None;
        self.log().forced.clear();
    }

    /// Notes messages that systems priced by the message will have to read.
    pub(crate) fn announce(&mut self, message: TypeId, count: usize) {
        *self.messages.entry(message).or_default() += count;
    }

    pub(crate) fn messages(&self, message: TypeId) -> usize {
        self.messages.get(&message).copied().unwrap_or(0)
    }

    /// The messages of the tick before that a system would still read, if it last ran in the round `ran`.
    pub(super) fn backlog(&self, message: TypeId, ran: impl FnOnce() -> u64) -> usize {
        let earlier = self.earlier_messages.get(&message);
        earlier.copied().filter(|_| ran() + 1 < self.round).unwrap_or(0)
    }

    /// The last round in which a system with this price ran.
    pub(super) fn last_paid(&self, cost: Cost) -> u64 {
        self.log().paid.get(&cost).copied().unwrap_or(0)
    }

    /// Notes that a system with this price has run, and gives the round.
    pub(super) fn note_paid(&self, cost: Cost) -> u64 {
        self.log().paid.insert(cost, self.round);
        self.round
    }

    /// Notes what a lookup has cost.
    pub(crate) fn note_lookup(&self, cycles: Cycles) {
        if self.has_opened {
            self.log().lookups += cycles;
        }
    }

    /// Notes what a system that has run declared for its lookups.
    pub(super) fn note_declared(&self, cycles: Cycles) {
        if self.has_opened && cycles > Cycles::ZERO {
            self.log().declared_lookups += cycles;
        }
    }

    /// `None` while it is shut.
    fn kept_back(&self, log: &Log) -> Option<Cycles> {
        Some(self.set_aside? + (self.most_undeclared - log.undeclared()))
    }

    fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Learns from the tick's lookups, and reports whatever kept the gate from doing its job.
pub(crate) fn end_tick(world: &mut World) {
    let gate = world.resource::<Gate>();
    let mut log = gate.log();
    let (is_misplaced, undeclared) = (std::mem::take(&mut log.asked_while_shut), log.undeclared());
    let is_surprised = undeclared > gate.most_undeclared;
    let was_misled = is_surprised && log.decisions.contains(&true);
    drop(log);
    if is_misplaced {
        world.resource_mut::<Problems>().fail(MISPLACED);
    }
    if is_surprised {
        world.resource_mut::<Gate>().most_undeclared = undeclared;
    }
    if was_misled && world.resource::<Ledger>().overran() {
        world.resource_mut::<Problems>().warn(format_args!(
            "a frame with optional work overran, as lookups after the rules took {undeclared} \
             cycles that were not declared. The gate keeps that much back from now on. To have it \
             do so from the start, add `.with_lookups(Cycles(…))` to their system's cost."
        ));
    }
}
