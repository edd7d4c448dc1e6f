//! Directions in 256 steps, with integer sines.

use super::{Fixed, FixedVec2};
use std::ops::{Add, AddAssign, Neg, Sub, SubAssign};

/// A direction in 256ths of a turn, from +x towards +y. Arithmetic wraps.
///
/// ```
/// # use beamtime::prelude::*;
/// assert_eq!(Angle::degrees(90), Angle(64));
/// assert_eq!(Angle::degrees(90).vector(3), FixedVec2::new(0, 3));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Angle(pub u8);

/// Sines are kept in 65,536ths.
const SINE_BITS: u32 = 16;

/// The sine of each step of the first quarter turn.
const SINES: [i64; 65] = {
    let mut sines = [0; 65];
    let mut step = 0;
    while step < sines.len() {
        sines[step] = taylor_sine(step as i64 * FineAngle::STEP as i64);
        step += 1;
    }
    sines
};

/// The sine of a [`FineAngle`] in the first quarter turn, from its series in 30-bit fixed point.
const fn taylor_sine(angle: i64) -> i64 {
    const PI: i64 = 3_373_259_426;
    let x = PI * angle / FineAngle::HALF as i64;
    let (mut term, mut sum, mut power) = (x, 0, 1);
    while term != 0 {
        sum += term;
        term = -((((term * x) >> 30) * x) >> 30) / ((power + 1) * (power + 2));
        power += 2;
    }
    (sum + (1 << (29 - SINE_BITS))) >> (30 - SINE_BITS)
}

/// An [`Angle`] with 16 more bits, for the directions that a turning body passes through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct FineAngle(u32);

/// The sine and cosine of an angle, for turning many vectors.
#[derive(Clone, Copy)]
pub(crate) struct Rotor {
    sin: i64,
    cos: i64,
}

impl FineAngle {
    /// One step of an [`Angle`].
    pub const STEP: u32 = 1 << 16;
    pub const ZERO: Self = Self(0);
    const HALF: u32 = 128 * Self::STEP;

    /// This angle, turned by `amount` of its own small steps.
    pub fn turned(self, amount: i32) -> Self {
        Self(self.0.wrapping_add_signed(amount) % (2 * Self::HALF))
    }

    /// The [`Angle`] at or below it.
    pub fn floor(self) -> Angle {
        Angle((self.0 / Self::STEP) as u8)
    }

    /// The number of quarter turns that it makes, if that is whole.
    pub fn quarters(self) -> Option<u32> {
        self.0.is_multiple_of(Self::HALF / 2).then_some(self.0 / (Self::HALF / 2))
    }

    pub fn rotor(self) -> Rotor {
        Rotor { sin: self.sine(), cos: (self + Angle::QUARTER.into()).sine() }
    }

    fn sine(self) -> i64 {
        let angle = (self.0 % Self::HALF).min(Self::HALF - self.0 % Self::HALF);
        let size = match angle % Self::STEP {
            0 => SINES[(angle / Self::STEP) as usize],
            _ => taylor_sine(angle.into()),
        };
        if self.0 < Self::HALF { size } else { -size }
    }
}

impl Rotor {
    /// The bits of a unit in what [`exactly`](Self::exactly) gives.
    pub const BITS: u32 = SINE_BITS + 8;

    /// The vector (`x`, `y`) of 256ths, turned and not rounded.
    pub fn exactly(self, x: i64, y: i64) -> [i64; 2] {
        [x * self.cos - y * self.sin, x * self.sin + y * self.cos]
    }

    pub fn rotate(self, vector: FixedVec2) -> FixedVec2 {
        let (x, y) = (i64::from(vector.x.to_bits()), i64::from(vector.y.to_bits()));
        let rounded = |sum: i64| Fixed::clamped((sum + (1 << (SINE_BITS - 1))) >> SINE_BITS);
        let [x, y] = self.exactly(x, y).map(rounded);
        FixedVec2 { x, y }
    }
}

impl From<Angle> for FineAngle {
    #[inline]
    fn from(angle: Angle) -> Self {
        Self(u32::from(angle.0) * Self::STEP)
    }
}

impl Add for FineAngle {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        self.turned(other.0 as i32)
    }
}

impl Neg for FineAngle {
    type Output = Self;
    fn neg(self) -> Self {
        Self(0).turned(-(self.0 as i32))
    }
}

impl Angle {
    /// A quarter turn.
    pub const QUARTER: Self = Self(64);
    /// A half turn.
    pub const HALF: Self = Self(128);

    /// The step nearest to `degrees`.
    pub const fn degrees(degrees: i32) -> Self {
        Self(((degrees.rem_euclid(360) * 256 + 180) / 360) as u8)
    }

    /// The step nearest to the direction of `vector`; 0 for a zero vector.
    pub fn of(vector: FixedVec2) -> Self {
        let (x, y) = (i64::from(vector.x.to_bits()), i64::from(vector.y.to_bits()));
        let along = |angle: &Self| x * (*angle + Self::QUARTER).sine() + y * angle.sine();
        (0..=u8::MAX).rev().map(Self).max_by_key(along).unwrap_or_default()
    }

    /// The same for whole units, of any length.
    pub(crate) fn of_units(vector: glam::IVec2) -> Self {
        Self::of(FixedVec2::new(Fixed::from_bits(vector.x), Fixed::from_bits(vector.y)))
    }

    /// The sine.
    pub fn sin(self) -> Fixed {
        self.vector(1).y
    }

    /// The cosine.
    pub fn cos(self) -> Fixed {
        self.vector(1).x
    }

    /// A vector of `length` in this direction.
    pub fn vector(self, length: impl Into<Fixed>) -> FixedVec2 {
        self.rotate(FixedVec2::new(length, 0))
    }

    /// `vector`, turned by this angle. Quarter turns are exact.
    pub fn rotate(self, vector: FixedVec2) -> FixedVec2 {
        FineAngle::from(self).rotor().rotate(vector)
    }

    fn sine(self) -> i64 {
        FineAngle::from(self).sine()
    }
}

impl Add for Angle {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Angle {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Angle {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

impl AddAssign for Angle {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Angle {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sines_agree_with_floating_point() {
        for step in 0..=u8::MAX {
            let exact = (f64::from(step) * std::f64::consts::TAU / 256.0).sin() * 65_536.0;
            assert_eq!(Angle(step).sine(), exact.round() as i64, "step {step}");
        }
    }

    #[test]
    fn sines_between_the_steps_are_right_to_their_last_bit() {
        for amount in (0..1 << 24).step_by(4_099) {
            let exact = (f64::from(amount) * std::f64::consts::TAU / f64::from(1 << 24)).sin();
            let sine = FineAngle::default().turned(amount).sine();
            assert!((sine as f64 - exact * 65_536.0).abs() < 0.51, "{amount}");
        }
    }

    #[test]
    fn a_direction_is_recovered_from_its_vector() {
        for step in 0..=u8::MAX {
            assert_eq!(Angle::of(Angle(step).vector(20)), Angle(step));
        }
        assert_eq!(Angle::of(FixedVec2::ZERO), Angle(0));
    }
}
