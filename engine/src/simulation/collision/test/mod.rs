//! How a rule tests one pair.

mod legs;
mod shortcuts;

pub(super) use legs::bound_legs;
pub use legs::each_leg;
pub use shortcuts::{BoundingBoxes, BoxesFirst, CentreTest, InBetween, Oversized};

use crate::budget::Ticks;
use crate::collision::{Body, Groups, Meter, Touch};
use bevy_ecs::prelude::*;
use std::any::Any;

/// A way to test a pair of bodies: the true shapes, a coarser stand-in, or a machine's hardware.
pub trait Test: Any + Send + Sync {
    /// The name in reports.
    fn name(&self) -> &str;

    /// Whether it finds just the contacts of the true shapes. Reports flag a test that does not.
    fn is_exact(&self) -> bool {
        true
    }

    /// How `a` first touches `b` in the tick, if it does. Both [are plain](Body::is_plain): the engine
    /// brings each leg of a path, and each cell of a map, in turn. A strategy that looks only at the
    /// end of the tick passes bodies that stand still.
    fn test(&mut self, a: &Body, b: &Body, meter: &mut Meter) -> Option<Touch>;

    /// Counts at least what `tests` calls of [`test`](Self::test) on `groups` could cost, together
    /// with [`begin`](Self::begin).
    fn bound(&self, groups: &Groups, tests: usize, meter: &mut Meter);

    /// Looks at the world in the tick that `groups` describe, however much later they are tested.
    /// A coarse test puts its own shapes in their place here. An error ends the run.
    fn prepare(&mut self, _groups: &mut Groups, _world: &World) -> Result<(), String> {
        Ok(())
    }

    /// Does whatever comes before a tick's tests. `false` means that no pair touches, so the
    /// strategy need not run.
    fn begin(&mut self, _groups: &Groups, _meter: &mut Meter) -> bool {
        true
    }

    /// How long after a tick its results can be read.
    fn delay(&self) -> Ticks {
        Ticks(0)
    }

    /// Whether the audit should expect this test to see a contact of these two, in the tick that
    /// was last [prepared](Self::prepare).
    fn covers(&self, _a: &Body, _b: &Body) -> bool {
        true
    }
}

impl<T: Test> From<T> for Box<dyn Test> {
    fn from(test: T) -> Self {
        Box::new(test)
    }
}

/// The default test: bounds first, then the exact sweep of the true shapes.
#[derive(Clone, Copy, Debug, Default)]
pub struct TrueShapes;

impl Test for TrueShapes {
    fn name(&self) -> &str {
        "shapes"
    }

    fn test(&mut self, a: &Body, b: &Body, meter: &mut Meter) -> Option<Touch> {
        meter.model().test_shapes(a, b, meter)
    }

    fn bound(&self, groups: &Groups, tests: usize, meter: &mut Meter) {
        meter.model().bound_shapes(groups, tests, meter);
    }
}
