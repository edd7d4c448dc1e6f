//! Testing any two bodies by cutting their tick into pairs of plain ones.
//!
//! Every test, on the host or on a machine, knows only shapes that go straight. This module takes
//! each side of a wrap, each leg of a route and each cell of a map to such a test, and joins the results.

use super::Body;
use super::route::Route;
use crate::collision::shape::squeeze;
use crate::collision::{Op, Shape, Touch, overlap};
use crate::math::{IVec2, Rect};
use crate::motion::{Side, TICK};
use std::ops::Range;

/// How two bodies met, and where on their paths.
#[derive(Clone, Copy)]
pub(in crate::simulation::collision) struct Meeting {
    pub touch: Touch,
    /// The cell that was touched first, if one is a tile map. It is the second one's if both are.
    pub cell: Option<IVec2>,
    pub(super) sides: [Side; 2],
}

impl From<Touch> for Meeting {
    fn from(touch: Touch) -> Self {
        Self { touch, cell: None, sides: [Side::Arriving; 2] }
    }
}

impl Meeting {
    pub fn with_touch(self, touch: Touch) -> Self {
        Self { touch, ..self }
    }

    /// About where in the world `a` and `b` met.
    pub fn place(self, a: &Body, b: &Body) -> IVec2 {
        let time = self.touch.time.of(TICK.into()) as u32;
        let [a, b] = [(a, self.sides[0]), (b, self.sides[1])].map(|(body, side)| {
            let piece = self.cell.and_then(|cell| body.piece(cell));
            let body = piece.as_ref().unwrap_or(body);
            body.shape_when(time).bounds().moved(body.place(time, side).round())
        });
        let shared = a.intersection(b);
        shared.min + shared.size() / 2
    }

    /// The meeting with two pieces taken as one.
    fn or(self, other: Self) -> Self {
        let first = if other.touch.time < self.touch.time { other } else { self };
        Self {
            touch: Touch { at_end: self.touch.at_end.or(other.touch.at_end), ..first.touch },
            ..first
        }
    }
}

/// The exact test of any two bodies, on the host.
pub(in crate::simulation::collision) fn meeting(a: &Body, b: &Body) -> Option<Meeting> {
    meet([a, b], &mut ())
}

/// Tests plain bodies, and counts the cutting.
pub(in crate::simulation::collision) trait Tester {
    fn test(&mut self, a: &Body, b: &Body) -> Option<Touch>;
    fn count(&mut self, op: Op, times: usize);
}

impl Tester for () {
    fn test(&mut self, a: &Body, b: &Body) -> Option<Touch> {
        a.sweep(b)
    }

    fn count(&mut self, _: Op, _: usize) {}
}

/// How two bodies first meet, by the verdicts of `tester`.
pub(in crate::simulation::collision) fn meet(
    bodies @ [a, b]: [&Body; 2],
    tester: &mut impl Tester,
) -> Option<Meeting> {
    if a.goes_straight() && b.goes_straight() {
        return straight(bodies, tester);
    }
    let sides = a.sides().iter().flat_map(|&one| b.sides().iter().map(move |&other| [one, other]));
    sides.filter_map(|sides| Paths { bodies, sides }.meet(tester)).reduce(Meeting::or)
}

/// Two bodies that go straight, either of which may be a map.
fn straight([a, b]: [&Body; 2], tester: &mut impl Tester) -> Option<Meeting> {
    let (map, other) = if b.is_map() { (b, a) } else { (a, b) };
    let Some(cells) = map.cells() else {
        return tester.test(a, b).map(Meeting::from);
    };
    tester.count(Op::Leg, 1);
    let area = other.shape.bounds().moved(other.start() - map.start());
    let (mut pieces, mut has_mask) = (Rect::EMPTY, other.shape.has_mask());
    let mut count = 0;
    let meetings = cells.grid().cells_along(area, other.step - map.step).filter_map(|cell| {
        tester.count(Op::Cell, 1);
        let piece = map.piece(cell)?;
        pieces = pieces.union(piece.bounds());
        (count, has_mask) = (count + 1, has_mask || piece.shape.has_mask());
        let meeting = straight(if b.is_map() { [a, &piece] } else { [&piece, b] }, tester)?;
        Some(Meeting { cell: Some(cell), ..meeting })
    });
    let first = meetings.reduce(Meeting::or);
    if count < 2 || !has_mask {
        return first;
    }
    tester.count(Op::Leg, 1);
    let between = between_cells(map, other, pieces.moved(-map.at)).map(|mut meeting| {
        if !b.is_map() {
            meeting.touch.normal *= -1;
            meeting.touch.parts.reverse();
        }
        meeting
    });
    first.into_iter().chain(between).reduce(Meeting::or)
}

