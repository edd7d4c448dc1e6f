//! What happens when a body appears, goes, jumps or changes shape.

use super::{Handler, Model, Rank, Target};
use crate::collision::exact::roster::Event;
use crate::collision::exact::spec::Method;
use crate::collision::exact::{Edit, Step::*};
use beamtime::math::Rect;

impl Model {
    pub(super) fn follow_events(&mut self) {
        if self.roster.events.is_empty() {
            return;
        }
        for index in 0..self.roster.events.len() {
            self.follow(self.roster.events[index]);
        }
        self.count([Page, CallPlain, CountShots, Return, Page]);
        self.count_if(Vector, self.layout.method != Method::Scan);
        for step in [CountTargets, CountPairs] {
            self.count_if(step, !self.is_cursor());
        }
        self.low = self.targets.len().checked_sub(1).map(|last| [0, last]);
    }

    fn follow(&mut self, event: Event) {
        match event {
            Event::AddShot(slot) => self.link(slot),
            Event::RemoveShot(slot) => {
                self.each_contact(slot, |model, place| {
                    model.count([Release]);
                    model.targets[place].contacts ^= 1 << slot;
                });
                self.unlink(slot);
            }
            Event::TeleportShot(slot) => {
                self.unlink(slot);
                self.link(slot);
                self.each_contact(slot, Self::recall);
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
                    proof: Rect::EMPTY,
                });
                self.settle(place);
            }
            Event::RemoveTarget(place) => self.shrink(place),
            Event::PlaceTarget(place) => self.settle(place),
        }
    }

    /// The rank of the shot in `slot`, for the call that follows.
    fn find(&mut self, slot: usize) -> usize {
        self.count([CallWith, Constant, Found, CallPlain]);
        let rank = self.ranks.iter().take_while(|rank| rank.slot != slot).count();
        self.tally.add(Climb, rank);
        rank
    }

    fn each_contact(&mut self, slot: usize, mut action: impl FnMut(&mut Self, usize)) {
        self.find(slot);
        self.count([FirstTarget, NextTarget, Return]);
        for place in 0..self.targets.len() {
            self.count([NextTarget]);
            if self.check(Contact, self.targets[place].contacts >> slot & 1 == 1) {
                action(self, place);
                self.count([Move]);
            }
        }
    }

    /// Makes sure that a target is tested against every shot.
    pub(super) fn recall(&mut self, place: usize) {
        if self.is_cursor() {
            self.count([Everything]);
            self.set_range(place, 0, self.shot_count());
        } else {
            self.count([Pick]);
            self.careful = true;
        }
    }

    fn set_range(&mut self, place: usize, guard: usize, top: usize) {
        self.count([Demote]);
        self.targets[place].handler = Handler::Range { guard, top };
    }

    fn unlink(&mut self, slot: usize) {
        let rank = self.find(slot);
        self.ranks.remove(rank);
        self.tally.add(CopyRank, self.ranks.len() - rank);
        self.count([Unlinked]);
        self.finish_edit(Edit::Remove, rank, rank);
    }

    fn link(&mut self, slot: usize) {
        let corner = self.layout.corner(self.roster.shot(slot).before);
        let below_ceiling = self.ranks.iter().rev().skip(1);
        let moved = 1 + below_ceiling.take_while(|rank| corner[1] < rank.corner[1]).count();
        let rank = self.ranks.len() - moved;
        self.ranks.insert(rank, Rank { corner, gap: 0, slot });
        self.tally.add(OpenUp, moved);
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
        self.count([FirstTarget, NextTarget]);
        let shifted = |rank: usize| rank.wrapping_add_signed(edit.shift());
        for place in 0..self.targets.len() {
            let handler = self.targets[place].handler;
            let (guard, top) = match handler {
                Handler::Range { guard, top } => (guard, top),
                Handler::Under => (0, 0),
                Handler::At(rank, kind) => (rank - kind.depth(), rank),
            };
            self.count([Fetch, NextTarget]);
            self.count_if(FetchRange, matches!(handler, Handler::Range { .. }));
            if self.check(Compare, top < first) {
                continue;
            }
            match (self.check(Compare, guard >= last), edit, handler) {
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
                    self.count([Is, Nudge, Nudge]);
                    self.set_range(place, shifted(guard), shifted(top));
                }
                (false, ..) => {
                    self.count([Nudge]);
                    self.set_range(place, guard, shifted(top));
                }
            }
        }
    }

    fn shrink(&mut self, place: usize) {
        let contacts = self.targets.swap_remove(place).contacts.count_ones() as usize;
        self.count([Call, FirstTarget, NextRank, Shrink, CopyWord, CopyWord, Shrunk]);
        self.count_if(CopyWord, self.is_cursor());
        for step in [Contact, NextRank] {
            self.tally.add(step, self.shot_count());
        }
        for step in [Move, Release, Move] {
            self.tally.add(step, contacts);
        }
    }

    fn settle(&mut self, place: usize) {
        self.count([Constant, Call, Settle, Return]);
        if self.targets[place].contacts != 0 {
            self.recall(place);
        } else if self.is_cursor() {
            self.count([Compare, Located, Spanned]);
            let height = self.roster.targets[place].before[1];
            let top = self.climb(0, height) - 1;
            let guard = self.sink(top, height);
            self.set_range(place, guard, top);
        }
    }
}
