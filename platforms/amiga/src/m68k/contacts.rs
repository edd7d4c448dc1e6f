//! Contact memory: a byte for each pair of slots, and a list of the bytes that are set.

use super::emitter::{Routine, code};
use super::operand::{Operand::*, *};
use beamtime::budget::Cycles;

pub const CALL: Cycles = Cycles(82);
/// Noting a pair that touched.
pub const TOUCHED: Cycles = Cycles(100);
/// Listing it too, and sending its hit.
pub const STARTED: Cycles = Cycles(46);
/// Finding a listed contact still there at the end of the tick.
pub const KEPT: Cycles = Cycles(82);
/// Finding it gone, and sending its end.
pub const ENDED: Cycles = Cycles(76);

/// How far beyond a record stands its share of the offset of a pair's byte.
pub const CELL: i16 = 0x4000;

pub fn routine() -> Routine {
    let mut r = Routine::new(
        "remember",
        "Turns the output of sweep (a4; d7 pairs) into hits at (a5)+ and ends at (a6)+.
         a2: a byte for each pair, at the sum of the words 16 KB beyond its two records.
         d6: the start of the list of contacts; a3: its end, which is kept up to date.
         A record must lie unused for a tick before another body takes it.",
    );
    code! { r;
        bra "first";
        'touch: mov.W Inc(A4), A0;
        mov.W Inc(A4), A1;
        mov.W Off(CELL, A0), D1;
        add.W Off(CELL, A1), D1;
        tst.B Idx(0, A2, D1);
        bne "known";
        mov.L Off(-4, A4), D0;
        mov.L D0, Inc(A5);
        mov.W D1, Inc(A3);
        mov.L D0, Inc(A3);
        /// The byte becomes 2 if the pair still touches, and 1 if it has passed.
        'known: mov.W Inc(A4), D0;
        addq.W 1, D0;
        mov.B D0, Idx(0, A2, D1);
        'first: dbra D7, "touch";
        /// Count each listed byte down, and drop those that reach 0.
        mov.L D6, A0;
        mov.L D6, A1;
        cmp.L A3, A0;
        beq "done";
        'contact: mov.W Inc(A0), D1;
        mov.L Inc(A0), D0;
        subq.B 1, Idx(0, A2, D1);
        beq "ended";
        mov.W D1, Inc(A1);
        mov.L D0, Inc(A1);
        cmp.L A3, A0;
        bne "contact";
        mov.L A1, A3;
        'done: rts;
        'ended: mov.L D0, Inc(A6);
        cmp.L A3, A0;
        bne "contact";
        mov.L A1, A3;
        rts;
    }
    r
}

/// What a tick costs. `kept` counts the contacts that go on after it, new ones included.
pub fn price(touched: usize, started: usize, kept: usize, ended: usize) -> Cycles {
    CALL + TOUCHED.times(touched) + STARTED.times(started) + KEPT.times(kept) + ENDED.times(ended)
}
