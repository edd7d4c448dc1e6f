//! The handlers for a cell that the envelope below reaches into.
//!
//! Only their quickest checks are unrolled. The rest is shared by all ranks, and starts with X at
//! the rank.

use super::cursor::{Block, Blocks};
use super::{Array, CORNER_X, CORNER_Y, RANK, Routine, SLOT};
use crate::collision::cursor::areas::Outside;
use crate::collision::cursor::coder::Coder;
use crate::collision::cursor::{Kind, Step, Step::*};
use crate::m6809::{Index::*, Label, Operand, Register, dir, ext, imm};

const SIDES: [Kind; 2] = [Kind::LeftOfTwo, Kind::RightOfTwo];

/// The shared code.
#[derive(Clone, Copy)]
pub(super) struct Crowded {
    near: Label,
    /// For a target on each of [`SIDES`] that has sunk into the envelope two ranks down.
    sunk: [Label; 2],
}

impl Crowded {
    pub fn new(c: &mut Coder) -> Self {
        let [near, left, right] = c.labels(["near two", "sunk on the left", "sunk on the right"]);
        Self { near, sunk: [left, right] }
    }
}

/// A check of a proof, whose rarer code is still to be written.
struct Check {
    down: i32,
    proof: Operand,
    changed: Label,
    resume: Label,
}

/// A field of the rank that is this many `down` from the one at X.
fn below(down: i32, field: i32) -> Operand {
    X.at(field - RANK * down)
}

impl Routine {
    pub(super) fn crowded_handlers(&self, c: &mut Coder, blocks: &Blocks, block: Block) {
        let (rank, general) = (block.rank, c.label("fall back"));
        let corner = |down: usize| self.of_rank(rank + 1 - down, CORNER_Y);
        self.handler(c, blocks, block, Kind::Over);
        c.step(Compare).cmpb(corner(0)).bhs(general);
        c.step(Compare).subb(corner(1)).blo(general);
        c.step(Short).cmpb(self.height()).blo(general);
        self.next(c);
        self.fall_back(c, blocks, general, [rank - 1, rank]);
        if rank == 1 {
            let unused = Kind::ALL.into_iter().filter(|kind| kind.depth() > 1);
            return unused.for_each(|kind| _ = c.place(block.handler(kind)));
        }

        let go_on = |c: &mut Coder, to| _ = c.step(Compare).ldx(imm(self.rank(rank))).jmp(ext(to));
        self.handler(c, blocks, block, Kind::NearTwo);
        go_on(c, blocks.crowded.near);
        let general = c.label("fall back");
        for (side, shared) in SIDES.into_iter().zip(blocks.crowded.sunk) {
            let sunk = if rank > 2 { c.label("sunk") } else { general };
            self.handler(c, blocks, block, side);
            self.check_height_for_two(c, [0, 2, 3].map(corner), [Compare, Sided], [general, sunk]);
            let sides = [rank, rank - 1].map(|rank| self.of_rank(rank, CORNER_X));
            self.check_sides(c, side, Compare, &sides, general);
            self.next(c);
            if rank > 2 {
                c.place(sunk);
                go_on(c, shared);
            }
        }
        self.fall_back(c, blocks, general, [rank - 2, rank]);
    }

    /// Checks that the height in B is in the rank's cell or the one below, and above the envelope of
    /// the next shot down. It takes the corners over the upper cell, under the lower, and of that shot.
    fn check_height_for_two(
        &self,
        c: &mut Coder,
        [top, bottom, guard]: [Operand; 3],
        [compare, sink]: [Step; 2],
        [general, sunk]: [Label; 2],
    ) {
        c.step(compare).cmpb(top).bhs(general);
        c.step(compare).cmpb(bottom).blo(general);
        c.step(sink).subb(guard).cmpb(self.height()).blo(sunk);
    }

    /// Checks that the x in A is on `side` of the envelopes that have these corners.
    fn check_sides(
        &self,
        c: &mut Coder,
        side: Kind,
        step: Step,
        corners: &[Operand],
        otherwise: Label,
    ) {
        if side == Kind::RightOfTwo {
            c.step(Nudge).suba(self.width());
        }
        for &corner in corners {
            c.step(step).cmpa(corner);
            _ = if side == Kind::LeftOfTwo { c.bpl(otherwise) } else { c.bmi(otherwise) };
        }
    }

    pub(super) fn crowded_shared(&self, c: &mut Coder, blocks: &Blocks) {
        let exits @ [general, _] = c.labels(["fall back", "passing"]);
        c.comment("A target in a crowded cell");
        for (side, sunk) in SIDES.into_iter().zip(blocks.crowded.sunk) {
            c.place(sunk);
            self.hand_over_beside(c, side, exits);
        }
        c.step_at(general, Lost).tfr(Register::X, Register::D).leax(below(2, 0));
        c.jmp(ext(blocks.general)).place(blocks.crowded.near);
        self.near_two(c, exits);
    }

