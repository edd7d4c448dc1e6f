//! Storing what the game must have done to a record, for the routines to end where the engine did.

use super::field;
use super::state::State;
use crate::board::Board;
use beamtime::prelude::*;

/// A position or a velocity as its whole pixels, and then its fractions.
pub(super) fn words_of(vector: FixedVec2) -> [u16; 4] {
    let [x, y] = [vector.x, vector.y].map(Fixed::to_bits);
    [x >> 8, y >> 8, x << 8, y << 8].map(|word| word as u16)
}

pub(super) fn place_of(record: u32, board: &Board) -> [u16; 4] {
    [field::X, field::X + 2, field::FRACTION, field::FRACTION + 2].map(|at| board.word(record + at))
}

pub(super) fn decide_place(record: u32, at: FixedVec2, board: &mut Board) {
    let words = words_of(at);
    board.decide(record + field::X, &words[..2]);
    board.decide(record + field::FRACTION, &words[2..]);
}

pub(super) fn decide_velocity(record: u32, velocity: FixedVec2, board: &mut Board) {
    let [x, y, x_fraction, y_fraction] = words_of(velocity);
    board.decide(record + field::VELOCITY, &[x_fraction, y_fraction, x, y]);
}

pub(super) fn decide_motion(
    state: &State,
    scrolled: IVec2,
    (record, is_updated): (u32, bool),
    board: &mut Board,
) {
    let carried = if state.kind.is_on_screen { scrolled } else { IVec2::ZERO };
    let before = if is_updated { state.at - state.velocity - carried.into() } else { state.at };
    if !state.kind.moves && state.kind.wrap.is_none() {
        return decide_place(record, before, board);
    }
    decide_velocity(record, state.velocity, board);
    let (old, new) = (place_of(record, board), words_of(before));
    let size = state.kind.wrap.map_or(IVec2::ZERO, |area| area.size());
    let gets_there = |axis: usize| {
        let jump = i32::from(new[axis].wrapping_sub(old[axis]).cast_signed());
        old[2 + axis] == new[2 + axis] && (jump == 0 || is_updated && jump.abs() == size[axis])
    };
    if !(gets_there(0) && gets_there(1)) {
        decide_place(record, before, board);
    }
}

pub(super) fn decide_timer(timer: Timer, (record, is_counted): (u32, bool), board: &mut Board) {
    let word = |ticks: Ticks| ticks.0.min(i16::MAX as u32 - 1) as i16;
    let reload = if timer.repeats() { word(timer.length()) - 1 } else { -1 };
    let count = match timer.left() {
        _ if timer.rang() => 0,
        Ticks(0) => -1,
        left => word(left),
    };
    let old = board.word(record + field::TIMER).cast_signed();
    let before = match is_counted {
        true if old <= 0 && count == reload => old,
        true => count + 1,
        false => count,
    };
    board.decide(record + field::TIMER, &[before, reload].map(i16::cast_unsigned));
}
