//! Testing one pair on the 68000, where no rule's routine has found it.

use super::members::Common;
use super::model::Model;
use super::routines::store_changes;
use super::{Method, bound};
use crate::board::{Arg, Board};
use crate::entities::field;
use beamtime::budget::Price;
use beamtime::collision::{Body, Meter};
use beamtime::prelude::*;

/// The most of a tick's lookups that wait for its frame to begin. Any more are estimated.
const MOST_EARLY_PAIRS: usize = 4096;

impl Model {
    /// Charges what it takes to test two plain bodies.
    pub(super) fn time_pair(&self, pair @ [a, b]: [&Body; 2], method: Method, meter: &mut Meter) {
        self.with(|common, board| {
            if !common.is_open && common.early_pairs.len() < MOST_EARLY_PAIRS {
                return common.early_pairs.push([a.clone(), b.clone()]);
            }
            let is_open = common.is_open;
            let test = |board: &mut Board| common.test_pair(pair, method, board);
            if !is_open || timed(board, meter, test).is_none() {
                meter.charge(bound::guess(pair), 1);
            }
        });
    }
}

/// Does `work` at the point that `meter` has reached, and charges its time.
pub(super) fn timed<T>(
    board: &mut Board,
    meter: &mut Meter,
    work: impl FnOnce(&mut Board) -> T,
) -> T {
    board.catch_up(meter.now());
    let start = board.now();
    let result = work(board);
    meter.wait(Price::measured("68000 routine", (board.now() - start).0));
    result
}

impl Common {
    /// Runs `touch` on two plain bodies, and gives its result unless they are beyond it.
    pub(super) fn test_pair(
        &mut self,
        pair: [&Body; 2],
        method: Method,
        board: &mut Board,
    ) -> Option<u16> {
        self.prepare(method, board)?;
        let table = self.names.methods + 4 * method.number() - self.names.rule_method;
        let args = self.arguments(pair, table, board)?;
        self.call(self.names.touch, &args, method, board).then(|| board.d(7) as u16)
    }

    /// What `touch` takes for two bodies, in the rule at `table`.
    pub(super) fn arguments(
        &mut self,
        [a, b]: [&Body; 2],
        table: u32,
        board: &mut Board,
    ) -> Option<[Arg; 7]> {
        let (start, step) = (a.start().saturating_sub(b.start()), a.step.saturating_sub(b.step));
        let word = |register, value: i32| Some(Arg::D(register, i16::try_from(value).ok()?.into()));
        Some([
            word(0, start.x)?,
            word(1, start.y)?,
            word(2, step.x)?,
            word(3, step.y)?,
            Arg::A(1, self.part_of(a, 0, board)?),
            Arg::A(2, self.part_of(b, 1, board)?),
            Arg::A(5, table),
        ])
    }

    /// The address of a part that has the shape of `body`: its record's, or a spare one.
    fn part_of(&mut self, body: &Body, spare: u32, board: &mut Board) -> Option<u32> {
        let member = self.member(body.id);
        let words = match member {
            Some(member) if body.is_map() => member.map.as_ref()?.words(&self.names),
            _ => self.parts.of(&body.shape, &self.names, board)?,
        };
        // A disk runs a call that waits for the display after the next tick's records are written.
        let record = self.member(body.id).filter(|_| !self.is_late);
        let holds_it =
            |&part: &u32| (0..).zip(words).all(|(n, word)| board.word(part + 2 * n) == word);
        let own = record.map(|member| u32::from(member.record) + field::PART).filter(holds_it);
        Some(own.unwrap_or_else(|| {
            let part = self.names.pair_parts + spare * self.names.PART;
            store_changes(board, part, &words);
            part
        }))
    }

    /// Calls a routine that tests parts, and says whether it could test all that it met. The
    /// overlay is told of each pair of masks that goes to the blitter.
    pub(super) fn call(
        &self,
        routine: u32,
        args: &[Arg],
        method: Method,
        board: &mut Board,
    ) -> bool {
        let before = board.word(self.names.gave_up);
        let stop = if method.uses_the_blitter() { self.names.find_overlap } else { 0 };
        board.call_stopping(routine, args, stop, |board| {
            let mask = |n| self.parts.mask_at(board.long(board.a(n) + self.names.part_data));
            let offset = IVec2::from([0, 1].map(|n| i32::from(board.d(n) as i16)));
            if let (Some(first), Some(second)) = (mask(1), mask(2)) {
                let at = offset + first.bounds().min - second.bounds().min;
                self.log.note_blit([first, second], at, !first.overlaps(second, offset));
            }
        });
        board.word(self.names.gave_up) == before
    }
}
