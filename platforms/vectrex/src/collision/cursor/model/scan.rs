//! Every pair in turn.

use super::{Model, Pair, is_negative};
use crate::collision::cursor::Step::*;
use crate::collision::cursor::spec::Spec;

/// The lowest and highest height in an envelope, now and in the last tick.
type Heights = [[u8; 2]; 2];

impl Model {
    pub(super) fn run_scan(&mut self, spec: &Spec) {
        self.count([Scan, Scanned]);
        self.tally.add(Jump, self.shot_count() - 1);
        for rank in 1..=self.shot_count() {
            self.count([Shot, Byte, ShotBefore, Byte, Rows, NextShot]);
            self.count_if(Skip, !self.careful);
            let shot = self.roster.shot(self.ranks[rank].slot);
            self.ranks[rank].corner = self.layout.corner(shot.now);
            let heights = [shot.now, shot.before].map(|position| self.heights(position));
            for place in (0..self.targets.len()).rev() {
                self.scan_pair(Pair { rank, place }, heights, spec);
            }
        }
        self.careful = false;
    }

    pub(super) fn heights(&mut self, shot: [u8; 2]) -> [u8; 2] {
        let bottom = self.layout.corner(shot)[1];
        let top = bottom.checked_add(self.layout.size()[1] - 1);
        self.count_if(Nudge, top.is_none());
        [bottom, top.unwrap_or(u8::MAX)]
    }

    fn scan_pair(&mut self, pair: Pair, heights: Heights, spec: &Spec) {
        self.count([Short]);
        self.count_if(Nudge, self.careful);
        if !self.careful && self.stays_above_or_below(pair.place, heights) {
            return;
        }
        self.count([Nudge]);
        if self.careful || !self.stays_beside(pair) {
            self.count([Visit, Visited]);
            self.test(pair, spec);
        }
    }

    fn stays_above_or_below(&mut self, place: usize, [now, before]: Heights) -> bool {
        let target = self.roster.targets[place];
        if self.check(Edge, target.now[1] > now[1]) {
            let was_above = self.check(Edge, target.before[1] > before[1]);
            self.count_if(Skip, !was_above);
            return was_above;
        }
        self.check(Compare, target.now[1] < now[0])
            && self.check(Edge, target.before[1] < before[0])
    }

    fn stays_beside(&mut self, pair: Pair) -> bool {
        let ([start, _], [end, _]) = (self.start_offset(pair), self.end_offset(pair));
        let width = self.layout.size()[0];
        if self.check(Side, is_negative(end)) {
            return self.check(Edge, is_negative(start));
        }
        if self.check(Short, end < width) {
            return false;
        }
        let was_right = self.check(Side, !is_negative(start.wrapping_sub(width)));
        self.count_if(Skip, !was_right);
        was_right
    }
}
