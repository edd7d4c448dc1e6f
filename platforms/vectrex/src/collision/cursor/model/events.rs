//! What happens when a body appears, goes, jumps or changes shape.

use super::edits::Quick;
use super::{Handler, Model, Rank, Target};
use crate::collision::cursor::areas::Outside;
use crate::collision::cursor::roster::Event;
use crate::collision::cursor::spec::Method;
use crate::collision::cursor::{Edit, Step::*};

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
