//! Turns lines into the lists that `strokes.a09` follows.
//!
//! Each stroke aims from where the beam really is, so rounding errors do not add up. In a list that
//! turns they turn with it, so that holds at every angle.

use super::style::Style;
use crate::beam::{Console, UNIT};
use crate::compile::{Line, speed};
use beamtime::math::{Angle, Fixed, FixedVec2, IVec2};

const LIT: u8 = 0x80;
const LONGEST_RAMP: i32 = 120;
/// How many longer times an upright stroke tries, to find one whose rounding is small.
const TRIES: i32 = 7;
/// The top speed of an upright list, without and with zoom. A zoomed time is rounded to a whole
/// cycle, which at the lower speed is half a unit.
const TOP_SPEEDS: [i32; 2] = [127, 64];
/// The speeds of a list that turns.
const TURNING_SPEEDS: [i32; 3] = [64, 32, 16];
/// Directions are 1.4 degrees apart, so a stroke that turns and is this long ends within 0.4 units.
const LONGEST_TURNING: i32 = 32 * UNIT;
/// The time of an upright dot.
const DOT: i32 = 14;

/// A list, without the routine that follows it.
pub(super) struct StrokeList {
    /// The speed of a list that turns.
    pub speed: Option<i32>,
    pub bytes: Vec<u8>,
}

struct Writer {
    list: StrokeList,
    at: IVec2,
    top_speed: i32,
    shortest: i32,
    /// What the routine does not take from a time by itself.
    overshoot: i32,
}

pub(super) fn list(lines: &[Line], style: Style, console: Console) -> StrokeList {
    let (zoomed, overshoot) = (style.is_zoomed(), console.overshoot.0 as i32);
    // A ramp's scale is at least 1, even when a zoom has halved its time.
    let shortest = (overshoot + 1) * if zoomed { 2 } else { 1 };
    let speed = style.turned.then(|| turning_speed(lines, shortest));
    let mut writer = Writer {
        list: StrokeList { speed, bytes: Vec::new() },
        at: IVec2::ZERO,
        top_speed: speed.unwrap_or(TOP_SPEEDS[usize::from(zoomed)]),
        shortest,
        overshoot: if zoomed { 0 } else { overshoot },
    };
    for line in lines {
        let half_dash = if line.len() == 1 { speed.unwrap_or(0) * shortest / 2 } else { 0 };
        writer.go_to(line[0] - IVec2::X * half_dash, false);
        let written = writer.list.bytes.len();
        line[1..].iter().for_each(|&point| writer.go_to(point, true));
        if writer.list.bytes.len() == written {
            writer.dot();
        }
    }
    writer.list.bytes.push(0);
    writer.list
}

/// The highest speed at which the shortest stroke takes `shortest` cycles, unless that is too coarse
/// for the size of the whole: a speed is rounded by up to half a step, over all the way that it goes.
fn turning_speed(lines: &[Line], shortest: i32) -> i32 {
    let strokes =
        lines.iter().flat_map(|line| line.windows(2).map(|ends| length(ends[1] - ends[0])));
    let dots = lines.iter().filter(|line| line.len() == 1).map(|_| UNIT);
    let least = strokes.chain(dots).min().unwrap_or(0);
    let reach = lines.iter().flatten().map(|&point| length(point)).max().unwrap_or(0);
    let is_enough = |speed: &i32| speed * shortest <= least || reach > speed * UNIT;
    TURNING_SPEEDS.into_iter().find(is_enough).unwrap_or(TURNING_SPEEDS[2])
}

pub(super) fn length(step: IVec2) -> i32 {
    (i64::from(step.x).pow(2) + i64::from(step.y).pow(2)).isqrt() as i32
}

impl Writer {
    fn go_to(&mut self, point: IVec2, lit: bool) {
        let (from, step) = (self.at, point - self.at);
        let (distance, longest) = match self.list.speed {
            Some(speed) => (length(step), LONGEST_TURNING.min(speed * LONGEST_RAMP)),
            None => (step.abs().max_element(), self.top_speed * LONGEST_RAMP),
        };
        let pieces = (distance + longest - 1) / longest;
        for piece in 1..=pieces {
            let step = from + step * piece / pieces - self.at;
            match self.list.speed {
                Some(speed) => self.turning(step, speed, lit),
                None => self.upright(step, lit),
            }
        }
    }

    fn upright(&mut self, step: IVec2, lit: bool) {
        let least =
            ((step.abs().max_element() + self.top_speed - 1) / self.top_speed).max(self.shortest);
        let error =
            |&time: &i32| (speed(step, time) * time - step).abs().max_element().max(UNIT / 16);
        let time = (least..=(least + TRIES).min(127)).min_by_key(error).unwrap_or(127);
        let dac = speed(step, time);
        self.push(time, lit, &[dac.y as u8, dac.x as u8]);
        self.at += dac * time;
    }

    /// Leaves out a step that is under half of the shortest that can be drawn.
    fn turning(&mut self, step: IVec2, speed: i32, lit: bool) {
        let time = (length(step) + speed / 2) / speed;
        if 2 * time >= self.shortest {
            let angle =
                Angle::of(FixedVec2::new(Fixed::from_bits(step.x), Fixed::from_bits(step.y)));
            self.turn(angle, time.clamp(self.shortest, 127), speed, lit);
        }
    }

    fn turn(&mut self, angle: Angle, time: i32, speed: i32, lit: bool) {
        self.push(time, lit, &[angle.0]);
        self.at += angle.vector(speed * time).round();
    }

    /// A list that turns cannot stand still, so its dot is its shortest stroke.
    fn dot(&mut self) {
        match self.list.speed {
            Some(speed) => self.turn(Angle(0), self.shortest, speed, true),
            None => self.push(DOT.max(self.shortest), true, &[0, 0]),
        }
    }

    fn push(&mut self, time: i32, lit: bool, way: &[u8]) {
        self.list.bytes.push((time - self.overshoot) as u8 | if lit { LIT } else { 0 });
        self.list.bytes.extend(way);
    }
}
