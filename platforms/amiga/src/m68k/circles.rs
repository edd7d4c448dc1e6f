//! The exact test of two moving circles, with no square root.

use super::emitter::{Routine, code};
use super::operand::*;
use super::sweep::Meeting;
use super::timing::{signed_product, unsigned_product};
use beamtime::budget::Cycles;

const CALL: Cycles = Cycles(34);
/// Adding two products and comparing the sum, when the routine goes on.
const SUM: Cycles = Cycles(30);
const ENDS_INSIDE: Cycles = Cycles(6);
const TO_THE_START: Cycles = Cycles(8);
const STARTS_INSIDE: Cycles = Cycles(6);
const APPROACH: Cycles = Cycles(30);
const DOES_NOT_PASS: Cycles = Cycles(6);
const NEAREST: Cycles = Cycles(26);

/// The most that the two radii together, and the relative step on each axis, may come to.
pub const LIMIT: i64 = 127;

pub fn routine() -> Routine {
    let mut r = Routine::new(
        "circles",
        "Tests two moving circles exactly. d0, d1: one centre less the other, at the end of the tick.
         d2, d3: their relative step. d4: the sum of their radii. Steps and radii are at most 127,
         and the boxes have met. d0 becomes 0 for a miss, 1 if they passed, and 2 if they overlap.",
    );
    r.mulu(D4, D4);
    sum_of_products(&mut r, [D0, D1], [D0, D1], D5);
    code! { r; cmp.L D4, D5; bcs "staying"; sub.W D2, D0; sub.W D3, D1; }
    sum_of_products(&mut r, [D0, D1], [D0, D1], D5);
    code! { r; cmp.L D4, D5; bcs "passed"; }
    r.note(" The nearest point must be within the tick.");
    sum_of_products(&mut r, [D2, D3], [D0, D1], D7);
    code! { r; neg.L D7; ble "apart"; }
    sum_of_products(&mut r, [D2, D3], [D2, D3], D5);
    code! { r;
        cmp.L D5, D7;
        bcc "apart";
        /// Its distance is the cross product over the speed.
        muls D3, D0;
        muls D2, D1;
        sub.L D1, D0;
        muls D0, D0;
        mulu D5, D4;
        cmp.L D4, D0;
        bcs "passed";
        'apart: moveq 0, D0;
        rts;
        'passed: moveq 1, D0;
        rts;
        'staying: moveq 2, D0;
        rts;
    }
    r
}

fn sum_of_products(r: &mut Routine, by: [Data; 2], of: [Data; 2], sum: Data) {
    code! { r;
        mov.W of[0], sum;
        muls by[0], sum;
        mov.W of[1], D6;
        muls by[1], D6;
        add.L D6, sum;
    }
}

/// Tests a centre that reached `end` by `step`, against a circle of `radius` around the origin.
pub fn run(end: [i64; 2], step: [i64; 2], radius: i64, spent: &mut Cycles) -> Option<Meeting> {
    let products = |by: [i64; 2]| signed_product(by[0]) + signed_product(by[1]);
    let dot = |a: [i64; 2], b: [i64; 2]| (0..2).map(|n| i128::from(a[n]) * i128::from(b[n])).sum();
    let (reach, start) = (i128::from(radius).pow(2), [end[0] - step[0], end[1] - step[1]]);
    *spent += CALL + unsigned_product(radius) + SUM + products(end);
    if reach > dot(end, end) {
        *spent += ENDS_INSIDE;
        return Some(Meeting::Staying);
    }
    *spent += TO_THE_START + SUM + products(start);
    if reach > dot(start, start) {
        *spent += STARTS_INSIDE;
        return Some(Meeting::Passed);
    }
    let (approach, speed): (i128, i128) = (-dot(start, step), dot(step, step));
    *spent += APPROACH + products(step);
    if approach > 0 {
        *spent += SUM + products(step);
    }
    if approach <= 0 || approach >= speed {
        *spent += DOES_NOT_PASS;
        return None;
    }
    let cross: i128 = dot(start, [step[1], -step[0]]);
    let passes = cross.saturating_pow(2) < reach * speed;
    *spent +=
        NEAREST + products(step) + signed_product(cross as i64) + unsigned_product(speed as i64);
    *spent += Cycles(2) * u32::from(passes);
    passes.then_some(Meeting::Passed)
}

/// The most that [`run`] can cost.
pub fn most() -> Cycles {
    CALL + SUM * 3 + TO_THE_START + APPROACH + NEAREST + Cycles(2) + unsigned_product(-1) * 13
}
