//! Times within a tick.

use crate::math::Fixed;
use std::cmp::Ordering;
use std::ops::Range;

/// A time within a tick, as an exact fraction from [`ZERO`](Self::ZERO) to [`END`](Self::END).
///
/// Only a circle can first touch at an irrational time. That is rounded down, by under a millionth of a tick.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    elapsed: u64,
    whole: u64,
}

impl Moment {
    /// The start of the tick.
    pub const ZERO: Self = Self { elapsed: 0, whole: 1 };
    /// The end of the tick.
    pub const END: Self = Self { elapsed: 1, whole: 1 };

    /// `elapsed / whole` of the tick, and at most all of it. A `whole` of 0 gives the start.
    #[inline]
    pub fn new(elapsed: u64, whole: u64) -> Self {
        Self { elapsed: elapsed.min(whole), whole: whole.max(1) }
    }

    /// The fraction of the tick, rounded down to a 256th.
    pub fn to_fixed(self) -> Fixed {
        Fixed::from_bits(self.of(256) as i32)
    }

    /// This fraction of `amount`, rounded towards zero.
    #[inline]
    pub fn of(self, amount: i64) -> i64 {
        let product = u128::from(amount.unsigned_abs()) * u128::from(self.elapsed);
        let size = match u64::try_from(product) {
            Ok(product) => product / self.whole,
            Err(_) => (product / u128::from(self.whole)) as u64,
        };
        size.cast_signed().wrapping_mul(amount.signum())
    }

    /// This moment of `span`, in a tick that is `tick` long.
    pub(crate) fn within(self, span: Range<u32>, tick: u32) -> Self {
        if span == (0..tick) {
            return self;
        }
        let excess = 32u32.saturating_sub(self.whole.leading_zeros());
        let (elapsed, whole) = (self.elapsed >> excess, self.whole >> excess);
        let length = u64::from(span.end - span.start);
        Self::new(u64::from(span.start) * whole + length * elapsed, u64::from(tick) * whole)
    }

    /// Whether this fraction of `amount` is exactly within `low..=high`.
    pub(super) fn is_between(self, amount: i64, low: i64, high: i64) -> bool {
        let [low, high] = [low, high].map(|bound| i128::from(bound) * i128::from(self.whole));
        (low..=high).contains(&(i128::from(amount) * i128::from(self.elapsed)))
    }
}

impl Default for Moment {
    fn default() -> Self {
        Self::ZERO
    }
}

impl Ord for Moment {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let scaled = |a: &Self, b: &Self| u128::from(a.elapsed) * u128::from(b.whole);
        scaled(self, other).cmp(&scaled(other, self))
    }
}

impl PartialOrd for Moment {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Moment {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Moment {}
