//! A sliding body, and its words on the board.

use crate::board::Board;
use crate::entities::decisions::{place_of, words_of};
use crate::entities::{field, halves};
use beamtime::prelude::*;

/// The words of a body, and the places of those that its routines change.
pub(super) const BODY_WORDS: usize = 43;
const TOUCHING: u32 = 20;
const WALKER_STATE: u32 = 56;
pub(super) const REST: u32 = 72;
const NO_LADDER: u16 = 0x7fff;

/// A body that slides, at one moment.
#[derive(Clone, Copy)]
pub(in crate::entities) struct Body {
    pub at: FixedVec2,
    pub velocity: FixedVec2,
    pub is_placed: bool,
    pub area: Rect,
    touching: Touching,
    pub walker: Option<Walker>,
}

/// A body that the routines move in this tick.
pub(in crate::entities) struct Moving {
    pub entity: Entity,
    pub before: Body,
    pub after: Body,
    pub address: u32,
    pub record: u16,
    pub wraps: bool,
    pub is_collider: bool,
}

pub(super) fn edges(Rect { min, max }: Rect) -> [u16; 4] {
    [min.x, max.x, min.y, max.y].map(|edge| edge as u16)
}

/// A number with 16 bits of fraction.
fn long(value: Fixed) -> [u16; 2] {
    halves((value.to_bits() << 8) as u32)
}

impl Body {
    pub fn of(
        (slide, position, touching, velocity, walker): (
            &Slide,
            &Position,
            &Touching,
            Option<&Velocity>,
            Option<&Walker>,
        ),
    ) -> Self {
        Self {
            at: **position,
            velocity: velocity.map_or(FixedVec2::ZERO, |velocity| velocity.0),
            is_placed: position.is_placed(),
            area: slide.0,
            touching: *touching,
            walker: walker.copied(),
        }
    }

    pub fn touching(&self) -> u16 {
        let Touching { left, right, top, bottom, crushed } = self.touching;
        (0..).zip([left, right, top, bottom, crushed]).map(|(bit, is)| u16::from(is) << bit).sum()
    }

    fn walker_state(&self) -> [u16; 8] {
        let state = self.walker.map(|walker| walker.state).unwrap_or_default();
        let [press, footing] = [state.press, state.footing].map(|ticks| ticks.min(0x7fff) as u16);
        let [button, leaps, climbs, drops] =
            [state.was_jumping, state.is_leaping, state.is_climbing, state.is_dropping]
                .map(u16::from);
        let [ladder, below] =
            [state.ladder, state.ladder_below].map(|it| it.map_or(NO_LADDER, |x| x as u16));
        [button, press, footing, leaps, climbs, drops, ladder, below]
    }

    /// Its words on the board, for a move that starts at `from`.
    pub fn words(&self, record: u16, from: FixedVec2) -> Vec<u16> {
        let mut words = vec![record];
        words.extend(edges(self.area).into_iter().chain(long(from.x)).chain(long(from.y)));
        words.extend([self.is_placed.into(), self.touching(), self.walker.is_some().into()]);
        if let Some(walker) = self.walker {
            let (steer, grace) = (walker.steer.signum(), walker.grace.0.min(0x7ffe) as u16 + 1);
            words.extend([steer.x as u16, steer.y as u16, walker.jumps.into(), grace]);
            let Walker { speed, grip, gravity, jump_speed, fall_speed, climb_speed, .. } = walker;
            let speeds = [speed, grip.abs(), gravity, jump_speed, fall_speed, climb_speed];
            words.extend(speeds.into_iter().flat_map(long).chain(self.walker_state()));
        }
        words
    }
}

impl Moving {
    pub fn is_as_the_engine_left_it(&self, board: &Board) -> bool {
        let holds = |address: u32, words: &[u16]| {
            (0..).zip(words).all(|(n, &word)| board.word(address + 2 * n) == word)
        };
        let (record, [x, y, x_fraction, y_fraction]) =
            (self.record.into(), words_of(self.after.velocity));
        (self.wraps || place_of(record, board) == words_of(self.after.at))
            && holds(record + field::VELOCITY, &[x_fraction, y_fraction, x, y])
            && holds(self.address + TOUCHING, &[self.after.touching()])
            && (self.after.walker.is_none()
                || holds(self.address + WALKER_STATE, &self.after.walker_state()))
    }
}
