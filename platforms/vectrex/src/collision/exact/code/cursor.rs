//! The cursor method's pass: rank the shots, then jump through each target's handler.
//!
//! A handler is specialised for one rank and one [`Kind`]. It starts with the target's position in
//! D, and checks that what was true of the target in the last tick is still true.

use super::{Array, CORNER_X, CORNER_Y, GAP, RANK, Routine, SLOT};
use crate::collision::coder::Coder;
use crate::collision::exact::{Kind, Step::*};
use crate::m6809::{Index::*, Label, Operand, Register, dir, ext, imm};

/// The range that stands before a handler which has none of its own.
pub(super) const EVERY_RANK: [u8; 2] = [0, 255];

/// The labels of one rank's code.
#[derive(Clone, Copy)]
pub(super) struct Block {
    rank: usize,
    handlers: [Label; Kind::ALL.len()],
    /// The table of those handlers.
    table: Label,
    /// Tests the rank's shot, which the target was apart from, and chooses a handler.
    meet: Label,
}

/// The code for every rank, and the general case that they all fall back on.
struct Blocks {
    all: Vec<Block>,
    general: Label,
}

impl Blocks {
    /// The block of `rank`. Where there is none, code that cannot be reached names the nearest.
    fn of(&self, rank: usize) -> Block {
        self.all[rank.clamp(1, self.all.len()) - 1]
    }
}

/// Where a cluster of handlers goes when a check fails.
#[derive(Clone, Copy)]
struct Exits {
    /// The target may have left the rank's cell.
    moved: Label,
    /// It is in the cell, and the shot must be tested.
    meet: Label,
    /// The pair's kind is in B.
    install: Label,
    general: Label,
}

impl Routine {
    /// Returns where the ranking starts, for each number of shots.
    pub(super) fn cursor(&self, c: &mut Coder) -> Vec<Label> {
        let block = |rank| Block {
            rank,
            handlers: Kind::ALL.map(|kind| c.label(&format!("{kind:?} {rank}"))),
            table: c.label("handlers"),
            meet: c.label("meet rank"),
        };
        let all = (1..=self.capacity[0]).map(block).collect();
        let blocks = Blocks { all, general: c.label("general") };
        let starts = self.ranking(c);
        for &block in &blocks.all {
            c.comment(format!("Rank {}", block.rank));
            self.far_handlers(c, &blocks, block);
            self.near_handlers(c, &blocks, block);
            self.crowded_handlers(c, &blocks, block);
            c.place(block.table).words(block.handlers);
        }
        self.rank_tables(c, &blocks);
        self.general(c, blocks.general);
        starts
    }

    /// Goes on to the next target.
    pub(super) fn next(&self, c: &mut Coder) {
        c.step(Next).pulu(&[Register::D]).rts();
    }

    /// The low byte of a rank's address, by which ranges name it.
    pub(super) fn short(&self, rank: usize) -> u8 {
        (i32::from(self.ranks_address) + RANK * rank as i32) as u8
    }

    fn of_rank(&self, rank: usize, field: i32) -> Operand {
        dir(self.rank(rank) + field)
    }

    /// Works out each shot's corner and gap, from the top down, and swaps shots that have crossed.
    fn ranking(&self, c: &mut Coder) -> Vec<Label> {
        let starts: Vec<_> = (0..=self.capacity[0]).map(|_| c.label("rank shot")).collect();
        let swap = c.label("swap");
        c.step_at(self.run, Enter).open_page();
        c.stb(dir(self.scratch.delta))
            .sts(dir(self.scratch.stack))
            .jmp(ext(self.vector).indirect());
        for rank in (1..starts.len()).rev() {
            let in_order = c.label("in order");
            c.step_at(starts[rank], Rank).ldb(self.of_rank(rank, SLOT)).ldd(X.plus_b());
            c.adda(self.corner(0)).addb(self.corner(1)).std(self.of_rank(rank, CORNER_X));
            c.subb(self.of_rank(rank + 1, CORNER_Y)).bls(in_order);
            c.step(CallWith).ldb(imm(self.short(rank))).jsr(ext(swap));
            c.step(Jump).jmp(ext(starts[(rank + 1).min(starts.len() - 1)]));
            c.step_at(in_order, Gap).negb().stb(self.of_rank(rank, GAP));
            c.cmpb(self.height()).bhs(starts[rank - 1]);
            c.step(Wipe)
                .clr(self.of_rank(rank + 1, GAP))
                .note("no gap: its cell reaches two shots");
        }
        c.step_at(starts[0], Walk).lds(imm(self.handlers));
        self.next(c);
        c.bytes(EVERY_RANK);
        c.step_at(self.leave, Leave).lds(dir(self.scratch.stack));
        c.close_page().rts();
        self.swap(c, swap);
        starts
    }

