//! Line mode: Bresenham's algorithm, with the error term in A's pointer.

use super::registers::POINTER_BITS;
use super::{Blit, BlitResult};
use crate::chips::ChipRam;

const SIGN: u16 = 0x40;
const X_IS_LONG: u16 = 0x10;
const SHORT_DECREASES: u16 = 0x08;
const LONG_DECREASES: u16 = 0x04;
const SINGLE_DOT: u16 = 0x02;

/// The pixel that is drawn next.
struct Pen {
    address: u32,
    pixel: i32,
    row_bytes: i32,
    first_in_row: bool,
}

impl Pen {
    fn step(&mut self, along_x: bool, decreases: bool) {
        let direction = if decreases { -1 } else { 1 };
        let bytes = if along_x {
            let moved = self.pixel + direction;
            self.pixel = moved & 15;
            2 * (moved >> 4)
        } else {
            self.first_in_row = true;
            self.row_bytes * direction
        };
        self.address = self.address.wrapping_add_signed(bytes);
    }
}

pub(super) fn run(ram: &mut ChipRam, blit: &Blit) -> BlitResult {
    let minterm = blit.minterm().on_words();
    let mut pen = Pen {
        address: blit.c.pointer,
        pixel: blit.a_shift() as i32,
        row_bytes: i32::from(blit.c.modulo & !1),
        first_in_row: true,
    };
    let (mut error, mut negative) = (blit.a.pointer & !1, blit.has(SIGN));
    let (mut destination, mut any) = (blit.d.pointer, 0);
    for drawn in 0..blit.height() {
        let a = (blit.a.data & blit.bltafwm) >> pen.pixel;
        let texture = blit.b.data >> (blit.b_shift().wrapping_sub(drawn) % 16) & 1;
        let c = if blit.uses(Blit::USEC) { ram.word(pen.address) } else { blit.c.data };
        let result = minterm(a, texture.wrapping_neg(), c);
        any |= result;
        // In this mode it is C's enable bit that lets the result be stored.
        if blit.uses(Blit::USEC) && (pen.first_in_row || !blit.has(SINGLE_DOT)) {
            *ram.word_mut(destination) = result;
        }
        pen.first_in_row = false;
        pen.step(blit.has(X_IS_LONG), blit.has(LONG_DECREASES));
        if !negative {
            pen.step(!blit.has(X_IS_LONG), blit.has(SHORT_DECREASES));
        }
        if blit.uses(Blit::USEA) {
            let modulo = if negative { blit.b.modulo } else { blit.a.modulo };
            error = error.wrapping_add_signed(i32::from(modulo & !1));
        }
        negative = error & 0x8000 != 0;
        destination = pen.address;
    }
    let pointers = [error, blit.b.pointer, pen.address, destination].map(|at| at & POINTER_BITS);
    BlitResult { bzero: any == 0, pointers }
}
