//! What a rule does between the other routines.

use super::emitter::{Routine, code};
use super::operand::*;
use super::timing::unsigned_product;
use beamtime::budget::{Cycles, Price};

/// Loading the registers for a call. No routine takes more than eight.
pub const ARGUMENTS: Price = Price::measured("load arguments", 76);

const TOO_FEW: Cycles = Cycles(48);
const NOT_MANY: Cycles = Cycles(16);
const WEIGHED: Cycles = Cycles(6);

/// A body's look-ups cost at most about as much as testing it against this many others.
const FEW: usize = 4;
/// Keeping a fast body's bands costs about as much as testing it against this many.
const MANY: usize = 32;
/// The pairs that must be saved beyond that, for the choice to be safe.
const MARGIN: usize = 64;

#[cfg(test)]
pub fn arguments_routine() -> Routine {
    let mut r = Routine::new("arguments", "");
    code! { r; load.L Operand::At(A0), 0..=7; rts; }
    r
}

pub fn choice_routine() -> Routine {
    let mut r = Routine::new(
        "choose",
        "Says whether bands are cheaper than all_pairs (gt). d7: the size of the larger group.
         d3: that of the smaller, or half of it for a group against itself.",
    );
    code! { r;
        subq.W FEW as i32, D3;
        ble "done";
        sub.W MANY as i32, D7;
        ble "done";
        mulu D7, D3;
        sub.W MARGIN as i32, D3;
        'done: rts;
    }
    r
}

/// Whether bands are cheaper than testing each of `many` bodies against `few`.
pub fn bands_pay(many: usize, few: usize, spent: &mut Cycles) -> bool {
    let (spare_few, spare_many) = (few.saturating_sub(FEW), many.saturating_sub(MANY));
    *spent += match (spare_few, spare_many) {
        (0, _) => TOO_FEW,
        (_, 0) => TOO_FEW + NOT_MANY,
        _ => TOO_FEW + NOT_MANY + WEIGHED + unsigned_product(spare_many as i64),
    };
    spare_few.saturating_mul(spare_many) > MARGIN
}
