//! Rules that use the collision register.
//!
//! The register is a filter. A clear bit proves that two bodies are apart only if the chip saw all
//! of both, and they did not move far enough to meet between two pictures. Every other pair whose
//! boxes meet gets a pixel test, so the rule loses nothing inside the display window.

mod reading;
mod source;

pub(super) use reading::{Doubts, Reading};
pub use source::Terrain;

use super::bound;
use super::method::Method;
use super::model::Model;
use beamtime::collision::{Body, BodyId, Groups, Meter, Moment, Test, Touch, sweep};
use beamtime::prelude::*;
use reading::Reader;
use std::collections::VecDeque;

pub(super) struct RegisterTest {
    method: Method,
    reader: Reader,
    model: Option<Model>,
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
        Self { method, reader, model: None, waiting, current, touched, touching }
    }

    pub fn method(&self) -> Method {
        self.method
    }

    /// What the 68000 must know of the tick that is being tested.
    pub fn doubts(&self) -> Doubts {
        self.current.as_ref().map_or(Doubts::ALL, |reading| reading.doubts)
    }

    /// Whether the register leaves it open that two bodies touch.
    pub fn suspects(&self, a: &Body, b: &Body) -> bool {
        let is_in = |pairs: &[_]| pairs.binary_search(&[a.id, b.id]).is_ok();
        self.current.as_ref().is_none_or(|reading| is_in(&reading.suspects)) || is_in(&self.touched)
    }

    /// What [`Test::test`] gives, with nothing charged.
    pub fn result(&mut self, a: &Body, b: &Body) -> Option<Touch> {
        self.suspects(a, b).then_some(())?;
        if self.is_exact() {
            let touch = a.sweep(b)?;
            self.touching.extend(touch.at_end.map(|_| [a.id, b.id]));
            return Some(touch);
        }
        let boxes = [a, b].map(|body| Shape::from(body.shape.bounds()));
        sweep(&boxes[0], &boxes[1], a.start() - b.start(), a.step - b.step)?;
        Some(Touch { time: Moment::END, normal: IVec2::Y, parts: [0, 0], at_end: Some([0, 0]) })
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
        self.model = Some(Model::of(world)?);
        // A cosmetic rule never comes back for the ticks that it skips.
        let longest_wait = Rule::<Terrain, Terrain>::MAX_DEFERRAL.0.into();
        self.waiting.pop_front_if(|reading| groups.tick.0 - reading.tick.0 > longest_wait);
        self.waiting.push_back(self.reader.read(groups, world, self.method)?);
        Ok(())
    }

    fn begin(&mut self, groups: &Groups, _: &mut Meter) -> bool {
        while self.waiting.pop_front_if(|reading| reading.tick < groups.tick).is_some() {}
        self.current = self.waiting.pop_front_if(|reading| reading.tick == groups.tick);
        self.touched.clear();
        self.touched.append(&mut self.touching);
        self.touched.sort_unstable();
        true
    }

    fn test(&mut self, a: &Body, b: &Body, meter: &mut Meter) -> Option<Touch> {
        if let Some(model) = self.model.as_ref().filter(|_| self.suspects(a, b)) {
            model.time_pair([a, b], self.method, meter);
        }
        self.result(a, b)
    }

    fn bound(&self, groups: &Groups, tests: usize, meter: &mut Meter) {
        if let Some(reading) = self.waiting.iter().rfind(|reading| reading.tick == groups.tick) {
            meter.charge(reading.doubts.cost, 1);
        }
        bound::count_tests(groups, tests, self.method, meter);
    }
}
