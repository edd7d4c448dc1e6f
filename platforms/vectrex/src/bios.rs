//! The drawing routines of the console's BIOS: what each call costs, and what it does to the beam.
//!
//! The formulas were fitted to the original BIOS running in vecx, and match its reference frames
//! exactly. A price includes loading the arguments, the `JSR` and the return. No BIOS code is here,
//! and text is drawn in our own font.

use crate::beam::{Beam, Console};
use crate::font::raster;
use beamtime::budget::Cycles;
use glam::{IVec2, ivec2};

/// The scale that `Print_Str_d` moves at, and leaves behind.
pub const TEXT_SCALE: u8 = 127;
/// The cycles from the start of a row's ramp to its first character.
pub(crate) const TEXT_LEAD: u32 = 21;
/// The cycles for which `Print_Str_d` moves down, at the text's height, between two rows.
pub(crate) const TEXT_ROW_STEP: u32 = 25;

/// A pair of DAC values, in the BIOS's order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Vector {
    /// The speed upwards.
    pub y: i8,
    /// The speed to the right.
    pub x: i8,
}

impl Vector {
    /// No movement.
    pub const ZERO: Self = Self { y: 0, x: 0 };

    /// The nearest values to `dac` that fit a byte.
    pub(crate) fn nearest(dac: IVec2) -> Self {
        let byte = |speed: i32| speed.clamp(i8::MIN.into(), i8::MAX.into()) as i8;
        Self { y: byte(dac.y), x: byte(dac.x) }
    }

    pub(crate) fn dac(self) -> IVec2 {
        ivec2(self.x.into(), self.y.into())
    }
}

/// One call of the BIOS, or a store to one of its variables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Call {
    /// `Wait_Recal`, without its wait: centres the beam, and sets the scale to 255.
    WaitRecal,
    /// `Read_Btns`.
    ReadButtons,
    /// `Joy_Digital`, with the sticks centred.
    JoyDigital,
    /// `Reset0Ref`: centres the beam.
    ResetZero,
    /// `Intensity_a`.
    Intensity(u8),
    /// `Moveto_d`: a dark move.
    MoveTo(Vector),
    /// `Draw_Line_d`: one lit line.
    DrawLine(Vector),
    /// `Draw_VL`: lit lines, with their count stored beforehand.
    DrawList(Vec<Vector>),
    /// `Draw_VLc`: lit lines, with their count at the head of the list.
    DrawCountedList(Vec<Vector>),
    /// `Draw_VLp`: lines that are each lit or dark.
    DrawPatternList(Vec<(bool, Vector)>),
    /// `Dot_here`.
    DotHere,
    /// `Dot_d`: a dark move, then a dot.
    Dot(Vector),
    /// `Print_Str_d`: moves, prints and centres the beam.
    Print(Vector, String),
    /// Sets the scale.
    Scale(u8),
    /// Sets how long a dot lasts. 0 counts as 256.
    Dwell(u8),
    /// Sets the height (`y`, negative for upright text) and the width (`x`) of text.
    TextSize(Vector),
    /// Sets how many joystick axes are polled.
    JoyAxes(u8),
}

/// The BIOS's variables, and the beam that it steers.
#[derive(Clone, Debug)]
pub struct Bios {
    /// The beam.
    pub beam: Beam,
    scale: u8,
    dwell: u8,
    text_size: Vector,
    joy_axes: u8,
}

impl Bios {
    /// The BIOS as a frame starts.
    pub fn new(console: Console) -> Self {
        let text_size = Vector { y: -8, x: 80 };
        Self { beam: Beam::new(console), scale: 255, dwell: 5, text_size, joy_axes: 4 }
    }

    /// Makes a call, and returns its cycles.
    pub fn call(&mut self, call: &Call) -> Cycles {
        let lit = |vector: &Vector| (true, *vector);
        Cycles(match call {
            Call::WaitRecal => self.after(881, |bios| bios.centre(255)),
            Call::ReadButtons => 274,
            Call::JoyDigital => 92 + 224 * u32::from(self.joy_axes),
            Call::ResetZero => self.after(51, |bios| bios.beam.zero()),
            Call::Intensity(z) => self.after(45, |bios| bios.beam.set_intensity(*z)),
            Call::MoveTo(vector) => self.move_by(*vector),
            Call::DrawLine(vector) => 18 + self.lines([lit(vector)], 74, 6),
            Call::DrawList(list) => 30 + self.lines(list.iter().map(lit), 74, 6),
            Call::DrawCountedList(list) => 37 + self.lines(list.iter().map(lit), 74, 6),
            Call::DrawPatternList(list) => 28 + self.lines(list.iter().copied(), 68, 8),
            Call::DotHere => 30 + self.dot(),
            Call::Dot(vector) => self.move_by(*vector) + 29 + self.dot(),
            Call::Print(vector, text) => self.print(*vector, text),
            Call::Scale(scale) => self.after(6, |bios| bios.scale = *scale),
            Call::Dwell(dwell) => self.after(7, |bios| bios.dwell = *dwell),
            Call::TextSize(size) => self.after(9, |bios| bios.text_size = *size),
            Call::JoyAxes(axes) => self.after(18, |bios| bios.joy_axes = *axes),
        })
    }

