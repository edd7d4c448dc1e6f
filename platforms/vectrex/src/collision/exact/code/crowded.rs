//! The handlers for a cell that the envelope below reaches into.
//!
//! Only their quickest checks are unrolled. The rest is shared by all ranks, and starts with X at
//! the rank.

use super::cursor::{Block, Blocks};
use super::{Array, CORNER_X, CORNER_Y, RANK, Routine, SLOT};
use crate::collision::coder::Coder;
use crate::collision::exact::{Kind, Step, Step::*};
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
        let general = c.label("fall back");
        c.comment("A target in a crowded cell");
        for (side, sunk) in SIDES.into_iter().zip(blocks.crowded.sunk) {
            c.place(sunk);
            self.hand_over(c, side, general);
        }
        c.step_at(general, Lost).tfr(Register::X, Register::D).leax(below(2, 0));
        c.jmp(ext(blocks.general)).place(blocks.crowded.near);
        self.near_two(c, general);
    }

    /// A target that has sunk below the upper shot, and was beside the next one down, is handed to
    /// the same handler of the rank below.
    fn hand_over(&self, c: &mut Coder, side: Kind, general: Label) {
        c.step(Sunk).ldb(U.at(-1)).cmpb(X.at(CORNER_Y)).bhs(general);
        self.check_sides(c, side, Compare, &[X.at(CORNER_X)], general);
        self.check_was_beside(c.step(WasBesideAny), below(2, SLOT), side == SIDES[0], general);
        c.step(HandOver).ldx(self.handler_of(side, 1)).stx(self.own(Array::Handler, 0));
        c.ldd(U.at(-2)).jmp(X.at(0));
    }

    /// Checks the proof for each of the two shots, and tests a shot whose proof has failed.
    fn near_two(&self, c: &mut Coder, general: Label) {
        let at = dir(self.scratch.at);
        let corners = [-1, 1, 2].map(|down| below(down, CORNER_Y));
        self.check_height_for_two(c, corners, [Bound, Guarding], [general; 2]);
        let checks = [(0, Array::Proof), (1, Array::ProofBelow)].map(|(down, proof)| {
            let [changed, resume] = c.labels(["changed", "resume"]);
            _ = if down == 0 { c.step(Offset).stx(at) } else { c.step(OffsetBelow).ldx(at) };
            c.ldd(U.at(-2)).suba(below(down, CORNER_X)).subb(below(down, CORNER_Y));
            self.check_proof(c, proof, changed);
            c.place(resume);
            (down, self.own(proof, 0), changed, resume)
        });
        self.next(c);
        for (down, proof, changed, resume) in checks {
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
}