    /// Starts a handler. Before it stand the same one a rank up and a rank down, and its range.
    fn handler(&self, c: &mut Coder, blocks: &Blocks, block: Block, kind: Kind) {
        let neighbours = [block.rank + 1, block.rank - 1].map(|rank| blocks.of(rank));
        c.words(neighbours.map(|other| other.handlers[kind as usize]));
        c.bytes([block.rank - kind.depth(), block.rank].map(|rank| self.short(rank)));
        c.place(block.handlers[kind as usize]);
    }

    fn call(&self, c: &mut Coder, rank: usize, routine: Label) {
        c.step(Call).ldx(imm(self.rank(rank))).jsr(ext(routine));
    }

    fn fall_back(&self, c: &mut Coder, blocks: &Blocks, at: Label, guard: usize, top: usize) {
        c.step_at(at, FallBack).ldx(imm(self.rank(guard))).ldb(imm(self.short(top)));
        c.jmp(ext(blocks.general));
    }

    /// If the target is now in the cell below, finishes with this rank by `routine` and tests that one.
    fn step_down(
        &self,
        c: &mut Coder,
        blocks: &Blocks,
        rank: usize,
        routine: Label,
        general: Label,
    ) {
        c.ldb(U.at(-1)).subb(self.of_rank(rank - 1, CORNER_Y));
        c.cmpb(self.of_rank(rank - 1, GAP)).bhs(general);
        self.call(c, rank, routine);
        c.step(Jump).jmp(ext(blocks.of(rank - 1).meet));
    }

    fn exits(&self, c: &mut Coder, blocks: &Blocks, block: Block, exits: Exits) {
        c.step_at(exits.moved, Descend);
        self.step_down(c, blocks, block.rank, self.pair.meet, exits.general);
        self.fall_back(c, blocks, exits.general, block.rank - 1, block.rank);
        c.place(exits.meet);
        self.call(c, block.rank, self.pair.meet);
        c.step_at(exits.install, Install).ldx(imm(block.table)).ldx(X.plus_b());
        c.stx(self.own(Array::Handler, 0));
        self.next(c);
    }

    /// Checks that D is on `side` of a rank's envelope, and leaves its height above the corner in B.
    fn check_side(&self, c: &mut Coder, rank: usize, side: Kind, otherwise: Label) {
        match side {
            Kind::Left => c.step(Left).subd(self.of_rank(rank, CORNER_X)).bpl(otherwise),
            _ => c.step(Right).subd(self.of_rank(rank, CORNER_X)).suba(self.width()).bmi(otherwise),
        };
    }

    fn far_handlers(&self, c: &mut Coder, blocks: &Blocks, block: Block) {
        let [moved, install, general, crossed] =
            c.labels(["moved", "install", "fall back", "crossed"]);
        let exits = Exits { moved, meet: block.meet, install, general };
        self.far_handler(c, blocks, block, Kind::Left, [crossed, moved]);
        c.step_at(crossed, Compare).cmpb(self.of_rank(block.rank, GAP)).blo(exits.meet);
        self.exits(c, blocks, block, exits);
        self.far_handler(c, blocks, block, Kind::Right, [crossed, moved]);
    }

