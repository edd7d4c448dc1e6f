//! A target's *proof*: a word that says in which convex area it is, relative to a shot.
//!
//! It is the address of an area's corner and size, or else a code in the high byte.

use super::{AREAS, Array, Routine};
use crate::collision::cursor::areas::{CLEAR_AREAS, Outside};
use crate::collision::cursor::coder::Coder;
use crate::collision::cursor::codes::Codes;
use crate::collision::cursor::spec::{Layout, Method, Spec};
use crate::collision::cursor::{Kind, Step::*};
use crate::m6809::{Index::*, Label, Operand, Register, Value, dir, imm};
use beamtime::math::{IVec2, Rect};
use std::ops::Range;
use std::sync::Arc;

/// What a routine knows of its shapes.
pub(super) struct Shapes {
    /// What a rank points to, for each of the shots' shapes.
    pub areas: Vec<Value>,
    picks_shape: bool,
    /// The proof for each [`Outside`].
    outside: Vec<Value>,
    /// The codes, and the middle of the table for each axis.
    codes: Option<(Arc<Codes>, [Value; 2])>,
}

fn corners(low: IVec2, high: IVec2) -> [u8; 4] {
    [low.x, low.y, high.x, high.y].map(|side| side as u8)
}

fn corner_and_size(area: &Rect) -> [u8; 4] {
    corners(area.min, area.size())
}

/// The open intervals in which a target touches a box: the low ends, then the high.
pub(super) fn interval(area: &Rect) -> [u8; 4] {
    match area.is_empty() {
        true => corners(IVec2::splat(127), IVec2::splat(-128)),
        false => corners(area.min - 1, area.max),
    }
}

impl Shapes {
    pub fn write(c: &mut Coder, spec: &Spec, layout: &Layout) -> Self {
        let [shot_shapes, target_shapes] = spec.shape_counts(layout);
        let of_shot = |shot| {
            let write = |target| write_areas(c, spec, layout, [shot, target]);
            let all: Vec<_> = (0..target_shapes).map(write).collect();
            if let [only] = all[..] {
                return only;
            }
            let by_target = c.here("areas by target");
            c.words(all);
            by_target.into()
        };
        let areas = (0..shot_shapes).map(of_shot).collect();
        let codes = spec.codes(layout).map(|codes| {
            let write = |table: [u8; 256]| {
                let start = c.here("codes");
                c.bytes(table[128..].iter().chain(&table[..128]).copied());
                start + 128
            };
            (codes.clone(), codes.tables.map(write))
        });
        let proof = |side: &Outside| match codes {
            Some(_) => Value::from(u16::from(side.bit()) << 8),
            None => {
                let label = c.here(&format!("area {side:?}"));
                c.bytes(corner_and_size(&side.area(layout.envelope.size())));
                label.into()
            }
        };
        let sides = Outside::ALL.iter().filter(|_| layout.method == Method::Cursor);
        Self { areas, picks_shape: target_shapes > 1, outside: sides.map(proof).collect(), codes }
    }

    pub fn codes(&self) -> Option<&Codes> {
        self.codes.as_ref().map(|(codes, _)| &**codes)
    }
}

/// Writes the boxes and the clear areas of a pair of shapes as corner and size, and then the boxes
/// again as open intervals. The pointer is one short of them, so that every offset costs the same.
fn write_areas(c: &mut Coder, spec: &Spec, layout: &Layout, shapes: [usize; 2]) -> Value {
    let mut areas = spec.areas(layout, shapes);
    areas.boxes.resize(spec.box_count(), Rect::EMPTY);
    let sized = areas.boxes.iter().chain(&areas.clear).map(corner_and_size);
    let label = c.here("areas");
    c.bytes(sized.chain(areas.boxes.iter().map(interval)).flatten());
    label - 1
}

impl Routine {
    /// The proof that a target is outside the envelope.
    pub(super) fn outside(&self, side: Outside) -> Operand {
        imm(self.shapes.outside[side as usize])
    }

    /// Points X at the areas of the pair.
    pub(super) fn load_areas(&self, c: &mut Coder) {
        _ = match self.shapes.areas[..] {
            [only] => c.step(Constant).ldx(imm(only)),
            _ => c.step(Areas).ldx(dir(self.scratch.rank)).ldx(X.at(AREAS)),
        };
        if self.shapes.picks_shape {
            c.step(PickShape).ldb(self.field(S, Array::Shape)).ldx(X.plus_b());
        }
    }

