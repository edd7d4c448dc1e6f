//! The test of one pair, and contact memory.
//!
//! Each entry is called with X at the shot's rank, Y at the shots' last row, and U just past the
//! target's position. The call's return address lies in the target's entry. For the cursor, it
//! returns twice the pair's [`Kind`] in B.

use super::{AREAS, Array, BIT, CORNER_X, CORNER_Y, HIT_BYTES, Routine, SLOT};
use crate::collision::coder::Coder;
use crate::collision::exact::spec::{CLEAR_AREAS, Layout, Spec};
use crate::collision::exact::{Kind, Step::*};
use crate::m6809::{Index, Index::*, Label, Operand, Register, Value, dir, ext, imm};
use beamtime::math::{IVec2, Rect};

#[derive(Clone, Copy)]
pub(super) struct Entries {
    /// For any pair.
    pub test: Label,
    /// For a pair that was apart.
    pub meet: Label,
    /// For a pair that was in contact.
    pub hold: Label,
    /// For a pair that was in contact, and is known to be apart. It returns no kind.
    pub part: Label,
    /// Where the sweep goes on, with a hit and without.
    pub hit: Label,
    pub apart: Label,
}

impl Entries {
    pub fn new(c: &mut Coder) -> Self {
        let [test, meet, hold, part, hit, apart] =
            c.labels(["test", "meet", "hold", "part", "hit", "apart"]);
        Self { test, meet, hold, part, hit, apart }
    }
}

/// The operand that stands for `kind`.
pub(super) fn code_of(kind: Kind) -> Operand {
    imm(2 * kind as u8)
}

/// Writes the areas of each pair of shapes, and returns what a shot of each shape points to.
///
/// The areas are the boxes and the clear areas as corner and size, and then the boxes again as open
/// intervals. A pointer is one short of them, so that every offset costs the same.
pub(super) fn write_areas(c: &mut Coder, spec: &Spec, layout: &Layout) -> Vec<Value> {
    let [shot_shapes, target_shapes] = spec.shape_counts(layout);
    let bytes = |low: IVec2, high: IVec2| [low.x, low.y, high.x, high.y];
    let interval = |area: &Rect| match area.is_empty() {
        true => [127, 127, -128, -128],
        false => bytes(area.min - 1, area.max),
    };
    let write = |c: &mut Coder, shapes| {
        let mut areas = spec.areas(layout, shapes);
        areas.boxes.resize(spec.box_count(), Rect::EMPTY);
        let sized = areas.boxes.iter().chain(&areas.clear).map(|area| bytes(area.min, area.size()));
        let label = c.here("areas");
        c.bytes(sized.chain(areas.boxes.iter().map(interval)).flatten().map(|side| side as u8));
        label - 1
    };
    let of_shot = |shot| {
        let all: Vec<_> = (0..target_shapes).map(|target| write(c, [shot, target])).collect();
        if let [only] = all[..] {
            return only;
        }
        let by_target = c.here("areas by target");
        c.words(all);
        by_target.into()
    };
    (0..shot_shapes).map(of_shot).collect()
}

impl Routine {
    pub(super) fn pair(&self, c: &mut Coder) {
        let [search, recheck] = c.labels(["search", "recheck"]);
        self.meet(c, recheck);
        self.sweep(c);
        self.hit(c, search);
        self.hold(c, search, recheck);
    }

    /// Points X at the areas of the pair.
    pub(super) fn load_areas(&self, c: &mut Coder) {
        c.step(Areas).ldx(dir(self.scratch.rank)).ldx(X.at(AREAS));
        if self.picks_shape {
            c.step(PickShape).ldb(self.field(S, Array::Shape)).ldx(X.plus_b());
        }
    }

    /// Flips the contact bit of the rank at X, and adds the pair to the ends. It uses D and X.
    pub(super) fn end_contact(&self, c: &mut Coder, entry: Index) {
        let register = if entry == S { Register::S } else { Register::U };
        self.flip_contact(c, entry);
        c.tfr(register, Register::D).lda(X.at(SLOT));
        c.ldx(dir(self.ends.next)).std(X.inc2()).stx(dir(self.ends.next));
    }

    /// Sets Z if the target at `entry` is not in contact with the rank at X.
    pub(super) fn test_contact(&self, c: &mut Coder, entry: Index) {
        c.ldd(self.field(entry, Array::Contacts)).anda(X.at(BIT)).andb(X.at(BIT + 1)).subd(imm(0));
    }

    fn flip_contact(&self, c: &mut Coder, entry: Index) {
        let contacts = self.field(entry, Array::Contacts);
        c.ldd(contacts).eora(X.at(BIT)).eorb(X.at(BIT + 1)).std(contacts);
    }

    fn load_end(&self, c: &mut Coder) {
        c.stx(dir(self.scratch.rank)).ldd(U.at(-2)).suba(X.at(CORNER_X)).subb(X.at(CORNER_Y));
        c.std(dir(self.scratch.end));
    }

    /// Sets N if the target is 128 or more above or below the corner, where bytes wrap round.
    fn check_height(&self, c: &mut Coder) {
        c.ldx(dir(self.scratch.rank)).ldb(U.at(-1)).subb(X.at(CORNER_Y)).rorb().addb(imm(0x40));
    }