    /// A target that stays on one side slides to the next cell without a test, if it was on that
    /// side of that cell's shot all through the tick.
    fn far_handler(
        &self,
        c: &mut Coder,
        blocks: &Blocks,
        block: Block,
        side: Kind,
        [crossed, moved]: [Label; 2],
    ) {
        let (rank, is_left) = (block.rank, side == Kind::Left);
        let mut slide = c.label("slide");
        self.handler(c, blocks, block, side);
        self.check_side(c, rank, side, crossed);
        c.step(Compare).cmpb(self.of_rank(rank, GAP)).bhs(slide);
        self.next(c);
        for to in [rank - 1, rank + 1] {
            c.step_at(slide, Reload).ldd(U.at(-2));
            slide = if to < rank { c.label("slide") } else { moved };
            if is_left && to < rank {
                c.step(Compare)
                    .cmpa(self.of_rank(rank, CORNER_X))
                    .bpl(moved)
                    .note("y borrowed from x");
            }
            self.check_side(c, to, side, moved);
            c.step(Compare).cmpb(self.of_rank(to, GAP)).bhs(slide);
            self.check_was_beside(c.step(WasBeside), self.of_rank(to, SLOT), is_left, moved);
            c.step(Slide).ldx(imm(blocks.of(to).handlers[side as usize]));
            c.stx(self.own(Array::Handler, 0));
            self.next(c);
        }
    }

    /// Checks that the offset in D is within the target's proof.
    fn check_proof(&self, c: &mut Coder, otherwise: Label) {
        c.step(ProofX).ldx(self.own(Array::Proof, 0)).subd(X.at(0)).cmpa(X.at(2)).bhs(otherwise);
        c.step(Bound).cmpb(X.at(3)).bhs(otherwise);
        self.next(c);
    }

    fn near_handlers(&self, c: &mut Coder, blocks: &Blocks, block: Block) {
        let rank = block.rank;
        let [moved, meet, install, general] =
            c.labels(["moved", "meet again", "install", "fall back"]);
        let [parted, hold] = c.labels(["parted", "hold again"]);
        for (kind, left_cell, left_proof) in
            [(Kind::Touch, parted, hold), (Kind::Clear, moved, meet)]
        {
            self.handler(c, blocks, block, kind);
            c.step(Near)
                .subd(self.of_rank(rank, CORNER_X))
                .cmpb(self.of_rank(rank, GAP))
                .bhs(left_cell);
            self.check_proof(c, left_proof);
        }
        self.exits(c, blocks, block, Exits { moved, meet, install, general });
        c.step_at(parted, Descend);
        self.step_down(c, blocks, rank, self.pair.part, general);
        c.place(hold);
        self.call(c, rank, self.pair.hold);
        c.step(Skip).bra(install);
        self.handler(c, blocks, block, Kind::Over);
        let level = c.label("level");
        c.step(Compare).cmpb(self.of_rank(rank + 1, CORNER_Y)).bhs(general);
        c.step(Compare).subb(self.of_rank(rank, CORNER_Y)).blo(moved);
        c.step(Short).cmpb(self.height()).blo(level);
        self.next(c);
        c.step_at(level, Compare).cmpb(self.of_rank(rank, GAP)).blo(meet);
        c.step(Skip).bra(general);
    }

    /// Checks that the target is below the next rank, and above the envelope of `guard`.
    fn check_between(&self, c: &mut Coder, [guard, rank]: [usize; 2], [sunk, risen]: [Label; 2]) {
        c.step(Compare).cmpb(self.of_rank(rank + 1, CORNER_Y)).bhs(risen);
        c.step(Compare).subb(self.of_rank(guard, CORNER_Y)).blo(sunk);
        c.step(Short).cmpb(self.height()).blo(sunk);
    }

