//! Pixel tests on the blitter, which ANDs two masks over their overlap and sets BZERO if nothing
//! is left. The right mask goes through A, which can shift, and the left through C: 2 slots a word.

use super::custom::*;
use super::emitter::{Routine, code};
use super::operand::*;
use super::pixels::{Overlap, find_overlap, row_bytes};
use super::timing::shift;
use crate::chips::{Blit, Blitter, Channel, ChipRam, Minterm};
use beamtime::budget::Cycles;
use beamtime::collision::Mask;
use beamtime::math::{IVec2, ivec2};

const DIRECT: Cycles = Cycles(268);
/// The copy and the clear of the off-screen form, without their blits.
const OFF_SCREEN: Cycles = Cycles(200);

/// Where the two masks are laid out, and the off-screen buffer after them.
const SLOT_BYTES: i32 = 0x2_0000;
pub const BUFFER: u32 = 2 * SLOT_BYTES as u32;

/// The two ways to ask the blitter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// One blit, of the masks where they lie.
    Direct,
    /// One mask is copied to a buffer, the other is tested against that, and the buffer is cleared.
    OffScreen,
}

pub fn routine(form: Form) -> Routine {
    let mut r = Routine::new(
        if form == Form::Direct { "bzero" } else { "bzero_off_screen" },
        "Tests two masks with the blitter (ne if they overlap). Their boxes must overlap.
         a2, a3: their headers. d0, d1: the first's corner less the second's. a6: $dff000.",
    );
    find_overlap(&mut r);
    code! { r;
        lsl.W 6, D3;
        or.W D2, D3;
        /// Bits shifted out of a row would enter the next, so the last word's mask removes them.
        moveq -1, D5;
        lsl.W D1, D5;
        ror.W 4, D1;
        or.W 0x0aa0, D1;
        swap D1;
        clr.W D1;
    }
    if form == Form::OffScreen {
        wait_for_blitter(&mut r, "before_copy");
        code! { r;
            /// Copy the left mask to the buffer, and test against that.
            mov.L 0x09f0_0000, BLTCON0;
            mov.L -1, BLTAFWM;
            mov.L A0, BLTAPT;
            mov.W D4, BLTAMOD;
            moveq 0, D4;
            mov.W D4, BLTDMOD;
            mov.L BUFFER as i32, A0;
            mov.L A0, BLTDPT;
            mov.W D3, BLTSIZE;
        }
    }
    wait_for_blitter(&mut r, "before");
    code! { r;
        mov.L D1, BLTCON0;
        mov.L D5, BLTAFWM;
        mov.L A0, BLTCPT;
        mov.L A1, BLTAPT;
        mov.W D4, BLTCMOD;
        mov.W D7, BLTAMOD;
        mov.W D3, BLTSIZE;
    }
    wait_for_blitter(&mut r, "after");
    r.mov(Size::B, DMACONR, D0);
    if form == Form::OffScreen {
        code! { r; mov.W 0x0100, BLTCON0; mov.L A0, BLTDPT; mov.W D3, BLTSIZE; }
    }
    code! { r; not.B D0; and.B 0x20, D0; rts; }
    r
}

/// A blitter, and chip RAM for the masks that it tests.
#[derive(Default)]
pub struct Tester {
    blitter: Blitter,
    ram: ChipRam,
}

impl Tester {
    /// Whether one blit can cover any overlap of masks of `sizes`.
    pub fn fits(sizes: [IVec2; 2]) -> bool {
        let (Overlap { words, rows, .. }, _) = Overlap::most(sizes);
        words < Blit::MAX_WIDTH as i32
            && rows < Blit::MAX_HEIGHT as i32
            && sizes.iter().all(|&size| row_bytes(size) * size.y <= SLOT_BYTES)
    }

    /// Whether two masks share a pixel, when the first one's corner lies `at` from the second one's.
    /// `spent` takes the CPU's part, and `wait` is given each blit.
    pub fn run(
        &mut self,
        form: Form,
        masks: [&Mask; 2],
        at: IVec2,
        spent: &mut Cycles,
        mut wait: impl FnMut(&Blit),
    ) -> bool {
        let overlap = Overlap::new(masks.map(|mask| mask.bounds().size()), at, spent);
        *spent += form.set_up(overlap);
        let [left, right] = overlap.ordered(masks);
        let left = self.lay_out(0, left, overlap.left, overlap);
        let right = self.lay_out(1, right, ivec2(0, overlap.right_row), overlap);
        let mut overlaps = false;
        for blit in form.blits(overlap, left, right) {
            let bzero = self.blitter.run(&mut self.ram, &blit).bzero;
            overlaps |= blit.uses(Blit::USEC) && !bzero;
            wait(&blit);
        }
        overlaps
    }

    /// Stores the part of `mask` that a blit reads, where it would lie if all of it were stored.
    fn lay_out(&mut self, slot: i32, mask: &Mask, first: IVec2, overlap: Overlap) -> Channel {
        let row_bytes = row_bytes(mask.bounds().size());
        let address =
            |row: i32| (slot * SLOT_BYTES + (first.y + row) * row_bytes + 2 * first.x) as u32;
        for row in 0..overlap.rows {
            let start = |word| mask.bounds().min + (first + ivec2(word, row)) * ivec2(16, 1);
            let words = (0..overlap.words).map(|word| (mask.word(start(word)) >> 48) as u16);
            self.ram.write(address(row), words);
        }
        Channel::new(address(0), (row_bytes - 2 * overlap.words) as i16)
    }
}

impl Form {
    /// The most that the CPU's part can cost for masks of `sizes`, and the longest blits.
    pub fn most(self, sizes: [IVec2; 2]) -> (Cycles, impl Iterator<Item = Blit>) {
        let (overlap, cycles) = Overlap::most(sizes);
        (cycles + self.set_up(overlap), self.blits(overlap, Channel::default(), Channel::default()))
    }

    fn set_up(self, overlap: Overlap) -> Cycles {
        DIRECT + shift(overlap.shift) + OFF_SCREEN * u32::from(self == Self::OffScreen)
    }

    fn blits(self, overlap: Overlap, left: Channel, right: Channel) -> impl Iterator<Item = Blit> {
        let blit = |channels, minterm| {
            Blit::new(channels, minterm, overlap.words as u32, overlap.rows as u32)
        };
        let test = blit(Blit::USEA | Blit::USEC, Minterm::A_AND_C).shifted(overlap.shift as u32, 0);
        let test = Blit { a: right, c: left, bltalwm: 0xffff << overlap.shift, ..test };
        let buffer = Channel::new(BUFFER, 0);
        let blits = match self {
            Self::Direct => [Some(test), None, None],
            Self::OffScreen => [
                Some(Blit { a: left, d: buffer, ..blit(Blit::USEA | Blit::USED, Minterm::A) }),
                Some(Blit { c: buffer, ..test }),
                Some(Blit { d: buffer, ..blit(Blit::USED, Minterm::ZERO) }),
            ],
        };
        blits.into_iter().flatten()
    }
}
