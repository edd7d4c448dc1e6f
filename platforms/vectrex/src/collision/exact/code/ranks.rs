//! Changing the order of the shots, and keeping what the targets know of it true.

use super::{Array, RANK, Routine};
use crate::collision::coder::{Coder, PAGE};
use crate::collision::exact::{Edit, Step::*};
use crate::m6809::{Index::*, Label, Register, Value, dir, imm};

impl Routine {
    /// Copies the rank at X to the place of the one `by` bytes on.
    pub(super) fn copy_rank(&self, c: &mut Coder, by: i32) {
        (0..RANK).step_by(2).for_each(|word| _ = c.ldd(X.at(word)).std(X.at(word + by)));
    }

    /// The routine that swaps the rank in B with the one above. It keeps X, Y and U.
    pub(super) fn swap(&self, c: &mut Coder, swap: Label) {
        let [first, last] = self.edited();
        c.step_at(swap, Swap).pshs(&[Register::X, Register::U]).ldx(imm(PAGE)).abx();
        c.stb(dir(first)).addb(imm(RANK)).stb(dir(last));
        for word in (0..RANK).step_by(2) {
            c.ldd(X.at(word)).ldu(X.at(word + RANK)).stu(X.at(word)).std(X.at(word + RANK));
        }
        self.edit(c, Edit::Doubt);
        c.step(Restore).puls(&[Register::X, Register::U, Register::Pc]);
    }

    /// The variables that name the first and last rank of an [`Edit`].
    pub(super) fn edited(&self) -> [Value; 2] {
        [self.scratch.locals + 8, self.scratch.locals + 9]
    }

    /// A loop over the targets, with U at each one's entry. It keeps no register but Y.
    pub(super) fn each_target(&self, c: &mut Coder, body: impl FnOnce(&mut Coder, Label)) {
        let [again, next] = c.labels(["each target", "next target"]);
        c.step(FirstTarget).ldu(imm(self.handlers - 2)).bra(next).place(again);
        body(c, next);
        c.step_at(next, NextTarget).leau(U.at(2)).cmpu(dir(self.last)).blo(again);
    }

    /// Gives the target at U the range in D: the rank below it, and its highest.
    pub(super) fn set_range(&self, c: &mut Coder) {
        c.stb(U.at(self.offset(Array::Shape) + 1)).sta(U.at(self.offset(Array::Proof) + 1));
        c.lda(imm(PAGE >> 8)).sta(self.field(U, Array::Proof)).ldx(imm(self.ranged)).stx(U.at(0));
    }

    /// Brings every target's range or handler in line with `edit`.
    pub(super) fn edit(&self, c: &mut Coder, edit: Edit) {
        let [first, last] = self.edited().map(dir);
        let shift = imm(RANK * edit.shift() as i32);
        self.each_target(c, |c, next| {
            let [known, overlaps, widened, range] =
                c.labels(["known", "overlaps", "widened", "moved range"]);
            c.step(Fetch).ldx(U.at(0)).ldd(X.at(-2)).cmpx(imm(self.ranged)).bne(known);
            c.step(FetchRange).lda(U.at(self.offset(Array::Proof) + 1));
            c.ldb(U.at(self.offset(Array::Shape) + 1));
            c.step_at(known, Compare).cmpb(first).blo(next);
            c.step(Compare).cmpa(last);
            if edit == Edit::Doubt {
                c.bhs(next).place(overlaps);
                c.step(Compare).cmpb(last).bhs(range);
                c.step(Byte).ldb(last);
                c.step_at(range, Compare).cmpa(first).blo(widened);
                c.step(Pick).lda(first).suba(imm(RANK));
            } else {
                c.blo(overlaps);
                c.step(Is).cmpx(imm(self.ranged)).beq(range);
                let neighbour = if edit == Edit::Insert { -6 } else { -4 };
                c.step(Shift).ldx(X.at(neighbour)).stx(U.at(0)).bra(next);
                c.step_at(range, Nudge).adda(shift);
                c.step_at(overlaps, Nudge).addb(shift);
            }
            self.set_range(c.step_at(widened, Demote));
        });
    }
}