    fn crowded_handlers(&self, c: &mut Coder, blocks: &Blocks, block: Block) {
        let (rank, general) = (block.rank, c.label("fall back"));
        for kind in [Kind::CrowdedTouch, Kind::CrowdedClear] {
            self.handler(c, blocks, block, kind);
            self.check_between(c, [rank - 1, rank], [general; 2]);
            c.step(Offset).ldd(U.at(-2)).subd(self.of_rank(rank, CORNER_X));
            self.check_proof(c, general);
        }
        self.fall_back(c, blocks, general, rank - 1, rank);
        let sides = [Kind::LeftOfTwo, Kind::RightOfTwo];
        if rank == 1 {
            return sides
                .into_iter()
                .for_each(|unused| _ = c.place(block.handlers[unused as usize]));
        }
        let general = c.label("fall back");
        self.beside_two(c, blocks, block, sides[0], general);
        self.fall_back(c, blocks, general, rank - 2, rank);
        self.beside_two(c, blocks, block, sides[1], general);
    }

    /// A target that has sunk below the upper shot, and was beside the next one down, is handed to
    /// that rank's handler.
    fn beside_two(&self, c: &mut Coder, blocks: &Blocks, block: Block, side: Kind, general: Label) {
        let (rank, is_left) = (block.rank, side == Kind::LeftOfTwo);
        let sunk = if rank > 2 { c.label("sunk") } else { general };
        let check_sides = |c: &mut Coder, ranks: &[usize]| {
            if !is_left {
                c.step(Nudge).suba(self.width());
            }
            for &rank in ranks {
                c.step(Compare).cmpa(self.of_rank(rank, CORNER_X));
                _ = if is_left { c.bpl(general) } else { c.bmi(general) };
            }
        };
        self.handler(c, blocks, block, side);
        self.check_between(c, [rank - 2, rank], [sunk, general]);
        check_sides(c, &[rank, rank - 1]);
        self.next(c);
        if rank > 2 {
            let lower = blocks.of(rank - 1).handlers[side as usize];
            c.step_at(sunk, Edge).ldb(U.at(-1)).cmpb(self.of_rank(rank, CORNER_Y)).bhs(general);
            check_sides(c, &[rank]);
            self.check_was_beside(
                c.step(WasBeside),
                self.of_rank(rank - 2, SLOT),
                is_left,
                general,
            );
            c.step(HandOver)
                .ldx(imm(lower))
                .stx(self.own(Array::Handler, 0))
                .ldd(U.at(-2))
                .jmp(X.at(0));
        }
    }

    /// Checks that the target started the tick on one side of the envelope of the shot in `slot`.
    pub(super) fn check_was_beside(
        &self,
        c: &mut Coder,
        slot: Operand,
        is_left: bool,
        otherwise: Label,
    ) {
        c.ldb(dir(self.scratch.delta)).lda(U.plus_b()).ldb(slot).suba(Y.plus_b());
        match is_left {
            true => c.suba(self.corner(0)).bpl(otherwise),
            false => c.suba(imm(self.layout.envelope.max.x)).bmi(otherwise),
        };
    }

    /// Writes the handler for a target below every shot, and the table that leads from a rank to its
    /// handlers.
    fn rank_tables(&self, c: &mut Coder, blocks: &Blocks) {
        let [under, risen] = c.labels(["under", "risen"]);
        c.bytes([self.short(0); 2]);
        c.step_at(under, Compare).cmpb(self.of_rank(1, CORNER_Y)).bhs(risen);
        self.next(c);
        self.fall_back(c, blocks, risen, 0, 0);
        let floor = c.here("floor handlers");
        c.words([under]);
        c.place(self.tables);
        for table in std::iter::once(floor).chain(blocks.all.iter().map(|block| block.table)) {
            c.words([table]).bytes([0; RANK as usize - 2]);
        }
    }

    /// Points X, which is at a rank, to the table of its handlers.
    pub(super) fn load_table(&self, c: &mut Coder) {
        c.ldx(X.at(self.tables + i32::from(self.ranks_address.wrapping_neg())));
    }
}
