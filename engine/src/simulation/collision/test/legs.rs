//! Taking bodies that wrap, bend or turn to a test that knows only straight ones.

use crate::collision::body::{Most, Tester, meet};
use crate::collision::{Body, Groups, Meter, Op, Test, Touch};

/// Runs `test` on each pair of [plain](Body::is_plain) bodies that `a` and `b` come down to, and
/// counts the cutting. Gives how the two first touch in the tick, if they do.
#[inline]
pub fn each_leg<'m>(
    a: &Body,
    b: &Body,
    meter: &mut Meter<'m>,
    mut test: impl FnMut(&Body, &Body, &mut Meter<'m>) -> Option<Touch>,
) -> Option<Touch> {
    if a.is_plain() && b.is_plain() {
        return test(a, b, meter);
    }
    Some(meet([a, b], &mut (meter, test))?.touch)
}

impl<'m, F: FnMut(&Body, &Body, &mut Meter<'m>) -> Option<Touch>> Tester for (&mut Meter<'m>, F) {
    fn test(&mut self, a: &Body, b: &Body) -> Option<Touch> {
        self.1(a, b, self.0)
    }

    fn count(&mut self, op: Op, times: usize) {
        self.0.count(op, times);
    }
}

/// Counts at least what [`each_leg`] can add to `tests` tests of `groups`, beyond one call of `test` each.
pub(in crate::simulation::collision) fn bound_legs(
    groups: &Groups,
    tests: usize,
    test: &dyn Test,
    meter: &mut Meter,
) {
    let (a, b) = (Most::of(&groups.a, &groups.b), Most::of(&groups.b, &groups.a));
    let pairs = tests.min(a.bodies * groups.b.len() + b.bodies * groups.a.len());
    if pairs == 0 {
        return;
    }
    // One more leg finds whether they touch at the end, and halving visits twice as many spans as legs.
    let legs = pairs.saturating_mul(a.sides * b.sides * (a.cuts + b.cuts + 2));
    let pieces = legs.saturating_mul(a.cells).saturating_mul(b.cells);
    let has_map = groups.a.iter().chain(&groups.b).any(Body::is_map);
    meter.count(Op::Leg, legs.saturating_mul(2).saturating_add(if has_map { pieces } else { 0 }));
    meter.count(Op::Cell, if has_map { pieces.saturating_mul(2) } else { 0 });
    for op in [Op::Turn, Op::Overlap] {
        meter.count(op, legs.saturating_mul(2 * (a.turned_points + b.turned_points)));
    }
    let mut dearest = groups.clone();
    dearest.a = groups.a.iter().flat_map(Body::dearest_legs).collect();
    dearest.b = groups.b.iter().flat_map(Body::dearest_legs).collect();
    test.bound(&dearest, pieces, meter);
}
