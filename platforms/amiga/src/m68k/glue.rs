//! What a rule does between the other routines.

#[cfg(test)]
use super::{
    emitter::{Routine, code},
    operand::*,
};
use beamtime::budget::Price;

/// Loading the registers for a call. No routine takes more than eight.
pub const ARGUMENTS: Price = Price::measured("load arguments", 76);

#[cfg(test)]
pub fn arguments_routine() -> Routine {
    let mut r = Routine::new("arguments", "");
    code! { r; load.L Operand::At(A0), 0..=7; rts; }
    r
}
