//! What an entity has done since the bodies were last read, beyond where it now is.

use crate::math::{Angle, Fixed, FixedVec2};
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
    /// Whether that sweep had a corner.
    was_bent: bool,
    /// The ticks for which it has moved since it was spawned or teleported.
    pub ticks_on_path: u32,
    pub(super) angle: Angle,
    pub(super) corners: Vec<FixedVec2>,
    pub(super) wrapped_by: FixedVec2,
    pub(super) is_put_back: bool,
    /// The ticks of travel that a bounce has left over, for its next move. A ball that strikes a
    /// quarter of the way through its step owes 0.75, and so goes 1.75 times its velocity next.
    pub owed: Fixed,
    /// What it owed in the move that was last read.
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
        self.corners.push(corner);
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

    /// Ends the move that has just been read at `at`, and begins the next one there.
    #[inline]
    pub(super) fn begin_at(&mut self, at: FixedVec2, has_jumped: bool, angle: Angle) {
        let has_path = self.left_at.is_some() && !has_jumped;
        self.came_from = if has_path { self.from + self.wrapped_by } else { at };
        self.ticks_on_path = if has_path { self.ticks_on_path.saturating_add(1) } else { 0 };
        (self.left_at, self.from, self.wrapped_by) = (Some(at), at, FixedVec2::ZERO);
        self.angle = angle;
        (self.paid, self.owed, self.is_put_back) = (self.owed, Fixed::ZERO, false);
        (self.blocked, self.was_bent) = (FixedVec2::ZERO, !self.corners.is_empty());
        self.corners.clear();
    }

    pub(super) fn wrap_by(&mut self, shift: FixedVec2) {
        self.wrapped_by += shift;
    }

    /// At the end of a tick: if a reaction has moved it back along its step to `at`, its next sweep
    /// starts there. Whatever lies beyond the step is new ground, and is still swept.
    ///
    /// After a hit it is enough to go back on one axis, as when a ball is set against a wall.
    #[inline]
    pub fn note_reaction(&mut self, at: FixedVec2, was_hit: impl FnOnce() -> bool) {
        let (start, end) = (self.came_from, self.from);
        if at == end || self.was_bent {
            return;
        }
        let between =
            |at: Fixed, one: Fixed, other: Fixed| at.clamp(one.min(other), one.max(other));
        let from = FixedVec2 { x: between(at.x, start.x, end.x), y: between(at.y, start.y, end.y) };
        let on_the_line = start + (end - start).with_length((from - start).length());
        if (from - on_the_line).length() <= 1 || was_hit() {
            self.is_put_back |= from.floor() != end.floor();
            self.from = from;
        }
    }
}
