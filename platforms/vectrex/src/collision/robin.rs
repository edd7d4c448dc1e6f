//! The 6809 routine of a round robin with an edge test. The engine's `RoundRobin` counts its steps.
//!
//! It is called with X at the shots, U at the targets' positions, Y at the targets' details, and
//! the two counts in A and B. Both groups are in the order of age.

use super::coder::{Coder, HIT_COUNT};
use super::exact::packed;
use crate::m6809::{Index::*, Label, Operand, Register, dir, ext, imm};
use beamtime::collision::{Body, EdgeTest, Part, RobinOptions, Shape};
use beamtime::math::{Rect, rect};

const MOST_SHOTS: usize = 16;
/// A shot's contacts are the bits of four bytes.
const MOST_TARGETS: usize = 32;
const MOST_PARTS: usize = 8;
/// Every edge must fit a byte.
const FIELD: Rect = rect(-128, -128, 255, 255);

/// A shot: x, y, vertical speed, the offset of its contacts, and its shape.
const SHOT_BYTES: i32 = 6;
/// A target's details: base, height less 1, left, width, the byte and bit of its contact, and its slot.
const DETAIL_BYTES: i32 = 7;
/// A part's bounds: its number, left, right, top and bottom.
const PART_BYTES: i32 = 5;
/// A shot's contacts, then those that ended in its last turn.
const CONTACT_BYTES: i32 = 8;
/// A hit: the offset of the shot's contacts, its part, and the target's slot.
const HIT_BYTES: usize = 3;

/// Whether the routine can do a tick of these groups.
pub(super) fn handles([shots, targets]: [&[Body]; 2]) -> bool {
    let fits = |body: &Body| {
        !body.bounds().is_empty()
            && FIELD.union(body.bounds()) == FIELD
            && body.shape.parts().len() <= MOST_PARTS
            && body.step.y.unsigned_abs() <= u8::MAX.into()
    };
    shots.len() <= MOST_SHOTS
        && targets.len() <= MOST_TARGETS
        && shots.iter().chain(targets).all(fits)
        && shots.iter().all(|shot| targets.iter().all(|target| target.id != shot.id))
}

/// A shot's shape: its top, bottom, left, right and number of parts, then each part's edges and number.
pub(super) fn shape_bytes(shape: &Shape) -> Vec<u8> {
    let parts =
        || (0..).zip(shape.parts().iter().map(Part::bounds)).filter(|(_, area)| !area.is_empty());
    let Rect { min, max } = shape.bounds();
    let outer = [max.y, min.y, min.x, max.x, parts().count() as i32];
    let each = parts().flat_map(|(number, Rect { min, max })| [min.x, max.x, max.y, min.y, number]);
    outer.into_iter().chain(each).map(|value| value as u8).collect()
}

/// A shot's record, up to the address of its shape.
pub(super) fn shot_bytes(shot: &Body, slot: usize) -> [u8; 4] {
    let [x, y] = packed(shot.at);
    [x, y, shot.step.y.unsigned_abs() as u8, (slot as i32 * CONTACT_BYTES) as u8]
}

pub(super) fn detail_bytes(target: &Body, slot: usize) -> [u8; DETAIL_BYTES as usize] {
    let (bounds, slot) = (target.shape.bounds(), slot as i32);
    [
        bounds.min.y,
        bounds.size().y - 1,
        bounds.min.x,
        bounds.size().x,
        slot / 8,
        1 << (slot % 8),
        slot,
    ]
    .map(|value| value as u8)
}

macro_rules! variables {
    ($($name:ident: $bytes:expr),*) => {
        struct Variables { $($name: Label),* }

        impl Variables {
            fn new(c: &mut Coder) -> Self {
                Self { $($name: c.variable(concat!("robin_", stringify!($name)), $bytes)),* }
            }
        }
    };
}

variables! {
    counts: 2, row: 2, details: 2, floor: 1, candidates: 1, turn: 1, index: 1, picks: 2, had_hit: 1,
    growth: 1, at: 2, who: 2, mine: 2, touching: 8, top: 1, bottom: 1, parts: 1, left_to_do: 1,
    sides: 2, target: 4, spare: 1, next_hit: 2
}

/// The routine for one rule.
pub(super) struct Robin {
    pub run: Label,
    pub reset: Label,
    options: RobinOptions,
    test: EdgeTest,
    v: Variables,
    contacts: Label,
    candidates: Label,
    bounds: Label,
    hits: Label,
    shot_gone: Label,
    target_gone: Label,
}

impl Robin {
    /// The room for hits that a report allows for.
    pub const USUAL_HITS: usize = 8;

