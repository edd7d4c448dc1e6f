//! The handlers for a cell that only its own envelope reaches into.

use super::cursor::{Block, Blocks};
use super::{Array, CORNER_X, CORNER_Y, GAP, Routine, SLOT};
use crate::collision::cursor::areas::Outside;
use crate::collision::cursor::coder::Coder;
use crate::collision::cursor::codes::Codes;
use crate::collision::cursor::{Kind, Step::*};
use crate::m6809::{Index::*, Label, ext, imm};

/// Where the handlers of the two sides go when a check fails.
#[derive(Clone, Copy)]
struct Exits {
    /// The target is no longer on its side.
    crossed: Label,
    /// It is in the cell below or above, and that shot must be tested.
    neighbours: [Label; 2],
    general: Label,
}

impl Routine {
    pub(super) fn spaced_handlers(&self, c: &mut Coder, blocks: &Blocks, block: Block) {
        let rank = block.rank;
        let [crossed, down, up, general] = c.labels(["crossed", "down", "up", "fall back"]);
        let exits = Exits { crossed, neighbours: [down, up], general };
        self.beside(c, blocks, block, Kind::Left, exits);
        c.step_at(crossed, Compare).cmpb(self.of_rank(rank, GAP)).bhs(general);
        c.step(Jump).jmp(ext(block.meet));
        c.step_at(down, Jump).jmp(ext(blocks.below(rank)));
        c.step_at(up, Jump).jmp(ext(blocks.of(rank + 1).meet));
        self.fall_back(c, blocks, general, [rank - 1, rank]);
        self.beside(c, blocks, block, Kind::Right, exits);
        self.near(c, blocks, block);
    }

    /// With the target's height above the corner of `rank` in B, checks that it is in the cell below.
    fn check_down(&self, c: &mut Coder, rank: usize, otherwise: Label) {
        _ = match rank {
            1 => c.step(Edge).ldb(U.at(-1)).cmpb(self.of_rank(1, CORNER_Y)).bhs(otherwise),
            _ => c.step(Compare).addb(self.of_rank(rank - 1, GAP)).bcc(otherwise),
        };
    }

    fn check_up(&self, c: &mut Coder, rank: usize, otherwise: Label) {
        c.step(Ascend).ldb(U.at(-1)).subb(self.of_rank(rank + 1, CORNER_Y));
        c.cmpb(self.of_rank(rank + 1, GAP)).bhs(otherwise);
    }

    /// Branches unless A, which has just had a corner's x taken from it, is on `side`.
    fn check_side(&self, c: &mut Coder, side: Kind, otherwise: Label) {
        _ = match side {
            Kind::Left => c.bpl(otherwise),
            _ => c.step(Short).suba(self.width()).bmi(otherwise),
        };
    }

    /// A target that stays on one side slides to the next cell without a test, if it was on that
    /// side of that cell's shot all through the tick.
    fn beside(&self, c: &mut Coder, blocks: &Blocks, block: Block, side: Kind, exits: Exits) {
        let (rank, is_left) = (block.rank, side == Kind::Left);
        let [moved, not_down] = c.labels(["moved", "not down"]);
        let slide = |c: &mut Coder, to: usize, otherwise: Label| {
            c.step(if is_left { Edge } else { Aside })
                .lda(U.at(-2))
                .suba(self.of_rank(to, CORNER_X));
            self.check_side(c, side, otherwise);
            let clear = c.label("clear");
            if to < rank {
                c.step(Short).cmpb(self.height()).bhs(clear).note("above it, then and now");
            }
            self.check_was_beside(c.step(WasBeside), self.of_rank(to, SLOT), is_left, otherwise);
            c.place(clear);
            self.install(c, blocks.of(to).handler(side));
        };
        self.handler(c, blocks, block, side);
        c.step(if is_left { Left } else { Right }).subd(self.of_rank(rank, CORNER_X));
        self.check_side(c, side, exits.crossed);
        c.step(Compare).cmpb(self.of_rank(rank, GAP)).bhs(moved);
        self.next(c);

        c.place(moved);
        self.check_down(c, rank, not_down);
        if is_left {
            c.step(Short).inca().bpl(exits.general).note("y borrowed from x");
        }
        match rank {
            1 => _ = c.step(Jump).jmp(ext(blocks.below(rank))),
            _ => slide(c, rank - 1, exits.neighbours[0]),
        }
        c.place(not_down);
        self.check_up(c, rank, exits.general);
        slide(c, rank + 1, exits.neighbours[1]);
    }

