//! Cheaper stand-ins for the true shapes, from "Collision Detection in Amiga Games".

use crate::budget::Ticks;
use crate::collision::{Body, Groups, Meter, Moment, Op, Test, Touch, TrueShapes};
use crate::math::{IVec2, Rect};
use bevy_ecs::prelude::*;
use std::num::NonZeroU8;

/// Gives each of `bodies` a box made from its bounds. A body that covers nothing stays so,
/// and a tile map keeps its cells.
fn rebox<'a>(bodies: impl IntoIterator<Item = &'a mut Body>, make: impl Fn(Rect) -> Rect) {
    for body in bodies.into_iter().filter(|body| !body.is_map()) {
        let bounds = body.turning_bounds();
        body.shape = if bounds.is_empty() { bounds } else { make(bounds) }.into();
    }
}

/// Sweeps each body's bounding box in place of its shape. It misses nothing, but reports contacts
/// where only the boxes meet.
///
/// ```
/// # use beamtime::prelude::*;
/// # #[derive(Component)] struct Shot;
/// # #[derive(Component)] struct Rock;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// app.add_collision_rule(Rule::<Shot, Rock>::new().test(BoundingBoxes));
/// app.world_mut().spawn((Rock, Collider::new(Shape::circle(10))));
/// app.world_mut().spawn((Shot, Collider::new(Shape::point()), Position::new(9, 9)));
/// app.update();
/// # let hits = app.world().resource::<Rules>().of::<Shot, Rock>().unwrap().totals().hits;
/// assert_eq!(hits, 1); // The shot is outside the disc, but in the corner of its box.
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct BoundingBoxes;

impl Test for BoundingBoxes {
    fn name(&self) -> &str {
        "bounding-boxes"
    }

    fn is_exact(&self) -> bool {
        false
    }

    fn prepare(&mut self, groups: &mut Groups, _: &World) -> Result<(), String> {
        rebox(groups.a.iter_mut().chain(&mut groups.b), |bounds| bounds);
        Ok(())
    }

    fn test(&mut self, a: &Body, b: &Body, meter: &mut Meter) -> Option<Touch> {
        TrueShapes.test(a, b, meter)
    }

    fn bound(&self, groups: &Groups, tests: usize, meter: &mut Meter) {
        TrueShapes.bound(groups, tests, meter);
    }
}

/// Compares the distance between two centres with the sum of the half sizes, one axis at a time,
/// where the bodies stand at the end of the tick.
///
/// ```
/// # use beamtime::prelude::*;
/// # #[derive(Component)] struct Ship;
/// # #[derive(Component)] struct Rock;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// app.add_collision_rule(Rule::<Ship, Rock>::new().test(CentreTest::inclusive()));
/// app.world_mut().spawn((Ship, Collider::new(rect(0, 0, 8, 8))));
/// app.world_mut().spawn((Rock, Collider::new(rect(8, 0, 8, 8))));
/// app.update();
/// # let hits = app.world().resource::<Rules>().of::<Ship, Rock>().unwrap().totals().hits;
/// assert_eq!(hits, 1); // The boxes only touch, and this test errs towards a hit.
/// ```
#[derive(Clone, Copy, Debug)]
pub struct CentreTest {
    doubled: bool,
    axes: [usize; 2],
}

impl CentreTest {
    /// The form with halved sizes and an inclusive comparison. It is right to 2 units, and errs
    /// towards a hit: boxes that only touch can collide.
    pub const fn inclusive() -> Self {
        Self { doubled: false, axes: [0, 1] }
    }

    /// The form with doubled distances and sizes, which is right to 1 unit.
    pub const fn doubled() -> Self {
        Self { doubled: true, ..Self::inclusive() }
    }

    /// Compares y before x. That leaves early most often when the shots travel sideways, as x first
    /// does when they travel up or down.
    pub const fn y_first(self) -> Self {
        Self { axes: [1, 0], ..self }
    }
}

impl Test for CentreTest {
    fn name(&self) -> &str {
        if self.doubled { "centres-doubled" } else { "centres" }
    }

    fn is_exact(&self) -> bool {
        false
    }

    fn prepare(&mut self, groups: &mut Groups, _: &World) -> Result<(), String> {
        // Two such boxes overlap just when their centres are at most their half sizes apart.
        let inclusive = |area: Rect| {
            let is_even = !area.max.wrapping_sub(area.min) & 1;
            Rect { max: area.max.saturating_add(is_even), ..area }
        };
        let bodies = groups.a.iter_mut().chain(&mut groups.b);
        rebox(bodies, |bounds| if self.doubled { bounds } else { inclusive(bounds) });
        Ok(())
    }

    fn test(&mut self, a: &Body, b: &Body, meter: &mut Meter) -> Option<Touch> {
        let common = a.bounds().intersection(b.bounds());
        let overlaps = self.axes.into_iter().all(|axis| {
            meter.count(Op::Axis, 1);
            meter.count(Op::Double, usize::from(self.doubled));
            common.min[axis] < common.max[axis]
        });
        overlaps.then(|| a.standing().sweep(&b.standing()))?
    }

    fn bound(&self, _: &Groups, tests: usize, meter: &mut Meter) {
        for op in [Op::Axis, Op::Double] {
            meter.count(op, tests.saturating_mul(2));
        }
    }
}

