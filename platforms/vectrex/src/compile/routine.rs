//! A compiled piece of drawing, with its price and its path.

use super::coder::{Coder, DOT_DWELL, Encoding, Op, settling};
use super::ramps::{Line, Pen, Ramp};
use super::route::Route;
use super::via::END_MARGIN;
use crate::beam::{Beam, Console, UNIT};
use crate::bios::Vector;
use beamtime::budget::Cycles;
use glam::IVec2;

/// The cycles of the ramp that places an object: one DAC step is then one game unit.
pub(super) const PLACING: u32 = UNIT as u32;
/// The most cycles of game logic that fit into that ramp without making it late.
pub(crate) const LOGIC_ROOM: Cycles =
    Cycles(PLACED - LOGIC_CALL - PRELOAD - POLL_SET_UP - POLL_READ);
/// When a poll can first see that it has ended.
const PLACED: u32 = PLACING + END_MARGIN as u32;
/// The most cycles of loading registers for the first stroke, before the poll.
const PRELOAD: u32 = 6;
/// Setting the DAC from D, releasing ZERO and starting the ramp, without settling.
const PLACE_SET_UP: u32 = 31;
/// Jumping to the game's logic and back.
const LOGIC_CALL: u32 = 9;
/// The polling loop: its set-up, the read and the branch.
const POLL_SET_UP: u32 = 3;
const POLL_READ: u32 = 4;
const POLL_BRANCH: u32 = 3;
/// Adding an offset to one coordinate, and testing for overflow.
const OFFSET: u32 = 5;
/// From this distance, a move to the first point costs more than an offset and a short move.
const FAR: i32 = 14 * UNIT;
/// The instructions of a detour, besides its move.
const DETOUR: u32 = 25;

/// The most cycles of strokes after one placing. A longer shape is placed again, so that the beam
/// is zeroed at least every 2,000 cycles even after the extra moves to a far corner.
const LONGEST_LEG: u32 = 1_100;
/// The times that the search tries for a usual ramp. 4 cycles reach 4 units, and 12 reach 12.
const SHORTEST_RAMP: i32 = 4;
const RAMP_CHOICES: i32 = 8;

/// How a routine starts and ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ends {
    /// It moves by the position in its list entry, and ends by zeroing the beam.
    Object,
    /// It moves by the position in its list entry, and leaves the beam there.
    Hop,
    /// It starts where the beam is, and leaves it this many beam units away.
    Glyph(IVec2),
    /// It starts where the beam is, and ends by zeroing it.
    Zero,
}

impl Ends {
    pub(super) fn is_placed(self) -> bool {
        matches!(self, Self::Object | Self::Hop)
    }
}

/// Straight 6809 code that draws a few lines.
#[derive(Debug)]
pub(crate) struct Routine {
    /// What it draws, for its label in exported source.
    pub name: String,
    pub ends: Ends,
    pub(super) console: Console,
    pub(super) ops: Vec<Op>,
    /// What it adds to its position, so that the placing ramp ends at its first point.
    pub(super) offset: Vector,
    /// Each ramp, and the time for which the beam stands still before it.
    path: Vec<(Cycles, Ramp)>,
    /// Its cycles before and after the wait for the placing ramp.
    preload: u32,
    strokes: u32,
}

/// Compiles lines in one style.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Compiler {
    pub console: Console,
    pub encoding: Encoding,
    /// With a scale, lines are drawn at it just as they were written. Without, the compiler chooses.
    pub scale: Option<u8>,
}

impl Compiler {
    /// The routines that draw `lines` as an object. Each is run with the object's position.
    pub fn object(self, name: &str, lines: &[Line]) -> Vec<Routine> {
        let route = self.route(lines, Ends::Object);
        let routine = self.code(&route, Ends::Object);
        if routine.strokes <= LONGEST_LEG || matches!(lines, [line] if line.len() <= 2) {
            return vec![Routine { name: name.into(), ..routine }];
        }
        let lines: Vec<Line> = route.lines().map(Iterator::collect).collect();
        halves(&lines).iter().flat_map(|half| self.object(name, half)).collect()
    }

    /// One routine for `lines`, however long it takes.
    pub fn routine(self, name: &str, lines: &[Line], ends: Ends) -> Routine {
        Routine { name: name.into(), ..self.code(&self.route(lines, ends), ends) }
    }

