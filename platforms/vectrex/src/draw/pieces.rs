//! Cuts a picture into pieces that are small enough to be looks, and gathers those into groups.

use super::LONGEST_STROKE;
use super::look::{Datum, Look};
use super::routines::{Routines, Shared};
use super::strokes::length;
use super::style::Style;
use crate::SCREEN;
use crate::beam::UNIT;
use crate::board::Board;
use crate::compile::Line;
use beamtime::math::IVec2;

/// A shape that reaches further than this, in beam units, is cut up by place.
const SMALL: i32 = 127 * UNIT;
/// About the most cycles of a list, so that the beam is zeroed every 2,000 with its placing.
const LONGEST_LIST: i32 = 1_500;
/// The most pieces that one group tests.
const FAN: usize = 4;

/// Lines in beam units, around an origin in the shape's own units.
pub(super) struct Piece {
    pub origin: IVec2,
    pub lines: Vec<Line>,
}

impl Piece {
    /// One of its looks, as a member of a group.
    pub fn member(&self, look: Look, style: Style) -> Member {
        let member = Member::new(self.origin, look);
        let extent =
            self.lines.iter().flatten().map(|point| point.abs()).fold(IVec2::ZERO, IVec2::max);
        if style.turned { member } else { Member { reach: extent / UNIT + 1, ..member } }
    }

    /// How far it reaches from its origin, in whole units of the screen.
    pub fn reach(&self, style: Style) -> u8 {
        let reach =
            |point: &IVec2| if style.turned { length(*point) } else { point.abs().max_element() };
        u8::try_from(self.lines.iter().flatten().map(reach).max().unwrap_or(0) / UNIT + 1)
            .unwrap_or(u8::MAX)
    }
}

fn parts(ends: &[IVec2]) -> i32 {
    (ends[1] - ends[0]).abs().max_element() / (LONGEST_STROKE * UNIT) + 1
}

/// `whole` times a fraction, with no overflow on the way.
fn share(whole: IVec2, numerator: i32, denominator: i32) -> IVec2 {
    whole.map(|side| (i64::from(side) * i64::from(numerator) / i64::from(denominator)) as i32)
}

fn is_small(lines: &[Line]) -> bool {
    lines.iter().flatten().all(|point| point.abs().max_element() <= SMALL)
}

/// The number of points in `lines`, once their long strokes are cut.
pub(super) fn points(lines: &[Line]) -> usize {
    let is_small = is_small(lines);
    let strokes = lines.iter().flat_map(|line| line.windows(2));
    lines.len() + strokes.map(|ends| if is_small { 1 } else { parts(ends) as usize }).sum::<usize>()
}

/// The pieces of a shape. One that is small stays whole, unless it is to be a list that takes too long.
pub(super) fn cut(lines: &[Line], style: Style, is_list: bool) -> Vec<Piece> {
    let is_small = is_small(lines);
    if is_small && !is_list {
        return vec![Piece { origin: IVec2::ZERO, lines: lines.to_vec() }];
    }
    let mut cutter = Cutter { is_small, ..Cutter::default() };
    for line in lines {
        if let [dot] = line[..] {
            cutter.add(dot, dot);
        }
        for ends in line.windows(2) {
            let count = if is_small { 1 } else { parts(ends) };
            let along = |part: i32| ends[0] + share(ends[1] - ends[0], part, count);
            (0..count).for_each(|part| cutter.add(along(part), along(part + 1)));
        }
    }
    let piece = |(lines, [min, max]): (Vec<Line>, [IVec2; 2])| {
        let middle = if is_small { IVec2::ZERO } else { (min + max) / 2 };
        let origin = (middle + style.unit() / 2).div_euclid(IVec2::splat(style.unit()));
        let moved =
            |line: Line| line.into_iter().map(|point| point - origin * style.unit()).collect();
        Piece { origin, lines: lines.into_iter().map(moved).collect() }
    };
    cutter.pieces.into_iter().map(piece).collect()
}

#[derive(Default)]
struct Cutter {
    is_small: bool,
    /// With their lowest and highest corners.
    pieces: Vec<(Vec<Line>, [IVec2; 2])>,
    /// Of the last piece.
    cycles: i32,
    pen: IVec2,
}

