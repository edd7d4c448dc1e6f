//! The usual hit, found without a sweep: a target comes down a [`Lane`] into a box.

use super::{Array, CORNER_X, Routine, SLOT, SLOT_BITS};
use crate::collision::cursor::Step::*;
use crate::collision::cursor::coder::Coder;
use crate::collision::cursor::codes::Lane;
use crate::m6809::{Index::*, Label, Register, dir, ext, imm};

impl Routine {
    /// Called with X at the rank, the target's new code in A, and its height above the corner in B.
    /// It returns only if the target ends the tick touching, and otherwise goes on at `retest`.
    pub(super) fn lanes(&self, c: &mut Coder) {
        let Some(codes) = self.shapes.codes() else {
            c.place(self.pair.lanes);
            return;
        };
        let [no_lane, certain, listed] = c.labels(["no lane", "certain hit", "list hit"]);
        c.comment("A hit by way of a lane");
        c.step_at(no_lane, GiveUp).leas(S.at(2)).jmp(ext(self.pair.retest));
        c.step_at(self.pair.lanes, Short).tsta().bne(no_lane);
        c.step(Lanes).stb(dir(self.scratch.end + 1)).ldb(self.field(S, Array::Proof));
        self.check_width(c, no_lane);
        for lane in &codes.lanes {
            let [matched, astray, next] = c.labels(["lane", "astray", "next lane"]);
            for (left, &code) in lane.codes.iter().enumerate().rev() {
                c.step(Short).cmpb(imm(code));
                _ = if left > 0 { c.beq(matched) } else { c.bne(next) };
            }
            c.place(matched);
            self.check_across(c, lane, astray);
            self.time_entry(c, lane);
            c.step(Entered).std(dir(self.scratch.best)).lda(imm((lane.number << SLOT_BITS) as u8));
            c.jmp(ext(listed));
            c.step_at(astray, Jump).jmp(ext(certain)).place(next);
        }
        let v = self.scratch;
        c.step_at(certain, Certain)
            .stx(dir(v.rank))
            .lda(U.at(-2))
            .suba(X.at(CORNER_X))
            .sta(dir(v.end));
        self.load_start(c, X.at(SLOT));
        c.std(dir(v.start)).jmp(ext(self.pair.sweep)).place(listed);
        self.start_contact(c, true, |c| _ = c.step(Return).rts());
    }

    /// Checks that the target ends the tick within the lane's width.
    fn check_across(&self, c: &mut Coder, lane: &Lane, otherwise: Label) {
        let (end, across) = (self.scratch.end, lane.across());
        let least = if lane.axis == 0 {
            c.step(Sideways).sta(dir(end)).lda(dir(end + 1));
            across.start
        } else {
            1 - across.end - self.layout.envelope.min.x
        };
        c.step(Is).suba(imm(least)).cmpa(imm(across.len() as u8)).bhs(otherwise);
    }

    /// Loads A with the distance from the start of the path to the box, and B with the path's length.
    fn time_entry(&self, c: &mut Coder, lane: &Lane) {
        let v = self.scratch;
        if lane.axis == 0 {
            self.load_start_x(c.step(TimeX), X.at(SLOT));
            c.tfr(Register::A, Register::B).addb(dir(v.end)).addb(imm(self.layout.envelope.min.x));
        } else {
            c.step(TimeY).ldb(dir(v.delta)).ldd(U.plus_b()).lda(X.at(SLOT)).inca().subb(Y.plus_a());
            c.tfr(Register::B, Register::A).subb(dir(v.end + 1));
        }
        c.suba(imm(lane.edge()));
        if !lane.backward {
            c.step(Byte).nega().negb();
        }
    }
}