    /// The handlers for a target between the sides of the envelope.
    fn near(&self, c: &mut Coder, blocks: &Blocks, block: Block) {
        let rank = block.rank;
        let [parted, passed, ended, changed, general] =
            c.labels(["parted", "passed", "touch changed", "clear changed", "fall back"]);
        let start = |c: &mut Coder, kind, moved| {
            self.handler(c, blocks, block, kind);
            c.step(Near)
                .subd(self.of_rank(rank, CORNER_X))
                .cmpb(self.of_rank(rank, GAP))
                .bhs(moved);
        };
        for (moved, routine) in [(parted, self.pair.part), (passed, self.pair.pass)] {
            let not_down = c.label("not down");
            c.place(moved);
            self.check_down(c, rank, not_down);
            match moved == parted {
                true => self.end_only_contact(c, rank),
                false => self.call_for(c, rank, routine),
            }
            c.step(Jump).jmp(ext(blocks.below(rank))).place(not_down);
            self.check_up(c, rank, general);
            self.call_for(c, rank, routine);
            c.step(Jump).jmp(ext(blocks.of(rank + 1).meet));
        }
        self.fall_back(c, blocks, general, [rank - 1, rank]);

        start(c, Kind::Touch, parted);
        if self.layout.coded {
            self.look_up(c);
            c.step(Skip).bne(ended);
        } else {
            self.check_proof(c, Array::Proof, ended);
        }
        self.next(c);
        start(c, Kind::Clear, passed);
        self.check_proof(c, Array::Proof, changed);
        self.next(c);

        if let Some(codes) = self.shapes.codes() {
            return self.change_code(c, block, codes, [ended, changed]);
        }
        c.step_at(ended, Compare).ldx(imm(self.rank(rank))).jmp(ext(self.pair.rehold));
        c.place(block.meet).place(block.from_above);
        c.step_at(changed, Compare).ldx(imm(self.rank(rank))).jmp(ext(self.pair.retest));
    }

    /// What follows when a target in the cell has a new code, which is in A.
    fn change_code(
        &self,
        c: &mut Coder,
        block: Block,
        codes: &Codes,
        [ended, changed]: [Label; 2],
    ) {
        let (rank, proof) = (block.rank, self.own(Array::Proof, 0));
        let [started, apart, left, right, met] =
            c.labels(["started", "apart", "left", "right", "met"]);
        c.step_at(ended, Move).sta(proof);
        self.end_only_contact(c, rank);
        c.step(Bound).lda(proof).bra(apart);

        c.step_at(block.from_above, FromAbove);
        self.load_start_x(c, self.of_rank(rank, SLOT));
        self.load_codes(c, 0);
        c.lda(X.plus_a()).anda(imm(codes.tables[1][usize::from(self.layout.size()[1])]));
        c.step_at(started, Started).sta(proof).ldd(U.at(-2)).subd(self.of_rank(rank, CORNER_X));
        self.look_up(c);

        c.step_at(changed, Bound).bita(proof).beq(met);
        c.step_at(apart, Bound).sta(proof).bmi(left);
        c.step(Short).bita(imm(Outside::Right.bit())).bne(right);
        self.install(c, block.handler(Kind::Clear));
        for (label, kind) in [(left, Kind::Left), (right, Kind::Right)] {
            c.place(label);
            self.install(c, block.handler(kind));
        }
        c.place(met);
        self.call_for(c, rank, self.pair.lanes);
        self.install(c, block.handler(Kind::Touch));

        self.load_start(c.step_at(block.meet, FromAnywhere), self.of_rank(rank, SLOT));
        self.look_up(c);
        c.step(Skip).bra(started);
    }
}
