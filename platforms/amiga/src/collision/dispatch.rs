//! The engine's [`Test`] for each method.

use super::bound;
use super::clxdat::RegisterTest;
use super::holes::Inspector;
use super::method::Method;
use super::model::Model;
use beamtime::collision::{Body, Groups, Meter, Test, Touch, TrueShapes};
use beamtime::prelude::*;
use std::any::Any;

impl Method {
    /// The one that `test` is, unless it is a game's own or a coarser one.
    pub(super) fn of(test: &dyn Test) -> Option<Self> {
        let test = test as &dyn Any;
        let pixels = test.downcast_ref::<PixelTest>().map(|test| test.method);
        let register = test.downcast_ref::<RegisterTest>().map(RegisterTest::method);
        test.is::<TrueShapes>().then_some(Self::Shapes).or(pixels).or(register)
    }
}

impl From<Method> for Box<dyn Test> {
    fn from(method: Method) -> Self {
        match method {
            Method::Shapes => Box::new(TrueShapes),
            Method::Clxdat | Method::BareClxdat => Box::new(RegisterTest::new(method)),
            _ => Box::new(PixelTest { method, model: None, inspector: Inspector::default() }),
        }
    }
}

/// The true shapes, with masks tried by `btst` or by the blitter.
struct PixelTest {
    method: Method,
    model: Option<Model>,
    inspector: Inspector,
}

impl Test for PixelTest {
    fn name(&self) -> &str {
        self.method.name()
    }

    fn prepare(&mut self, groups: &mut Groups, world: &World) -> Result<(), String> {
        self.model = Some(Model::of(world)?);
        if self.method.uses_the_blitter() {
            self.inspector.inspect(groups, world, self.method, world.resource());
        }
        Ok(())
    }

    fn test(&mut self, a: &Body, b: &Body, meter: &mut Meter) -> Option<Touch> {
        self.model.iter().for_each(|model| model.time_pair([a, b], self.method, meter));
        a.sweep(b)
    }

    fn bound(&self, groups: &Groups, tests: usize, meter: &mut Meter) {
        bound::count_tests(groups, tests, self.method, meter);
    }
}