    /// Leads into the sweep, unless the target was to one side of the envelope all through the tick.
    fn meet(&self, c: &mut Coder, recheck: Label) {
        let (v, entries) = (self.scratch, self.pair);
        let [touching, swept, beside] = c.labels(["touching", "to sweep", "beside"]);
        c.comment("Where the target stands, for a pair that is apart");
        self.classify(c);
        c.comment("The test of a pair");
        c.step_at(touching, Jump).jmp(ext(recheck));
        c.step_at(beside, Jump).jmp(ext(entries.apart));
        c.step_at(entries.test, Contact);
        self.test_contact(c, S);
        c.bne(touching);
        c.step_at(entries.meet, Meet);
        self.load_end(c);
        c.ldb(X.at(SLOT))
            .leax(Y.plus_b())
            .ldb(dir(v.delta))
            .ldd(U.plus_b())
            .suba(X.at(0))
            .bvs(beside);
        c.step(Before).suba(self.corner(0)).subb(X.at(1)).subb(self.corner(1)).std(dir(v.start));
        c.ldb(dir(v.end)).cmpb(self.width()).blo(swept);
        c.step(Compare).bita(dir(v.end)).bmi(beside).note("left, then and now");
        c.step(Short).suba(self.width()).bmi(swept);
        c.step(Short).subb(self.width()).bpl(beside).note("right, then and now");
        c.place(swept);
    }

    /// Starts the contact, and puts its hit in time order.
    fn hit(&self, c: &mut Coder, search: Label) {
        let (v, hits) = (self.scratch, self.hits);
        let [real, earlier, place] = c.labels(["real", "earlier", "place"]);
        c.comment("A contact starts");
        c.step_at(self.pair.hit, Wrapped);
        self.check_height(c);
        c.bpl(real);
        c.step(Jump).jmp(ext(self.pair.apart));
        c.step_at(real, Start);
        self.flip_contact(c, S);
        c.lda(X.at(SLOT)).sta(dir(v.who)).inc(dir(v.hit_count));
        c.ldx(dir(hits.next)).leax(X.at(HIT_BYTES)).stx(dir(hits.next));
        c.step_at(earlier, Earlier).leax(X.at(-HIT_BYTES)).cmpx(imm(hits.first)).beq(place);
        c.step(Order).lda(dir(v.best)).ldb(X.at(1 - HIT_BYTES)).mul().std(dir(v.product));
        c.lda(X.at(-HIT_BYTES)).ldb(dir(v.best + 1)).mul().cmpd(dir(v.product)).bls(place);
        c.step(MoveHit).ldd(X.at(-5)).std(X.at(0)).ldd(X.at(-3)).std(X.at(2));
        c.lda(X.at(-1)).sta(X.at(4)).bra(earlier);
        c.step_at(place, ListHit).ldd(dir(v.best)).std(X.at(0)).ldd(dir(v.who)).std(X.at(2));
        c.tfr(Register::S, Register::D).stb(X.at(4)).jmp(ext(search));
    }

    /// Ends the contact, unless the target is in one of the boxes.
    fn hold(&self, c: &mut Coder, search: Label, recheck: Label) {
        let (entries, v) = (self.pair, self.scratch);
        let [ended, wrapped] = c.labels(["ended", "wrapped"]);
        c.comment(
            "A contact goes on, or ends. After a teleport, the two may be a whole field apart",
        );
        c.step_at(wrapped, Jump).jmp(ext(ended));
        c.step_at(recheck, Compare).lda(dir(self.careful)).beq(entries.hold);
        c.step(Recheck);
        self.load_end(c);
        c.ldb(X.at(SLOT))
            .leax(Y.plus_b())
            .ldb(dir(v.delta))
            .lda(U.plus_b())
            .suba(X.at(0))
            .bvs(wrapped);
        c.step(Wrapped);
        self.check_height(c);
        c.bmi(wrapped);
        c.step(Jump).jmp(ext(search));
        c.step_at(entries.hold, Hold);
        self.load_end(c);
        c.place(search);
        self.find_area(c, 0..self.box_count, Kind::Touch);
        c.step_at(ended, Ended).ldx(dir(self.scratch.rank));
        self.end_contact(c, S);
        c.jmp(ext(entries.apart));
        c.step_at(entries.part, Part);
        self.end_contact(c, S);
        c.rts();
    }

    /// Returns `kind` if the target is in one of these areas, which is then its proof.
    fn find_area(&self, c: &mut Coder, areas: std::ops::Range<i32>, kind: Kind) {
        self.load_areas(c);
        for area in areas.map(|area| 1 + 4 * area) {
            let next = c.label("next area");
            c.step(AreaX)
                .ldd(dir(self.scratch.end))
                .subd(X.at(area))
                .cmpa(X.at(area + 2))
                .bhs(next);
            c.step(Bound).cmpb(X.at(area + 3)).bhs(next);
            match self.is_cursor() {
                true => c
                    .step(Prove)
                    .leax(X.at(area))
                    .stx(self.field(S, Array::Proof))
                    .ldb(code_of(kind)),
                false => c.step(Return),
            };
            c.rts().place(next);
        }
    }

    fn classify(&self, c: &mut Coder) {
        if !self.is_cursor() {
            c.step_at(self.pair.apart, Return).rts();
            return;
        }
        let [within, level, right, nowhere] = c.labels(["within", "level", "right", "nowhere"]);
        c.step_at(self.pair.apart, Classify)
            .ldd(dir(self.scratch.end))
            .cmpa(self.width())
            .blo(within);
        c.step(Short).tsta().bpl(right);
        c.step(Answer).ldb(code_of(Kind::Left)).rts();
        c.step_at(right, Answer).ldb(code_of(Kind::Right)).rts();
        c.step_at(within, Short).cmpb(self.height()).blo(level);
        c.step(Answer).ldb(code_of(Kind::Over)).rts();
        c.place(level);
        self.find_area(c, self.box_count..self.box_count + CLEAR_AREAS as i32, Kind::Clear);
        c.step(Unproved)
            .ldx(imm(nowhere))
            .stx(self.field(S, Array::Proof))
            .ldb(code_of(Kind::Clear))
            .rts();
        c.place(nowhere).bytes([0; 4]);
    }
}
