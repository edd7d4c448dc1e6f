//! Sums and shifts, with the flags that they set, and the time that a division takes.

use super::{Flags, mask, signed};

impl Flags {
    /// Sets the flags as a move or a logical instruction does.
    #[inline(always)]
    pub fn test<const BYTES: u32>(&mut self, value: u32) -> u32 {
        (self.negative, self.zero) = (signed::<BYTES>(value) < 0, signed::<BYTES>(value) == 0);
        (self.overflow, self.carry) = (false, false);
        value
    }

    #[inline(always)]
    pub fn add<const BYTES: u32>(&mut self, to: u32, value: u32, carry: bool) -> u32 {
        let sum = u64::from(to) + u64::from(value) + u64::from(carry);
        let result = self.test::<BYTES>(sum as u32);
        self.overflow = signed::<BYTES>((to ^ result) & (value ^ result)) < 0;
        self.carry = sum > mask::<BYTES>().into();
        self.extend = self.carry;
        result
    }

    #[inline(always)]
    pub fn subtract<const BYTES: u32>(&mut self, from: u32, value: u32, borrow: bool) -> u32 {
        let difference = i64::from(from) - i64::from(value) - i64::from(borrow);
        let result = self.test::<BYTES>(difference as u32);
        self.overflow = signed::<BYTES>((from ^ value) & (from ^ result)) < 0;
        self.carry = difference < 0;
        self.extend = self.carry;
        result
    }

    #[inline(always)]
    pub fn compare<const BYTES: u32>(&mut self, with: u32, value: u32) {
        let extend = self.extend;
        self.subtract::<BYTES>(with, value, false);
        self.extend = extend;
    }

    /// A sum that takes in the extend flag, and can only clear the zero flag.
    pub fn extended(&mut self, sum: impl FnOnce(&mut Self, bool) -> u32) -> u32 {
        let zero = self.zero;
        let result = sum(self, self.extend);
        self.zero &= zero;
        result
    }

    /// `kind` is 0 to 3 for an arithmetic shift, a logical one, and rotation with or without extend.
    #[inline(always)]
    pub fn shift<const BYTES: u32>(
        &mut self,
        kind: u16,
        left: bool,
        value: u32,
        count: u32,
    ) -> u32 {
        let (bits, wide) = (8 * BYTES, u64::from(value));
        let rotated = |ring: u64, bits: u32| {
            let count = if left { count % bits } else { bits - count % bits };
            ring << count | ring >> (bits - count)
        };
        let (result, carry) = match (kind, left) {
            (2, _) => {
                let ring = rotated(u64::from(self.extend) << bits | wide, bits + 1);
                (ring, ring >> bits)
            }
            _ if count == 0 => (wide, 0),
            (3, _) => {
                let ring = rotated(wide, bits);
                (ring, if left { ring } else { ring >> (bits - 1) })
            }
            (_, true) => (wide << count, wide << count >> bits),
            (1, false) => (wide >> count, wide >> (count - 1)),
            (_, false) => {
                let shifted = i64::from(signed::<BYTES>(value)) >> (count - 1);
                ((shifted >> 1) as u64, shifted as u64)
            }
        };
        let result = self.test::<BYTES>(result as u32);
        self.carry = carry & 1 == 1;
        if count > 0 && kind != 3 {
            self.extend = self.carry;
        }
        if kind == 0 && left {
            self.overflow =
                i128::from(signed::<BYTES>(value)) << count != signed::<BYTES>(result).into();
        }
        result
    }
}

/// The slots of a `divu` whose result fits, which finds a bit of the quotient at a time.
pub fn unsigned_division_slots(mut dividend: u32, divisor: u32) -> usize {
    let (divisor, mut slots) = (divisor << 16, 38);
    for _ in 0..15 {
        let carried = dividend >> 31 == 1;
        dividend <<= 1;
        let fits = carried || dividend >= divisor;
        slots += if carried { 0 } else { 2 - usize::from(fits) };
        dividend = dividend.wrapping_sub(if fits { divisor } else { 0 });
    }
    slots
}

/// The slots of a `divs`.
pub fn signed_division_slots(dividend: i32, divisor: i32) -> usize {
    let start = 6 + usize::from(dividend < 0);
    let quotient = dividend.unsigned_abs() / divisor.unsigned_abs();
    if quotient > 0xffff {
        return start + 2;
    }
    let signs = if divisor < 0 { 1 } else { 2 * usize::from(dividend < 0) };
    start + 54 + signs + (quotient as u16 | 1).count_zeros() as usize
}
