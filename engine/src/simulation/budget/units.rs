//! The units that prices and delays are given in.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};

/// CPU cycles of the target machine. Arithmetic saturates, so no price can wrap round to a cheap one.
///
/// ```
/// # use beamtime::prelude::*;
/// let one_second = Ticks(50);
/// assert_eq!(Timer::once(one_second).left(), Ticks(50));
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Cycles(pub u32);

impl Cycles {
    /// No cycles.
    pub const ZERO: Self = Self(0);
    /// More cycles than any frame has.
    pub const MAX: Self = Self(u32::MAX);

    /// These cycles, spent `count` times.
    #[inline]
    pub fn times(self, count: usize) -> Self {
        self * u32::try_from(count).unwrap_or(u32::MAX)
    }
}

impl Add for Cycles {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Cycles {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul<u32> for Cycles {
    type Output = Self;
    #[inline]
    fn mul(self, count: u32) -> Self {
        Self(self.0.saturating_mul(count))
    }
}

impl AddAssign for Cycles {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Cycles {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Sum for Cycles {
    fn sum<I: Iterator<Item = Self>>(cycles: I) -> Self {
        cycles.fold(Self::ZERO, Add::add)
    }
}

/// Shows the number with commas between its thousands: `30,000`.
impl fmt::Display for Cycles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&indicatif::HumanCount(self.0.into()).to_string())
    }
}

/// Bytes of the target machine's memory. Arithmetic saturates.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Bytes(pub u32);

impl Bytes {
    /// As many as `count`.
    pub fn of(count: usize) -> Self {
        Self(1).times(count)
    }

    /// These bytes, taken `count` times.
    pub fn times(self, count: usize) -> Self {
        Self(self.0.saturating_mul(u32::try_from(count).unwrap_or(u32::MAX)))
    }
}

impl Add for Bytes {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sum for Bytes {
    fn sum<I: Iterator<Item = Self>>(bytes: I) -> Self {
        bytes.fold(Self(0), Add::add)
    }
}

/// Shows the number with commas between its thousands: `32,768`.
impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&indicatif::HumanCount(self.0.into()).to_string())
    }
}

/// A length of time in game ticks. A tick is one frame of the target machine.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Ticks(pub u32);

/// Where a price comes from, the most trustworthy first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    /// From our own routine for that job, which a test runs on a cycle-counting core.
    Measured,
    /// From a hardware formula that reference vectors confirm, or from a cited measurement.
    Derived,
    /// Added up from an instruction listing that no test runs.
    Estimated,
    /// The game's author said so.
    Declared,
}

impl Basis {
    /// Every basis, the most trustworthy first.
    pub const ALL: [Self; 4] = [Self::Measured, Self::Derived, Self::Estimated, Self::Declared];
}

impl fmt::Display for Basis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Measured => "measured",
            Self::Derived => "derived",
            Self::Estimated => "estimated",
            Self::Declared => "declared",
        })
    }
}

/// What one named operation costs the target machine, and how that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Price {
    /// The operation.
    pub name: &'static str,
    /// Its cost, done once.
    pub cycles: Cycles,
    /// Where the figure comes from.
    pub basis: Basis,
}

impl Price {
    /// A price that a test checks on a cycle-counting core.
    pub const fn measured(name: &'static str, cycles: u32) -> Self {
        Self { name, cycles: Cycles(cycles), basis: Basis::Measured }
    }

    /// A price from a confirmed hardware formula or a cited measurement.
    pub const fn derived(name: &'static str, cycles: u32) -> Self {
        Self { name, cycles: Cycles(cycles), basis: Basis::Derived }
    }

    /// A price added up from an instruction listing, which should stand beside it.
    pub const fn estimated(name: &'static str, cycles: u32) -> Self {
        Self { name, cycles: Cycles(cycles), basis: Basis::Estimated }
    }
}
