//! BZERO tests in a running game, each waited for at its place among the frame's DMA slots.

use super::log::Log;
use crate::Bus;
use crate::chips::Blit;
use crate::m68k::bzero::{Form, Tester};
use beamtime::budget::Price;
use beamtime::collision::Meter;
use beamtime::prelude::*;

/// Six planes, eight sprites, sound and a full copper line still leave this share of a line free.
const WORST_SLOWING: u32 = 8;
/// The cycles of a line, which covers a blit's start and end wherever they fall.
const LINE: Cycles = Cycles(454);

pub(super) struct BlitterTest {
    form: Form,
    tester: Tester,
    machine: Option<(Bus, Log)>,
}

impl BlitterTest {
    pub fn new(form: Form) -> Self {
        Self { form, tester: Tester::default(), machine: None }
    }

    pub fn connect(&mut self, bus: &Bus, log: &Log) {
        self.machine.get_or_insert_with(|| (bus.clone(), log.clone()));
    }

    pub fn fits(masks: [&Mask; 2]) -> bool {
        Tester::fits(masks.map(|mask| mask.bounds().size()))
    }

    /// Whether two masks share a pixel. `spent` is the CPU's work that `meter` has yet to count.
    pub fn run(
        &mut self,
        masks: [&Mask; 2],
        at: IVec2,
        spent: &mut Cycles,
        meter: &mut Meter,
    ) -> bool {
        let (bus, log) = self.machine.as_ref().expect("a test is prepared before it runs");
        let earlier = *spent;
        let wait = |blit: &Blit| {
            let time = bus.blit_time(meter.now() + earlier, blit);
            meter.wait(Price::derived("blit", time.0));
        };
        let overlaps = self.tester.run(self.form, masks, at, spent, wait);
        log.note_blit(masks, at, !overlaps);
        overlaps
    }

    /// The most that one test of masks of `sizes` can take.
    pub fn most(&self, sizes: [IVec2; 2]) -> Cycles {
        let largest = ivec2(16 * (Blit::MAX_WIDTH as i32 - 1), Blit::MAX_HEIGHT as i32);
        let (set_up, blits) = self.form.most(sizes.map(|size| size.min(largest)));
        let slots = |blit: Blit| blit.words() * blit.steps_per_word() * WORST_SLOWING;
        set_up + blits.map(|blit| Cycles(2 * slots(blit)) + LINE).sum()
    }
}
