//! One shot against many targets. Only a *low* target can touch it: one that is not above its
//! envelope, or was not in the last tick.
//!
//! The game calls it through a vector, which leads to one of three passes. `watch` sieves the low
//! targets into a list, and tests them. `rebuild` first makes the last tick's list anew, after events.
//! `calm` shows more cheaply that none is low: the AND of the heights is never above the least.

use super::{CORNER_X, Routine};
use crate::collision::cursor::coder::Coder;
use crate::collision::cursor::{PATIENCE, Step::*};
use crate::m6809::{Index::*, Label, Register, dir, ext, imm};

/// The byte that ends the list.
const END: u8 = 0xFF;

#[derive(Clone, Copy)]
pub(super) struct Lone {
    /// The offsets in their row of the targets that were low at the end of the last tick.
    list: Label,
    /// Where the sieve and the calm pass start, for the present number of targets.
    sieve: Label,
    calm: Label,
    /// The ticks with no low target that must pass before the calm pass is tried.
    patience: Label,
    rebuild: Label,
}

impl Lone {
    pub fn new(c: &mut Coder, name: &str, targets: usize) -> Self {
        let [list, sieve, calm, patience] =
            [("low targets", targets + 1), ("sieve", 2), ("calm", 2), ("patience", 1)]
                .map(|(what, bytes)| c.array(&format!("{name} {what}"), bytes));
        Self { list, sieve, calm, patience, rebuild: c.label("rebuild") }
    }

    pub fn reset(self, c: &mut Coder) {
        c.lda(imm(1)).sta(ext(self.patience));
    }
}

impl Routine {
    /// Returns where the sieve and the calm pass start, for each number of targets in turn.
    pub(super) fn lone_shot(&self, c: &mut Coder, lone: Lone) -> Vec<Label> {
        let [watch, watching] = c.labels(["watch", "watching"]);
        let calm = self.calm(c, lone, [watch, watching]);
        self.rebuild(c, lone, [watch, watching]);
        self.watch(c, lone, [watch, watching]);
        self.sieve(c).into_iter().zip(calm).flat_map(<[Label; 2]>::from).collect()
    }

    /// Takes twice the number of targets in B, and keeps it.
    pub(super) fn refresh_lone(&self, c: &mut Coder, lone: Lone, starts: Label) {
        c.step(LoneVectors).ldx(imm(starts)).abx().abx();
        c.ldu(X.at(0)).stu(ext(lone.sieve)).ldu(X.at(2)).stu(ext(lone.calm));
        c.ldx(imm(lone.rebuild)).stx(dir(self.vector));
    }

    /// Unrolls `check` for each target, from the last. Returns the start for each number of them.
    fn unroll(&self, c: &mut Coder, check: impl Fn(&mut Coder, i32, Label)) -> Vec<Label> {
        let starts: Vec<_> = (0..=self.capacity[1]).map(|_| c.label("targets")).collect();
        for place in (0..self.capacity[1]).rev() {
            c.place(starts[place + 1]);
            check(c, 2 * place as i32, starts[place]);
        }
        c.place(starts[0]);
        starts
    }

    /// It starts with 255 in A.
    fn calm(&self, c: &mut Coder, lone: Lone, [watch, watching]: [Label; 2]) -> Vec<Label> {
        let unsure = c.label("unsure");
        c.comment("All targets are above the shot");
        let starts = self.unroll(c, |c, offset, _| _ = c.step(Move).anda(U.at(offset + 1)));
        c.step(Short).suba(imm(self.layout.envelope.size().y - 1)).blo(unsure);
        c.step(Bound).cmpa(X.at(1)).bls(unsure);
        c.step(Return).rts();
        c.step_at(unsure, Unsure).lda(imm(PATIENCE)).sta(ext(lone.patience));
        c.stb(ext(self.scratch.delta)).ldd(imm(watch)).std(ext(self.vector)).jmp(ext(watching));
        starts
    }

