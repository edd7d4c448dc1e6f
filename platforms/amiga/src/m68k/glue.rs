//! What a rule does between the other routines.

use super::emitter::{Routine, code};
use super::operand::*;
use super::timing::unsigned_product;
use beamtime::budget::{Cycles, Price};

/// Loading the registers for a call. No routine takes more than eight.
pub const ARGUMENTS: Price = Price::measured("load arguments", 76);

const TOO_FEW: Cycles = Cycles(48);
const WEIGHED: Cycles = Cycles(54);

/// Bands cost about as much for each body of the larger group as this many pairs do.
const PAIRS_A_LOOK: usize = 2;
/// Their tables cost about as much as this many pairs, with something in hand.
const PAIRS_A_TABLE: usize = 300;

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
        subq.W PAIRS_A_LOOK as i32, D3;
        ble "done";
        mulu D7, D3;
        sub.W PAIRS_A_TABLE as i32, D3;
        'done: rts;
    }
    r
}

/// Whether bands are cheaper than testing each of `many` bodies against `few`.
pub fn bands_pay(many: usize, few: usize, spent: &mut Cycles) -> bool {
    let saved = few.saturating_sub(PAIRS_A_LOOK);
    *spent += if saved == 0 { TOO_FEW } else { WEIGHED + unsigned_product(many as i64) };
    saved.saturating_mul(many) > PAIRS_A_TABLE
}
