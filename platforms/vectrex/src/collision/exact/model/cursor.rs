//! The cursor method: shots ranked by height, and a handler for each target.

use super::pair::Pair;
use super::{Handler, Model, is_negative, less_as_word};
use crate::collision::exact::spec::Spec;
use crate::collision::exact::{Edit, Kind, Step::*};

/// Why a handler's proof failed.
enum Failure {
    /// The target is still in the cell, but the shot must be tested.
    InCell,
    /// It may have left the cell.
    Moved,
    /// The same handler of the rank below takes over.
    Sunk,
    /// Only the general case will do.
    Lost,
}

impl Model {
    pub(super) fn run_cursor(&mut self, spec: &Spec) {
        self.count([Enter, Walk, Next, Leave]);
        self.rank_shots();
        for place in 0..self.targets.len() {
            self.count([Next]);
            match self.targets[place].handler {
                Handler::At(rank, kind) => self.handle(Pair { rank, place }, kind, spec),
                Handler::Range { guard, top } => {
                    self.count([Ranged]);
                    self.general(place, guard, top, spec);
                }
                Handler::Under => {
                    if self.check(Compare, self.height(place) >= self.ranks[1].corner[1]) {
                        self.count([FallBack]);
                        self.general(place, 0, 0, spec);
                    }
                }
            }
        }
    }

    fn height(&self, place: usize) -> u8 {
        self.roster.targets[place].now[1]
    }

    fn rank_shots(&mut self) {
        let mut rank = self.shot_count();
        while rank > 0 {
            let corner = self.layout.corner(self.roster.shot(self.ranks[rank].slot).now);
            self.ranks[rank].corner = corner;
            self.count([Rank]);
            let Some(gap) = self.ranks[rank + 1].corner[1].checked_sub(corner[1]) else {
                self.count([CallWith, Swap, Restore, Jump]);
                self.ranks.swap(rank, rank + 1);
                self.edit(Edit::Doubt, rank, rank + 1);
                rank += 1;
                continue;
            };
            self.ranks[rank].gap = gap;
            if self.check(Gap, gap < self.layout.size()[1]) {
                self.count([Wipe]);
                self.ranks[rank + 1].gap = 0;
            }
            rank -= 1;
        }
    }

    /// Runs a handler, and whatever it falls back on.
    fn handle(&mut self, pair: Pair, kind: Kind, spec: &Spec) {
        let result = match kind {
            Kind::Left | Kind::Right => self.far(pair, kind),
            Kind::Touch | Kind::Clear => self.near(pair),
            Kind::Over => self.over(pair),
            _ => self.crowded(pair, kind),
        };
        let is_touching = matches!(kind, Kind::Touch | Kind::CrowdedTouch);
        let below = Pair { rank: pair.rank - 1, ..pair };
        match result {
            Ok(()) if is_touching => self.note(pair, true),
            Ok(()) => {}
            Err(Failure::InCell) => self.test_in_cell(pair, is_touching, spec),
            Err(Failure::Moved) if self.check(Descend, self.is_in_cell(below)) => {
                self.count([Call, Jump]);
                match is_touching {
                    true => self.part(pair),
                    false => _ = self.meet(pair, spec),
                }
                self.test_in_cell(below, false, spec);
            }
            Err(Failure::Sunk) => {
                self.count([HandOver]);
                self.targets[pair.place].handler = Handler::At(below.rank, kind);
                self.handle(below, kind, spec);
            }
            Err(_) => {
                self.count([FallBack]);
                self.general(pair.place, pair.rank - kind.depth(), pair.rank, spec);
            }
        }
    }

    fn is_in_cell(&self, pair: Pair) -> bool {
        self.end_offset(pair)[1] < self.ranks[pair.rank].gap
    }

    fn test_in_cell(&mut self, pair: Pair, was_touching: bool, spec: &Spec) {
        self.count([Call, Install]);
        self.count_if(Skip, was_touching);
        let kind = if was_touching { self.hold(pair, spec) } else { self.meet(pair, spec) };
        self.targets[pair.place].handler = Handler::At(pair.rank, kind);
    }

