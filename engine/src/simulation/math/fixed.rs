//! Numbers and vectors with eight fractional bits, as 8-bit and 16-bit games keep positions.

use glam::IVec2;
use std::cmp::Ordering;
use std::ops::{Add, AddAssign, Div, Mul, Neg, RangeInclusive, Sub, SubAssign};

/// A number in 256ths of a unit, within ±8,388,608. Arithmetic stops at those limits.
///
/// ```
/// use beamtime::math::Fixed;
///
/// let speed = Fixed::ratio(3, 2);
/// assert_eq!((speed * 3).floor(), 4);
/// assert_eq!((-speed).floor(), -2);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fixed(i32);

impl Fixed {
    /// Zero.
    pub const ZERO: Self = Self(0);
    /// One unit.
    pub const ONE: Self = Self(256);

    /// A whole number of units.
    pub const fn new(units: i32) -> Self {
        Self(units.saturating_mul(256))
    }

    /// `numerator / denominator` units, rounded towards zero. Panics if `denominator` is 0.
    pub const fn ratio(numerator: i32, denominator: i32) -> Self {
        Self::clamped(numerator as i64 * 256 / denominator as i64)
    }

    /// A number of 256ths.
    pub const fn from_bits(bits: i32) -> Self {
        Self(bits)
    }

    /// The number of 256ths.
    pub const fn to_bits(self) -> i32 {
        self.0
    }

    /// Whole units, rounded down.
    pub const fn floor(self) -> i32 {
        self.0 >> 8
    }

    /// Whole units, rounded to the nearest.
    pub const fn round(self) -> i32 {
        ((self.0 as i64 + 128) >> 8) as i32
    }

    /// The size, without the sign.
    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    /// The nearest number in `range`: `clamp`, for ends that may be whole numbers.
    ///
    /// ```
    /// # use beamtime::math::Fixed;
    /// assert_eq!(Fixed::new(130).within(-110..=110), 110);
    /// assert_eq!(Fixed::ZERO.within(Fixed::ratio(1, 2)..=Fixed::ONE), Fixed::ratio(1, 2));
    /// ```
    #[doc(alias = "clamp")]
    pub fn within(self, range: RangeInclusive<impl Into<Self>>) -> Self {
        let (low, high) = range.into_inner();
        self.min(high.into()).max(low.into())
    }

    pub(crate) const fn clamped(bits: i64) -> Self {
        Self(match bits {
            ..-0x8000_0000 => i32::MIN,
            0x8000_0000.. => i32::MAX,
            _ => bits as i32,
        })
    }
}

impl From<i32> for Fixed {
    fn from(units: i32) -> Self {
        Self::new(units)
    }
}

impl PartialEq<i32> for Fixed {
    fn eq(&self, units: &i32) -> bool {
        self.partial_cmp(units) == Some(Ordering::Equal)
    }
}

impl PartialOrd<i32> for Fixed {
    fn partial_cmp(&self, units: &i32) -> Option<Ordering> {
        i64::from(self.0).partial_cmp(&(i64::from(*units) * 256))
    }
}

impl<T: Into<Fixed>> Add<T> for Fixed {
    type Output = Self;
    fn add(self, other: T) -> Self {
        Self(self.0.saturating_add(other.into().0))
    }
}

impl<T: Into<Fixed>> Sub<T> for Fixed {
    type Output = Self;
    fn sub(self, other: T) -> Self {
        Self(self.0.saturating_sub(other.into().0))
    }
}

impl<T: Into<Fixed>> Mul<T> for Fixed {
    type Output = Self;
    fn mul(self, other: T) -> Self {
        Self::clamped(i64::from(self.0) * i64::from(other.into().0) / 256)
    }
}

impl<T: Into<Fixed>> Div<T> for Fixed {
    type Output = Self;
    fn div(self, other: T) -> Self {
        Self::ratio(self.0, other.into().0)
    }
}

