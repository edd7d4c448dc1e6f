//! The cursor method: shots ranked by height, and a handler for each target.

use super::{Handler, Model, Pair, is_negative};
use crate::collision::cursor::spec::Spec;
use crate::collision::cursor::{Edit, Kind, Step::*};

impl Model {
    pub(super) fn run_cursor(&mut self, spec: &Spec) {
        self.count([Enter, Walk, Next, Leave]);
        self.rank_shots(spec.capacity(&self.layout)[0]);
        self.tally.add(Next, self.targets.len());
        for place in 0..self.targets.len() {
            match self.targets[place].handler {
                Handler::At(rank, kind) => self.handle(Pair { rank, place }, kind, spec),
                Handler::Range { guard, top } => {
                    self.count([Ranged]);
                    self.general(place, [guard, top], spec);
                }
                Handler::Under => self.under(Pair { rank: 0, place }, spec),
            }
        }
    }

    fn rank_shots(&mut self, capacity: usize) {
        let mut rank = self.shot_count();
        while rank > 0 {
            let corner = self.layout.corner(self.roster.shot(self.ranks[rank].slot).now);
            let (gap, has_crossed) = self.ranks[rank + 1].corner[1].overflowing_sub(corner[1]);
            (self.ranks[rank].corner, self.ranks[rank].gap) = (corner, gap);
            if rank == capacity {
                self.count([Highest]);
            } else if self.check(Rank, is_negative(gap) || gap < self.layout.size()[1]) {
                if self.check(Short, !is_negative(gap)) {
                    self.count([Wipe]);
                    self.ranks[rank + 1].gap = 0;
                } else if self.check(Crossed, has_crossed) {
                    self.count([CallWith, Swap, Restore, Jump]);
                    self.ranks.swap(rank, rank + 1);
                    self.edit(Edit::Doubt, rank, rank + 1);
                    rank += 2;
                }
            }
            rank -= 1;
        }
    }

    fn handle(&mut self, pair: Pair, kind: Kind, spec: &Spec) {
        match kind {
            Kind::Left | Kind::Right => self.beside(pair, kind, spec),
            Kind::Touch | Kind::Clear => self.near(pair, kind == Kind::Touch, spec),
            _ => self.crowded(pair, kind, spec),
        }
    }

    fn under(&mut self, pair: Pair, spec: &Spec) {
        if self.check(Compare, self.height(pair.place) < self.ranks[1].corner[1]) {
        } else if self.check(Compare, self.is_in_cell(pair.up())) {
            self.count([Jump]);
            self.enter_cell(pair.up(), spec);
        } else {
            self.fall_back(pair, 0, spec);
        }
    }

    pub(super) fn is_in_cell(&self, pair: Pair) -> bool {
        self.end_offset(pair)[1] < self.ranks[pair.rank].gap
    }

    pub(super) fn install(&mut self, pair: Pair, kind: Kind) {
        self.count([Install]);
        self.targets[pair.place].handler = Handler::at(pair.rank, kind);
    }

    /// Takes the general case, for a target that may have been level with `depth` ranks.
    pub(super) fn fall_back(&mut self, pair: Pair, depth: usize, spec: &Spec) {
        self.count([FallBack]);
        self.general(pair.place, [pair.rank - depth, pair.rank], spec);
    }

    /// Tests the shot whose cell the target is in, and installs the handler for its kind.
    pub(super) fn retest(&mut self, pair: Pair, was_touching: bool, spec: &Spec) {
        self.count([CallPlain, Retested, Chosen]);
        let (kind, proof) =
            if was_touching { self.hold(pair, spec) } else { self.meet(pair, spec) };
        let target = &mut self.targets[pair.place];
        (target.handler, target.proofs[0]) = (Handler::At(pair.rank, kind), proof);
    }
}
