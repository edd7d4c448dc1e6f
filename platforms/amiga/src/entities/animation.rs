//! The tables of steps that animations are played from.

use super::{OWNER, field};
use crate::board::Board;
use beamtime::prelude::*;

/// The bytes of a step: its ticks, its frame, and the address of the next.
const STEP: u32 = 8;
/// With more tables than this, those that nothing is playing are let go.
const MANY_TABLES: usize = 64;

#[derive(Default)]
pub(super) struct Tables(Vec<Table>);

struct Table {
    animation: Animation,
    address: u32,
    used: Tick,
}

fn ticks(length: Ticks) -> u16 {
    length.0.clamp(1, u32::from(u16::MAX) - 1) as u16
}

impl Tables {
    /// The address of the first step of `animation`.
    fn of(&mut self, animation: &Animation, tick: Tick, board: &mut Board) -> Option<u32> {
        let is_same = |other: &Animation| {
            other.repeats() == animation.repeats() && other.steps() == animation.steps()
        };
        if let Some(table) = self.0.iter_mut().find(|table| is_same(&table.animation)) {
            table.used = tick;
            return Some(table.address);
        }
        if self.0.len() >= MANY_TABLES {
            let stale = self.0.extract_if(.., |table| table.used.0 + 1 < tick.0);
            stale.for_each(|table| board.release(table.address));
        }
        let count = animation.steps().len() as u32;
        let address = board.allocate(OWNER, (count * STEP) as usize)?;
        for (number, &(frame, length)) in (0..).zip(animation.steps()) {
            let after_the_last = if animation.repeats() { 0 } else { number };
            let next =
                address + STEP * if number + 1 < count { number + 1 } else { after_the_last };
            let words = [ticks(length), frame as u16, (next >> 16) as u16, next as u16];
            board.load(address + STEP * number, &words);
        }
        self.0.push(Table { animation: animation.clone(), address, used: tick });
        Some(address)
    }

    /// Makes `record` reach the step that `animation` is on, once it has been `counted` down.
    pub fn decide(
        &mut self,
        (record, counted): (u32, bool),
        animation: &Animation,
        tick: Tick,
        board: &mut Board,
    ) {
        let Some(first) = self.of(animation, tick, board) else { return };
        let (number, shown) = animation.progress();
        let step = first + STEP * number as u32;
        let wait = ticks(animation.steps()[number].1).saturating_sub(shown as u16) + 1;
        let (old_wait, old_step) =
            (board.word(record + field::WAIT), board.long(record + field::STEP));
        let goes_on_to_it = || board.long(old_step + 4) == step && board.word(step) == wait;
        if !(counted && old_wait == 1 && goes_on_to_it()) {
            let wait = wait.saturating_add(counted.into());
            let words = [wait, animation.frame() as u16, (step >> 16) as u16, step as u16];
            board.decide(record + field::WAIT, &words);
        }
    }
}
