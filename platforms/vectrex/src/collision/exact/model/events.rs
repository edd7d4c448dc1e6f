//! What happens when a body appears, goes, jumps or changes shape.

use super::{Handler, Model, Rank, Target, is_negative};
use crate::collision::exact::areas::Outside;
use crate::collision::exact::roster::Event;
use crate::collision::exact::spec::Method;
use crate::collision::exact::{Edit, Kind, Step::*};

/// Which targets a loop can deal with at a glance.
#[derive(Clone, Copy)]
enum Quick {
    Never,
    /// Passes over those that are below this rank.
    SkipBelow(usize),
    /// Moves those that are above this rank up by one.
    RaiseFrom(usize),
}

impl Model {
    pub(super) fn follow_events(&mut self) {
        if self.roster.events.is_empty() {
            return;
        }
        self.careful = false;
        for index in 0..self.roster.events.len() {
            self.follow(self.roster.events[index]);
        }
        self.count([Page, Wipe, CallPlain, CountShots, Return, Page]);
        [LastRow, Vector].into_iter().for_each(|step| self.count_if(step, self.is_cursor()));
        self.count_if(LoneVectors, self.layout.method == Method::Lone);
        if !self.is_cursor() {
            self.count([CountTargets, Short]);
            self.count_if(Byte, self.targets.is_empty());
        }
        self.lone.forget();
    }

    fn follow(&mut self, event: Event) {
        match event {
            Event::AddShot(slot) => self.link(slot),
            Event::RemoveShot(slot) => self.unlink(slot, 1 << slot),
            Event::TeleportShot(slot) => {
                self.count([Lift]);
                self.unlink(slot, 0);
                self.link(slot);
                self.recall_contacts(slot);
            }
            Event::ReshapeShot(slot) => {
                self.count([Byte, Reshape]);
                let rank = self.find(slot);
                self.finish_edit(Edit::Doubt, rank, rank);
            }
            Event::AddTarget(place) => {
                self.count([Call, Grow]);
                self.targets.push(Target {
                    handler: Handler::Under,
                    contacts: 0,
                    proofs: [self.outside(Outside::Nowhere); 2],
                });
                self.settle(place);
            }
            Event::RemoveTarget(place) => self.shrink(place),
            Event::PlaceTarget(place) => self.settle(place),
        }
    }

    /// The rank of the shot in `slot`, for the call that follows.
    fn find(&mut self, slot: usize) -> usize {
        self.count([CallWith, Move, Found, CallPlain]);
        let rank = self.ranks.iter().take_while(|rank| rank.slot != slot).count();
        self.tally.add(Climb, self.ranks.len() - 1 - rank);
        rank
    }

    /// The rank under a target's range, and the highest in it.
    fn range(&self, place: usize) -> (usize, usize) {
        match self.targets[place].handler {
            Handler::Range { guard, top } => (guard, top),
            Handler::Under => (0, 0),
            Handler::At(rank, kind) => (rank - kind.depth(), rank),
        }
    }

    /// Does `action` for each target that is not dealt with at a glance.
    fn each_target(&mut self, quick: Quick, mut action: impl FnMut(&mut Self, usize)) {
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

    fn recall_contacts(&mut self, slot: usize) {
        self.find(slot);
        self.count([Return]);
        self.each_target(Quick::Never, |model, place| {
            model.count([Move]);
            if model.check(Contact, model.targets[place].contacts >> slot & 1 == 1) {
                model.recall(place);
            }
        });
    }

    /// Makes sure that a target is tested against every shot.
    pub(super) fn recall(&mut self, place: usize) {
        self.count([Pick]);
        self.careful = true;
        if self.is_cursor() {
            self.count([Everything]);
            self.set_range(place, 0, self.shot_count());
        }
    }

    fn set_range(&mut self, place: usize, guard: usize, top: usize) {
        self.count([Demote]);
        self.targets[place].handler = Handler::Range { guard, top };
    }

    /// Takes a shot out of the ranks, and ends the contacts that have `bit`.
    fn unlink(&mut self, slot: usize, bit: u16) {
        let (rank, is_cursor) = (self.find(slot), self.is_cursor());
        self.count_if(Edited, is_cursor);
        self.each_target(
            if is_cursor { Quick::SkipBelow(rank) } else { Quick::Never },
            |model, place| {
                model.count([Move, Contact]);
                model.count_if(Release, model.targets[place].contacts & bit != 0);
                model.targets[place].contacts &= !bit;
                if is_cursor {
                    model.edit_target(place, Edit::Remove, rank, rank);
                }
            },
        );
        self.ranks.remove(rank);
        self.tally.add(CopyRank, self.ranks.len() - rank);
        self.count([Move, Unlinked]);
    }

    fn link(&mut self, slot: usize) {
        let corner = self.layout.corner(self.roster.shot(slot).before);
        let below_ceiling = self.ranks.iter().rev().skip(1);
        let moved = 1 + below_ceiling.take_while(|rank| corner[1] < rank.corner[1]).count();
        let rank = self.ranks.len() - moved;
        self.ranks.insert(rank, Rank { corner, gap: 0, slot });
        [OpenUp, Edge].into_iter().for_each(|step| self.tally.add(step, moved));
        self.tally.add(CopyWord, moved * usize::from(self.shape_counts[0] > 1));
        self.count([CallLink, Link, Linked]);

        self.finish_edit(Edit::Insert, rank - 1, rank);
    }

    fn finish_edit(&mut self, edit: Edit, first: usize, last: usize) {
        self.count([Return]);
        if self.is_cursor() {
            self.count([Edited]);
            self.edit(edit, first, last);
        }
    }

    /// Brings each target's handler in line with an edit of the ranks from `first` to `last`.
    pub(super) fn edit(&mut self, edit: Edit, first: usize, last: usize) {
        let quick =
            if edit == Edit::Insert { Quick::RaiseFrom(last) } else { Quick::SkipBelow(first) };
        self.each_target(quick, |model, place| model.edit_target(place, edit, first, last));
    }

    fn edit_target(&mut self, place: usize, edit: Edit, first: usize, last: usize) {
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
    fn install_by_side(&mut self, place: usize, rank: usize) {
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

    fn shrink(&mut self, place: usize) {
        let contacts = self.targets.swap_remove(place).contacts.count_ones() as usize;
        self.count([Call, FirstTarget, NextRank, Shrink, CopyWord, CopyWord, Shrunk]);
        self.tally.add(CopyWord, 2 * usize::from(self.is_cursor()));
        for step in [Contact, NextRank] {
            self.tally.add(step, self.shot_count());
        }
        for step in [Move, Release, Move] {
            self.tally.add(step, contacts);
        }
    }

    fn settle(&mut self, place: usize) {
        self.count([Place, Call, Settle]);
        if self.targets[place].contacts != 0 {
            self.recall(place);
        } else if self.is_cursor() {
            return self.locate(place);
        }
        self.count([Return]);
    }

    /// Gives a target the handler for where it starts the tick.
    fn locate(&mut self, place: usize) {
        self.count([Compare, Located]);
        let height = self.roster.targets[place].before[1];
        let top = self.climb(0, height) - 1;
        let guard = self.sink(top, height);
        self.count([Return]);
        if self.check(Guarded, top > guard + 1) {
            self.count([Spanned]);
            self.set_range(place, guard, top);
        } else {
            self.count([Byte]);
            self.install_by_side(place, top);
        }
    }
}
