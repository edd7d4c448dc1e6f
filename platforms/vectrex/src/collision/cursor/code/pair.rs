//! The test of one pair.
//!
//! Each entry is called with X at the shot's rank, Y at the shots' last row, and U just past the
//! target's position. The call's return address lies in the target's entry. For the cursor, it
//! returns the pair's kind in B and its proof in X.

use super::{Array, CORNER_X, CORNER_Y, Routine, SLOT};
use crate::collision::cursor::Step::*;
use crate::collision::cursor::coder::Coder;
use crate::m6809::{Index::*, Label, Operand, dir, ext, imm};

#[derive(Clone, Copy)]
pub(super) struct Entries {
    /// For any pair.
    pub test: Label,
    /// For a pair that was apart.
    pub meet: Label,
    /// For a pair that was in contact.
    pub hold: Label,
    /// For a target that has left the cell, and was in contact or was clear. They return no kind.
    pub part: Label,
    pub pass: Label,
    /// For a target whose code has no bit in common with its last.
    pub lanes: Label,
    /// A handler jumps to these, which call `meet` or `hold` and install the handler for the kind.
    pub retest: Label,
    pub rehold: Label,
    /// The sweep, and where it goes on with a hit, with one at time 0, and with none.
    pub sweep: Label,
    pub hit: Label,
    pub at_once: Label,
    pub apart: Label,
    /// Goes on as `apart` does, with the code in A.
    pub coded: Label,
}

impl Entries {
    pub fn new(c: &mut Coder) -> Self {
        let [test, meet, hold, part, pass] = c.labels(["test", "meet", "hold", "part", "pass"]);
        let [lanes, retest, rehold] = c.labels(["lanes", "retest", "rehold"]);
        let [sweep, hit, at_once] = c.labels(["sweep", "hit", "hit at once"]);
        let [apart, coded] = c.labels(["apart", "apart with code"]);
        Self {
            test,
            meet,
            hold,
            part,
            pass,
            lanes,
            retest,
            rehold,
            sweep,
            hit,
            at_once,
            apart,
            coded,
        }
    }
}

impl Routine {
    pub(super) fn pair(&self, c: &mut Coder) {
        let [search, recheck] = c.labels(["search", "recheck"]);
        c.comment("Where the target stands, for a pair that is apart").place(self.pair.apart);
        self.classify(c);
        self.meet(c, recheck);
        self.sweep(c);
        self.hit(c, search);
        self.hold(c, search, recheck);
        if self.is_cursor() {
            self.leave_cell(c);
            self.lanes(c);
        } else {
            let Entries { part, pass, lanes, retest, rehold, .. } = self.pair;
            c.place(part).place(pass).place(lanes).place(retest).place(rehold);
        }
    }

    fn load_end(&self, c: &mut Coder) {
        c.stx(dir(self.scratch.rank)).ldd(U.at(-2)).suba(X.at(CORNER_X)).subb(X.at(CORNER_Y));
        c.std(dir(self.scratch.end));
    }

    /// Loads D with the target's offset, at the start of the tick, from the shot in `slot`.
    pub(super) fn load_start(&self, c: &mut Coder, slot: Operand) {
        c.ldb(slot).leax(Y.plus_b()).ldb(dir(self.scratch.delta)).ldd(U.plus_b());
        c.suba(X.at(0)).subb(X.at(1));
    }

    /// Loads A with the x of the shot at X less the target's, and branches if that does not fit a
    /// byte: their offset has then wrapped round.
    pub(super) fn check_width(&self, c: &mut Coder, otherwise: Label) {
        let corner = imm(self.layout.envelope.min.x);
        c.lda(X.at(CORNER_X)).suba(corner).suba(U.at(-2)).bvs(otherwise);
    }

    /// Sets N if the target is 128 or more above or below the corner, where bytes wrap round.
    fn check_height(&self, c: &mut Coder) {
        c.ldx(dir(self.scratch.rank)).ldb(U.at(-1)).subb(X.at(CORNER_Y)).rorb().addb(imm(0x40));
    }

    /// Leads into the sweep, unless the target was to one side of the envelope all through the tick.
    fn meet(&self, c: &mut Coder, recheck: Label) {
        let (v, entries) = (self.scratch, self.pair);
        let [touching, close, beside] = c.labels(["touching", "close in y", "beside"]);
        let swept = entries.sweep;
        c.comment("The test of a pair");
        c.step_at(touching, Jump).jmp(ext(recheck));
        c.step_at(beside, Jump).jmp(ext(entries.apart));
        self.test_contact(c.step_at(entries.test, Contact), S);
        c.bne(touching);
        self.load_end(c.step_at(entries.meet, Meet));
        c.bcc(close);
        c.step(Short).tstb().bpl(beside).note("so far below that bytes wrap round");
        self.check_width(c.step_at(close, CloseInX), beside);
        self.load_start(c.step(Before), X.at(SLOT));
        c.std(dir(v.start));
        if self.layout.coded {
            self.look_up(c);
            c.step(Swapping).sta(dir(v.who)).ldd(dir(v.end));
            self.look_up(c);
            c.step(Compare).bita(dir(v.who)).bne(entries.coded).place(swept);
            return;
        }
        c.step(Sided).ldb(dir(v.end)).cmpb(self.width()).blo(swept);
        c.step(Compare).bita(dir(v.end)).bmi(beside).note("left, then and now");
        c.step(Short).suba(self.width()).bmi(swept);
        c.step(Short).subb(self.width()).bpl(beside).note("right, then and now");
        c.place(swept);
    }

    fn hit(&self, c: &mut Coder, search: Label) {
        c.comment("A contact starts");
        c.step_at(self.pair.hit, Struck).ldx(dir(self.scratch.rank)).lda(dir(self.scratch.who));
        self.start_contact(c, false, |c| _ = c.step(Jump).jmp(ext(search)));
        self.start_contact_at_once(c.step_at(self.pair.at_once, AtOnce));
        c.step(Jump).jmp(ext(search));
    }

    /// Ends the contact, unless the target is in one of the boxes.
    fn hold(&self, c: &mut Coder, search: Label, recheck: Label) {
        let (entries, v) = (self.pair, self.scratch);
        let [ended, wrapped] = c.labels(["ended", "wrapped"]);
        c.comment("A contact goes on, or ends. A teleport may have put a whole field between them");
        c.step_at(wrapped, Jump).jmp(ext(ended));
        c.step_at(recheck, Compare).lda(dir(self.careful)).beq(entries.hold);
        self.load_end(c.step(Recheck));
        self.check_width(c, wrapped);
        self.check_height(c.step(Wrapped));
        c.bmi(wrapped);
        c.step(Jump).jmp(ext(search));
        self.load_end(c.step_at(entries.hold, Hold));
        c.place(search);
        self.find_box(c);
        c.step_at(ended, Ended).ldx(dir(v.rank));
        self.end_contact(c, S);
        c.jmp(ext(entries.apart));
    }

    fn leave_cell(&self, c: &mut Coder) {
        self.end_contact(c.step_at(self.pair.part, Part), S);
        c.rts().place(self.pair.pass);
        if self.layout.coded {
            let crossed = c.label("crossed");
            c.step(Passing).stx(dir(self.scratch.rank)).ldd(U.at(-2));
            c.suba(X.at(CORNER_X)).subb(X.at(CORNER_Y));
            self.look_up(c);
            c.step(Bound).bita(self.field(S, Array::Proof)).beq(crossed);
            c.step(Return).rts();
            c.step_at(crossed, Move).ldx(dir(self.scratch.rank));
        }
        c.step(Jump).jmp(ext(self.pair.meet));
    }
}
