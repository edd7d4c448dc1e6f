//! The cursor method's pass: rank the shots, then jump through each target's handler.
//!
//! A handler is specialised for one rank and one [`Kind`]. It starts with the target's position in
//! D, and checks that what was true of the target in the last tick is still true.

use super::crowded::Crowded;
use super::{Array, CORNER_Y, GAP, RANK, Routine};
use crate::collision::cursor::coder::Coder;
use crate::collision::cursor::{Kind, Step::*};
use crate::m6809::{Index::*, Label, Operand, Register, dir, ext, imm};

/// The range that stands before a handler which has none of its own.
pub(super) const EVERY_RANK: [u8; 2] = [0, 255];

/// The labels of one rank's code.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub rank: usize,
    handlers: [Label; Kind::ALL.len()],
    /// Tests the rank's shot for a target in its cell that was apart from it, and chooses a handler.
    pub meet: Label,
    /// The same, for a target that was above its envelope.
    pub from_above: Label,
}

impl Block {
    pub fn handler(&self, kind: Kind) -> Label {
        self.handlers[kind as usize]
    }
}

/// The code for every rank, and what they all fall back on.
pub(super) struct Blocks {
    all: Vec<Block>,
    pub general: Label,
    pub crowded: Crowded,
    /// The handler of a target below every shot, and the code that installs it.
    under: Label,
    to_under: Label,
}

impl Blocks {
    /// The block of `rank`. Where there is none, code that cannot be reached names the nearest.
    pub fn of(&self, rank: usize) -> Block {
        self.all[rank.clamp(1, self.all.len()) - 1]
    }

    /// Where a target goes on that has come down from the cell of `rank` into the next.
    pub fn below(&self, rank: usize) -> Label {
        if rank == 1 { self.to_under } else { self.of(rank - 1).from_above }
    }
}

impl Routine {
    /// Returns where the ranking starts, for each number of shots.
    pub(super) fn cursor(&self, c: &mut Coder) -> Vec<Label> {
        let block = |rank| Block {
            rank,
            handlers: Kind::ALL.map(|kind| c.label(&format!("{kind:?} {rank}"))),
            meet: c.label("meet rank"),
            from_above: c.label("from above"),
        };
        let all = (1..=self.capacity[0]).map(block).collect();
        let [general, under, to_under] = c.labels(["general", "under", "to under"]);
        let blocks = Blocks { all, general, crowded: Crowded::new(c), under, to_under };

        c.step_at(self.run, Enter).open_page().stb(dir(self.scratch.delta));
        c.sts(dir(self.scratch.stack)).jmp(ext(self.vector).indirect());
        let starts = self.ranking(c);
        c.step(Walk).lds(imm(self.handlers));
        self.next(c);
        c.bytes(EVERY_RANK);
        c.step_at(self.leave, Leave).lds(dir(self.scratch.stack));
        c.close_page().rts();

        self.under(c, &blocks);
        for &block in &blocks.all {
            c.comment(format!("Rank {}", block.rank));
            self.spaced_handlers(c, &blocks, block);
            self.crowded_handlers(c, &blocks, block);
        }
        self.crowded_shared(c, &blocks);
        self.handler_tables(c, &blocks);
        self.retest(c);
        self.general(c, general);
        starts
    }

    /// Goes on to the next target.
    pub(super) fn next(&self, c: &mut Coder) {
        c.step(Next).pulu(&[Register::D]).rts();
    }

    /// Gives the target a handler, and goes on to the next.
    pub(super) fn install(&self, c: &mut Coder, handler: Label) {
        c.step(Install).ldd(imm(handler)).std(self.own(Array::Handler, 0));
        self.next(c);
    }

    /// The low byte of a rank's address, by which ranges name it.
    pub(super) fn short(&self, rank: usize) -> u8 {
        (i32::from(self.ranks_address) + RANK * rank as i32) as u8
    }

    pub(super) fn of_rank(&self, rank: usize, field: i32) -> Operand {
        dir(self.rank(rank) + field)
    }