    /// The target's offset from the corner, as a handler works it out.
    fn offset(&self, pair: Pair) -> [u8; 2] {
        less_as_word(self.roster.targets[pair.place].now, self.ranks[pair.rank].corner)
    }

    /// Whether the offset `x` is in the half of the byte's range that lies on `side` of an envelope.
    fn is_beside(&self, x: u8, side: Kind) -> bool {
        match side {
            Kind::Left | Kind::LeftOfTwo => is_negative(x),
            _ => !is_negative(x.wrapping_sub(self.layout.size()[0])),
        }
    }

    fn check_side(&mut self, pair: Pair, side: Kind) -> bool {
        self.check(
            if side == Kind::Left { Left } else { Right },
            self.is_beside(self.offset(pair)[0], side),
        )
    }

    fn far(&mut self, pair: Pair, side: Kind) -> Result<(), Failure> {
        match (self.check_side(pair, side), self.check(Compare, self.is_in_cell(pair))) {
            (true, true) => Ok(()),
            (false, true) => Err(Failure::InCell),
            (true, false) if self.slide(pair, side) => Ok(()),
            _ => Err(Failure::Moved),
        }
    }

    /// Moves a target to the next cell down or up, if it was on `side` of both shots all through.
    fn slide(&mut self, from: Pair, side: Kind) -> bool {
        for rank in [from.rank - 1, from.rank + 1] {
            let to = Pair { rank, ..from };
            self.count([Reload]);
            let must_recheck = side == Kind::Left && rank < from.rank;
            if must_recheck && !self.check(Compare, is_negative(self.end_offset(from)[0]))
                || !self.check_side(to, side)
            {
                return false;
            }
            if self.check(Compare, self.is_in_cell(to)) {
                let was_beside =
                    self.check(WasBeside, self.is_beside(self.start_offset(to)[0], side));
                if was_beside {
                    self.count([Slide]);
                    self.targets[to.place].handler = Handler::At(rank, side);
                }
                return was_beside;
            }
        }
        false
    }

    fn is_proved(&mut self, pair: Pair) -> bool {
        self.is_in(ProofX, self.offset(pair), self.targets[pair.place].proof)
    }

    fn near(&mut self, pair: Pair) -> Result<(), Failure> {
        self.check(Near, self.is_in_cell(pair)).then_some(()).ok_or(Failure::Moved)?;
        self.is_proved(pair).then_some(()).ok_or(Failure::InCell)
    }

    fn over(&mut self, pair: Pair) -> Result<(), Failure> {
        let (height, corners) =
            (self.height(pair.place), [0, 1].map(|up| self.ranks[pair.rank + up].corner[1]));
        self.check(Compare, height < corners[1]).then_some(()).ok_or(Failure::Lost)?;
        self.check(Compare, height >= corners[0]).then_some(()).ok_or(Failure::Moved)?;
        if self.check(Short, height - corners[0] >= self.layout.size()[1]) {
            return Ok(());
        }
        let is_in_cell = self.check(Compare, self.is_in_cell(pair));
        self.count_if(Skip, !is_in_cell);
        Err(if is_in_cell { Failure::InCell } else { Failure::Lost })
    }

    fn crowded(&mut self, pair: Pair, kind: Kind) -> Result<(), Failure> {
        let height = self.height(pair.place);
        let is_below_next = self.check(Compare, height < self.ranks[pair.rank + 1].corner[1]);
        is_below_next.then_some(()).ok_or(Failure::Lost)?;
        let over_guard = height.checked_sub(self.ranks[pair.rank - kind.depth()].corner[1]);
        let is_over_guard = self.check(Compare, over_guard.is_some())
            && self.check(Short, over_guard >= Some(self.layout.size()[1]));
        let holds = match (is_over_guard, kind.depth()) {
            (true, 1) => self.check(Offset, true) && self.is_proved(pair),
            (true, _) => self.is_beside_all(pair, &[0, 1], kind),
            (false, 2) if pair.rank > 2 && self.has_sunk_beside(pair, kind) => {
                return Err(Failure::Sunk);
            }
            (false, _) => false,
        };
        holds.then_some(()).ok_or(Failure::Lost)
    }

