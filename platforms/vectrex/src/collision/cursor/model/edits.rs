//! Keeping each target's handler true when the ranks change.

use super::{Handler, Model, is_negative};
use crate::collision::cursor::areas::Outside;
use crate::collision::cursor::{Edit, Kind, Step::*};

/// Which targets a loop can deal with at a glance.
#[derive(Clone, Copy)]
pub(super) enum Quick {
    Never,
    /// Passes over those that are below this rank.
    SkipBelow(usize),
    /// Moves those that are above this rank up by one.
    RaiseFrom(usize),
}

impl Model {
    /// The rank under a target's range, and the highest in it.
    fn range(&self, place: usize) -> (usize, usize) {
        match self.targets[place].handler {
            Handler::Range { guard, top } => (guard, top),
            Handler::Under => (0, 0),
            Handler::At(rank, kind) => (rank - kind.depth(), rank),
        }
    }

    /// Does `action` for each target that is not dealt with at a glance.
    pub(super) fn each_target(&mut self, quick: Quick, mut action: impl FnMut(&mut Self, usize)) {
        let stop: &[_] = match quick {
            Quick::Never => &[AnyMore],
            Quick::SkipBelow(_) => &[Byte, Pass, Move, AnyMore],
            Quick::RaiseFrom(_) => &[Compare, Climb, AnyMore],
        };
        let mut stops = 1;
        for place in 0..self.targets.len() {
            let ((guard, top), handler) = (self.range(place), self.targets[place].handler);
            match (quick, handler) {
                (Quick::SkipBelow(rank), Handler::At(..) | Handler::Under) if top < rank => {
                    self.count([Pass])
                }
                (Quick::RaiseFrom(rank), Handler::At(at, kind)) if guard >= rank => {
                    self.count([Climb, Shift]);
                    self.targets[place].handler = Handler::At(at + 1, kind);
                }
                _ => {
                    self.count([Onward]);
                    stops += 1;
                    action(self, place);
                }
            }
        }
        self.count([Constant, Jump]);
        stop.iter().for_each(|&step| self.tally.add(step, stops));
    }

    pub(super) fn set_range(&mut self, place: usize, guard: usize, top: usize) {
        self.count([Demote]);
        self.targets[place].handler = Handler::Range { guard, top };
    }

    /// Brings each target's handler in line with an edit of the ranks from `first` to `last`.
    pub(super) fn edit(&mut self, edit: Edit, first: usize, last: usize) {
        let quick =
            if edit == Edit::Insert { Quick::RaiseFrom(last) } else { Quick::SkipBelow(first) };
        self.each_target(quick, |model, place| model.edit_target(place, edit, first, last));
    }

    pub(super) fn edit_target(&mut self, place: usize, edit: Edit, first: usize, last: usize) {
        let shifted = |rank: usize| rank.wrapping_add_signed(edit.shift());
        let ((guard, top), handler) = (self.range(place), self.targets[place].handler);
        self.count([Fetch]);
        self.count_if(FetchRange, matches!(handler, Handler::Range { .. }));
        if self.check(Compare, top < first) {
            return;
        }
        let is_above = self.check(Compare, guard >= last);
        match (is_above, edit, handler) {
            (true, Edit::Doubt, _) => {}
            (false, Edit::Doubt, _) => {
                self.count([Compare, Compare]);
                self.count_if(Byte, top < last);
                self.count_if(Pick, guard >= first);
                self.set_range(place, guard.min(first - 1), top.max(last));
            }
            (true, _, Handler::At(rank, kind)) => {
                self.count([Is, Shift]);
                self.targets[place].handler = Handler::At(shifted(rank), kind);
            }
            (true, ..) => {
                self.count_if(Is, edit == Edit::Remove);
                self.count([Nudge, Nudge]);
                self.set_range(place, shifted(guard), shifted(top));
            }
            (false, Edit::Remove, _) if self.keeps_in_cell([guard, top], first) => {
                self.count([Kept, Skip]);
                self.install_by_side(place, guard);
            }
            (false, Edit::Insert, _)
                if self.check(Compare, top == first) && self.check(Compare, guard == first) =>
            {
                self.place_by_lowest(place)
            }
            (false, Edit::Insert, _)
                if top > first
                    && self.check(Compare, guard == first)
                    && self.check(Is, true)
                    && let Handler::At(rank, kind) = handler
                    && self.started_over(place, last) =>
            {
                self.count([Shift]);
                self.targets[place].handler = Handler::At(rank + 1, kind);
            }
            (false, ..) => {
                self.count([Nudge]);
                self.set_range(place, guard, shifted(top));
            }
        }
    }

    /// Whether a target starts the tick above the envelope of a shot that has just been linked.
    fn started_over(&mut self, place: usize, rank: usize) -> bool {
        let height = self.roster.targets[place].before[1].checked_sub(self.ranks[rank].corner[1]);
        let is_over = self.check(WasAt, height.is_some())
            && self.check(Short, height >= Some(self.layout.size()[1]));
        self.count_if(WasLevel, !is_over);
        is_over
    }

    /// Gives a target that was below every shot a handler for a new lowest one, if it needs it.
    fn place_by_lowest(&mut self, place: usize) {
        let height = self.roster.targets[place].before[1];
        if self.check(WasAt, height >= self.ranks[1].corner[1]) {
            self.count([Constant, Skip]);
            self.install_by_side(place, 1);
        }
    }

    /// Gives a target the handler for the side of `rank` on which it starts the tick.
    pub(super) fn install_by_side(&mut self, place: usize, rank: usize) {
        let offset = self.roster.targets[place].before[0].wrapping_sub(self.ranks[rank].corner[0]);
        let kind = if self.check(Flank, is_negative(offset)) {
            Kind::Left
        } else if self.check(Is, self.is_beside(offset, Kind::Right)) {
            Kind::Right
        } else {
            self.count([Unproved]);
            self.targets[place].proofs[0] = self.outside(Outside::Nowhere);
            Kind::Clear
        };
        self.count([Settled]);
        self.targets[place].handler = Handler::at(rank, kind);
    }

    /// Whether a range has no shot but the one that goes.
    fn keeps_in_cell(&mut self, [guard, top]: [usize; 2], first: usize) -> bool {
        if !self.check(Compare, top == first) {
            return false;
        }
        let is_narrow = self.check(Narrow, guard + 1 == first);
        self.count_if(Compare, !is_narrow);
        is_narrow
    }
}