/// Where `other` would slip between pixels of two cells that meet at a corner. Those that it passes
/// over lie in `area` of the map.
fn between_cells(map: &Body, other: &Body, area: Rect) -> Option<Meeting> {
    let touching = |offset: IVec2| {
        let standing = other.moving([map.at + offset; 2]);
        let mut cells =
            map.cells()?.grid().cells_along(standing.bounds().moved(-map.at), IVec2::ZERO);
        cells.find_map(|cell| Some((cell, standing.overlap(&map.piece(cell)?)?)))
    };
    let path = [other.start() - map.start(), other.step - map.step];
    let (time, normal, (cell, parts)) = squeeze([other.shape.bounds(), area], path, touching)?;
    Some(Meeting { cell: Some(cell), ..Touch { time, normal, parts, at_end: None }.into() })
}

/// Two bodies, each at one side of any wrap.
#[derive(Clone, Copy)]
struct Paths<'a> {
    bodies: [&'a Body; 2],
    sides: [Side; 2],
}

impl Paths<'_> {
    fn meet(self, tester: &mut impl Tester) -> Option<Meeting> {
        let (first, leg_end) = self.first(0..TICK, tester)?;
        let at_end = match (self.sides, leg_end) {
            ([Side::Arriving, Side::Arriving], TICK) => first.touch.at_end,
            ([Side::Arriving, Side::Arriving], _) => {
                let [a, b] = self.bodies.map(Body::standing);
                straight([&a, &b], tester).and_then(|last| last.touch.at_end)
            }
            _ => None,
        };
        Some(Meeting { touch: Touch { at_end, ..first.touch }, sides: self.sides, ..first })
    }

    /// The first meeting in `span`, and the end of the leg that it is in. It halves the span down
    /// to single legs, and passes over each part in which the two are well apart.
    fn first(self, span: Range<u32>, tester: &mut impl Tester) -> Option<(Meeting, u32)> {
        tester.count(Op::Leg, 1);
        let [a, b] = [0, 1].map(|n| self.bodies[n].bounds_during(span.clone(), self.sides[n]));
        if !a.overlaps(b) {
            return None;
        }
        let middle = span.start.midpoint(span.end);
        let cuts = self.bodies.into_iter().filter_map(|body| body.route()?.cut(span.clone()));
        let Some(cut) = cuts.min_by_key(|cut| cut.abs_diff(middle)) else {
            return Some((self.leg(span.clone(), tester)?, span.end));
        };
        if self.turns_clear(span.clone(), [a, b], tester) {
            return None;
        }
        self.first(span.start..cut, tester).or_else(|| self.first(cut..span.end, tester))
    }

    /// Whether the body that turns most stays clear of the other's box, one of `bounds`.
    fn turns_clear(self, span: Range<u32>, bounds: [Rect; 2], tester: &mut impl Tester) -> bool {
        /// With fewer legs than this, testing each is as cheap.
        const MANY_LEGS: i64 = 8;
        let [a, b] = self.bodies.map(|body| body.turning_route().map_or(0, Route::swing));
        if i64::from(a.max(b)) * i64::from(span.end - span.start) < MANY_LEGS * i64::from(TICK) {
            return false;
        }
        let turner = usize::from(b > a);
        let shape = self.shape(turner, span.start.midpoint(span.end), tester);
        let body = self.bodies[turner];
        let slack = body.route().map_or(IVec2::ZERO, |route| route.slack(span.clone()));
        let (places, other) =
            (body.places_during(span, self.sides[turner]), bounds[1 - turner].grown(slack));
        let area = Rect {
            min: other.min.saturating_sub(places.max),
            max: other.max.saturating_sub(places.min),
        };
        tester.count(Op::Overlap, shape.parts().len());
        overlap(&shape, &area.into(), IVec2::ZERO).is_none()
    }

    fn leg(self, span: Range<u32>, tester: &mut impl Tester) -> Option<Meeting> {
        let ([a, b], [a_side, b_side]) = (self.bodies, self.sides);
        // Rounding the gap, and not each place, halves the error.
        let [(a_from, b_from), (a_to, b_to)] = [span.start, span.end].map(|time| {
            let (a, b) = (a.place(time, a_side), b.place(time, b_side));
            (b.round() + (a - b).round(), b.round())
        });
        let middle = span.start.midpoint(span.end);
        let a = a.leg([a_from, a_to], self.shape(0, middle, tester));
        let b = b.leg([b_from, b_to], self.shape(1, middle, tester));
        let meeting = straight([&a, &b], tester)?;
        let time = meeting.touch.time.within(span, TICK);
        Some(Meeting { touch: Touch { time, ..meeting.touch }, ..meeting })
    }

    fn shape(self, which: usize, time: u32, tester: &mut impl Tester) -> Shape {
        let (body, shape) = (self.bodies[which], self.bodies[which].shape_when(time));
        tester.count(Op::Turn, body.turning_route().map_or(0, |_| shape.point_count()));
        shape
    }
}