impl Neg for Fixed {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl<T: Into<Fixed>> AddAssign<T> for Fixed {
    fn add_assign(&mut self, other: T) {
        *self = *self + other;
    }
}

impl<T: Into<Fixed>> SubAssign<T> for Fixed {
    fn sub_assign(&mut self, other: T) {
        *self = *self - other;
    }
}

/// A position or a step, in [`Fixed`] units.
///
/// ```
/// # use beamtime::prelude::*;
/// let step = FixedVec2::new(3, 4);
/// assert_eq!((step.length(), (step / 2).floor()), (Fixed::new(5), ivec2(1, 2)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FixedVec2 {
    /// The distance to the right.
    pub x: Fixed,
    /// The distance along the machine's y axis.
    pub y: Fixed,
}

impl FixedVec2 {
    /// No distance.
    pub const ZERO: Self = Self { x: Fixed::ZERO, y: Fixed::ZERO };

    /// A vector from whole units or [`Fixed`] numbers.
    pub fn new(x: impl Into<Fixed>, y: impl Into<Fixed>) -> Self {
        Self { x: x.into(), y: y.into() }
    }

    /// Whole units, rounded down.
    #[inline]
    pub const fn floor(self) -> IVec2 {
        IVec2::new(self.x.floor(), self.y.floor())
    }

    /// Whole units, rounded to the nearest.
    pub const fn round(self) -> IVec2 {
        IVec2::new(self.x.round(), self.y.round())
    }

    /// The length, rounded down to a 256th.
    pub fn length(self) -> Fixed {
        let squares = [self.x, self.y].map(|side| u64::from(side.0.unsigned_abs()).pow(2));
        Fixed::clamped((squares[0] + squares[1]).isqrt() as i64)
    }

    /// The same direction at another length. A zero vector stays zero.
    pub fn with_length(self, length: impl Into<Fixed>) -> Self {
        let (new, old) = (i64::from(length.into().0), i64::from(self.length().0.max(1)));
        let scaled = |side: Fixed| Fixed::clamped(i64::from(side.0) * new / old);
        Self { x: scaled(self.x), y: scaled(self.y) }
    }
}

impl From<IVec2> for FixedVec2 {
    fn from(units: IVec2) -> Self {
        Self::new(units.x, units.y)
    }
}

impl Add for FixedVec2 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for FixedVec2 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl<T: Into<Fixed> + Copy> Mul<T> for FixedVec2 {
    type Output = Self;
    fn mul(self, factor: T) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

impl<T: Into<Fixed> + Copy> Div<T> for FixedVec2 {
    type Output = Self;
    fn div(self, divisor: T) -> Self {
        Self { x: self.x / divisor, y: self.y / divisor }
    }
}

impl Neg for FixedVec2 {
    type Output = Self;
    fn neg(self) -> Self {
        Self { x: -self.x, y: -self.y }
    }
}

impl AddAssign for FixedVec2 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for FixedVec2 {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arithmetic_stops_at_the_limits() {
        let far = Fixed::new(8_000_000);
        assert_eq!((far + far).floor(), 8_388_607);
        assert_eq!((far * -far).floor(), -8_388_608);
        assert_eq!(Fixed::new(i32::MIN).abs().floor(), 8_388_607);
    }

    #[test]
    fn comparison_with_a_whole_number_is_exact() {
        let between = Fixed::ratio(-3, 2);
        assert!(between > -2);
        assert!(between < -1);
        assert_ne!(between, -2);
        assert_eq!(Fixed::new(4), 4);
        assert!(Fixed::new(i32::MAX) < i32::MAX);
    }

    #[test]
    fn a_vector_keeps_its_direction_at_a_new_length() {
        assert_eq!(FixedVec2::new(30, -40).with_length(5), FixedVec2::new(3, -4));
        assert_eq!(FixedVec2::ZERO.with_length(5), FixedVec2::ZERO);
    }
}
