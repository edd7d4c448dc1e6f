//! Vectors wide enough that the exact tests cannot overflow.

use crate::math::{IVec2, Rect};
use std::ops::{Add, Mul, Neg, Sub};

/// Sums of coordinates stay under 2^35 and the directions of lines under 2^25, so their products fit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Vector {
    pub x: i64,
    pub y: i64,
}

impl Vector {
    pub const ZERO: Self = Self { x: 0, y: 0 };
    pub const X: Self = Self { x: 1, y: 0 };
    pub const Y: Self = Self { x: 0, y: 1 };

    /// For when one of the two is the direction of a line.
    #[inline]
    pub fn dot(self, other: Self) -> i64 {
        self.x * other.x + self.y * other.y
    }

    /// For any two vectors.
    pub fn wide_dot(self, other: Self) -> i128 {
        i128::from(self.x) * i128::from(other.x) + i128::from(self.y) * i128::from(other.y)
    }

    /// The vector turned a quarter, from +x towards +y.
    pub fn perp(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    #[inline]
    pub fn map(self, change: impl Fn(i64) -> i64) -> Self {
        Self { x: change(self.x), y: change(self.y) }
    }

    /// The nearest vector that fits 32 bits.
    #[inline]
    pub fn narrow(self) -> IVec2 {
        let Self { x, y } = self.map(|side| side.clamp(i32::MIN.into(), i32::MAX.into()));
        IVec2::new(x as i32, y as i32)
    }

    /// `area`, moved by this vector and cut off where coordinates end.
    pub fn carry(self, area: Rect) -> Rect {
        Rect { min: (self + area.min.into()).narrow(), max: (self + area.max.into()).narrow() }
    }
}

impl From<IVec2> for Vector {
    #[inline]
    fn from(vector: IVec2) -> Self {
        Self { x: vector.x.into(), y: vector.y.into() }
    }
}

impl Add for Vector {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Vector {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Vector {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        self * -1
    }
}

impl Mul<i64> for Vector {
    type Output = Self;
    #[inline]
    fn mul(self, factor: i64) -> Self {
        self.map(|side| side * factor)
    }
}

/// How one shape's origin moves during a tick, as seen from the other's.
#[derive(Clone, Copy, Debug)]
pub(super) struct Path {
    pub start: Vector,
    pub step: Vector,
}

impl Path {
    #[inline]
    pub fn standing(start: Vector) -> Self {
        Self { start, step: Vector::ZERO }
    }

    pub fn end(self) -> Vector {
        self.start + self.step
    }

    /// The same motion, as seen from the other shape.
    #[inline]
    pub fn reversed(self) -> Self {
        Self { start: -self.start, step: -self.step }
    }

    pub fn moved(self, by: Vector) -> Self {
        Self { start: self.start + by, ..self }
    }
}