    /// Starts a handler. Before it stand the same one a rank up and a rank down, and its range.
    pub(super) fn handler(&self, c: &mut Coder, blocks: &Blocks, block: Block, kind: Kind) {
        let neighbours = [block.rank + 1, block.rank - 1].map(|rank| blocks.of(rank));
        c.words(neighbours.map(|other| other.handler(kind)));
        c.bytes([block.rank - kind.depth(), block.rank].map(|rank| self.short(rank)));
        c.place(block.handler(kind));
    }

    pub(super) fn call_for(&self, c: &mut Coder, rank: usize, routine: Label) {
        c.step(Call).ldx(imm(self.rank(rank))).jsr(ext(routine));
    }

    pub(super) fn fall_back(&self, c: &mut Coder, blocks: &Blocks, at: Label, range: [usize; 2]) {
        c.step_at(at, FallBack).ldx(imm(self.rank(range[0]))).ldb(imm(self.short(range[1])));
        c.jmp(ext(blocks.general));
    }

    /// Loads A with the target's offset in x, at the start of the tick, from the shot in `slot`.
    pub(super) fn load_start_x(&self, c: &mut Coder, slot: Operand) {
        c.ldb(dir(self.scratch.delta)).lda(U.plus_b()).ldb(slot).suba(Y.plus_b());
    }

    /// Checks that the target started the tick on one side of the envelope of the shot in `slot`.
    pub(super) fn check_was_beside(
        &self,
        c: &mut Coder,
        slot: Operand,
        is_left: bool,
        otherwise: Label,
    ) {
        self.load_start_x(c, slot);
        match is_left {
            true => c.step(Skip).bpl(otherwise),
            false => c.step(Short).suba(self.width()).bmi(otherwise),
        };
    }

    fn under(&self, c: &mut Coder, blocks: &Blocks) {
        let [risen, general] = c.labels(["risen", "fall back"]);
        c.comment("A target below every shot").bytes([self.short(0); 2]);
        c.step_at(blocks.under, Compare).subb(self.of_rank(1, CORNER_Y)).bhs(risen);
        self.next(c);
        c.step_at(risen, Compare).cmpb(self.of_rank(1, GAP)).bhs(general);
        c.step(Jump).jmp(ext(blocks.of(1).meet));
        self.fall_back(c, blocks, general, [0, 0]);
        c.place(blocks.to_under);
        self.install(c, blocks.under);
    }

    /// Each rank has as many bytes of each table as its record has.
    fn handler_tables(&self, c: &mut Coder, blocks: &Blocks) {
        c.place(self.tables);
        for kinds in Kind::ALL.chunks(Kind::SPACED) {
            c.words([blocks.under; Kind::SPACED]);
            for block in &blocks.all {
                c.words(kinds.iter().map(|&kind| block.handler(kind)));
            }
        }
    }

    /// The operand that stands for `kind`: its offset in the tables of handlers.
    pub(super) fn code_of(&self, kind: Kind) -> Operand {
        imm(self.table_offset(kind))
    }

    fn table_offset(&self, kind: Kind) -> i32 {
        let (table, word) = (kind as usize / Kind::SPACED, kind as usize % Kind::SPACED);
        (table * RANK as usize * (self.capacity[0] + 1) + 2 * word) as i32
    }

    /// The address of the handler for `kind`, this many ranks `down` from the one at X.
    pub(super) fn handler_of(&self, kind: Kind, down: i32) -> Operand {
        let from_ranks = self.tables + i32::from(self.ranks_address.wrapping_neg());
        X.at(from_ranks + self.table_offset(kind) - RANK * down)
    }

    /// Turns X, which is at a rank, into its handler for the kind in B.
    pub(super) fn load_handler(&self, c: &mut Coder) {
        c.abx().ldx(self.handler_of(Kind::ALL[0], 0));
    }

    fn retest(&self, c: &mut Coder) {
        c.comment(
            "Tests the shot whose cell the target is in, and installs the handler for its kind",
        );
        for (entry, test) in
            [(self.pair.retest, self.pair.meet), (self.pair.rehold, self.pair.hold)]
        {
            c.step_at(entry, CallPlain).jsr(ext(test));
            c.step(Retested).stx(self.own(Array::Proof, 0)).ldx(dir(self.scratch.rank));
            self.load_handler(c.step(Chosen));
            c.stx(self.own(Array::Handler, 0));
            self.next(c);
        }
    }
}
