//! The cursor method's general case: a target whose handler no longer holds.

use super::cursor::EVERY_RANK;
use super::pair::code_of;
use super::{Array, CORNER_X, CORNER_Y, GAP, RANK, Routine, SLOT};
use crate::collision::coder::{Coder, PAGE};
use crate::collision::exact::{Kind, Step::*};
use crate::m6809::{Index::*, Label, Operand, dir, ext, imm};

impl Routine {
    /// Entered with X at a rank that the target was above in the last tick, and B at the highest that
    /// it was not below. It tests the ranks between, and any more that it may have reached.
    pub(super) fn general(&self, c: &mut Coder, general: Label) {
        let v = self.scratch;
        let [bottom, cursor, guard, kind] = [0, 2, 4, 6].map(|offset| dir(v.locals + offset));
        let [down, bounded, each, tested, choose] =
            c.labels(["down", "bounded", "each rank", "tested", "choose"]);
        c.comment("A target with a range of ranks to test").bytes(EVERY_RANK);
        c.step_at(self.ranged, Ranged)
            .ldx(self.own(Array::Proof, 0))
            .ldb(self.own(Array::Shape, 1));
        c.step_at(general, General)
            .stx(bottom)
            .ldx(imm(PAGE))
            .abx()
            .lda(code_of(Kind::Over))
            .sta(kind);
        c.ldb(U.at(-1));
        self.climb(c);
        c.step(Move).stx(dir(v.at));
        c.step_at(down, Climb).leax(X.at(-RANK)).cmpb(X.at(CORNER_Y)).blo(down);
        c.step(Move).stx(cursor);
        self.sink(c, U.at(-1));
        c.step(Guard).stx(guard).cmpx(bottom).bhs(bounded);
        c.step(Move).stx(bottom);
        c.step_at(bounded, Move).ldx(dir(v.at));
        c.step_at(each, NextRank).leax(X.at(-RANK)).cmpx(bottom).bls(choose);
        self.test_rank(c, tested);
        c.step_at(tested, Tested).cmpx(cursor).bne(each);
        c.step(Compare).stb(kind).bra(each);
        c.place(choose);
        self.choose(c, [cursor, guard, kind]);
    }

    /// Goes on at `tested` with the kind of the rank at X in B. A pair that stayed on one side of the
    /// envelope needs no call.
    fn test_rank(&self, c: &mut Coder, tested: Label) {
        let [left, near] = c.labels(["on the left", "near"]);
        let at = dir(self.scratch.at);
        c.step(Compare).lda(dir(self.careful)).bne(near);
        c.step(Edge).lda(U.at(-2)).suba(X.at(CORNER_X)).bmi(left);
        c.step(Short).suba(self.width()).bmi(near);
        for side in [Kind::Right, Kind::Left] {
            if side == Kind::Left {
                c.place(left);
            }
            self.check_was_beside(c.step(WasBesideAny), X.at(SLOT), side == Kind::Left, near);
            c.step(Short).ldb(code_of(side)).bra(tested);
        }
        c.step_at(near, CallTest).stx(at).jsr(ext(self.pair.test));
        c.step(Move).ldx(at);
    }

    /// Moves X up to the first rank whose corner is above the height in B.
    pub(super) fn climb(&self, c: &mut Coder) {
        let up = c.label("up");
        c.step_at(up, Climb).leax(X.at(RANK)).cmpb(X.at(CORNER_Y)).bhs(up);
    }

    /// Moves X down to the first rank whose envelope is wholly below `height`.
    pub(super) fn sink(&self, c: &mut Coder, height: Operand) {
        let [again, done] = c.labels(["sink", "sunk"]);
        c.step_at(again, Is).cmpx(imm(self.ranks)).beq(done);
        c.step(Level).ldb(height).subb(X.at(CORNER_Y)).cmpb(self.height()).bhs(done);
        c.step(Sink).leax(X.at(-RANK)).bra(again).place(done);
    }

    /// Gives the target the cheapest handler that can prove where it is now.
    fn choose(&self, c: &mut Coder, [cursor, guard, kind]: [Operand; 3]) {
        let [under, install, far, left, crowded, range] =
            c.labels(["lowest", "chosen", "far", "far left", "crowded", "range"]);
        c.step(Choose).ldx(cursor).ldb(kind).cmpx(imm(self.ranks)).beq(under);
        c.step(Bound).lda(X.at(GAP)).bne(install);
        c.step(Short).cmpb(code_of(Kind::Over)).beq(install);
        c.step(Depth).ldd(cursor).subd(guard).lda(kind).cmpa(code_of(Kind::Right)).bls(far);
        c.step(Short).cmpb(imm(RANK)).beq(crowded);
        c.step_at(range, SetRange).ldd(guard).std(self.own(Array::Proof, 0));
        c.ldd(cursor)
            .stb(self.own(Array::Shape, 1))
            .ldx(imm(self.ranged))
            .stx(self.own(Array::Handler, 0));
        self.next(c);

        c.step_at(far, Short).cmpb(imm(2 * RANK)).bhi(range);
        c.step(Beneath).ldb(U.at(-2)).subb(X.at(CORNER_X - RANK)).tsta().beq(left);
        c.step(Short).subb(self.width()).bmi(range);
        c.step(Skip).bra(crowded);
        c.step_at(under, Short).clrb().bra(install);
        c.step_at(left, Short).tstb().bpl(range);
        c.step_at(crowded, Pick).ldb(kind).addb(imm(2 * Kind::SPACED as u8));
        self.load_table(c.step_at(install, Chosen));
        c.ldx(X.plus_b()).stx(self.own(Array::Handler, 0));
        self.next(c);
    }
}