    /// Whether the target is on `side` of the shots that are this many ranks down.
    fn is_beside_all(&mut self, pair: Pair, down: &[usize], side: Kind) -> bool {
        self.count_if(Nudge, side == Kind::RightOfTwo);
        down.iter().all(|down| {
            let offset = self.end_offset(Pair { rank: pair.rank - down, ..pair });
            self.check(Compare, self.is_beside(offset[0], side))
        })
    }

    fn has_sunk_beside(&mut self, pair: Pair, side: Kind) -> bool {
        let [start, _] = self.start_offset(Pair { rank: pair.rank - 2, ..pair });
        self.check(Edge, self.height(pair.place) < self.ranks[pair.rank].corner[1])
            && self.is_beside_all(pair, &[0], side)
            && self.check(WasBeside, self.is_beside(start, side))
    }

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
    fn general(&mut self, place: usize, old_guard: usize, old_top: usize, spec: &Spec) {
        self.count([General, Move, Move, Guard, Move, NextRank]);
        let height = self.height(place);
        let above = self.climb(old_top, height);
        let mut cursor = above - 1;
        while self.check(Climb, height < self.ranks[cursor].corner[1]) {
            cursor -= 1;
        }
        let guard = self.sink(cursor, height);
        self.count_if(Move, guard < old_guard);
        let mut kind = Kind::Over;
        for rank in (guard.min(old_guard) + 1..above).rev() {
            self.count([NextRank, Tested]);
            let found = self.test_rank(Pair { rank, place }, spec);
            if rank == cursor {
                self.count([Compare]);
                kind = found;
            }
        }
        let chosen = self.choose(Pair { rank: cursor, place }, cursor - guard, kind);
        self.count([if chosen.is_some() { Chosen } else { SetRange }]);
        self.targets[place].handler = chosen.unwrap_or(Handler::Range { guard, top: cursor });
    }

    fn test_rank(&mut self, pair: Pair, spec: &Spec) -> Kind {
        let ([start, _], [end, _]) = (self.start_offset(pair), self.end_offset(pair));
        let side = if is_negative(end) { Kind::Left } else { Kind::Right };
        let stayed_beside = self.check(Compare, !self.careful)
            && (self.check(Edge, side == Kind::Left)
                || self.check(Short, self.is_beside(end, side)))
            && self.check(WasBesideAny, self.is_beside(start, side));
        if stayed_beside {
            self.count([Short]);
            return side;
        }
        self.count([CallTest, Move]);
        self.test(pair, spec)
    }

    /// The handler, if there is one, for a target that is level with `depth` shots.
    fn choose(&mut self, pair: Pair, depth: usize, kind: Kind) -> Option<Handler> {
        if self.check(Choose, pair.rank == 0) {
            self.count([Short]);
            return Some(Handler::Under);
        }
        if self.check(Bound, self.ranks[pair.rank].gap > 0) || self.check(Short, kind == Kind::Over)
        {
            return Some(Handler::At(pair.rank, kind));
        }
        self.count([Depth, Short]);
        let has_handler = match kind {
            Kind::Left | Kind::Right if depth <= 2 => {
                self.count([Beneath, Short]);
                let beneath = self.end_offset(Pair { rank: pair.rank - 1, ..pair });
                self.is_beside(beneath[0], kind)
            }
            Kind::Left | Kind::Right => false,
            _ => depth == 1,
        };
        self.count_if(Skip, has_handler && kind == Kind::Right);
        self.count_if(Pick, has_handler);
        has_handler.then(|| Handler::At(pair.rank, Kind::ALL[kind as usize + Kind::SPACED]))
    }
}
