//! Steps a pair of masks through a tick, a pixel at a time, for one of the pixel tests to try.
//!
//! The routines know a mask by a header of its width, height and bytes a row, a word each, and the
//! address of its pixels. Each row ends in a blank word.

use super::emitter::{Routine, code};
use super::operand::{Operand::*, *};
use super::sweep::Meeting;
use beamtime::budget::Cycles;
use beamtime::math::IVec2;

const CALL: Cycles = Cycles(142);
const BACKWARD: Cycles = Cycles(6);
const STEEP: Cycles = Cycles(2);
const LISTED: Cycles = Cycles(54);
const MOVED: Cycles = Cycles(6);
/// A position at which the boxes are apart, by the edge that shows it.
const APART: [Cycles; 4] = [Cycles(62), Cycles(82), Cycles(102), Cycles(126)];
/// A position that is tested, without the test. The call is 2 cycles cheaper than its price.
const TRIED: Cycles = Cycles(130);
/// Looking back from a position that was tested and is clear: at the first one; and otherwise if the
/// step to it kept its x, kept its y, or was diagonal.
const LOOK_BACK: [Cycles; 4] = [Cycles(2), Cycles(28), Cycles(60), Cycles(14)];
/// The test of going down first, without the test itself; and then of going across first.
const DETOURS: [Cycles; 2] = [Cycles(144), Cycles(48)];
/// What a hit saves by ending the loop.
const HIT: Cycles = Cycles(20);

pub fn routine() -> Routine {
    let mut r = Routine::new(
        "walk",
        "Tries two masks at each pixel of their motion, from the last, until they overlap (ne).
         So does a diagonal step that is blocked both down-first and across-first.
         a2, a3: their headers. d0, d1: the first's corner less the second's, when the tick began.
         d2, d3: their relative step. a4: scratch. a5: the test, which keeps a2 to a6.",
    );
    for (step, way, label) in [(D2, D4, "right"), (D3, D5, "down")] {
        code! { r; moveq 1, way; tst.W step; bpl label; neg.W step; moveq -1, way; label label; }
    }
    code! { r;
        mov.W D4, A0;
        mov.W D5, A1;
        mov.W D2, D6;
        cmp.W D3, D6;
        bge "flat";
        mov.W D3, D6;
        'flat: mov.W D6, D7;
        mov.W D6, D4;
        lsr.W 1, D4;
        sub.W D6, D4;
        mov.W D4, D5;
        mov.L A4, Dec(SP);
        'list: mov.W D0, Inc(A4);
        mov.W D1, Inc(A4);
    }
    for ([at, step, error], way, label) in
        [([D0, D2, D4], A0, "same_x"), ([D1, D3, D5], A1, "same_y")]
    {
        code! { r; add.W step, error; bmi label; sub.W D6, error; add.W way, at; label label; }
    }
    code! { r; dbra D7, "list"; 'position: mov.W Dec(A4), D1; mov.W Dec(A4), D0; }
    let boxes = |r: &mut Routine, apart| {
        for (at, first, second) in [(D0, At(A2), At(A3)), (D1, Off(2, A2), Off(2, A3))] {
            code! { r; cmp.W second, at; bge apart; mov.W at, D2; add.W first, D2; ble apart; }
        }
    };
    r.note(" Boxes first.");
    boxes(&mut r, "next");
    code! { r;
        jsr A5;
        bne "done";
        /// Was the step to this position diagonal, and from inside the boxes?
        cmp.L At(SP), A4;
        beq "done";
        mov.W Off(-4, A4), D0;
        cmp.W At(A4), D0;
        beq "position";
        mov.W Off(-2, A4), D1;
        cmp.W Off(2, A4), D1;
        beq "position";
    }
    boxes(&mut r, "position");
    code! { r;
        mov.W Off(2, A4), D1;
        jsr A5;
        beq "position";
        mov.W At(A4), D0;
        mov.W Off(-2, A4), D1;
        jsr A5;
        bne "done";
        'next: cmp.L At(SP), A4;
        bne "position";
        'done: addq.L 4, SP;
        rts;
    }
    r
}

/// Walks a box of the first of `sizes` from `start` by `step`, past one of the second at the
/// origin. `overlaps` tries a position at which the boxes overlap, and adds its own cost.
pub fn run(
    sizes: [IVec2; 2],
    start: IVec2,
    step: IVec2,
    spent: &mut Cycles,
    mut overlaps: impl FnMut(IVec2, &mut Cycles) -> bool,
) -> Option<Meeting> {
    let lengths = step.to_array().map(|side| i64::from(side).abs());
    let count = lengths[0].max(lengths[1]);
    let moved = |index: i64| lengths.map(|side| (side * index + count / 2) / count.max(1));
    let moves = if count == 0 { 2 } else { moved(count + 1).iter().sum() };
    *spent += CALL + BACKWARD * step.is_negative_bitmask().count_ones();
    *spent += STEEP * u32::from(lengths[1] > lengths[0]);
    *spent += LISTED.times(count as usize + 1) + MOVED.times(moves as usize);
    let at = |index| start + step.signum() * IVec2::from(moved(index).map(|side| side as i32));
    let apart_by = |index| {
        let IVec2 { x, y } = at(index);
        [x >= sizes[1].x, x <= -sizes[0].x, y >= sizes[1].y, y <= -sizes[0].y]
            .iter()
            .position(|&is_apart| is_apart)
    };
    let mut index = count;
    while index >= 0 {
        if let Some(edge) = apart_by(index) {
            // The positions that one edge rules out lie together, so the host need not visit each.
            let first = lowest(index, |earlier| apart_by(earlier) == Some(edge));
            *spent += APART[edge].times((index - first + 1) as usize);
            index = first - 1;
            continue;
        }
        *spent += TRIED;
        if overlaps(at(index), spent) {
            *spent -= HIT;
            return Some(if index == count { Meeting::Staying } else { Meeting::Passed });
        }
        let (from, to) = (at((index - 1).max(0)), at(index));
        let way = [index == 0, from.x == to.x, from.y == to.y].iter().position(|&is_so| is_so);
        *spent += LOOK_BACK[way.unwrap_or(3)];
        index -= 1;
        if way.is_some() {
            continue;
        } else if let Some(edge) = apart_by(index) {
            *spent += APART[edge];
            continue;
        }
        let mut detours = DETOURS.into_iter().zip([to.with_x(from.x), from.with_x(to.x)]);
        if detours.all(|(cycles, at)| {
            *spent += cycles;
            overlaps(at, spent)
        }) {
            *spent -= HIT;
            return Some(Meeting::Passed);
        }
    }
    None
}

/// The start of the run of numbers, from 0 or more up to `high`, for which `holds` is true.
fn lowest(mut high: i64, holds: impl Fn(i64) -> bool) -> i64 {
    let mut low = 0;
    while low < high {
        let middle = low.midpoint(high);
        if holds(middle) { high = middle } else { low = middle + 1 }
    }
    high
}

/// The most that [`run`] can cost for a motion of `steps` pixels, if no test costs over `test`.
pub fn most(steps: usize, test: Cycles) -> Cycles {
    let diagonal = LOOK_BACK[3] + DETOURS[0] + DETOURS[1] + test * 2;
    CALL + BACKWARD * 2 + STEEP + (LISTED + MOVED * 2 + TRIED + test + diagonal).times(steps + 1)
}
