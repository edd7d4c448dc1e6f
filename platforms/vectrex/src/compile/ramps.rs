//! Turns lines into ramps: pairs of DAC values, each held for a number of cycles.

use crate::beam::{Console, UNIT};
use crate::bios::{Call, Vector};
use glam::IVec2;

/// Points in beam units. One point alone is a dot.
pub(crate) type Line = Vec<IVec2>;

/// The most that a drawn point strays from its place, in beam units.
pub(super) const TOLERANCE: i32 = UNIT / 4;
const FASTEST: i32 = 127;
/// A longer stroke is drawn in pieces, so that its scale fits a byte.
const LONGEST: i32 = 136 * UNIT;
/// How many longer times are tried for a long stroke, to find one whose rounding is small.
const TRIES: i32 = 64;

/// One run of the integrators. A lit one of no cycles is a dot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ramp {
    pub dac: IVec2,
    pub cycles: i32,
    pub lit: bool,
}

impl Ramp {
    const DOT: Self = Self { dac: IVec2::ZERO, cycles: 0, lit: true };

    pub fn is_dot(self) -> bool {
        self.cycles == 0
    }
}

/// Follows points, and carries each rounding error into the next ramp.
pub(super) struct Pen {
    pub ramps: Vec<Ramp>,
    /// The time of a ramp, unless its stroke is too long for that.
    usual: i32,
    /// Where the beam should be, and where it is.
    wanted: IVec2,
    at: IVec2,
}

impl Pen {
    pub fn new(at: IVec2, usual: i32) -> Self {
        Self { ramps: Vec::with_capacity(32), usual, wanted: at, at }
    }

    pub fn draw(&mut self, points: impl IntoIterator<Item = IVec2>) {
        let mut count = 0;
        for point in points {
            self.go_to(point, count > 0);
            count += 1;
        }
        if count == 1 {
            self.ramps.push(Ramp::DOT);
        }
    }

    /// Moves as near to `point` as the DAC allows, for the next routine to go on from.
    pub fn leave_at(&mut self, point: IVec2) {
        self.wanted = self.at;
        self.go_to(point, false);
    }

    fn go_to(&mut self, point: IVec2, lit: bool) {
        let (from, step) = (self.wanted, point - self.wanted);
        let pieces = ceiling(step.abs().max_element(), LONGEST);
        for piece in 1..=pieces {
            self.ramp_to(from + step * piece / pieces, lit);
        }
    }

    fn ramp_to(&mut self, point: IVec2, lit: bool) {
        let (drawn, step) = (point - self.wanted, point - self.at);
        let error = |dac: IVec2, cycles: i32| (dac * cycles - step).abs().max_element();
        let shortest = |step: IVec2| ceiling(step.abs().max_element(), FASTEST).max(self.usual);
        // Equal strokes get equal values while the error is small, so that registers can be reused.
        let mut cycles = shortest(drawn);
        let mut dac = speed(drawn, cycles);
        if error(dac, cycles) > TOLERANCE / 2 {
            let times = shortest(step)..shortest(step) + TRIES;
            let excess = |&cycles: &i32| error(speed(step, cycles), cycles).max(TOLERANCE);
            let exact = times.clone().find(|cycles| excess(cycles) == TOLERANCE);
            cycles = exact.or_else(|| times.min_by_key(excess)).unwrap_or(cycles);
            dac = speed(step, cycles);
        }
        self.ramps.push(Ramp { dac, cycles, lit });
        (self.wanted, self.at) = (point, self.at + dac * cycles);
    }
}

fn ceiling(amount: i32, divisor: i32) -> i32 {
    (amount + divisor - 1) / divisor
}

/// The DAC values that come nearest to `step` in `cycles`.
pub(crate) fn speed(step: IVec2, cycles: i32) -> IVec2 {
    (step.abs() + cycles / 2) / cycles * step.signum()
}

/// The BIOS calls that draw `lines` from their origin: one list for each run of ramps at one scale.
pub(crate) fn bios_list(lines: &[Line], usual_scale: u8, console: Console) -> Vec<Call> {
    let mut pen = Pen::new(IVec2::ZERO, i32::from(usual_scale) + console.overshoot.0 as i32);
    lines.iter().for_each(|line| pen.draw(line.iter().copied()));
    let entry = |ramp: &Ramp| (ramp.lit, Vector::nearest(ramp.dac));
    let mut calls = Vec::new();
    for run in pen.ramps.chunk_by(|a, b| a.cycles == b.cycles) {
        if run[0].is_dot() {
            calls.push(Call::DotHere);
        } else {
            calls.push(Call::Scale(console.scale_for(run[0].cycles as u32) as u8));
            calls.push(Call::DrawPatternList(run.iter().map(entry).collect()));
        }
    }
    calls
}