    fn after(&mut self, cycles: u32, effect: impl FnOnce(&mut Self)) -> u32 {
        self.beam.hold(Cycles(cycles));
        effect(self);
        cycles
    }

    fn centre(&mut self, scale: u8) {
        self.beam.zero();
        self.scale = scale;
    }

    /// The time spent polling timer 1, by a routine that has other work for `busy` cycles of the ramp.
    fn polling(&self, busy: u32) -> u32 {
        u32::from(self.scale).saturating_sub(busy).next_multiple_of(7)
    }

    fn ramp(&mut self, vector: Vector, lit: bool, cycles: u32) -> u32 {
        let moving = self.beam.ramp(vector.dac(), self.scale.into(), lit);
        self.beam.hold(Cycles(cycles) - moving);
        cycles
    }

    fn lines(
        &mut self,
        list: impl IntoIterator<Item = (bool, Vector)>,
        each: u32,
        busy: u32,
    ) -> u32 {
        let cycles = each + self.polling(busy);
        list.into_iter().map(|(lit, vector)| self.ramp(vector, lit, cycles)).sum()
    }

    /// The BIOS waits longer after a fast move, which it judges from the OR of the two speeds.
    fn move_by(&mut self, vector: Vector) -> u32 {
        let negation = |speed: i8| match speed {
            0.. => 0,
            i8::MIN => 7,
            _ => 5,
        };
        let negations = negation(vector.y) + negation(vector.x);
        let (base, busy) = match vector.y.saturating_abs() | vector.x.saturating_abs() {
            ..=64 => (115, 52),
            65..=100 => (142, 59),
            _ => (165, 62),
        };
        self.ramp(vector, false, base + negations + self.polling(busy + negations))
    }

    /// Returns the cycles of the delay loop.
    fn dot(&mut self) -> u32 {
        let delay = 5 * if self.dwell == 0 { 256 } else { u32::from(self.dwell) };
        self.beam.dwell(Cycles(9 + delay));
        delay
    }

    fn print(&mut self, vector: Vector, text: &str) -> u32 {
        self.scale = TEXT_SCALE;
        let moving = self.move_by(vector);
        let Vector { y: height, x: width } = self.text_size;
        let length = text.chars().count() as u32;
        let row_time = Cycles(TEXT_LEAD + raster::PITCH * length);
        for row in 0..raster::ROWS {
            raster::scan(&mut self.beam, text, row, width.into(), Cycles(TEXT_LEAD));
            self.beam.sweep(ivec2(-i32::from(width), 0), row_time, false);
            self.beam.sweep(ivec2(0, height.into()), Cycles(TEXT_ROW_STEP), false);
        }
        self.centre(TEXT_SCALE);
        // One character underflows the counter that times the way back.
        let underflow = if length == 1 { 13_824 } else { 0 };
        moving + 1161 + 234 * length + underflow
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn last_price(calls: &[Call]) -> u32 {
        let mut bios = Bios::new(Console::VECX);
        calls.iter().fold(0, |_, call| bios.call(call).0)
    }

    #[test]
    fn a_dwell_of_zero_counts_as_256() {
        assert_eq!(last_price(&[Call::Dwell(0), Call::DotHere]), 1310);
    }

    #[test]
    fn a_move_is_timed_by_the_or_of_its_speeds() {
        let price = |y, x| last_price(&[Call::Scale(1), Call::MoveTo(Vector { y, x })]);
        assert_eq!(
            [price(64, 0), price(64, 1), price(64, 37), price(-128, -1)],
            [115, 142, 165, 177]
        );
    }

    #[test]
    fn printing_one_character_takes_half_a_frame() {
        assert_eq!(last_price(&[Call::Print(Vector::default(), "A".into())]), 15_411);
    }
}
