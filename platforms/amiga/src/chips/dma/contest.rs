//! The CPU and the blitter on the bus together, a slot at a time.

use super::{BusPattern, DmaMap, Owner, Slot};
use crate::chips::Blit;
use beamtime::budget::Cycles;

/// BLTPRI: what happens when the blitter and the CPU want the same slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    /// Set: the CPU gets only the slots that the blitter leaves.
    Blitter,
    /// Clear: a CPU that has been kept waiting for three slots gets the next.
    Shared,
}

/// The CPU running a loop, and perhaps a blit beside it. As an iterator it never ends, and yields
/// which of the two used each slot.
pub struct Contest<'a> {
    map: &'a DmaMap,
    now: Slot,
    pattern: BusPattern<'a>,
    phase: usize,
    cpu_slots: u32,
    kept_waiting: u8,
    blit: Option<RunningBlit>,
}

struct RunningBlit {
    steps_left: u32,
    steps_per_word: u32,
    accesses_per_word: u32,
    priority: Priority,
}

impl<'a> Contest<'a> {
    /// The CPU alone, from `start`.
    pub fn new(map: &'a DmaMap, start: Slot, pattern: BusPattern<'a>) -> Self {
        Self { map, now: start, pattern, phase: 0, cpu_slots: 0, kept_waiting: 0, blit: None }
    }

    /// Starts a blit now. Its five slots of starting and finishing count as ordinary steps.
    pub fn start(&mut self, blit: &Blit, priority: Priority) {
        let (steps_per_word, accesses_per_word) = (blit.steps_per_word(), blit.accesses_per_word());
        let steps_left = steps_per_word * blit.words() + 5;
        self.blit = Some(RunningBlit { steps_left, steps_per_word, accesses_per_word, priority });
    }

    /// Whether the blit is still running.
    pub fn is_blitting(&self) -> bool {
        self.blit.is_some()
    }

    /// The next slot.
    pub fn now(&self) -> Slot {
        self.now
    }

    /// What the CPU has got through, in cycles of unhindered code.
    pub fn cpu_work(&self) -> Cycles {
        Cycles(self.cpu_slots) * 2
    }

    /// Offers the blitter a free slot, and says whether it uses the bus.
    fn step_blitter(&mut self) -> bool {
        let Some(blit) = &mut self.blit else { return false };
        if blit.priority == Priority::Shared && self.kept_waiting >= 3 {
            return false;
        }
        blit.steps_left -= 1;
        let uses_bus = blit.steps_left % blit.steps_per_word < blit.accesses_per_word;
        self.blit.take_if(|blit| blit.steps_left == 0);
        uses_bus
    }
}

impl Iterator for Contest<'_> {
    type Item = Option<Owner>;

    fn next(&mut self) -> Option<Self::Item> {
        let free = self.map.is_free(self.now);
        self.now = self.now.plus(1);
        let blitter = free && self.step_blitter();
        let wants_bus = self.pattern.needs_bus(self.phase);
        let moved = self.pattern.step(&mut self.phase, free && !blitter);
        self.cpu_slots = self.cpu_slots.saturating_add(moved.into());
        self.kept_waiting =
            if moved { 0 } else { self.kept_waiting.saturating_add(blitter.into()) };
        Some(blitter.then_some(Owner::Blitter).or((wants_bus && moved).then_some(Owner::Cpu)))
    }
}
