//! A rule's bodies as the runtime's records.

use super::Common;
use super::shapes::{Holder, Linked};
use crate::runtime::Runtime;
use beamtime::budget::Cycles;
use beamtime::collision::{Body, Groups};
use beamtime::math::IVec2;

/// `rec_was` in `rule.a09`, which the shape's address follows.
pub(super) const WAS: u16 = 6;
/// The longest step on each axis for which a byte holds the difference of two.
const LONGEST_STEP: i32 = 63;
/// The longest with which the test of small boxes needs no help.
pub(super) const LONGEST_BOX_STEP: i32 = 15;

/// One body of a rule, in one tick.
#[derive(Clone, Copy)]
pub(super) struct Member {
    /// What contacts know it by: the address of its record, if it still has one.
    pub key: u16,
    pub far: bool,
    /// The head of its list, if the rule's jobs go through that.
    pub list: Option<u16>,
    /// Its shape, if they will find it there. They find only what goes straight.
    pub shape: Option<Linked>,
}

/// A position's low bytes.
pub(super) fn low_bytes(at: IVec2) -> [u8; 2] {
    [at.y as u8, at.x as u8]
}

/// Fills in what the rules keep in the records of both groups, and adds the stores to `cycles`.
/// The records are left alone if they are in a later tick than the bodies.
pub(super) fn enrol(
    groups: &Groups,
    (runtime, common): (&mut Runtime, &mut Common),
    cycles: &mut Cycles,
) -> Option<[Vec<Member>; 2]> {
    let (is_current, was_brief) = (groups.tick == common.now, common.shapes.is_brief);
    let a = enrol_group(&groups.a, is_current, (runtime, common), cycles)?;
    let b = enrol_group(&groups.b, is_current, (runtime, common), cycles)?;
    let has_several = |members: &[Member]| {
        members.iter().filter_map(|member| member.shape).any(|shape| shape.is_several())
    };
    if has_several(&a) && has_several(&b) {
        common.need_shapes(&mut runtime.board)?;
    }
    match common.shapes.is_brief == was_brief {
        true => Some([a, b]),
        false => enrol(groups, (runtime, common), cycles),
    }
}

fn enrol_group(
    bodies: &[Body],
    is_current: bool,
    (runtime, common): (&mut Runtime, &mut Common),
    cycles: &mut Cycles,
) -> Option<Vec<Member>> {
    let Runtime { board, pools, .. } = runtime;
    let places: Vec<_> = bodies.iter().map(|body| pools.find((body.entity, 0))).collect();
    let mut counts = vec![0; pools.lists().len()];
    places.iter().flatten().for_each(|&(list, _)| counts[list] += 1);
    let mut members = Vec::with_capacity(bodies.len());
    for (body, place) in bodies.iter().zip(places) {
        // No record is in ROM, so any address there will do for a body that has gone.
        let key = place.map_or(1 + (body.id.0 % 0x7FFF) as u16, |(_, record)| record);
        let list = place.map(|(list, _)| (&pools.lists()[list], counts[list]));
        let far = list.is_some_and(|(list, _)| list.kind.needs.far);
        let Some((list, _)) = list.filter(|(list, count)| is_current && list.len == *count) else {
            members.push(Member { key, far, list: None, shape: None });
            continue;
        };
        let held = [board.core.byte(key), board.core.byte(key + 1)];
        let goes_straight = body.is_plain()
            && body.step.abs().max_element() <= LONGEST_STEP
            && held == low_bytes(body.at);
        let holder = Holder { far, angle: list.layout.angle as u8 };
        let shape = goes_straight.then(|| match common.shapes.turned(board, body, holder) {
            Some((shape, angle)) if board.core.byte(key + u16::from(holder.angle)) == angle.0 => {
                Some(shape)
            }
            _ => common.shapes.standing(board, body, far),
        });
        let (shape, was) = match shape.flatten() {
            Some(shape) => (Some(shape), low_bytes(body.start())),
            None => (None, held),
        };
        let address = shape.or_else(|| common.shapes.nothing(board))?.address;
        *cycles += board.update(key + WAS, [was, address.to_be_bytes()].as_flattened());
        if was != held {
            common.code.note_moving(list.head, body.step.cmpne(IVec2::ZERO));
        }
        let is_fast = body.step.abs().max_element() > LONGEST_BOX_STEP;
        if shape.is_some_and(|shape| shape.is_general() || is_fast) {
            common.need_shapes(board)?;
        }
        members.push(Member { key, far, list: Some(list.head), shape });
    }
    Some(members)
}
