//! Trying two masks at one position: a word at a time, a pixel at a time, or with the blitter.

use super::log::Log;
use crate::Bus;
use crate::chips::Blit;
use crate::m68k::bzero::{Form, Tester};
use crate::m68k::pixels;
use beamtime::budget::Price;
use beamtime::collision::Meter;
use beamtime::prelude::*;

/// Moving on to another pixel to probe: twice move.w (a4)+ 8, add.w 4, cmp.w 8, bcc.s 8; dbne 10
const NEXT_PIXEL: Price = Price::estimated("next pixel", 66);
/// Six planes, eight sprites, sound and a full copper line still leave this share of a line free.
const WORST_SLOWING: u32 = 8;
/// The cycles of a line, which covers a blit's start and end wherever they fall.
const LINE: Cycles = Cycles(454);

/// How two masks are tried at one position.
pub(super) enum Pixels {
    Rows,
    Btst,
    /// Each blit is waited for at its place among the frame's DMA slots.
    Blitter {
        form: Form,
        tester: Box<Tester>,
        machine: Option<(Bus, Log)>,
    },
}

impl Pixels {
    pub fn blitter(form: Form) -> Self {
        Self::Blitter { form, tester: Box::default(), machine: None }
    }

    /// Finds the blitter's bus, which only the Amiga plugin has.
    pub fn connect(&mut self, world: &World) -> Result<(), String> {
        let found = world.get_resource::<Bus>().zip(world.get_resource::<Log>());
        let (bus, log) = found.ok_or("its method needs the Amiga plugin")?;
        if let Self::Blitter { machine, .. } = self {
            machine.get_or_insert_with(|| (bus.clone(), log.clone()));
        }
        Ok(())
    }

    /// Whether two masks share a pixel. `spent` is the CPU's work that `meter` has yet to count.
    pub fn overlap(
        &mut self,
        masks: [&Mask; 2],
        at: IVec2,
        spent: &mut Cycles,
        meter: &mut Meter,
    ) -> bool {
        match self {
            Self::Btst => probe_each_pixel(masks, at, spent, meter),
            Self::Blitter { form, tester, machine: Some((bus, log)) }
                if Tester::fits(masks.map(|mask| mask.bounds().size())) =>
            {
                let earlier = *spent;
                let overlaps = tester.run(*form, masks, at, spent, |blit: &Blit| {
                    let time = bus.blit_time(meter.now() + earlier, blit);
                    meter.wait(Price::derived("blit", time.0));
                });
                log.note_blit(masks, at, !overlaps);
                overlaps
            }
            _ => pixels::and_rows(masks, at, spent),
        }
    }

    /// The most that one [`overlap`](Self::overlap) of masks of `sizes` can take.
    pub fn most(&self, sizes: [IVec2; 2]) -> Cycles {
        let own = match self {
            Self::Rows => Cycles::ZERO,
            Self::Btst => {
                let probe = pixels::most_for_a_probe() + NEXT_PIXEL.cycles;
                probe * sizes[0].min(sizes[1]).element_product() as u32
            }
            Self::Blitter { form, .. } => {
                let largest = ivec2(16 * (Blit::MAX_WIDTH as i32 - 1), Blit::MAX_HEIGHT as i32);
                let (set_up, blits) = form.most(sizes.map(|size| size.min(largest)));
                let slots = |blit: Blit| blit.words() * blit.steps_per_word() * WORST_SLOWING;
                set_up + blits.map(|blit| Cycles(2 * slots(blit)) + LINE).sum()
            }
        };
        own.max(pixels::most_for_rows(sizes))
    }
}

/// Probes the second mask under each pixel of the first, until one is set.
fn probe_each_pixel(
    [probe, mask]: [&Mask; 2],
    at: IVec2,
    spent: &mut Cycles,
    meter: &mut Meter,
) -> bool {
    let corner = probe.bounds().min;
    let under = Rect { min: IVec2::ZERO, max: mask.bounds().size() }.moved(corner - at);
    let mut points =
        probe.runs(under).flat_map(|run| (run.min.x..run.max.x).map(move |x| ivec2(x, run.min.y)));
    points.any(|point| {
        meter.charge(NEXT_PIXEL, usize::from(probe.bounds().size() != IVec2::ONE));
        pixels::probe(mask, point - corner + at, spent)
    })
}
