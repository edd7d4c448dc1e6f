//! Keeping each target's handler true when the ranks change.

use super::{Array, CORNER_X, RANK, Routine};
use crate::collision::cursor::areas::Outside;
use crate::collision::cursor::coder::{Coder, PAGE};
use crate::collision::cursor::{Edit, Kind, Step::*};
use crate::m6809::{Index::*, Label, Value, dir, ext, imm};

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
    /// The variables that name the first and last rank of an [`Edit`].
    pub(super) fn edited(&self) -> [Value; 2] {
        [self.scratch.local(8), self.scratch.local(9)]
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
        let more = c.label("more");
        c.step(AnyMore).cmpu(dir(self.last)).bne(more);
        c.step(Jump).jmp(ext(done)).place(more);
        body(c, next);
        c.step_at(next, Onward).leau(U.at(2)).jmp(ext(resume)).place(done);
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

    /// For a target whose range, in D, has no shot but the one that goes: it gets a handler of the
    /// cell below.
    fn keep_in_cell(&self, c: &mut Coder, [otherwise, next]: [Label; 2]) {
        let (guard, first) = (dir(self.scratch.who), dir(self.edited()[0]));
        let wider = c.label("wider range");
        c.step(Compare).cmpb(first).bne(otherwise);
        c.step(Narrow).sta(guard).adda(imm(RANK)).cmpa(first).bne(wider);
        c.step(Kept).ldx(imm(i32::from(PAGE) - RANK)).abx();
        c.ldd(dir(self.scratch.start)).lda(U.plus_d());
        self.install_by_side(c);
        c.step(Skip).bra(next);
        c.step_at(wider, Compare).lda(guard).bra(otherwise);
    }

    /// Gives the target at U, whose x is in A, the handler for its side of the rank at X.
    pub(super) fn install_by_side(&self, c: &mut Coder) {
        let found = c.label("side found");
        c.step(Flank).ldb(self.code_of(Kind::Left)).suba(X.at(CORNER_X)).bmi(found);
        c.step(Is).ldb(self.code_of(Kind::Right)).suba(self.width()).bpl(found);
        c.step(Unproved).ldd(self.outside(Outside::Nowhere)).std(self.field(U, Array::Proof));
        c.ldb(self.code_of(Kind::Clear));
        self.load_handler(c.step_at(found, Settled));
        c.stx(U.at(0));
    }

    /// Branches if the target starts the tick below a new shot, and else loads D with its x and its
    /// height above that shot's corner.
    fn check_was_not_below(&self, c: &mut Coder, below: Label) {
        let v = self.scratch;
        c.step(WasAt).ldd(dir(v.start)).ldd(U.plus_d()).subb(dir(v.time + 1)).blo(below);
    }

    /// For a target whose range, in D, starts just above a new shot: if it starts the tick above
    /// that shot's envelope, it keeps its handler, a rank higher.
    fn raise_if_over(&self, c: &mut Coder, [otherwise, next]: [Label; 2]) {
        let level = c.label("level with it");
        c.step(Compare).cmpa(dir(self.edited()[0])).blo(otherwise);
        c.step(Is).cmpx(imm(self.ranged)).beq(otherwise);
        self.check_was_not_below(c, level);
        c.step(Short).cmpb(self.height()).blo(level);
        c.step(Shift).ldx(X.at(-6)).stx(U.at(0)).bra(next);
        c.step_at(level, WasLevel).ldd(X.at(-2)).bra(otherwise);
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
                let ranged = c.label("has a range");
                c.bhs(range);
                if edit == Edit::Insert {
                    let wider = c.label("wider");
                    c.step(Compare).cmpb(first).bne(wider);
                    c.step(Compare).cmpa(first).bne(overlaps);
                    self.check_was_not_below(c, next);
                    c.step(Constant).ldx(imm(self.rank(1))).note("it was below every shot");
                    self.install_by_side(c);
                    c.step(Skip).bra(next).place(wider);
                    self.raise_if_over(c, [overlaps, next]);
                    c.place(range);
                } else {
                    self.keep_in_cell(c, [overlaps, next]);
                    c.step_at(range, Is).cmpx(imm(self.ranged)).beq(ranged);
                    c.step(Shift).ldx(X.at(-4)).stx(U.at(0)).bra(next);
                }
                c.step_at(ranged, Nudge).adda(shift);
                c.step_at(overlaps, Nudge).addb(shift);
            }
            self.set_range(c.step_at(widened, Demote));
        });
    }
}
