//! The handlers for a cell that only its own envelope reaches into.

use super::proof::{Proof, kind_of};
use super::{Model, Pair, is_negative, less_as_word};
use crate::collision::cursor::spec::Spec;
use crate::collision::cursor::{Kind, Step, Step::*};

impl Model {
    pub(super) fn beside(&mut self, pair: Pair, side: Kind, spec: &Spec) {
        let [x, _] =
            less_as_word(self.roster.targets[pair.place].now, self.ranks[pair.rank].corner);
        let is_on_side = self.check_side([Left, Right], x, side);
        match (is_on_side, self.check(Compare, self.is_in_cell(pair))) {
            (true, true) => {}
            (true, false) => self.slide(pair, side, spec),
            (false, true) => {
                self.count([Jump]);
                self.enter_cell(pair, spec);
            }
            (false, false) => self.fall_back(pair, 1, spec),
        }
    }

    /// Whether `x` is on `side`, by a check that starts with the step for the left or the right.
    fn check_side(&mut self, [left, right]: [Step; 2], x: u8, side: Kind) -> bool {
        self.count_if(Short, side == Kind::Right);
        self.check(if side == Kind::Left { left } else { right }, self.is_beside(x, side))
    }

    /// Moves a target to the next cell without a test, if it was on `side` of both shots all through.
    fn slide(&mut self, from: Pair, side: Kind, spec: &Spec) {
        let to = self.next_cell(from).filter(|to| {
            let has_borrowed = side == Kind::Left && to.rank < from.rank;
            !has_borrowed || self.check(Short, is_negative(self.end_offset(from)[0]))
        });
        let Some(to) = to else { return self.fall_back(from, 1, spec) };
        let stayed_beside = to.rank > 0
            && self.check_side([Edge, Aside], self.end_offset(to)[0], side)
            && (to.rank < from.rank && self.check(Short, self.is_over(to))
                || self.was_beside(WasBeside, to, side));
        if stayed_beside { self.install(to, side) } else { self.change_cell(from, to, spec) }
    }

    /// Whether a target that is not below the corner is above the envelope.
    pub(super) fn is_over(&self, pair: Pair) -> bool {
        self.end_offset(pair)[1] >= self.layout.size()[1]
    }

    /// The cell below or above, if the target is in it.
    fn next_cell(&mut self, pair: Pair) -> Option<Pair> {
        let is_down = match pair.rank {
            1 => self.check(Edge, self.height(pair.place) < self.ranks[1].corner[1]),
            _ => self.check(Compare, self.is_in_cell(pair.down(1))),
        };
        match is_down {
            true => Some(pair.down(1)),
            false => self.check(Ascend, self.is_in_cell(pair.up())).then(|| pair.up()),
        }
    }

    /// Goes on in the next cell, when the shot of the last has been dealt with.
    fn change_cell(&mut self, from: Pair, to: Pair, spec: &Spec) {
        self.count([Jump]);
        match &self.codes {
            _ if to.rank == 0 => self.install(to, Kind::Clear),
            Some(codes) if to.rank < from.rank => {
                let start = codes.at([self.start_offset(to)[0], self.layout.size()[1]]);
                self.count([FromAbove]);
                self.start_with(to, start, spec);
            }
            _ => self.enter_cell(to, spec),
        }
    }

    /// Tests the shot of the target's cell, which it was apart from, and installs a handler.
    pub(super) fn enter_cell(&mut self, pair: Pair, spec: &Spec) {
        let Some(start) = self.look_up(self.start_offset(pair)) else {
            self.count([Compare]);
            return self.retest(pair, false, spec);
        };
        self.count([FromAnywhere, Skip]);
        self.start_with(pair, start, spec);
    }

    fn start_with(&mut self, pair: Pair, start: u8, spec: &Spec) {
        self.count([Started]);
        let end = self.look_up(self.end_offset(pair)).unwrap_or_default();
        self.change_code(pair, [start, end], spec);
    }

    pub(super) fn near(&mut self, pair: Pair, is_touching: bool, spec: &Spec) {
        if !self.check(Near, self.is_in_cell(pair)) {
            return self.leave_cell(pair, is_touching, spec);
        }
        if is_touching && let Some(code) = self.look_up(self.end_offset(pair)) {
            if self.check(Skip, code == 0) {
                return self.note(pair, true);
            }
            self.count([Move, PartOnly, Bound]);
            self.flip_contact(pair);
            return self.keep_code(pair, code);
        }
        let proof = self.targets[pair.place].proofs[0];
        match (self.check_proof(pair, proof), proof) {
            (Ok(()), _) if is_touching => self.note(pair, true),
            (Ok(()), _) => {}
            (Err(Some(end)), Proof::Code(start)) => self.change_code(pair, [start, end], spec),
            (Err(_), _) => {
                self.count([Compare]);
                self.retest(pair, is_touching, spec);
            }
        }
    }

    fn leave_cell(&mut self, pair: Pair, was_touching: bool, spec: &Spec) {
        let Some(to) = self.next_cell(pair) else { return self.fall_back(pair, 1, spec) };
        if was_touching && to.rank < pair.rank {
            self.count([PartOnly]);
            self.flip_contact(pair);
        } else if was_touching {
            self.part(pair);
        } else if !self.has_passed(pair) {
            self.count([Jump]);
            self.meet(pair, spec);
        }
        self.change_cell(pair, to, spec);
    }

    /// Whether the codes prove that a target which has left the cell missed its shot.
    fn has_passed(&mut self, pair: Pair) -> bool {
        self.count([Call]);
        let Proof::Code(start) = self.targets[pair.place].proofs[0] else { return false };
        let has_passed = self.look_up(self.end_offset(pair)).is_some_and(|end| start & end != 0);
        self.count([Passing, Bound, if has_passed { Return } else { Move }]);
        has_passed
    }

    fn change_code(&mut self, pair: Pair, [start, end]: [u8; 2], spec: &Spec) {
        if self.check(Bound, start & end != 0) {
            return self.keep_code(pair, end);
        }
        self.count([Call]);
        match self.lanes(pair, [start, end], spec) {
            true => self.install(pair, Kind::Touch),
            false => self.retest(pair, false, spec),
        }
    }

    fn keep_code(&mut self, pair: Pair, code: u8) {
        self.targets[pair.place].proofs[0] = Proof::Code(code);
        self.count([Bound]);
        self.count_if(Short, kind_of(code) != Kind::Left);
        self.install(pair, kind_of(code));
    }
}
