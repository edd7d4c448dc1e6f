//! A target's proof: in which convex area it is, relative to a shot.

use super::{Model, Pair, is_negative, less_as_word};
use crate::collision::cursor::areas::{Areas as PairAreas, Outside};
use crate::collision::cursor::spec::Spec;
use crate::collision::cursor::{Kind, Step, Step::*};
use beamtime::math::Rect;
use std::sync::Arc;

#[derive(Clone, Copy, Debug)]
pub(super) enum Proof {
    Area(Rect),
    Code(u8),
}

/// What the test of a pair returns.
pub(super) type Standing = (Kind, Proof);

/// The kind of a target in a cell, from a code that does not touch.
pub(super) fn kind_of(code: u8) -> Kind {
    let mut sides = [Kind::Left, Kind::Right].into_iter();
    sides.find(|side| code & side.outside().bit() != 0).unwrap_or(Kind::Clear)
}

impl Model {
    pub(super) fn outside(&self, side: Outside) -> Proof {
        match self.layout.coded {
            true => Proof::Code(side.bit()),
            false => Proof::Area(side.area(self.layout.envelope.size())),
        }
    }

    /// The code of an offset, if the routine has codes.
    pub(super) fn look_up(&mut self, offset: [u8; 2]) -> Option<u8> {
        let code = self.codes.as_ref()?.at(offset);
        self.count([LookUp]);
        Some(code)
    }

    /// Checks that the target ends the tick where `proof` says. If not, it gives any new code.
    pub(super) fn check_proof(&mut self, pair: Pair, proof: Proof) -> Result<(), Option<u8>> {
        let offset = self.end_offset(pair);
        let code = self.look_up(offset);
        let holds = match proof {
            Proof::Code(old) => self.check(Bound, code == Some(old)),
            Proof::Area(area) => self.is_in(ProofX, offset, area),
        };
        holds.then_some(()).ok_or(code)
    }

    /// Whether `offset` is in `area`, by a check of x that costs `step`, and one of y.
    fn is_in(&mut self, step: Step, offset: [u8; 2], area: Rect) -> bool {
        let [x, y] = less_as_word(offset, area.min.to_array().map(|side| side as u8));
        self.check(step, i32::from(x) < area.size().x)
            && self.check(Bound, i32::from(y) < area.size().y)
    }

    pub(super) fn load_areas(&mut self, pair: Pair, spec: &Spec) -> Arc<PairAreas> {
        if !self.layout.coded {
            self.count([if self.shape_counts[0] > 1 { Areas } else { Constant }]);
            self.count_if(PickShape, self.shape_counts[1] > 1);
        }
        let shot = self.roster.shot(self.ranks[pair.rank].slot);
        let shapes = [shot.shape, self.roster.targets[pair.place].shape];
        self.areas.entry(shapes).or_insert_with(|| spec.areas(&self.layout, shapes).into()).clone()
    }

    /// Where the target stands, if it ends the tick in one of the boxes.
    pub(super) fn find_box(&mut self, pair: Pair, spec: &Spec) -> Option<Standing> {
        if let Some(code) = self.look_up(self.end_offset(pair)) {
            self.count([Move, Skip]);
            self.count_if(Answer, code == 0);
            return (code == 0).then_some((Kind::Touch, Proof::Code(0)));
        }
        let areas = self.load_areas(pair, spec);
        let boxes = areas.boxes.iter().copied().chain(std::iter::repeat(Rect::EMPTY));
        self.find_area(pair, boxes.take(self.box_count)).map(|proof| (Kind::Touch, proof))
    }

    fn find_area(&mut self, pair: Pair, mut areas: impl Iterator<Item = Rect>) -> Option<Proof> {
        let offset = self.end_offset(pair);
        let area = areas.find(|&area| self.is_in(AreaX, offset, area))?;
        self.count([if self.is_cursor() { Prove } else { Return }]);
        Some(Proof::Area(area))
    }

    /// Where a target that does not touch stands. Only the cursor needs to know.
    pub(super) fn classify(&mut self, pair: Pair, spec: &Spec) -> Standing {
        if !self.is_cursor() {
            self.count([Return]);
            return (Kind::Clear, self.outside(Outside::Nowhere));
        }
        self.count_if(Move, self.layout.coded);
        match self.look_up(self.end_offset(pair)) {
            Some(code) if self.check(Skip, code == 0) => self.answer(Kind::Clear, Outside::Nowhere),
            Some(code) => self.classify_by_code(code),
            None => self.classify_by_area(pair, spec),
        }
    }

    fn answer(&mut self, kind: Kind, side: Outside) -> Standing {
        self.count([Answer]);
        (kind, self.outside(side))
    }

    pub(super) fn classify_by_code(&mut self, code: u8) -> Standing {
        let kind = kind_of(code);
        self.count([Is, Coded]);
        self.count_if(Is, kind != Kind::Left);
        self.count_if(Nudge, kind == Kind::Clear);
        (kind, Proof::Code(code))
    }

    fn classify_by_area(&mut self, pair: Pair, spec: &Spec) -> Standing {
        let ([x, y], [width, height]) = (self.end_offset(pair), self.layout.size());
        self.count([Classify, Short]);
        let (kind, side) = if x >= width {
            if is_negative(x) { (Kind::Left, Outside::Left) } else { (Kind::Right, Outside::Right) }
        } else if y >= height {
            let is_below = self.check(Short, is_negative(y));
            (Kind::Clear, if is_below { Outside::Below } else { Outside::Above })
        } else {
            let areas = self.load_areas(pair, spec);
            if let Some(proof) = self.find_area(pair, areas.clear.into_iter()) {
                return (Kind::Clear, proof);
            }
            (Kind::Clear, Outside::Nowhere)
        };
        self.answer(kind, side)
    }
}