    /// A target that has sunk below the upper shot, and was beside the next one down, is handed to
    /// the same handler of the rank below. If it was not, it goes on as a near one.
    fn hand_over_beside(&self, c: &mut Coder, side: Kind, [general, passing]: [Label; 2]) {
        let near = c.label("came near");
        c.step(Sunk).ldb(U.at(-1)).cmpb(X.at(CORNER_Y)).bhs(general);
        self.check_sides(c, side, Compare, &[X.at(CORNER_X)], near);
        self.check_was_beside(c.step(WasBesideAny), below(2, SLOT), side == SIDES[0], near);
        self.hand_over(c, side);
        c.step_at(near, Neared).ldd(self.outside(side.outside())).std(self.own(Array::Proof, 0));
        c.std(self.own(Array::ProofBelow, 0)).jmp(ext(passing));
    }

    /// Goes on with the handler for `kind` of the rank below.
    fn hand_over(&self, c: &mut Coder, kind: Kind) {
        c.step(HandOver).ldx(self.handler_of(kind, 1)).stx(self.own(Array::Handler, 0));
        c.ldd(U.at(-2)).jmp(X.at(0));
    }

    /// Checks the proof for each of the two shots.
    fn near_two(&self, c: &mut Coder, [general, passing]: [Label; 2]) {
        let sunk = c.label("sunk");
        let corners = [-1, 1, 2].map(|down| below(down, CORNER_Y));
        self.check_height_for_two(c, corners, [Bound, Guarding], [general, sunk]);
        let checks = [0, 1].map(|down| self.keep_proof(c, down));
        self.next(c);
        c.step_at(sunk, Sunk).ldb(U.at(-1)).cmpb(X.at(CORNER_Y)).bhs(general);
        c.step(Is).cmpx(imm(self.rank(2))).beq(general);
        c.step(Skip).bra(passing);
        checks.into_iter().for_each(|check| self.renew_proof(c, check));
        c.place(passing);
        self.hand_over_near(c);
    }

    /// For a target that has sunk below the upper shot: finishes with that one, and hands the target
    /// to the rank below with a proof of where it was for the next shot down.
    fn hand_over_near(&self, c: &mut Coder) {
        let [left, proved, near] = c.labels(["was left", "proved", "still near"]);
        let check = self.keep_proof(c, 0);
        c.step(Lowered).ldx(dir(self.scratch.at));
        c.ldd(self.own(Array::ProofBelow, 0)).std(self.own(Array::Proof, 0));
        self.load_start_x(c.step(WasBesideAny), below(2, SLOT));
        c.step(Skip).bmi(left);
        c.step(Short).suba(self.width()).bmi(near);
        for side in [Kind::RightOfTwo, Kind::LeftOfTwo] {
            let upper_is_near = c.label("upper is near");
            if side == Kind::LeftOfTwo {
                c.place(left);
            }
            self.check_was_beside(
                c.step(WasBesideAny),
                below(1, SLOT),
                side == SIDES[0],
                upper_is_near,
            );
            self.hand_over(c, side);
            c.step_at(upper_is_near, Proved).ldd(self.outside(side.outside())).bra(proved);
        }
        c.step_at(near, Constant).ldd(self.outside(Outside::Above));
        c.step_at(proved, Proved).std(self.own(Array::ProofBelow, 0));
        self.hand_over(c, Kind::NearTwo);
        self.renew_proof(c, check);
    }

    /// Checks the proof for the shot this many ranks `down`. The upper one's check comes first.
    fn keep_proof(&self, c: &mut Coder, down: i32) -> Check {
        let (at, [changed, resume]) = (dir(self.scratch.at), c.labels(["changed", "resume"]));
        let proof = if down == 0 { Array::Proof } else { Array::ProofBelow };
        _ = if down == 0 { c.step(Offset).stx(at) } else { c.step(OffsetBelow).ldx(at) };
        c.ldd(U.at(-2)).suba(below(down, CORNER_X)).subb(below(down, CORNER_Y));
        self.check_proof(c, proof, changed);
        c.place(resume);
        Check { down, proof: self.own(proof, 0), changed, resume }
    }

    /// What follows when a proof has failed: the test of that shot, unless codes show a miss.
    fn renew_proof(&self, c: &mut Coder, Check { down, proof, changed, resume }: Check) {
        let at = dir(self.scratch.at);
        c.place(changed);
        if self.layout.coded {
            let test = c.label("test");
            c.step(Bound).bita(proof).beq(test);
            c.step(Bound).sta(proof).bra(resume).place(test);
        }
        c.step(Move).ldx(at);
        if down > 0 {
            c.step(Move).leax(below(down, 0));
        }
        c.step(CallPlain).jsr(ext(self.pair.test));
        c.step(Resume).stx(proof).ldx(at).ldx(self.handler_of(Kind::NearTwo, 0));
        c.stx(self.own(Array::Handler, 0)).bra(resume);
    }
}
