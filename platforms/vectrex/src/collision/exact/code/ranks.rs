//! Changing the order of the shots, and keeping what the targets know of it true.

use super::{Array, RANK, Routine};
use crate::collision::coder::{Coder, PAGE};
use crate::collision::exact::{Edit, Step::*};
use crate::m6809::{Index::*, Label, Register, Value, dir, imm};

/// Which targets a loop can deal with at a glance. Each variable names a rank.
#[derive(Clone, Copy)]
pub(super) enum Quick {
    Never,
    /// Passes over those that are below the rank.
    SkipBelow(Value),
    /// Moves those that are above the rank up by one.
    RaiseFrom(Value),
}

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
    ///
    /// The quick ways rely on the two bytes before each handler. Those before the handlers of a range
    /// and of the end span every rank, so that both stop them.
    pub(super) fn each_target(
        &self,
        c: &mut Coder,
        quick: Quick,
        body: impl FnOnce(&mut Coder, Label),
    ) {
        let [resume, again, check, next, done] =
            c.labels(["resume", "quick", "check", "next target", "no more"]);
        c.step(Constant).ldu(imm(self.handlers)).place(resume);
        match quick {
            Quick::Never => _ = c.place(again).place(check),
            Quick::SkipBelow(rank) => {
                c.place(check);
                c.step(Byte).lda(dir(rank));
                c.step_at(again, Pass).ldx(U.inc2()).cmpa(X.at(-1)).bhi(again);
                c.step(Move).leau(U.at(-2));
            }
            Quick::RaiseFrom(rank) => {
                c.step(Compare).lda(dir(rank)).bra(check);
                c.step_at(again, Shift).ldx(X.at(-6)).stx(U.inc2());
                c.step_at(check, Climb).ldx(U.at(0)).cmpa(X.at(-2)).bls(again);
            }
        }
        c.step(AnyMore).cmpu(dir(self.last)).beq(done);
        body(c, next);
        c.step_at(next, Sink).leau(U.at(2)).bra(resume).place(done);
    }

    /// Gives the target at U the range in D: the rank below it, and its highest.
    pub(super) fn set_range(&self, c: &mut Coder) {
        c.stb(U.at(self.offset(Array::Shape) + 1)).sta(U.at(self.offset(Array::Proof) + 1));
        c.lda(imm(PAGE >> 8)).sta(self.field(U, Array::Proof)).ldx(imm(self.ranged)).stx(U.at(0));
    }

    /// Ends any contact of the target at U with the rank that was last found.
    pub(super) fn release(&self, c: &mut Coder) {
        let apart = c.label("released");
        c.step(Move).ldx(dir(self.scratch.rank));
        self.test_contact(c.step(Contact), U);
        c.beq(apart);
        self.end_contact(c.step(Release), U);
        c.place(apart);
    }

    /// Brings every target's range or handler in line with `edit`.
    pub(super) fn edit(&self, c: &mut Coder, edit: Edit) {
        let [first, last] = self.edited().map(dir);
        let shift = imm(RANK * edit.shift() as i32);
        let quick = match edit {
            Edit::Insert => Quick::RaiseFrom(self.edited()[1]),
            Edit::Remove | Edit::Doubt => Quick::SkipBelow(self.edited()[0]),
        };
        self.each_target(c, quick, |c, next| {
            let [known, overlaps, widened, range] =
                c.labels(["known", "overlaps", "widened", "moved range"]);
            if edit == Edit::Remove {
                self.release(c);
            }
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
                if edit == Edit::Remove {
                    c.step(Is).cmpx(imm(self.ranged)).beq(range);
                    c.step(Shift).ldx(X.at(-4)).stx(U.at(0)).bra(next);
                }
                c.step_at(range, Nudge).adda(shift);
                c.step_at(overlaps, Nudge).addb(shift);
            }
            self.set_range(c.step_at(widened, Demote));
        });
    }
}
