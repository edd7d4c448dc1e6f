//! The test of one pair, and contact memory.

use super::proof::Standing;
use super::{Model, Pair, Tested, fits_byte, is_negative, signed};
use crate::collision::cursor::spec::Spec;
use crate::collision::cursor::{Kind, Step::*};
use beamtime::collision::Moment;

impl Model {
    pub(super) fn test(&mut self, pair: Pair, spec: &Spec) -> Standing {
        if !self.check(Contact, self.is_touching(pair)) {
            return self.meet(pair, spec);
        }
        self.count([Jump]);
        if self.check(Compare, !self.careful) {
            return self.hold(pair, spec);
        }
        let is_close = self.check(Recheck, self.is_close_in_x(pair))
            && self.check(Wrapped, self.is_close_in_y(pair));
        self.count([Jump]);
        let standing = if is_close { self.search(pair, spec) } else { self.end(pair, spec) };
        self.note(pair, standing.0 == Kind::Touch);
        standing
    }

    /// Tests a pair that was apart.
    pub(super) fn meet(&mut self, pair: Pair, spec: &Spec) -> Standing {
        let is_below = self.height(pair.place) < self.ranks[pair.rank].corner[1];
        let is_close = (self.check(Meet, !is_below) || self.check(Short, self.is_close_in_y(pair)))
            && self.check(CloseInX, self.is_close_in_x(pair));
        if !is_close {
            return self.after_sweep(pair, None, spec);
        }
        self.count([Before]);
        let codes = [self.start_offset(pair), self.end_offset(pair)].map(|at| self.look_up(at));
        if let [Some(start), Some(end)] = codes {
            self.count([Swapping]);
            if self.check(Compare, start & end != 0) {
                self.note(pair, false);
                return self.classify_by_code(end);
            }
        }
        let may_meet = self.layout.coded || self.may_meet(pair);
        let time = may_meet.then(|| self.sweep(pair, spec)).flatten();
        self.after_sweep(pair, time, spec)
    }

    pub(super) fn after_sweep(
        &mut self,
        pair: Pair,
        time: Option<Moment>,
        spec: &Spec,
    ) -> Standing {
        self.count([Jump]);
        let Some(time) = time else {
            self.note(pair, false);
            return self.classify(pair, spec);
        };
        self.start_contact(pair);
        if time == Moment::ZERO {
            self.count([AtOnce]);
        } else {
            self.count([Struck, Start]);
            self.list_hit(time);
        }
        self.search(pair, spec)
    }

    /// Tests a pair that was in contact.
    pub(super) fn hold(&mut self, pair: Pair, spec: &Spec) -> Standing {
        self.count([Hold]);
        let standing = self.search(pair, spec);
        self.note(pair, standing.0 == Kind::Touch);
        standing
    }

    /// Ends the contact of a pair that is known to be apart.
    pub(super) fn part(&mut self, pair: Pair) {
        self.count([Call, Part]);
        self.flip_contact(pair);
    }

    pub(super) fn start_contact(&mut self, pair: Pair) {
        self.note(pair, true);
        self.flip_contact(pair);
    }

    /// Sorts a hit into the list.
    pub(super) fn list_hit(&mut self, time: Moment) {
        let place = self.hit_times.partition_point(|&other| other <= time);
        let moves = self.hit_times.len() - place;
        self.tally.add(MoveHit, moves);
        self.tally.add(Order, moves + usize::from(place > 0));
        self.count([ListHit, if self.hit_times.is_empty() { Move } else { Lengthen }]);
        self.hit_times.insert(place, time);
    }

    pub(super) fn note(&mut self, pair: Pair, touched: bool) {
        let shot = self.roster.shot(self.ranks[pair.rank].slot);
        let indices = [shot.index, self.roster.targets[pair.place].index];
        self.tested.push(Tested { indices, touched });
    }

    pub(super) fn is_touching(&self, pair: Pair) -> bool {
        self.targets[pair.place].contacts >> self.ranks[pair.rank].slot & 1 == 1
    }

    pub(super) fn flip_contact(&mut self, pair: Pair) {
        self.targets[pair.place].contacts ^= 1 << self.ranks[pair.rank].slot;
    }

    /// Whether the two end the tick less than 128 apart, so that the offset has not wrapped round.
    pub(super) fn is_close_in_x(&self, pair: Pair) -> bool {
        let shot = self.roster.shot(self.ranks[pair.rank].slot);
        fits_byte(signed(shot.now).x - signed(self.roster.targets[pair.place].now).x)
    }

    fn is_close_in_y(&self, pair: Pair) -> bool {
        let (height, corner) =
            (self.roster.targets[pair.place].now[1], self.ranks[pair.rank].corner[1]);
        fits_byte(i32::from(height) - i32::from(corner))
    }

    /// Whether the target was not to one side of the envelope all through the tick.
    fn may_meet(&mut self, pair: Pair) -> bool {
        let ([start, _], [end, _]) = (self.start_offset(pair), self.end_offset(pair));
        let width = self.layout.size()[0];
        self.check(Sided, end < width)
            || self.check(Compare, !is_negative(start & end))
                && [start, end]
                    .into_iter()
                    .any(|x| self.check(Short, is_negative(x.wrapping_sub(width))))
    }

    /// Keeps the pair's contact if the target is in one of the boxes, and ends it if not.
    fn search(&mut self, pair: Pair, spec: &Spec) -> Standing {
        self.find_box(pair, spec).unwrap_or_else(|| self.end(pair, spec))
    }

    fn end(&mut self, pair: Pair, spec: &Spec) -> Standing {
        self.count([Ended]);
        self.flip_contact(pair);
        self.classify(pair, spec)
    }
}