    /// Writes the routine, with room for `most_hits` in a tick.
    pub fn write(
        c: &mut Coder,
        name: &str,
        options: RobinOptions,
        test: EdgeTest,
        most_hits: usize,
    ) -> Self {
        c.comment(format!("Rule {name}: a round robin of {}", options.picks));
        let [run, reset, shot_gone, target_gone] =
            c.labels([name, "reset", "shot gone", "target gone"]);
        let robin = Self {
            run,
            reset,
            options,
            test,
            v: Variables::new(c),
            contacts: c.array("robin contacts", MOST_SHOTS * CONTACT_BYTES as usize),
            candidates: c.array("robin list", 2 * MOST_SHOTS),
            bounds: c.array("robin bounds", MOST_PARTS * PART_BYTES as usize),
            hits: c.array("robin hits", most_hits * HIT_BYTES),
            shot_gone,
            target_gone,
        };
        robin.tick(c);
        robin.forgetting(c);
        robin
    }

    /// Writes the game's call for a body that has gone from a slot of the shots (side 0) or targets.
    pub fn call_gone(&self, c: &mut Coder, side: usize, slot: usize) {
        match side {
            0 => c.ldx(imm(self.contacts + slot as i32 * CONTACT_BYTES)).jsr(ext(self.shot_gone)),
            _ => c
                .ldd(imm(u16::from_be_bytes([slot as u8 / 8, !(1 << (slot % 8))])))
                .jsr(ext(self.target_gone)),
        };
    }

    /// Writes the game's code that empties the list of hits.
    pub fn empty_hits(&self, c: &mut Coder) {
        c.ldd(imm(self.hits)).std(ext(self.v.next_hit));
    }

    fn tick(&self, c: &mut Coder) {
        let v = &self.v;
        let [busy, spread, more, pick] =
            c.labels(["busy", "picks and spacing", "more picks", "pick"]);
        c.place(self.run).std(ext(v.counts)).mul().subd(imm(0)).bne(busy).rts();
        c.place(busy);
        c.open_page().stx(dir(v.mine)).stu(dir(v.row)).sty(dir(v.details));
        self.list_candidates(c);

        c.comment("Move the turn on, unless it must stay");
        c.lda(dir(v.had_hit));
        _ = if self.options.retest_after_hit { c.nega() } else { c.clra() };
        c.lda(dir(v.turn)).sbca(imm(-1));
        c.ldb(imm(0)).cmpa(dir(v.candidates)).sbcb(imm(0)).stb(dir(v.spare)).anda(dir(v.spare));
        c.sta(dir(v.turn)).sta(dir(v.index)).clr(dir(v.had_hit));
        c.ldb(dir(v.candidates)).aslb().ldx(imm(spread)).ldd(X.plus_b()).std(dir(v.picks)).tsta();
        c.place(more).bne(pick);
        c.close_page().rts();

        c.place(pick);
        self.pick(c);
        self.work_out_bounds(c);
        self.test_targets(c);
        c.comment("Keep the shot's contacts, and those that have ended").ldx(dir(v.mine));
        for word in [0, 2] {
            c.ldd(dir(v.touching + word)).std(X.at(word)).coma().comb();
            c.anda(dir(v.touching + 4 + word)).andb(dir(v.touching + 5 + word)).std(X.at(4 + word));
        }
        c.dec(dir(v.picks)).jmp(ext(more));
        let spreads =
            (0..=MOST_SHOTS).flat_map(|count| <[usize; 2]>::from(self.options.spread(count)));
        c.place(spread).bytes(spreads.map(|value| value as u8));
    }

    fn list_candidates(&self, c: &mut Coder) {
        let v = &self.v;
        let [higher, low] = c.labels(["higher", "too low"]);
        c.comment("List the shots that are not below the lowest target");
        c.lda(dir(v.counts + 1))
            .ldb(imm(if self.options.pass_over_low { 255 } else { 0 }))
            .stb(dir(v.floor));
        if self.options.pass_over_low {
            let each = c.here("lowest");
            c.ldb(U.at(1)).addb(Y.at(0)).cmpb(dir(v.floor)).bhi(higher).stb(dir(v.floor));
            c.place(higher).leau(U.at(2)).leay(Y.at(DETAIL_BYTES)).deca().bne(each);
        } else {
            c.place(higher);
        }
        c.ldu(imm(self.candidates)).lda(dir(v.counts)).clr(dir(v.candidates));
        let each = c.here("candidate");
        c.ldb(X.at(1)).addb(X.at(4).indirect()).cmpb(dir(v.floor)).bls(low);
        c.stx(U.inc2()).inc(dir(v.candidates));
        c.place(low).leax(X.at(SHOT_BYTES)).deca().bne(each);
    }

    /// Fetches the next pick, and leaves U at its shape.
    fn pick(&self, c: &mut Coder) {
        let (v, spare) = (&self.v, dir(self.v.spare));
        c.ldb(dir(v.index)).aslb().ldx(imm(self.candidates)).ldx(X.plus_b());
        c.lda(dir(v.index)).adda(dir(v.picks + 1)).ldb(imm(0)).suba(dir(v.candidates)).sbcb(imm(0));
        c.andb(dir(v.candidates)).stb(spare).adda(spare).sta(dir(v.index)).note("round the list");
        c.lda(imm(self.test.growth_per_speed)).ldb(X.at(2)).mul().addd(imm(self.test.growth));
        c.nega()
            .lda(imm(0))
            .sbca(imm(0))
            .sta(spare)
            .orb(spare)
            .stb(dir(v.growth))
            .note("at most 255");
        c.ldd(X.at(0)).std(dir(v.at)).ldu(X.at(4)).ldb(X.at(3)).stb(dir(v.who));
        c.ldx(imm(self.contacts)).abx().stx(dir(v.mine));
        c.ldd(X.at(0)).std(dir(v.touching + 4)).ldd(X.at(2)).std(dir(v.touching + 6));
        c.ldd(imm(0)).std(dir(v.touching)).std(dir(v.touching + 2));
    }

