//! Rules that use the collision register.
//!
//! The register is a filter. A clear bit proves that two bodies are apart only if the chip saw all
//! of both, and they did not move far enough to meet between two pictures. Every other pair whose
//! boxes meet gets a pixel test, so the rule loses nothing inside the display window.

mod reading;
mod source;

pub use source::Terrain;

use super::method::Method;
use super::narrow;
use super::pixels::Pixels;
use crate::m68k::bzero::Form;
use crate::m68k::glue;
use beamtime::collision::{Body, BodyId, Groups, Meter, Moment, Test, Touch};
use beamtime::prelude::*;
use reading::{Reader, Reading};
use std::collections::VecDeque;

pub(super) struct RegisterTest {
    method: Method,
    reader: Reader,
    pixels: Pixels,
    /// The readings of the ticks that have yet to be tested, oldest first.
    waiting: VecDeque<Reading>,
    /// That of the tick being tested. A tick from before the rule had this method has none.
    current: Option<Reading>,
    /// The pairs that touched at the end of the tick before, and of this one so far. A contact is
    /// followed out of the window, so that it does not start again when it comes back.
    touched: Vec<[BodyId; 2]>,
    touching: Vec<[BodyId; 2]>,
}

impl RegisterTest {
    pub fn new(method: Method) -> Self {
        let (reader, waiting, current, touched, touching) = Default::default();
        let pixels = Pixels::blitter(Form::Direct);
        Self { method, reader, pixels, waiting, current, touched, touching }
    }
}

impl Test for RegisterTest {
    fn name(&self) -> &str {
        self.method.name()
    }

    fn is_exact(&self) -> bool {
        self.method == Method::Clxdat
    }

    fn delay(&self) -> Ticks {
        Ticks(1)
    }

    fn covers(&self, a: &Body, b: &Body) -> bool {
        self.reader.is_in_view(a, b)
    }

    fn prepare(&mut self, groups: &mut Groups, world: &World) -> Result<(), String> {
        self.pixels.connect(world)?;
        // A cosmetic rule never comes back for the ticks that it skips.
        let longest_wait = Rule::<Terrain, Terrain>::MAX_DEFERRAL.0.into();
        self.waiting.pop_front_if(|reading| groups.tick.0 - reading.tick.0 > longest_wait);
        self.waiting.push_back(self.reader.read(groups, world, self.method)?);
        Ok(())
    }

    fn begin(&mut self, groups: &Groups, meter: &mut Meter) -> bool {
        while self.waiting.pop_front_if(|reading| reading.tick < groups.tick).is_some() {}
        self.current = self.waiting.pop_front_if(|reading| reading.tick == groups.tick);
        self.touched.clear();
        self.touched.append(&mut self.touching);
        self.touched.sort_unstable();
        self.current.as_ref().is_none_or(|reading| {
            meter.charge(reading.cost, 1);
            reading.is_worth_a_search || !self.touched.is_empty()
        })
    }

    fn test(&mut self, a: &Body, b: &Body, meter: &mut Meter) -> Option<Touch> {
        if !narrow::boxes_meet(a, b, meter) {
            return None;
        }
        meter.charge(glue::ARGUMENTS, 1);
        let is_in = |pairs: &[_]| pairs.binary_search(&[a.id, b.id]).is_ok();
        let is_suspect = self.current.as_ref().is_none_or(|reading| is_in(&reading.suspects));
        if !is_suspect && !is_in(&self.touched) {
            None
        } else if self.is_exact() {
            let touch = narrow::test_parts(a, b, &mut self.pixels, meter)?;
            self.touching.extend(touch.at_end.map(|_| [a.id, b.id]));
            Some(touch)
        } else {
            Some(Touch { time: Moment::END, normal: IVec2::Y, parts: [0, 0], at_end: Some([0, 0]) })
        }
    }

    fn bound(&self, groups: &Groups, tests: usize, meter: &mut Meter) {
        if let Some(reading) = self.waiting.iter().rfind(|reading| reading.tick == groups.tick) {
            meter.charge(reading.cost, 1);
        }
        meter.charge(glue::ARGUMENTS, tests);
        narrow::bound(groups, tests, &self.pixels, meter);
    }
}