    /// Points X at the table of codes for `axis`.
    pub(super) fn load_codes(&self, c: &mut Coder, axis: usize) {
        self.shapes.codes.iter().for_each(|(_, tables)| _ = c.ldx(imm(tables[axis])));
    }

    /// Turns the offset in D into its code, in A. It uses X.
    pub(super) fn look_up(&self, c: &mut Coder) {
        self.load_codes(c.step(LookUp), 0);
        c.lda(X.plus_a());
        self.load_codes(c, 1);
        c.anda(X.plus_b());
    }

    /// Checks that the offset in D is still where the target's `proof` says. With codes, it leaves
    /// the new one in A.
    pub(super) fn check_proof(&self, c: &mut Coder, proof: Array, otherwise: Label) {
        if self.layout.coded {
            self.look_up(c);
            c.step(Bound).cmpa(self.own(proof, 0)).bne(otherwise);
        } else {
            c.step(ProofX).ldx(self.own(proof, 0)).subd(X.at(0)).cmpa(X.at(2)).bhs(otherwise);
            c.step(Bound).cmpb(X.at(3)).bhs(otherwise);
        }
    }

    /// Returns `Touch` if the target ends the tick in one of the boxes, and falls through if not.
    pub(super) fn find_box(&self, c: &mut Coder) {
        if !self.layout.coded {
            return self.find_area(c, 0..self.box_count, Kind::Touch);
        }
        let clear = c.label("clear");
        c.step(Move).ldd(dir(self.scratch.end));
        self.look_up(c);
        c.step(Skip).bne(clear);
        c.step(Answer).ldx(imm(0)).ldb(self.code_of(Kind::Touch)).rts().place(clear);
    }

    /// Returns `kind` if the target is in one of these areas, which is then its proof.
    fn find_area(&self, c: &mut Coder, areas: Range<i32>, kind: Kind) {
        self.load_areas(c);
        for area in areas.map(|area| 1 + 4 * area) {
            let next = c.label("next area");
            c.step(AreaX).ldd(dir(self.scratch.end)).subd(X.at(area));
            c.cmpa(X.at(area + 2)).bhs(next);
            c.step(Bound).cmpb(X.at(area + 3)).bhs(next);
            match self.is_cursor() {
                true => c.step(Prove).leax(X.at(area)).ldb(self.code_of(kind)),
                false => c.step(Return),
            };
            c.rts().place(next);
        }
    }

    /// Returns the kind and proof of a pair that is apart. Only the cursor needs them.
    pub(super) fn classify(&self, c: &mut Coder) {
        if !self.is_cursor() {
            c.step(Return).rts();
        } else if self.layout.coded {
            return self.classify_by_code(c);
        } else {
            self.classify_by_area(c);
        }
        c.place(self.pair.coded);
    }

    fn answer(&self, c: &mut Coder, kind: Kind, side: Outside) {
        c.step(Answer).ldx(self.outside(side)).ldb(self.code_of(kind)).rts();
    }

    fn classify_by_code(&self, c: &mut Coder) {
        let [wrapped, known] = c.labels(["wrapped", "kind known"]);
        c.step(Move).ldd(dir(self.scratch.end));
        self.look_up(c);
        c.step(Skip).beq(wrapped).note("a whole field apart");
        c.step_at(self.pair.coded, Is).ldb(self.code_of(Kind::Left)).tsta().bmi(known);
        c.step(Is).ldb(self.code_of(Kind::Right)).bita(imm(Outside::Right.bit())).bne(known);
        c.step(Nudge).ldb(self.code_of(Kind::Clear));
        c.step_at(known, Coded).tfr(Register::D, Register::X).rts().place(wrapped);
        self.answer(c, Kind::Clear, Outside::Nowhere);
    }

    fn classify_by_area(&self, c: &mut Coder) {
        let [within, level, right, below] = c.labels(["within", "level", "right", "below"]);
        c.step(Classify).ldd(dir(self.scratch.end)).cmpa(self.width()).blo(within);
        c.step(Short).tsta().bpl(right);
        self.answer(c, Kind::Left, Outside::Left);
        c.place(right);
        self.answer(c, Kind::Right, Outside::Right);
        c.step_at(within, Short).cmpb(self.height()).blo(level);
        c.step(Short).tstb().bmi(below);
        self.answer(c, Kind::Clear, Outside::Above);
        c.place(below);
        self.answer(c, Kind::Clear, Outside::Below);
        c.place(level);
        self.find_area(c, self.box_count..self.box_count + CLEAR_AREAS as i32, Kind::Clear);
        self.answer(c, Kind::Clear, Outside::Nowhere);
    }
}