/// Gives each body of the first group a box this much larger on each side, and tests it only where
/// it stands at the end of the tick. That catches a fast shot of constant speed and direction
/// without a sweep, at the price of hits that come early or are not real.
///
/// ```
/// # use beamtime::prelude::*;
/// # #[derive(Component)] struct Shot;
/// # #[derive(Component)] struct Wall;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// app.add_collision_rule(Rule::<Shot, Wall>::new().test(Oversized(ivec2(4, 0))));
/// app.world_mut().spawn((Shot, Collider::new(Shape::point())));
/// app.world_mut().spawn((Wall, Collider::new(rect(3, 0, 1, 8))));
/// app.update();
/// # let hits = app.world().resource::<Rules>().of::<Shot, Wall>().unwrap().totals().hits;
/// assert_eq!(hits, 1); // The wall is 3 away, which is within the margin.
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Oversized(pub IVec2);

impl Test for Oversized {
    fn name(&self) -> &str {
        "oversized"
    }

    fn is_exact(&self) -> bool {
        false
    }

    fn prepare(&mut self, groups: &mut Groups, _: &World) -> Result<(), String> {
        rebox(&mut groups.a, |bounds| bounds.grown(self.0));
        Ok(())
    }

    fn test(&mut self, a: &Body, b: &Body, meter: &mut Meter) -> Option<Touch> {
        TrueShapes.test(&a.standing(), &b.standing(), meter)
    }

    fn bound(&self, groups: &Groups, tests: usize, meter: &mut Meter) {
        TrueShapes.bound(groups, tests, meter);
    }
}

/// Tests the true shapes standing at evenly spaced moments of the tick, the last of them its end.
/// It misses whatever comes and goes between two of them.
///
/// ```
/// # use beamtime::prelude::*;
/// # #[derive(Component)] struct Shot;
/// # #[derive(Component)] struct Wall;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// app.add_collision_rule(Rule::<Shot, Wall>::new().test(InBetween::positions(4)));
/// app.world_mut().spawn((Shot, Collider::new(Shape::point()), Velocity::new(40, 0)));
/// for x in [15, 20] {
///     app.world_mut().spawn((Wall, Collider::new(rect(x, 0, 1, 8))));
/// }
/// (0..2).for_each(|_| app.update());
/// # let hits = app.world().resource::<Rules>().of::<Shot, Wall>().unwrap().totals().hits;
/// assert_eq!(hits, 1); // The shot is tested at 10, 20, 30 and 40, and misses the wall at 15.
/// ```
#[derive(Clone, Copy, Debug)]
pub struct InBetween(NonZeroU8);

impl InBetween {
    /// Tests this many positions a tick, and at least the last.
    pub fn positions(count: u8) -> Self {
        Self(NonZeroU8::new(count).unwrap_or(NonZeroU8::MIN))
    }
}

impl Test for InBetween {
    fn name(&self) -> &str {
        "in-between"
    }

    fn is_exact(&self) -> bool {
        false
    }

    fn test(&mut self, a: &Body, b: &Body, meter: &mut Meter) -> Option<Touch> {
        let count = u64::from(self.0.get());
        let mut test_at = |step: u64| {
            let time = Moment::new(step, count);
            let [a, b] = [a, b].map(|body| body.moving([body.position_at(time); 2]));
            meter.count(Op::Position, usize::from(step < count));
            TrueShapes.test(&a, &b, meter).map(|touch| Touch { time, ..touch })
        };
        let earlier = (1..count).find_map(&mut test_at);
        let last = test_at(count);
        earlier.or(last).map(|first| Touch { at_end: last.and_then(|last| last.at_end), ..first })
    }

    fn bound(&self, groups: &Groups, tests: usize, meter: &mut Meter) {
        let tests = tests.saturating_mul(self.0.get().into());
        meter.count(Op::Position, tests);
        TrueShapes.bound(groups, tests, meter);
    }
}

/// Runs an expensive test only on pairs whose swept boxes meet. [`TrueShapes`] does this by itself.
///
/// ```
/// # use beamtime::prelude::*;
/// # #[derive(Component)] struct Shot;
/// # #[derive(Component)] struct Rock;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// app.add_collision_rule(Rule::<Shot, Rock>::new().test(BoxesFirst(InBetween::positions(8))));
/// app.world_mut().spawn((Rock, Collider::new(Shape::circle(10))));
/// app.world_mut().spawn((Shot, Collider::new(Shape::point()), Position::new(9, 9)));
/// app.update();
/// # let hits = app.world().resource::<Rules>().of::<Shot, Rock>().unwrap().totals().hits;
/// assert_eq!(hits, 0); // The boxes meet, so the second test has the last word.
/// ```
#[derive(Clone, Copy, Debug)]
pub struct BoxesFirst<T>(pub T);

impl<T: Test> Test for BoxesFirst<T> {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn is_exact(&self) -> bool {
        self.0.is_exact()
    }

    fn prepare(&mut self, groups: &mut Groups, world: &World) -> Result<(), String> {
        self.0.prepare(groups, world)
    }

    fn begin(&mut self, groups: &Groups, meter: &mut Meter) -> bool {
        self.0.begin(groups, meter)
    }

    fn test(&mut self, a: &Body, b: &Body, meter: &mut Meter) -> Option<Touch> {
        meter.count(Op::Bounds, 1);
        a.swept_bounds().overlaps(b.swept_bounds()).then(|| self.0.test(a, b, meter))?
    }

    fn bound(&self, groups: &Groups, tests: usize, meter: &mut Meter) {
        meter.count(Op::Bounds, tests);
        self.0.bound(groups, tests, meter);
    }

    fn delay(&self) -> Ticks {
        self.0.delay()
    }

    fn covers(&self, a: &Body, b: &Body) -> bool {
        self.0.covers(a, b)
    }
}
