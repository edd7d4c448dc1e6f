//! A compiled piece of drawing, with the cycles and the path of its strokes.

use super::coder::{Coder, DOT_DWELL, Encoding, Op, RETURN};
use super::ramps::{Line, Pen, Ramp};
use super::route::Route;
use super::via::END_MARGIN;
use crate::beam::{Beam, Console, UNIT};
use crate::bios::Vector;
use beamtime::budget::Cycles;
use glam::IVec2;

/// The most cycles of game logic that fit into the ramp that places an object, without making it late.
pub(crate) const LOGIC_ROOM: Cycles =
    Cycles((UNIT + END_MARGIN - JSR - RETURN - PRELOAD - POLL) as u32);
/// The most cycles of loading registers for the first stroke, before the poll.
const PRELOAD: i32 = 6;
const JSR: i32 = 8;
/// Setting up the poll, and its first read.
const POLL: i32 = 3 + 4;
/// Adding an offset to one coordinate, and testing for overflow.
const OFFSET: u32 = 5;
/// From this distance, a move to the first point costs more than an offset and a short move.
const FAR: i32 = 14 * UNIT;

/// The most cycles of strokes after one placing. A longer shape is placed again, so that the beam
/// is zeroed at least every 2,000 cycles even after the extra moves to a far corner.
const LONGEST_LEG: u32 = 1_100;
/// The times that the search tries for a usual ramp. 4 cycles reach 4 units, and 12 reach 12.
const SHORTEST_RAMP: i32 = 4;
const RAMP_CHOICES: i32 = 8;

/// How a routine starts and ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ends {
    /// It moves by the position in D, and ends by zeroing the beam.
    Object,
    /// It starts where the beam is, with A at 0, and leaves it this many beam units away.
    Glyph(IVec2),
}

/// Straight 6809 code that draws a few lines.
#[derive(Debug)]
pub(crate) struct Routine {
    pub ends: Ends,
    pub(super) console: Console,
    pub(super) ops: Vec<Op>,
    /// What it adds to its position, so that the placing ramp ends at its first point.
    pub(super) offset: Vector,
    /// Each ramp, and the time for which the beam stands still before it.
    path: Vec<(Cycles, Ramp)>,
    /// Its cycles after the wait for the placing ramp.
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
    pub fn object(self, lines: &[Line]) -> Vec<Routine> {
        let route = self.route(lines, Ends::Object);
        let routine = self.code(&route, Ends::Object);
        if routine.strokes <= LONGEST_LEG || matches!(lines, [line] if line.len() <= 2) {
            return vec![routine];
        }
        let lines: Vec<Line> = route.lines().map(Iterator::collect).collect();
        halves(&lines).iter().flat_map(|half| self.object(half)).collect()
    }

    /// One routine for `lines`, however long it takes.
    pub fn routine(self, lines: &[Line], ends: Ends) -> Routine {
        self.code(&self.route(lines, ends), ends)
    }

    fn route(self, lines: &[Line], ends: Ends) -> Route<'_> {
        let overshoot = self.console.overshoot.0 as i32;
        let shortest = SHORTEST_RAMP.max(overshoot + 1);
        // An object that takes far too long is cut up, and each part then has its own search.
        let hopeless = if ends == Ends::Object { LONGEST_LEG * 3 / 2 } else { u32::MAX };
        match self.scale {
            Some(scale) => Route::as_written(lines, i32::from(scale) + overshoot),
            None => {
                Route::cheapest(lines, (shortest..=shortest + RAMP_CHOICES, hopeless), |route| {
                    let routine = self.code(route, ends);
                    routine.strokes + routine.offsetting()
                })
            }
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
        let mut coder = Coder::new(encoding, self.console, ends == Ends::Object);
        coder.code(&pen.ramps, ends == Ends::Object);

        let ramp_ends =
            coder.starts.iter().zip(&pen.ramps).map(|(start, ramp)| start + ramp.cycles);
        let pauses = coder.starts.iter().zip([0].into_iter().chain(ramp_ends));
        let pauses = pauses.map(|(start, last_end)| Cycles((start - last_end) as u32));
        Routine {
            ends,
            console: self.console,
            offset,
            path: pauses.zip(pen.ramps.iter().copied()).collect(),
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

impl Routine {
    /// The cycles of its strokes, from the end of the wait for the placing ramp to its return.
    pub fn cycles(&self) -> Cycles {
        Cycles(self.strokes)
    }

    /// The number of its ramps that are lit.
    pub fn lit_strokes(&self) -> usize {
        self.path.iter().filter(|(_, ramp)| ramp.lit && !ramp.is_dot()).count()
    }

    fn offsetting(&self) -> u32 {
        OFFSET * (u32::from(self.offset.y != 0) + u32::from(self.offset.x != 0))
    }

    /// Moves `beam` as its strokes do.
    pub fn trace(&self, beam: &mut Beam) {
        for &(pause, ramp) in &self.path {
            beam.hold(pause);
            if ramp.is_dot() {
                beam.dwell(DOT_DWELL);
            } else {
                beam.ramp(ramp.dac, self.console.scale_for(ramp.cycles as u32), ramp.lit);
            }
        }
        if self.ends == Ends::Object {
            beam.zero();
        }
    }
}