    fn route(self, lines: &[Line], ends: Ends) -> Route<'_> {
        let overshoot = self.console.overshoot.0 as i32;
        let shortest = SHORTEST_RAMP.max(overshoot + 1);
        match self.scale {
            Some(scale) => Route::as_written(lines, i32::from(scale) + overshoot),
            None => Route::cheapest(lines, shortest..=shortest + RAMP_CHOICES, |route| {
                let routine = self.code(route, ends);
                routine.strokes + routine.offsetting()
            }),
        }
    }

    fn code(self, route: &Route, ends: Ends) -> Routine {
        let first = route.lines().flatten().next();
        let offset =
            first.filter(|_| ends == Ends::Object && self.scale.is_none()).and_then(offset_for);
        let offset = offset.unwrap_or_default();
        let mut pen = Pen::new(offset.dac() * UNIT, route.ramp);
        route.lines().for_each(|line| pen.draw(line));
        if let Ends::Glyph(advance) = ends {
            pen.leave_at(advance);
        }
        let encoding = if pen.ramps.len() > 1 { self.encoding } else { Encoding::Unrolled };
        let mut coder = Coder::new(encoding, self.console, ends.is_placed());
        coder.code(&pen.ramps, matches!(ends, Ends::Object | Ends::Zero));

        let ramp_ends =
            coder.starts.iter().zip(&pen.ramps).map(|(start, ramp)| start + ramp.cycles);
        let pauses = coder.starts.iter().zip([0].into_iter().chain(ramp_ends));
        let pauses = pauses.map(|(start, last_end)| Cycles((start - last_end) as u32));
        let preload = coder.ops.split(|op| *op == Op::AwaitPlace).next().unwrap_or_default();
        Routine {
            name: String::new(),
            ends,
            console: self.console,
            offset,
            path: pauses.zip(pen.ramps.iter().copied()).collect(),
            preload: preload.iter().map(|op| op.cycles() as u32).sum(),
            strokes: coder.now as u32,
            ops: coder.ops,
        }
    }
}

/// The offset that saves the move to `first`, or at least makes a long move short.
fn offset_for(first: IVec2) -> Option<Vector> {
    let offset = Vector::nearest((first + UNIT / 2).div_euclid(IVec2::splat(UNIT)));
    (offset.dac() * UNIT == first || first.abs().max_element() > FAR).then_some(offset)
}

/// Splits lines where about half of their points are drawn.
fn halves(lines: &[Line]) -> [Vec<Line>; 2] {
    let mut left = lines.iter().map(Vec::len).sum::<usize>() / 2;
    let [mut first, mut second] = [Vec::new(), Vec::new()];
    for line in lines {
        if left == 0 {
            second.push(line.clone());
        } else if left + 1 >= line.len() {
            first.push(line.clone());
        } else {
            first.push(line[..=left].to_vec());
            second.push(line[left..].to_vec());
        }
        left = left.saturating_sub(line.len());
    }
    if second.is_empty() {
        second.extend(first.pop());
    }
    [first, second]
}

/// The cycles from the start of the placing ramp until the poll has seen it end, after `busy`
/// cycles of other work.
fn waiting(busy: u32) -> u32 {
    let first_read = busy + POLL_SET_UP + POLL_READ;
    let polls = PLACED.saturating_sub(first_read).next_multiple_of(POLL_READ + POLL_BRANCH);
    first_read + polls + POLL_BRANCH
}

impl Routine {
    /// Its cycles, when it is run at `at` and `logic` cycles of the game's run while it is placed.
    pub fn cycles(&self, at: Vector, logic: Cycles) -> Cycles {
        if !self.ends.is_placed() {
            return Cycles(self.strokes);
        }
        self.until_logic(at) + Cycles(waiting(LOGIC_CALL + logic.0 + self.preload) + self.strokes)
    }

    /// The cycles from its start until its placing ramp starts.
    pub fn until_logic(&self, at: Vector) -> Cycles {
        let set_up = PLACE_SET_UP + settling(self.console).unwrap_or(0);
        let offsetting = match self.overflows(at) {
            None => self.offsetting(),
            Some(tests) => OFFSET * tests + DETOUR + set_up + waiting(0),
        };
        Cycles(offsetting + set_up)
    }

    fn offsetting(&self) -> u32 {
        OFFSET * (u32::from(self.offset.y != 0) + u32::from(self.offset.x != 0))
    }

    /// Near an edge, a position and the offset overflow a byte, and the routine takes a detour by
    /// way of the position. Returns how many coordinates it has tested by then.
    fn overflows(&self, at: Vector) -> Option<u32> {
        match (at.y.checked_add(self.offset.y), at.x.checked_add(self.offset.x)) {
            (None, _) => Some(1),
            (_, None) => Some(1 + u32::from(self.offset.y != 0)),
            _ => None,
        }
    }

    /// Moves `beam` as the routine does.
    pub fn trace(&self, at: Vector, beam: &mut Beam) {
        if self.ends.is_placed() {
            let (position, offset) = (at.dac(), self.offset.dac());
            let moves = if self.overflows(at).is_some() {
                &[position, offset][..]
            } else {
                &[position + offset]
            };
            for &dac in moves {
                beam.ramp(dac, self.console.scale_for(PLACING), false);
            }
        }
        for &(pause, ramp) in &self.path {
            beam.hold(pause);
            if ramp.is_dot() {
                beam.dwell(DOT_DWELL);
            } else {
                beam.ramp(ramp.dac, self.console.scale_for(ramp.cycles as u32), ramp.lit);
            }
        }
        if matches!(self.ends, Ends::Object | Ends::Zero) {
            beam.zero();
        }
    }
}