impl Cutter {
    fn add(&mut self, from: IVec2, to: IVec2) {
        // A list takes some 80 cycles a stroke, or 2 a unit.
        let cycles = |step: IVec2| {
            if step == IVec2::ZERO { 0 } else { (45 + 2 * length(step) / UNIT).max(80) }
        };
        let (stroke, goes_on) = (cycles(to - from).max(80), from == self.pen && from != to);
        let corners = [from.min(to), from.max(to)];
        let joined = |[min, max]: [IVec2; 2]| [min.min(corners[0]), max.max(corners[1])];
        let is_near = |[min, max]: [IVec2; 2]| {
            self.is_small || (max - min).max_element() <= LONGEST_STROKE * UNIT
        };
        let start = if from == to { vec![to] } else { vec![from, to] };
        self.cycles += cycles(from - self.pen) + stroke;
        match self.pieces.last_mut() {
            Some((lines, bounds)) if self.cycles <= LONGEST_LIST && is_near(joined(*bounds)) => {
                *bounds = joined(*bounds);
                match lines.last_mut().filter(|line| goes_on && line.len() > 1) {
                    Some(line) => line.push(to),
                    None => lines.push(start),
                }
            }
            _ => {
                self.pieces.push((vec![start], corners));
                self.cycles = stroke;
            }
        }
        self.pen = to;
    }
}

/// A look, its offset in the shape's own units, and how far it reaches in those of the screen.
pub(super) struct Member {
    pub origin: IVec2,
    pub reach: IVec2,
    pub look: Look,
}

impl Member {
    /// A small look.
    pub fn new(origin: IVec2, look: Look) -> Self {
        Self { origin, reach: IVec2::splat(look.reach().into()), look }
    }
}

/// One look for all the `members`, of which there is at least one.
pub(super) fn gather(
    board: &mut Board,
    routines: &mut Routines,
    mut members: Vec<Member>,
    style: Style,
) -> Look {
    match members[..] {
        [Member { origin: IVec2::ZERO, .. }] => members.remove(0).look,
        _ => group(board, routines, members, IVec2::ZERO, style).look,
    }
}

/// A large look for the `members`, whose own origin is `origin`.
pub(super) fn group(
    board: &mut Board,
    routines: &mut Routines,
    mut members: Vec<Member>,
    origin: IVec2,
    style: Style,
) -> Member {
    let corners = |members: &[Member]| {
        let origins = || members.iter().map(|member| member.origin);
        [origins().fold(IVec2::MAX, IVec2::min), origins().fold(IVec2::MIN, IVec2::max)]
    };
    if members.len() > FAN + 1 {
        let [min, max] = corners(&members);
        members.sort_by_key(|member| member.origin[(max - min).max_position()]);
        let (each, mut rest) = (members.len().div_ceil(FAN), std::mem::take(&mut members));
        while !rest.is_empty() {
            let some: Vec<_> = rest.drain(..each.min(rest.len())).collect();
            let [min, max] = corners(&some);
            match some.len() {
                1 => members.extend(some),
                _ => members.push(group(board, routines, some, (min + max) / 2, style)),
            }
        }
    }
    let (mut reach, mut data) = (IVec2::ZERO, Vec::new());
    let is_moved = members.iter().any(|member| member.origin != origin);
    for member in members {
        let offset = member.origin - origin;
        let far = share(offset.abs(), style.unit(), UNIT) + 1;
        reach =
            reach.max(member.reach + if style.turned { IVec2::splat(length(far)) } else { far });
        let limit = (member.reach + SCREEN.max).min(IVec2::splat(i16::MAX.into()));
        data.push(Datum::Look(member.look));
        data.extend([offset.y, offset.x, limit.y, limit.x].map(Datum::Word));
    }
    data.push(Datum::Word(0));
    let routine =
        routines.shared(board, Shared::group(if is_moved { style } else { Style::UPRIGHT }));
    Member { origin, reach, look: Look::Call { reach: 0, routine, data } }
}
