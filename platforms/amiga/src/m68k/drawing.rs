//! Drawing and restoring bobs and dots, in interleaved bitmaps.
//!
//! A bob's frame has a header in the first 32 KB: the addresses of its pixels and of its mask, the
//! bitmap's modulo for its width, and BLTSIZE. Its blits are a word wider than its picture.

use super::custom::*;
use super::emitter::{Routine, code};
use super::operand::{Operand::*, *};
use beamtime::budget::Price;

/// Calling one of the blitter's lists, and setting the registers that all its blits share.
pub const BLIT_LIST: Price = Price::measured("blit list", 110);
pub const BOB: Price = Price::measured("bob", 346);
/// An object that is off the screen, by the later of the two tests.
pub const CULL: Price = Price::measured("cull", 68);
pub const RESTORE: Price = Price::measured("restore", 146);
/// Calling one of the CPU's lists.
pub const DOT_LIST: Price = Price::measured("dot list", 38);
pub const DOT: Price = Price::measured("dot", 136);
/// One row of a dot in one plane.
pub const DOT_ROW: Price = Price::measured("dot row", 16);
/// What a dot adds if it lies across two words, and what each of its rows does.
pub const DOT_SPLIT: Price = Price::measured("split dot", 44);
pub const DOT_SPLIT_ROW: Price = Price::measured("split dot row", 8);
/// Erasing is priced for each word that a dot lies in.
pub const DOT_ERASE: Price = Price::measured("dot erase", 18);
pub const DOT_CLEAR_ROW: Price = Price::measured("dot clear row", 12);
/// What a dot adds if its rows are copied back from the clean buffer.
pub const DOT_COPY: Price = Price::measured("dot copy", 8);
pub const DOT_COPY_ROW: Price = Price::measured("dot copy row", 20);

/// Turns the world position in d0 and d1 into the address of its line in a3, or goes to `next`.
fn find_line(r: &mut Routine) {
    code! { r;
        sub.W D4, D1;
        cmp.W D5, D1;
        bcc "next";
        sub.W D6, D0;
        cmp.W D3, D0;
        bcc "next";
        add.W D1, D1;
        add.W D1, D1;
        mov.L Idx(0, A1, D1), A3;
    }
}

pub fn bobs_routine() -> Routine {
    let mut r = Routine::new(
        "draw_bobs",
        "Cuts in the bobs that need no clipping. a0: a y, an x and a frame for each; d7: their
         number, less 1. d6, d4: the camera. d3, d5: the screen's size. a1: the address of each
         line; a5: the scroll within it. a6: $dff000. What restore_bobs needs goes to (a4)+.",
    );
    wait_for_blitter(&mut r, "first");
    code! { r;
        mov.L 0xffff_0000_u32 as i32, BLTAFWM;
        mov.L 0xfffe_fffe_u32 as i32, BLTBMOD;
        'bob: mov.W Inc(A0), D1;
        mov.W Inc(A0), D0;
        mov.W Inc(A0), A2;
    }
    find_line(&mut r);
    code! { r;
        add.W A5, D0;
        moveq 15, D2;
        and.W D0, D2;
        lsr.W 3, D0;
        add.W D0, A3;
        /// The same shift for the mask, in A, and the pixels, in B.
        ror.W 4, D2;
        mov.W D2, D0;
        or.W 0x0fca, D2;
        swap D2;
        mov.W D0, D2;
    }
    wait_for_blitter(&mut r, "wait");
    code! { r;
        mov.L D2, BLTCON0;
        mov.L A3, BLTCPT;
        mov.L Inc(A2), BLTBPT;
        mov.L Inc(A2), BLTAPT;
        mov.L A3, BLTDPT;
        mov.W Inc(A2), D0;
        mov.W D0, BLTCMOD;
        mov.W D0, BLTDMOD;
        mov.W At(A2), BLTSIZE;
        mov.L A3, Inc(A4);
        mov.W A2, Inc(A4);
        'next: dbra D7, "bob";
        rts;
    }
    r
}

pub fn restore_routine() -> Routine {
    let mut r = Routine::new(
        "restore_bobs",
        "Copies back what was behind the bobs. a4: the notes of draw_bobs; d7: their number, less 1.
         d2: the clean buffer's address less this one's. a6: $dff000.",
    );
    wait_for_blitter(&mut r, "first");
    code! { r;
        mov.L 0x09f0_0000, BLTCON0;
        mov.L -1, BLTAFWM;
        'bob: mov.L Inc(A4), D1;
        mov.W Inc(A4), A2;
        mov.W Off(-2, A2), D0;
    }
    wait_for_blitter(&mut r, "wait");
    code! { r;
        mov.L D1, BLTDPT;
        add.L D2, D1;
        mov.L D1, BLTAPT;
        mov.W D0, BLTAMOD;
        mov.W D0, BLTDMOD;
        mov.W At(A2), BLTSIZE;
        dbra D7, "bob";
        rts;
    }
    r
}

/// Row number `row` of a dot at `address`, when its rows are `pitch` bytes apart.
fn row_of(address: Address, row: i16, pitch: i16) -> Operand {
    if row == 0 { At(address) } else { Off(row * pitch, address) }
}

pub fn dots_routine(rows: i16, pitch: i16) -> Routine {
    let mut r = Routine::new(
        "draw_dots",
        "Plots dots of one size; it has an or for each of their rows. a0: a y and an x for each.
         d7, d6, d4, d3, d5, a1: as for draw_bobs. Three tables by x: a5, the offset of its word;
         a2, the dot's pixels, or 0 if they lie across two words; a6, those as a long word.
         The address of each word of its top row goes to (a4)+.",
    );
    code! { r; 'dot: mov.W Inc(A0), D1; mov.W Inc(A0), D0; }
    find_line(&mut r);
    code! { r;
        add.W D0, D0;
        add.W Idx(0, A5, D0), A3;
        mov.W Idx(0, A2, D0), D2;
        beq "split";
    }
    (0..rows).for_each(|row| r.or(Size::W, D2, row_of(A3, row, pitch)));
    code! { r;
        mov.L A3, Inc(A4);
        'next: dbra D7, "dot";
        rts;
        'split: add.W D0, D0;
        mov.L Idx(0, A6, D0), D2;
    }
    (0..rows).for_each(|row| r.or(Size::L, D2, row_of(A3, row, pitch)));
    code! { r;
        mov.L A3, Inc(A4);
        addq.L 2, A3;
        mov.L A3, Inc(A4);
        dbra D7, "dot";
        rts;
    }
    r
}

pub fn erase_routine(rows: i16, pitch: i16, copies: bool) -> Routine {
    let mut r = Routine::new(
        if copies { "restore_dots" } else { "clear_dots" },
        "Takes dots out, a word wide. a4: the addresses from draw_dots; d7: their number, less 1.
         d2: 0 to clear them, or the clean buffer's address less this one's to restore them.",
    );
    code! { r; 'dot: mov.L Inc(A4), A3; }
    if copies {
        code! { r; mov.L A3, A2; add.L D2, A2; }
    }
    for row in 0..rows {
        let from = if copies { row_of(A2, row, pitch) } else { D2.into() };
        r.mov(Size::W, from, row_of(A3, row, pitch));
    }
    code! { r; dbra D7, "dot"; rts; }
    r
}
