//! Pairs that a rule's jobs do not find: a body that wraps, bounces, turns quickly or is very fast,
//! and all the bodies of a tick that had to wait.
//!
//! The engine cuts such a pair's paths into straight legs. That cutting is estimated, and each pair of
//! legs is then copied to two spare records, and tested by the same routine as any other.

use super::Common;
use super::contacts::{STARTED, TIME, TOUCHING};
use super::members::{Member, WAS, low_bytes};
use super::shapes::{Holder, Linked};
use crate::board::{Arg, Board};
use beamtime::budget::{Cycles, Price};
use beamtime::collision::{Body, Meter, Touch};
use beamtime::math::IVec2;

/// The bytes of a spare record, the two before its address included.
const RECORD: u16 = 12;
/// A spare record is in no list, so its angle can go where the link would.
const ANGLE: u8 = 2;
/// The longest step that a byte holds, and the longest offset for which words hold the test.
const LONGEST_STEP: i32 = 126;
const LONGEST_OFFSET: i32 = 16_383;

/// The state that the routines give for this result.
pub(super) fn state_of(touch: Option<Touch>) -> u8 {
    touch.map_or(0, |touch| STARTED | if touch.at_end.is_some() { TOUCHING } else { 0 })
}

/// The two spare records.
#[derive(Default)]
pub(super) struct Spare(Option<u16>);

/// One leg of a body's path.
#[derive(Clone, Copy)]
pub(super) struct Leg<'a> {
    pub leg: &'a Body,
    pub body: &'a Body,
    pub member: Member,
}

/// Charges the test of two legs, and gives the state that the 6809 found, if it could test them.
pub(super) fn test(
    legs @ [a, b]: [Leg; 2],
    (board, common): (&mut Board, &mut Common),
    meter: &mut Meter,
) -> Option<u8> {
    let (offset, step) = (b.leg.at - a.leg.at, b.leg.step - a.leg.step);
    if step.abs().max_element() > LONGEST_STEP || offset.abs().max_element() > LONGEST_OFFSET {
        return None;
    }
    let spare = &mut common.spare.0;
    *spare = spare.or_else(|| board.allocate("collision/working space", 2 * usize::from(RECORD)));
    let [first, second] = [*spare.as_ref()? + 2, *spare.as_ref()? + 2 + RECORD];
    let mut cycles = Cycles::ZERO;
    let shapes = [
        fill(first, a, [IVec2::ZERO; 2], (board, common), &mut cycles),
        fill(second, b, [offset - step, offset], (board, common), &mut cycles),
    ];
    meter.charge(Price::measured("legs", cycles.0), 1);
    let [a, b] = [shapes[0]?, shapes[1]?];
    if !a.meets_as_boxes(b, step) && common.shapes.is_brief {
        common.need_shapes(board)?;
        return test(legs, (board, common), meter);
    }
    let routine = common.code.routines(board).test_records;
    meter.charge(
        Price::measured("legs", board.call(routine, &[Arg::X(second), Arg::Y(first)]).0),
        1,
    );
    Some(board.core.registers().a() & !TIME)
}

/// Makes `record` go from one place to another with the leg's shape.
fn fill(
    record: u16,
    Leg { leg, body, member }: Leg,
    [from, to]: [IVec2; 2],
    (board, common): (&mut Board, &mut Common),
    cycles: &mut Cycles,
) -> Option<Linked> {
    // The shapes that a body has on its way through a turn are in no table.
    if leg.shape != body.shape {
        return None;
    }
    let far = member.far || to.abs().max_element() > 127;
    let turned = common.shapes.turned(board, body, Holder { far, angle: ANGLE });
    let shape = match turned.filter(|_| member.list.is_some()) {
        Some((shape, angle)) => {
            *cycles += board.update(record + u16::from(ANGLE), &[angle.0]);
            shape
        }
        None => common.shapes.standing(board, body, far)?,
    };
    *cycles += board.update(record - 2, [low_bytes(to >> 8), low_bytes(to)].as_flattened());
    let body_bytes = [low_bytes(from), shape.address.to_be_bytes()];
    *cycles += board.update(record + WAS, body_bytes.as_flattened());
    Some(shape)
}
