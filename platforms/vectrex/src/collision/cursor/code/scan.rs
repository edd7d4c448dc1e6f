//! Every pair in turn.

use super::{CORNER_X, RANK, Routine, SLOT};
use crate::collision::cursor::Step::*;
use crate::collision::cursor::coder::Coder;
use crate::m6809::{Index::*, Label, Operand, dir, ext, imm};

/// A shot's envelope at one end of the tick.
#[derive(Clone, Copy)]
struct Edges {
    corner: Operand,
    bottom: Operand,
    top: Operand,
}

impl Routine {
    pub(super) fn scan(&self, c: &mut Coder) {
        let v = self.scratch;
        let edges = |offset| {
            let [corner, bottom, top] = [0, 1, 2].map(|byte| dir(v.local(offset + byte)));
            Edges { corner, bottom, top }
        };
        let (now, before) = (edges(0), edges(3));
        let [shots, targets] = [6, 8].map(|offset| dir(v.local(offset)));
        let [each, careful, next] = c.labels(["each shot", "careful", "next shot"]);
        c.place(self.ranged).place(self.leave).place(self.tables).place(self.run);
        c.step(Scan)
            .open_page()
            .stb(dir(v.delta))
            .sts(dir(v.stack))
            .stx(shots)
            .leau(U.at(1))
            .stu(targets);
        c.ldx(imm(self.rank(1)));
        c.step_at(each, Shot).stx(dir(v.at)).ldb(X.at(SLOT)).ldu(shots).ldd(U.plus_b());
        self.edges(c, now, |c| _ = c.std(X.at(CORNER_X)));
        c.step(ShotBefore).ldb(X.at(SLOT)).ldd(Y.plus_b());
        self.edges(c, before, |_| {});
        self.rows(c.step(Rows), targets);
        c.ldb(dir(self.last_place)).lda(dir(self.careful)).bne(careful);
        self.targets(c, targets, Some([now, before]));
        c.step(Skip).bra(next).place(careful);
        self.targets(c, targets, None);
        let done = c.label("scanned");
        c.step_at(next, NextShot).ldx(dir(v.at)).leax(X.at(RANK)).cmpx(dir(self.ceiling)).beq(done);
        c.step(Jump).jmp(ext(each));
        c.step_at(done, Scanned).clr(dir(self.careful)).lds(dir(v.stack));
        c.close_page().rts();
    }

    /// Works out the envelope of the corner in D.
    fn edges(&self, c: &mut Coder, edges: Edges, with_corner: impl FnOnce(&mut Coder)) {
        c.std(edges.corner);
        with_corner(c);
        self.corner_to_top(c);
        c.step(Byte).stb(edges.top);
    }

    /// Turns the height of a corner, in B, into the greatest height in its envelope.
    pub(super) fn corner_to_top(&self, c: &mut Coder) {
        let fits = c.label("fits");
        c.addb(imm(self.layout.envelope.size().y - 1)).bcc(fits);
        c.step(Nudge).ldb(imm(255)).place(fits);
    }

    /// Points U and X at the first target's height, now and in the last tick.
    fn rows(&self, c: &mut Coder, targets: Operand) {
        c.ldu(targets).ldb(dir(self.scratch.delta)).addb(imm(2)).leax(U.plus_b());
    }

    /// Tests the targets, from the offset in B down, but for those that `edges` rule out.
    fn targets(&self, c: &mut Coder, targets: Operand, edges: Option<[Edges; 2]>) {
        let place = dir(self.scratch.local(10));
        let [again, call, beside, next] =
            c.labels(["target", "call test", "beside", "next target"]);
        c.place(again);
        if let Some(edges) = edges {
            self.rule_out(c, edges, [call, beside, next]);
        } else {
            c.step(Nudge).decb();
        }
        c.step_at(call, Visit).stb(place).leau(U.plus_b()).leau(U.at(2));
        c.ldx(imm(self.handlers + 3))
            .leas(X.plus_b())
            .ldx(dir(self.scratch.at))
            .jsr(ext(self.pair.test));
        self.rows(c.step(Visited), targets);
        c.ldb(place);
        c.step_at(beside, Nudge).incb();
        c.step_at(next, Short).subb(imm(2)).bpl(again);
    }

    /// Falls through, with B one less, if the pair was not on one side all through the tick.
    fn rule_out(&self, c: &mut Coder, [now, before]: [Edges; 2], [call, beside, next]: [Label; 3]) {
        let [low, level, left] = c.labels(["low", "level", "left"]);
        c.step(Edge).lda(U.plus_b()).cmpa(now.top).bls(low);
        c.step(Edge).lda(X.plus_b()).cmpa(before.top).bhi(next);
        c.step(Skip).bra(level);
        c.step_at(low, Compare).cmpa(now.bottom).bhs(level);
        c.step(Edge).lda(X.plus_b()).cmpa(before.bottom).blo(next);
        c.step_at(level, Side).decb().lda(U.plus_b()).suba(now.corner).bmi(left);
        c.step(Short).suba(self.width()).bmi(call);
        c.step(Side).lda(X.plus_b()).suba(before.corner).suba(self.width()).bpl(beside);
        c.step(Skip).bra(call);
        c.step_at(left, Edge).lda(X.plus_b()).suba(before.corner).bmi(beside);
    }
}