    /// After a body in contact has jumped, it leaves the tick to the scan.
    fn rebuild(&self, c: &mut Coder, lone: Lone, [watch, watching]: [Label; 2]) {
        let careful = c.label("careful");
        c.step_at(careful, Jump).jmp(ext(self.run));
        c.step_at(lone.rebuild, Bound).lda(ext(self.careful)).bne(careful);
        c.step(Rebuild).stb(ext(self.scratch.delta)).pshs(&[Register::X, Register::U]);
        c.addb(imm(2)).leau(U.plus_b()).ldb(Y.at(1));
        self.corner_to_top(c);
        c.step(Sieve).ldx(imm(lone.list)).jsr(ext(lone.sieve).indirect());
        c.step(Rebuilt).puls(&[Register::X, Register::U]);
        c.ldd(imm(watch)).std(ext(self.vector)).jmp(ext(watching));
    }

    fn watch(&self, c: &mut Coder, lone: Lone, [watch, watching]: [Label; 2]) {
        let [risen, was_low, next, is_low, none, done, visit] =
            c.labels(["risen", "was low", "next low", "is low", "none low", "done", "visit"]);
        let top = ext(self.scratch.local(0));
        c.step_at(risen, Risen).stb(top).deca();
        self.test_unless_beside(c, visit);
        c.step(Bound).ldb(top).bra(next);

        c.step_at(watch, Move).stb(ext(self.scratch.delta));
        c.step_at(watching, Watch).ldd(X.at(0)).std(ext(self.rank(1) + CORNER_X));
        self.corner_to_top(c);
        c.step(Constant).ldx(imm(lone.list));
        let sieve = c.label("sieve");
        c.step_at(next, NextLow).lda(X.inc()).bmi(sieve);
        c.step_at(was_low, StillLow).inca().cmpb(U.plus_a()).blo(risen);
        c.step(NextLow).lda(X.inc()).bpl(was_low);

        c.step_at(sieve, Sieve).ldx(imm(lone.list)).jsr(ext(lone.sieve).indirect());
        c.step(Constant).ldx(imm(lone.list));
        c.step(NextLow).lda(X.inc()).bmi(none).place(is_low);
        self.test_unless_beside(c, visit);
        c.step(NextLow).lda(X.inc()).bpl(is_low);
        c.step_at(done, Return).rts();
        c.step_at(none, Wait).dec(ext(lone.patience)).bne(done);
        c.step(Calm).inc(ext(lone.patience)).ldd(ext(lone.calm)).std(ext(self.vector)).rts();
        self.visit(c, visit);
    }

    /// For the target whose offset has just been read from the list into A.
    fn test_unless_beside(&self, c: &mut Coder, visit: Label) {
        let [left, test, done] = c.labels(["left", "call test", "beside"]);

        c.step(LowSide).ldb(U.plus_a()).adda(ext(self.scratch.delta)).adda(imm(2));
        c.subb(ext(self.rank(1) + CORNER_X)).bmi(left);
        c.step(Short).subb(self.width()).bmi(test);
        c.step(Side).ldb(U.plus_a()).subb(Y.at(0)).subb(self.width()).bpl(done);
        c.step(Skip).bra(test);
        c.step_at(left, Edge).ldb(U.plus_a()).subb(Y.at(0)).bmi(done);
        c.step_at(test, CallPlain).jsr(ext(visit)).place(done);
    }

    fn visit(&self, c: &mut Coder, visit: Label) {
        let stack = dir(self.scratch.stack);
        c.step_at(visit, VisitLow).pshs(&[Register::X, Register::U]);
        c.open_page().sts(stack).ldb(X.at(-1)).addb(imm(2)).leau(U.plus_b());
        c.ldx(imm(self.handlers)).leas(X.plus_b()).ldx(imm(self.rank(1))).jsr(ext(self.pair.test));
        c.step(VisitedLow).lds(stack);
        c.close_page().puls(&[Register::X, Register::U, Register::Pc]);
    }

    /// The subroutine that lists, at X, the targets of the row at U that are not above B.
    fn sieve(&self, c: &mut Coder) -> Vec<Label> {
        let starts = self.unroll(c, |c, offset, next| {
            c.step(Bound).cmpb(U.at(offset + 1)).blo(next);
            c.step(Low).lda(imm(offset)).sta(X.inc());
        });
        c.step(Sieved).lda(imm(END)).sta(X.at(0)).rts();
        starts
    }
}
