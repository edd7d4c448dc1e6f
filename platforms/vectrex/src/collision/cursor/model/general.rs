//! The cursor method's general case: a target whose handler no longer holds.

use super::proof::Standing;
use super::{Handler, Model, Pair, is_negative};
use crate::collision::cursor::areas::Outside;
use crate::collision::cursor::spec::Spec;
use crate::collision::cursor::{Kind, Step::*};

impl Model {
    /// The first rank over `rank` whose corner is above `height`.
    pub(super) fn climb(&mut self, mut rank: usize, height: u8) -> usize {
        rank += 1;
        while self.check(Climb, height >= self.ranks[rank].corner[1]) {
            rank += 1;
        }
        rank
    }

    /// The first rank from `rank` down whose envelope is wholly below `height`.
    pub(super) fn sink(&mut self, mut rank: usize, height: u8) -> usize {
        while self.check(Is, rank > 0)
            && self.check(Level, height - self.ranks[rank].corner[1] < self.layout.size()[1])
        {
            self.count([Sink]);
            rank -= 1;
        }
        rank
    }

    /// Tests every rank that the target was level with, is level with, or has passed.
    pub(super) fn general(&mut self, place: usize, [old_guard, old_top]: [usize; 2], spec: &Spec) {
        self.count([General, Move, Move, Guard, EachRank]);
        self.targets[place].proofs[1] = self.outside(Outside::Above);
        let height = self.height(place);
        let above = self.climb(old_top, height);
        let mut cursor = above - 1;
        while self.check(Climb, height < self.ranks[cursor].corner[1]) {
            cursor -= 1;
        }
        let guard = self.sink(cursor, height);
        self.count_if(Move, guard < old_guard);
        let mut kind = None;
        for rank in (guard.min(old_guard) + 1..above).rev() {
            self.count([EachRank]);
            let (found, proof) = self.test_rank(Pair { rank, place }, spec);
            if self.check(Tested, rank == cursor) {
                self.count([KeepKind]);
                (kind, self.targets[place].proofs[0]) = (Some(found), proof);
            } else if self.check(Short, rank + 1 == cursor) {
                self.count([KeepBelow]);
                self.targets[place].proofs[1] = proof;
            }
        }
        self.choose(Pair { rank: cursor, place }, guard, kind, spec);
    }

    fn test_rank(&mut self, pair: Pair, spec: &Spec) -> Standing {
        let [end, _] = self.end_offset(pair);
        let kind = if is_negative(end) { Kind::Left } else { Kind::Right };
        let stayed_beside = self.check(Compare, !self.careful)
            && (self.check(Edge, kind == Kind::Left)
                || self.check(Short, self.is_beside(end, kind)))
            && self.was_beside(WasBesideAny, pair, kind);
        if stayed_beside {
            self.count([Beside]);
            return (kind, self.outside(kind.outside()));
        }
        self.count([CallPlain]);
        self.test(pair, spec)
    }

    /// Gives a target in the cell of `pair` a handler. It has a `kind` if that shot was tested.
    fn choose(&mut self, pair: Pair, guard: usize, kind: Option<Kind>, spec: &Spec) {
        let handler = if self.check(Choose, pair.rank == 0) {
            Handler::Under
        } else if self.check(Bound, self.ranks[pair.rank].gap > 0) {
            self.count([Compare]);
            let Some(kind) = kind else {
                self.count([Jump]);
                return self.retest(pair, false, spec);
            };
            Handler::At(pair.rank, kind)
        } else if self.check(Depth, guard == pair.rank) {
            self.count([Short]);
            Handler::At(pair.rank, Kind::Over)
        } else if self.check(Short, pair.rank - guard > 2) {
            Handler::Range { guard, top: pair.rank }
        } else {
            Handler::At(pair.rank, self.choose_for_two(pair, kind))
        };
        self.count([if let Handler::Range { .. } = handler { SetRange } else { Chosen }]);
        self.targets[pair.place].handler = handler;
    }

    fn choose_for_two(&mut self, pair: Pair, kind: Option<Kind>) -> Kind {
        self.count([Sided]);
        let side = match kind {
            Some(Kind::Left) => Some(Kind::LeftOfTwo),
            Some(Kind::Right) => Some(Kind::RightOfTwo),
            _ => None,
        };
        let side = side.filter(|&side| {
            self.count([Beneath, Is]);
            self.is_beside(self.end_offset(pair.down(1))[0], side)
        });
        self.count_if(Short, side.is_none());
        side.unwrap_or(Kind::NearTwo)
    }
}