    fn work_out_bounds(&self, c: &mut Coder) {
        let (v, spare) = (&self.v, dir(self.v.spare));
        let sides = |c: &mut Coder, to: Operand| {
            c.pulu(&[Register::D]).adda(dir(v.at)).addb(dir(v.at)).std(to);
        };
        let heights = |c: &mut Coder, top: Operand, bottom: Operand| {
            c.pulu(&[Register::D]).adda(dir(v.at + 1)).sta(top).addb(dir(v.at + 1));
            c.clra()
                .subb(dir(v.growth))
                .adca(imm(-1))
                .sta(spare)
                .andb(spare)
                .stb(bottom)
                .note("at least 0");
        };
        c.comment("Work out the bounds of the shot and its parts, once");
        heights(c, dir(v.top), dir(v.bottom));
        sides(c, dir(v.sides));
        c.ldb(U.inc()).stb(dir(v.parts)).stb(dir(v.left_to_do)).ldx(imm(self.bounds));
        let each = c.here("reach");
        sides(c, X.at(1));
        heights(c, X.at(3), X.at(4));
        c.lda(U.inc()).sta(X.at(0)).leax(X.at(PART_BYTES)).dec(dir(v.left_to_do)).bne(each);
    }

    fn test_targets(&self, c: &mut Coder) {
        let v = &self.v;
        let [left, right, upper, base] = [0, 1, 2, 3].map(|byte| dir(v.target + byte));
        let base = if self.test.from_below { upper } else { base };
        let [each, part, missed, next] = c.labels(["target", "part", "missed", "next"]);
        c.comment("Test every target");
        c.ldu(dir(v.row)).ldy(dir(v.details)).lda(dir(v.counts + 1)).sta(dir(v.left_to_do));
        c.place(each).pulu(&[Register::D]).addb(Y.at(0)).cmpb(dir(v.top)).bhs(next);
        if !self.test.from_below {
            c.stb(base).addb(Y.at(1));
        }
        c.cmpb(dir(v.bottom)).blo(next);
        c.adda(Y.at(2)).cmpa(dir(v.sides + 1)).bge(next).adda(Y.at(3)).cmpa(dir(v.sides)).ble(next);
        c.stb(upper).sta(right).suba(Y.at(3)).sta(left).ldx(imm(self.bounds)).ldb(dir(v.parts));
        c.place(part).lda(left).cmpa(X.at(2)).bge(missed).lda(right).cmpa(X.at(1)).ble(missed);
        c.lda(base).cmpa(X.at(3)).bhs(missed).lda(upper).cmpa(X.at(4)).blo(missed);

        c.lda(X.at(0)).sta(dir(v.who + 1)).ldd(Y.at(4)).ldx(imm(v.touching)).leax(X.plus_a());
        c.orb(X.at(0)).stb(X.at(0)).ldb(Y.at(5)).bitb(X.at(4)).bne(next).note("not a new contact");
        c.ldx(dir(v.next_hit))
            .ldd(dir(v.who))
            .std(X.inc2())
            .lda(Y.at(6))
            .sta(X.inc())
            .stx(dir(v.next_hit));
        c.lda(imm(1)).sta(dir(v.had_hit)).inc(dir(HIT_COUNT)).bra(next);

        c.place(missed).leax(X.at(PART_BYTES)).decb().bne(part);
        c.place(next).leay(Y.at(DETAIL_BYTES)).dec(dir(v.left_to_do)).bne(each);
    }

    fn forgetting(&self, c: &mut Coder) {
        let spare = ext(self.v.spare);
        c.comment("Forget contacts");
        c.place(self.shot_gone).ldd(imm(0)).std(X.at(0)).std(X.at(2)).rts();
        c.place(self.target_gone)
            .ldx(imm(self.contacts))
            .leax(X.plus_a())
            .stb(spare)
            .ldb(imm(MOST_SHOTS as u8));
        let each = c.here("forget target");
        c.lda(X.at(0)).anda(spare).sta(X.at(0)).leax(X.at(CONTACT_BYTES)).decb().bne(each).rts();
        c.place(self.reset).clr(ext(self.v.turn)).clr(ext(self.v.had_hit)).ldx(imm(self.contacts));
        let each = c.here("forget all");
        c.clr(X.inc()).cmpx(imm(self.contacts + MOST_SHOTS as i32 * CONTACT_BYTES)).bne(each).rts();
    }
}
