//! The box test, run on every pair: 22 cycles for a pair that is not in line.
//!
//! The smaller group's left edges are stored as differences, so that one addition moves on to the next
//! body and one unsigned comparison tests both of its edges.

use super::emitter::{Routine, code};
use super::operand::{Operand::*, *};
use super::record::{Record, read_sweep};
use beamtime::budget::Cycles;

const CALL: Cycles = Cycles(58);
/// Listing a body of the smaller group.
const LISTED: Cycles = Cycles(148);
const WIDEST: Cycles = Cycles(2);
/// Loading a body of the larger group.
const ROW: Cycles = Cycles(118);
/// A row whose last pair is not in line.
const ROW_END: Cycles = Cycles(10);
const PAIR: Cycles = Cycles(22);
/// A pair that is in line, up to its first test of y.
const IN_LINE: Cycles = Cycles(42);
const SECOND_SIDE: Cycles = Cycles(20);
const FOUND: Cycles = Cycles(22);
/// The most that the directions of a body's step add.
const DIRECTIONS: Cycles = Cycles(12);

/// The distance between the four columns of the list.
const COLUMN: i16 = 2048;

pub fn routine() -> Routine {
    let mut r = Routine::new(
        "all_pairs",
        "Finds the pairs whose swept boxes may overlap, by testing them all.
         a0: the larger group's records; d7: their number, less 1. a1, d3: the smaller group's.
         Two groups: d6 = d3, a5 = 0. One group: a0 = its second record, d6 = 0, a5 = 1.
         a2: 8 KB of scratch. The pairs go to (a4)+, as two addresses of a word each.",
    );
    code! { r;
        mov.L A2, A3;
        moveq 0, D4;
        moveq 0, D5;
        /// List each body's left edge, as a difference; its top and bottom; and its address.
        'list: mov.W A1, Off(3 * COLUMN, A3);
    }
    read_sweep(&mut r, A1, [D0, D1], "list_x");
    code! { r;
        cmp.W D5, D1;
        bge "narrower";
        mov.W D1, D5;
        'narrower: sub.W D0, D4;
        mov.W D4, Inc(A3);
        mov.W D0, D4;
    }
    read_sweep(&mut r, A1, [D0, D1], "list_y");
    code! { r;
        mov.W D0, Off(COLUMN - 2, A3);
        sub.W D1, D0;
        mov.W D0, Off(2 * COLUMN - 2, A3);
        dbra D3, "list";
        not.W D5;
        'row: mov.W A0, A1;
    }
    read_sweep(&mut r, A0, [D0, D1], "row_x");
    code! { r;
        /// d0: the last column. d1: how far short of it a left edge may be.
        not.W D1;
        add.W D1, D0;
        add.W D5, D1;
    }
    read_sweep(&mut r, A0, [D2, D4], "row_y");
    code! { r;
        neg.W D4;
        add.W D2, D4;
        mov.L A2, A3;
        mov.W D6, D3;
        'pair: add.W Inc(A3), D0;
        cmp.W D1, D0;
        dbls D3, "pair";
        bhi "next";
        cmp.W Off(2 * COLUMN - 2, A3), D2;
        bge "apart";
        cmp.W Off(COLUMN - 2, A3), D4;
        ble "apart";
        mov.W A1, Inc(A4);
        mov.W Off(3 * COLUMN - 2, A3), Inc(A4);
        'apart: dbra D3, "pair";
        'next: add.W A5, D6;
        dbra D7, "row";
        rts;
    }
    r
}

/// Calls `found` with the indices in `many` and `few` of each pair that may touch. Without `few`,
/// the pairs are those within `many`, the later body first.
pub fn run(many: &[Record], few: Option<&[Record]>, mut found: impl FnMut(usize, usize)) -> Cycles {
    let (listed, first_row) = few.map_or((many, 1), |few| (few, 0));
    if listed.is_empty() || many.len() <= first_row {
        return Cycles::ZERO;
    }
    let mut spent = CALL + LISTED.times(listed.len()) + ROW.times(many.len() - first_row);
    let mut widest = 0;
    for body in listed {
        let (_, width) = body.x.swept(&mut spent);
        body.y.swept(&mut spent);
        spent += WIDEST * u32::from(width > widest);
        widest = widest.max(width);
    }
    for (row, body) in many.iter().enumerate().skip(first_row) {
        let ((left, width), (top, height)) = (body.x.swept(&mut spent), body.y.swept(&mut spent));
        let others = few.unwrap_or(&many[..row]);
        let mut is_in_line = false;
        for (column, other) in others.iter().enumerate() {
            let listed = &mut Cycles(0);
            is_in_line = (left - widest + 1..left + width).contains(&other.x.swept(listed).0);
            if !is_in_line {
                continue;
            }
            spent += IN_LINE;
            let (other_top, other_height) = other.y.swept(listed);
            if top < other_top + other_height {
                spent += SECOND_SIDE;
                if other_top < top + height {
                    spent += FOUND;
                    found(row, column);
                }
            }
        }
        spent += PAIR.times(others.len()) + ROW_END * u32::from(!is_in_line);
    }
    spent
}

/// The most that [`run`] can cost.
pub fn most(many: usize, few: usize, pairs: usize) -> Cycles {
    CALL + (LISTED + WIDEST + DIRECTIONS).times(few)
        + (ROW + ROW_END + DIRECTIONS).times(many)
        + (PAIR + IN_LINE + SECOND_SIDE + FOUND).times(pairs)
}
