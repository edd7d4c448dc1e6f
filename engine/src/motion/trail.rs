//! What an entity has done since the bodies were last read, beyond where it now is.

use super::{Position, Rotation};
use crate::math::{Angle, Fixed, FixedVec2};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;

/// The path of an entity's [`Position`] through one tick, in the same units.
#[derive(Component, Clone, Debug, Default)]
pub(crate) struct Trail {
    /// Where the last tick's move ended; `None` until it has been read once.
    left_at: Option<FixedVec2>,
    /// Where this tick's sweep starts. It differs from `left_at` if a reaction put the entity back.
    pub(super) from: FixedVec2,
    /// Where the last tick's sweep started, on the side of any wrap that it ended on.
    came_from: FixedVec2,
    pub(super) angle: Angle,
    pub(super) corners: Vec<FixedVec2>,
    pub(super) wrapped_by: FixedVec2,
    pub(super) is_put_back: bool,
    /// The ticks of travel that a bounce has left over, for its next move.
    pub owed: Fixed,
    /// The same for the move that was last read.
    paid: Fixed,
    /// The part of its velocity that its next move leaves out, because walls on both sides block it.
    pub blocked: FixedVec2,
}

impl Trail {
    /// Where the last tick's move ended, unless the entity is new.
    pub fn left_at(&self) -> Option<FixedVec2> {
        self.left_at
    }

    /// Notes that the move from [`left_at`](Self::left_at) changed direction at `corner`.
    pub fn turn_at(&mut self, corner: FixedVec2) {
        // An entity that was put back is swept from there, and does not pass this way.
        if self.left_at == Some(self.from) {
            self.corners.push(corner);
        }
    }

    /// Starts the next move, and its sweep, at `at`.
    pub fn put_back(&mut self, at: FixedVec2) {
        (self.left_at, self.from, self.came_from) = (Some(at), at, at);
        self.is_put_back = true;
    }

    /// How many ticks of travel there were in the move that was last read.
    pub fn last_move_ticks(&self) -> Fixed {
        self.paid + 1
    }

    /// How far `velocity` takes the entity in this tick.
    #[inline]
    pub(super) fn step_at(&self, velocity: FixedVec2) -> FixedVec2 {
        let velocity = velocity - self.blocked;
        if self.owed == Fixed::ZERO { velocity } else { velocity * (self.owed + 1) }
    }

    pub(super) fn wrap_by(&mut self, shift: FixedVec2) {
        self.wrapped_by += shift;
    }
}

/// Marks every position as read. Nothing may come between the reading and this.
pub(crate) fn settle(
    mut entities: Query<(&mut Position, &mut Trail, Option<&Rotation>, Has<Disabled>)>,
) {
    entities.iter_mut().for_each(|(mut position, mut trail, rotation, is_disabled)| {
        let (at, trail) = (**position, trail.bypass_change_detection());
        let has_path = trail.left_at.is_some() && !position.has_jumped();
        trail.came_from = if has_path { trail.from + trail.wrapped_by } else { at };
        (trail.left_at, trail.from, trail.wrapped_by) = (Some(at), at, FixedVec2::ZERO);
        trail.angle = rotation.map_or(Angle(0), |rotation| rotation.0);
        (trail.paid, trail.owed, trail.is_put_back) = (trail.owed, Fixed::ZERO, false);
        trail.blocked = FixedVec2::ZERO;
        trail.corners.clear();
        if !is_disabled {
            position.bypass_change_detection().settle();
        }
    });
}

/// At the end of a tick: an entity that a reaction has moved back over its own step is swept from
/// there. Any part of that move which lies beyond the step is new ground, and is still swept.
pub(super) fn note_put_back(mut entities: Query<(&Position, &mut Trail)>) {
    entities.iter_mut().for_each(|(position, mut trail)| {
        let (start, end) = (trail.came_from, trail.from);
        if **position != end {
            let between =
                |at: Fixed, one: Fixed, other: Fixed| at.clamp(one.min(other), one.max(other));
            let from = FixedVec2 {
                x: between(position.x, start.x, end.x),
                y: between(position.y, start.y, end.y),
            };
            trail.is_put_back |= from.floor() != end.floor();
            trail.from = from;
        }
    });
}
