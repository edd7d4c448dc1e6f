//! The cursor method's general case: a target whose handler no longer holds.

use super::cursor::EVERY_RANK;
use super::{Array, CORNER_X, CORNER_Y, GAP, RANK, Routine, SLOT};
use crate::collision::cursor::areas::Outside;
use crate::collision::cursor::coder::{Coder, PAGE};
use crate::collision::cursor::{Kind, Step::*};
use crate::m6809::{Index::*, Label, Operand, dir, ext, imm};

/// Stands for the kind of a pair that needed no test.
const UNTESTED: u8 = 0xFF;

impl Routine {
    /// Entered with X at a rank that the target was above in the last tick, and B at the highest that
    /// it was not below. It tests the ranks between, and any more that it may have reached.
    pub(super) fn general(&self, c: &mut Coder, general: Label) {
        let v = self.scratch;
        let [bottom, cursor, guard, kind] = [0, 2, 4, 6].map(|offset| dir(v.local(offset)));
        let [down, each, tested, other, choose] =
            c.labels(["down", "each rank", "tested", "other rank", "choose"]);
        c.comment("A target with a range of ranks to test").bytes(EVERY_RANK);
        c.step_at(self.ranged, Ranged)
            .ldx(self.own(Array::Proof, 0))
            .ldb(self.own(Array::Shape, 1));
        c.step_at(general, General).stx(bottom).ldx(imm(PAGE)).abx().lda(imm(UNTESTED)).sta(kind);
        c.ldd(self.outside(Outside::Above)).std(self.own(Array::ProofBelow, 0));
        c.ldb(U.at(-1));
        self.climb(c);
        c.step(Move).stx(dir(v.at));
        c.step_at(down, Climb).leax(X.at(-RANK)).cmpb(X.at(CORNER_Y)).blo(down);
        c.step(Move).stx(cursor);
        self.sink(c, U.at(-1));
        c.step(Guard).stx(guard).cmpx(bottom).bhs(each);
        c.step(Move).stx(bottom);
        c.step_at(each, EachRank).ldx(dir(v.at)).leax(X.at(-RANK)).stx(dir(v.at));
        c.cmpx(bottom).bls(choose);
        self.test_rank(c, tested);
        c.step_at(tested, Tested).lda(dir(v.at + 1)).suba(dir(v.local(3))).bne(other);
        c.step(KeepKind).stb(kind).stx(self.own(Array::Proof, 0)).bra(each);
        c.step_at(other, Short).adda(imm(RANK)).bne(each);
        c.step(KeepBelow).stx(self.own(Array::ProofBelow, 0)).bra(each);
        c.place(choose);
        self.choose(c, [cursor, guard, kind]);
    }

    /// Goes on at `tested` with the kind and proof of the rank at X. A pair that stayed on one side
    /// of the envelope needs no call.
    fn test_rank(&self, c: &mut Coder, tested: Label) {
        let [left, near] = c.labels(["on the left", "near"]);
        c.step(Compare).lda(dir(self.careful)).bne(near);
        c.step(Edge).lda(U.at(-2)).suba(X.at(CORNER_X)).bmi(left);
        c.step(Short).suba(self.width()).bmi(near);
        for kind in [Kind::Right, Kind::Left] {
            if kind == Kind::Left {
                c.place(left);
            }
            self.check_was_beside(c.step(WasBesideAny), X.at(SLOT), kind == Kind::Left, near);
            c.step(Beside).ldx(self.outside(kind.outside())).ldb(self.code_of(kind)).bra(tested);
        }
        c.step_at(near, CallPlain).jsr(ext(self.pair.test));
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
        let [untested, crowded, left, near, over, install, range] =
            c.labels(["untested", "crowded", "far left", "near two", "over", "chosen", "range"]);
        c.step(Choose).clrb().ldx(cursor).cmpx(imm(self.ranks)).beq(install);
        c.step(Bound).lda(X.at(GAP)).beq(crowded);
        c.step(Compare).ldb(kind).bmi(untested);
        self.load_handler(c.step_at(install, Chosen));
        c.stx(self.own(Array::Handler, 0));
        self.next(c);
        c.step_at(untested, Jump).jmp(ext(self.pair.retest));

        c.step_at(crowded, Depth).ldd(cursor).subd(guard).beq(over);
        c.step(Short).cmpb(imm(2 * RANK)).bhi(range);
        c.step(Sided).ldb(kind).cmpb(self.code_of(Kind::Right)).bhi(near);
        c.step(Beneath).lda(U.at(-2)).suba(X.at(CORNER_X - RANK)).tstb().beq(left);
        c.step(Is).ldb(self.code_of(Kind::RightOfTwo)).suba(self.width()).bpl(install);
        c.step_at(near, Short).ldb(self.code_of(Kind::NearTwo)).bra(install);
        c.step_at(left, Is).ldb(self.code_of(Kind::LeftOfTwo)).tsta().bmi(install);
        c.step(Short).ldb(self.code_of(Kind::NearTwo)).bra(install);
        c.step_at(over, Short).ldb(self.code_of(Kind::Over)).bra(install);

        c.step_at(range, SetRange).ldd(guard).std(self.own(Array::Proof, 0));
        c.ldd(cursor).stb(self.own(Array::Shape, 1));
        c.ldx(imm(self.ranged)).stx(self.own(Array::Handler, 0));
        self.next(c);
    }
}
