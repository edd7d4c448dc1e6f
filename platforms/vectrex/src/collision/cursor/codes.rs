//! Tables for a rule that has one pair of shapes.
//!
//! Each clear area around the shot has a bit, and a place's *code* is the bits of the areas that
//! hold it: `x_table[x] & y_table[y]`. Code 0 touches. Two codes with a bit in common prove a miss.

use super::areas::{FIELD, Outside, clear_areas};
use beamtime::math::{IVec2, Rect, rect};

/// The bits that are left for areas which reach into the envelope.
const INNER_BITS: [u8; 3] = [4, 2, 1];

/// The two tables, and the lanes that their codes lead into.
#[derive(Debug)]
pub struct Codes {
    /// For each axis, by a place's byte.
    pub tables: [[u8; 256]; 2],
    /// Those that run up or down come first, and the widest of them first.
    pub lanes: Vec<Lane>,
    pub boxes: Vec<Rect>,
}

/// A clear strip that runs from the edge of the field to a side of one box. A target that starts in
/// it, and ends touching within its width, has met that side first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lane {
    /// The codes of which every place is in the strip.
    pub codes: Vec<u8>,
    /// The number of the box.
    pub number: usize,
    /// The axis along the strip, and whether the box lies towards lower values.
    pub axis: usize,
    pub backward: bool,
    pub strip: Rect,
}

impl Lane {
    /// The last place before the box.
    pub fn edge(&self) -> i32 {
        if self.backward { self.strip.min[self.axis] } else { self.strip.max[self.axis] - 1 }
    }

    /// Its extent on the other axis.
    pub fn across(&self) -> std::ops::Range<i32> {
        self.strip.min[1 - self.axis]..self.strip.max[1 - self.axis]
    }

    /// The lane into one side of a box that holds all of `start`, if there is one.
    fn from(
        start: Rect,
        boxes: &[Rect],
        number: usize,
        axis: usize,
        backward: bool,
    ) -> Option<Self> {
        let (target, other, mut strip) = (boxes[number], 1 - axis, start);
        (strip.min[axis], strip.max[axis]) = match backward {
            true => (target.max[axis], FIELD.max[axis]),
            false => (FIELD.min[axis], target.min[axis]),
        };
        // One step longer, it meets every box that a target could enter at the same moment.
        let mut longer = strip;
        *(if backward { &mut longer.min[axis] } else { &mut longer.max[axis] }) +=
            if backward { -1 } else { 1 };
        let is_lane = strip.union(start) == strip
            && target.min[other] <= start.min[other]
            && start.max[other] <= target.max[other]
            && !boxes.iter().any(|area| area.overlaps(strip))
            && boxes.iter().position(|area| area.overlaps(longer)) == Some(number);
        is_lane.then(|| Self { codes: Vec::new(), number, axis, backward, strip })
    }
}

impl Codes {
    /// For `boxes` that reach each side of an envelope of this size. `None` if the space around
    /// them needs more areas than a byte has bits.
    pub fn new(size: IVec2, boxes: &[Rect]) -> Option<Self> {
        let outside = [
            (Outside::Left, rect(-128, -128, 128, 256)),
            (Outside::Right, rect(size.x, -128, 128, 256)),
            (Outside::Above, rect(-128, size.y, 256, 128 - size.y)),
            (Outside::Below, rect(-128, -128, 256, 128)),
        ];
        let mut inner = clear_areas(FIELD, boxes);
        inner.retain(|area| area.overlaps(Rect { min: IVec2::ZERO, max: size }));
        if inner.len() > INNER_BITS.len() || inner.contains(&FIELD) {
            return None;
        }
        let mut codes = Self { tables: [[0; 256]; 2], lanes: Vec::new(), boxes: boxes.into() };
        let outside = outside.map(|(side, area)| (side.bit(), area));
        for (bit, area) in outside.into_iter().chain(INNER_BITS.into_iter().zip(inner)) {
            for (axis, table) in codes.tables.iter_mut().enumerate() {
                (area.min[axis]..area.max[axis]).for_each(|at| table[usize::from(at as u8)] |= bit);
            }
        }
        codes.find_lanes(boxes);
        Some(codes)
    }

    /// The code of a place.
    pub fn at(&self, [x, y]: [u8; 2]) -> u8 {
        self.tables[0][usize::from(x)] & self.tables[1][usize::from(y)]
    }

    fn find_lanes(&mut self, boxes: &[Rect]) {
        let sides = [(1, true), (1, false), (0, true), (0, false)];
        for (code, start) in self.bounds_of_codes() {
            let ways = (0..boxes.len()).flat_map(|number| sides.map(|side| (number, side)));
            let lanes =
                ways.filter_map(|(n, (axis, back))| Lane::from(start, boxes, n, axis, back));
            let Some(lane) = lanes.max_by_key(|lane| lane.across().len()) else { continue };
            match self.lanes.iter_mut().find(|known| known.strip == lane.strip) {
                Some(known) => known.codes.push(code),
                None => self.lanes.push(Lane { codes: vec![code], ..lane }),
            }
        }
        self.lanes
            .sort_by_key(|lane| std::cmp::Reverse((lane.axis, lane.backward, lane.across().len())));
    }

    /// Each clear code that a target can touch from in one tick, and the bounds of its places.
    fn bounds_of_codes(&self) -> impl Iterator<Item = (u8, Rect)> + use<> {
        let mut bounds = [Rect::EMPTY; 256];
        let places: Vec<i32> = (-128..128).collect();
        let runs = |axis: usize| {
            let table = &self.tables[axis];
            places.chunk_by(|&a, &b| table[usize::from(a as u8)] == table[usize::from(b as u8)])
        };
        for (xs, ys) in runs(0).flat_map(|xs| runs(1).map(move |ys| (xs, ys))) {
            let known = &mut bounds[usize::from(self.at([xs[0] as u8, ys[0] as u8]))];
            *known = known.union(rect(xs[0], ys[0], xs.len() as i32, ys.len() as i32));
        }
        let far_side = Outside::Left.bit() | Outside::Right.bit();
        (0..=u8::MAX).zip(bounds).filter(move |&(code, area)| {
            code != 0 && code & far_side != far_side && !area.is_empty()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use beamtime::math::ivec2;

    /// A centre, and two wings that trail lower.
    const BOXES: [Rect; 3] = [rect(13, 4, 28, 16), rect(0, 0, 22, 15), rect(32, 0, 22, 15)];

    #[test]
    fn only_places_in_a_box_have_code_0() {
        let codes = Codes::new(ivec2(54, 20), &BOXES).unwrap();
        for (x, y) in (-128..128).flat_map(|x| (-128..128).map(move |y| (x, y))) {
            let touches = BOXES.iter().any(|area| area.overlaps(rect(x, y, 1, 1)));
            assert_eq!(codes.at([x as u8, y as u8]) == 0, touches, "{x}, {y}");
        }
    }

    #[test]
    fn the_first_lane_comes_down_on_the_centre() {
        let lane = &Codes::new(ivec2(54, 20), &BOXES).unwrap().lanes[0];
        assert_eq!((lane.number, lane.axis, lane.edge(), lane.across()), (0, 1, 20, 13..41));
        assert_eq!(lane.codes, [Outside::Above.bit()]);
    }

    #[test]
    fn a_cross_has_too_many_corners_for_a_byte() {
        assert!(Codes::new(ivec2(9, 9), &[rect(3, 0, 3, 9), rect(0, 3, 9, 3)]).is_none());
    }
}
