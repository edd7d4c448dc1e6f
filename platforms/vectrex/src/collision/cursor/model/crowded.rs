//! The handlers for a cell that the envelope below reaches into.

use super::proof::Proof;
use super::{Handler, Model, Pair};
use crate::collision::cursor::areas::Outside;
use crate::collision::cursor::spec::Spec;
use crate::collision::cursor::{Kind, Step, Step::*};

impl Model {
    pub(super) fn crowded(&mut self, pair: Pair, kind: Kind, spec: &Spec) {
        match kind {
            Kind::Over if self.stays_over(pair) => {}
            Kind::Over => self.fall_back(pair, 1, spec),
            Kind::NearTwo => self.near_two(pair, spec),
            _ => self.beside_two(pair, kind, spec),
        }
    }

    fn stays_over(&mut self, pair: Pair) -> bool {
        self.is_between(Compare, [pair, pair]) && self.check(Short, self.is_over(pair))
    }

    /// Whether the target is in one of the cells from the upper to the lower.
    fn is_between(&mut self, step: Step, [upper, lower]: [Pair; 2]) -> bool {
        let height = self.height(upper.place);
        self.check(step, height < self.ranks[upper.rank + 1].corner[1])
            && self.check(step, height >= self.ranks[lower.rank].corner[1])
    }

    fn beside_two(&mut self, pair: Pair, side: Kind, spec: &Spec) {
        if !self.is_between(Compare, [pair, pair.down(1)]) {
            self.fall_back(pair, 2, spec);
        } else if self.check(Sided, self.is_over(pair.down(2))) {
            if !self.is_beside_all(pair, &[0, 1], side) {
                self.fall_back(pair, 2, spec);
            }
        } else if pair.rank == 2 {
            self.fall_back(pair, 2, spec);
        } else if !(self.check(Compare, true) && self.has_sunk(pair)) {
            self.lose(pair, spec);
        } else if self.is_beside_all(pair, &[0], side)
            && self.was_beside(WasBesideAny, pair.down(2), side)
        {
            self.hand_over(pair, side, spec);
        } else {
            self.count([Neared]);
            self.targets[pair.place].proofs = [self.outside(side.outside()); 2];
            self.hand_over_near(pair, spec);
        }
    }

    /// Whether the target is below the upper shot's envelope.
    fn has_sunk(&mut self, pair: Pair) -> bool {
        self.check(Sunk, self.height(pair.place) < self.ranks[pair.rank].corner[1])
    }

    /// Goes on with the handler for `kind` of the rank below.
    fn hand_over(&mut self, pair: Pair, kind: Kind, spec: &Spec) {
        self.count([HandOver]);
        self.targets[pair.place].handler = Handler::At(pair.rank - 1, kind);
        self.crowded(pair.down(1), kind, spec);
    }

    fn near_two(&mut self, pair: Pair, spec: &Spec) {
        self.count([Compare]);
        if !self.is_between(Bound, [pair, pair.down(1)]) {
            self.lose(pair, spec);
        } else if self.check(Guarding, self.is_over(pair.down(2))) {
            (0..2).for_each(|down| self.keep_proof(pair, down, spec));
        } else if self.has_sunk(pair) && self.check(Is, pair.rank > 2) {
            self.count([Skip]);
            self.hand_over_near(pair, spec);
        } else {
            self.lose(pair, spec);
        }
    }

    fn hand_over_near(&mut self, pair: Pair, spec: &Spec) {
        self.keep_proof(pair, 0, spec);
        self.count([Lowered, WasBesideAny, Skip]);
        let [start, _] = self.start_offset(pair.down(2));
        self.count_if(Short, !self.is_beside(start, Kind::Left));
        let side = [Kind::LeftOfTwo, Kind::RightOfTwo]
            .into_iter()
            .find(|&side| self.is_beside(start, side));
        let proof = self.outside(side.map_or(Outside::Above, Kind::outside));
        let proofs = &mut self.targets[pair.place].proofs;
        *proofs = [proofs[1], proof];
        match side {
            Some(side) if self.was_beside(WasBesideAny, pair.down(1), side) => {
                return self.hand_over(pair, side, spec);
            }
            Some(_) => self.count([Proved, Proved]),
            None => self.count([Constant, Proved]),
        }
        self.hand_over(pair, Kind::NearTwo, spec);
    }

    /// Takes the general case from the shared code.
    fn lose(&mut self, pair: Pair, spec: &Spec) {
        self.count([Lost]);
        self.general(pair.place, [pair.rank - 2, pair.rank], spec);
    }

    /// Checks the proof for the shot this many ranks `down`, and tests the shot if it fails.
    fn keep_proof(&mut self, cell: Pair, down: usize, spec: &Spec) {
        self.count([[Offset, OffsetBelow][down]]);
        let (pair, proof) = (cell.down(down), self.targets[cell.place].proofs[down]);
        let proof = match (self.check_proof(pair, proof), proof) {
            (Ok(()), _) if self.is_touching(pair) => return self.note(pair, true),
            (Ok(()), _) => return,
            (Err(Some(code)), Proof::Code(old)) if self.check(Bound, code & old != 0) => {
                self.count([Bound]);
                Proof::Code(code)
            }
            _ => {
                self.count([Move, CallPlain, Resume]);
                self.tally.add(Move, down);
                self.test(pair, spec).1
            }
        };
        self.targets[pair.place].proofs[down] = proof;
    }

    /// Whether the target is on `side` of the shots that are this many ranks down.
    fn is_beside_all(&mut self, pair: Pair, down: &[usize], side: Kind) -> bool {
        self.count_if(Nudge, side == Kind::RightOfTwo);
        down.iter().all(|&down| {
            let offset = self.end_offset(pair.down(down));
            self.check(Compare, self.is_beside(offset[0], side))
        })
    }
}
