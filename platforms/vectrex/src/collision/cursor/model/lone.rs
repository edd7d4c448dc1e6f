//! One shot against the targets that are not above it, or were not in the last tick.

use super::{Model, Pair, is_negative};
use crate::collision::cursor::spec::Spec;
use crate::collision::cursor::{Kind, PATIENCE, Step::*};

/// The pass that the next tick takes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Vigil {
    Rebuild,
    Watch,
    Calm,
}

pub(super) struct Lone {
    vigil: Vigil,
    /// The places of the targets that were low at the end of the last tick, from the last.
    low: Vec<usize>,
    patience: u8,
}

impl Default for Lone {
    fn default() -> Self {
        Self { vigil: Vigil::Rebuild, low: Vec::new(), patience: 1 }
    }
}

impl Lone {
    /// After events, when the list may name the wrong targets.
    pub fn forget(&mut self) {
        self.vigil = Vigil::Rebuild;
    }
}

impl Model {
    pub(super) fn run_lone(&mut self, spec: &Spec) {
        let shot = self.roster.shot(0);
        let vigil = self.lone.vigil;
        match vigil {
            Vigil::Calm if self.is_calm(self.layout.corner(shot.now)[1]) => {
                return self.count([Return]);
            }
            Vigil::Calm => {
                self.count([Unsure]);
                self.lone.patience = PATIENCE;
            }
            Vigil::Rebuild if self.check(Bound, self.careful) => {
                self.count([Jump]);
                return self.run_scan(spec);
            }
            Vigil::Rebuild => {
                self.count([Rebuild, Rebuilt]);
                let [_, top] = self.heights(shot.before);
                self.sieve(|model, place| model.roster.targets[place].before[1] <= top);
            }
            Vigil::Watch => self.count([Move]),
        }
        self.lone.vigil = Vigil::Watch;
        self.watch(shot.now, spec);
    }

    fn is_calm(&mut self, corner: u8) -> bool {
        self.tally.add(Move, self.targets.len());
        let least = self.roster.targets.iter().fold(u8::MAX, |all, target| all & target.now[1]);
        let clearance = least.checked_sub(self.layout.size()[1] - 1);
        self.check(Short, clearance.is_some()) && self.check(Bound, clearance > Some(corner))
    }

    fn watch(&mut self, shot: [u8; 2], spec: &Spec) {
        self.count([Watch, Constant, NextLow, Constant, NextLow]);
        self.ranks[1].corner = self.layout.corner(shot);
        let [_, top] = self.heights(shot);
        for index in 0..self.lone.low.len() {
            let place = self.lone.low[index];
            self.count([NextLow]);
            if self.check(StillLow, self.height(place) > top) {
                self.count([Risen, Bound]);
                self.test_unless_beside(place, spec);
            }
        }
        self.sieve(|model, place| model.height(place) <= top);
        for index in 0..self.lone.low.len() {
            self.count([NextLow]);
            self.test_unless_beside(self.lone.low[index], spec);
        }
        if self.lone.low.is_empty() && self.check(Wait, self.lone.patience == 1) {
            self.lone.vigil = Vigil::Calm;
            return self.count([Calm]);
        }
        self.lone.patience -= u8::from(self.lone.low.is_empty());
        self.count([Return]);
    }

    fn sieve(&mut self, is_low: impl Fn(&Self, usize) -> bool) {
        let mut low = std::mem::take(&mut self.lone.low);
        low.clear();
        low.extend((0..self.targets.len()).rev().filter(|&place| is_low(self, place)));
        self.count([Sieve, Sieved]);
        self.tally.add(Bound, self.targets.len());
        self.tally.add(Low, low.len());
        self.lone.low = low;
    }

    fn test_unless_beside(&mut self, place: usize, spec: &Spec) {
        let pair = Pair { rank: 1, place };
        let ([start, _], [end, _]) = (self.start_offset(pair), self.end_offset(pair));
        let side = if self.check(LowSide, is_negative(end)) { Kind::Left } else { Kind::Right };
        if side == Kind::Left || self.check(Short, self.is_beside(end, side)) {
            if self.check(if side == Kind::Left { Edge } else { Side }, self.is_beside(start, side))
            {
                return;
            }
            self.count_if(Skip, side == Kind::Right);
        }
        self.count([CallPlain, VisitLow, VisitedLow]);
        self.test(pair, spec);
    }
}
