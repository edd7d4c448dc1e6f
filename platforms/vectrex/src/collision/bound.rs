//! The most that a rule can take in a tick, which the gate needs before it lets an optional one run.
//!
//! These are ceilings, and are never charged. Seeded tests hold the routines below them.

use super::members::LONGEST_BOX_STEP;
use super::prices::piece_count;
use super::shapes::is_small_boxes;
use beamtime::budget::Price;
use beamtime::collision::{Body, Groups, Meter, Op, Part};
use beamtime::math::{IVec2, Rect};

/// The call, its jobs, and setting up their RAM.
const RULE: Price = Price::estimated("rule", 900);
/// A body's stores, its speed, its window and its last position.
const BODY: Price = Price::estimated("body", 260);
/// Turning a pair of small boxes away, however late, and the same for any other shapes.
const PAIR: Price = Price::estimated("pair", 600);
const SHAPES: Price = Price::estimated("shapes", 2_000);
/// Going past one contact, or copying it to a larger table.
const CONTACT: Price = Price::estimated("contact", 90);
/// Testing one pair of small boxes.
const SMALL_BOX: Price = Price::estimated("small box", 400);
/// Turning and passing one piece of a shape, and testing two straight pieces or a round one.
const PIECE: Price = Price::estimated("piece", 700);
const STRAIGHT: Price = Price::estimated("straight", 6_000);
const ROUND: Price = Price::estimated("round", 16_000);

pub(super) fn count(groups: &Groups, contacts: usize, meter: &mut Meter) {
    meter.charge(RULE, 1);
    meter.charge(BODY, groups.a.len() + groups.b.len());
    let pairs = groups.a.iter().flat_map(|a| groups.b.iter().map(move |b| (a, b)));
    let near = pairs.filter(|(a, b)| count_pair(a, b, meter)).count();
    meter.charge(CONTACT, (near + 2).saturating_mul(contacts + near));
    meter.count(Op::Impact, near);
    meter.count(Op::Order, near);
}

/// Says whether the two may touch.
fn count_pair(a: &Body, b: &Body, meter: &mut Meter) -> bool {
    let pieces = [a, b].map(|body| piece_count(&body.shape));
    let is_simple = |body: &Body| {
        is_small_boxes(&body.shape) && body.step.abs().max_element() <= LONGEST_BOX_STEP
    };
    meter.charge(PAIR, 1);
    if is_simple(a) && is_simple(b) && pieces.contains(&1) {
        let is_near = a.swept_bounds().overlaps(b.swept_bounds());
        meter.charge(SMALL_BOX, pieces[0] * pieces[1] * usize::from(is_near));
        return is_near;
    }
    meter.charge(SHAPES, 1);
    let is_near = at_any_angle(a).overlaps(at_any_angle(b));
    if is_near {
        let is_disc = |part: &Part| matches!(part, Part::Circle { .. });
        let is_round = a.shape.parts().iter().chain(b.shape.parts()).any(is_disc);
        meter.charge(PIECE, pieces[0] + pieces[1]);
        meter.charge(if is_round { ROUND } else { STRAIGHT }, pieces[0] * pieces[1]);
    }
    is_near
}

/// A box round all that the body could pass over, however it were turned.
fn at_any_angle(body: &Body) -> Rect {
    let Rect { min, max } = body.shape.bounds();
    let reach = max.max(IVec2::ZERO.saturating_sub(min)).saturating_add(IVec2::ONE);
    body.swept_bounds().grown(IVec2::splat(reach.x.saturating_add(reach.y)))
}
