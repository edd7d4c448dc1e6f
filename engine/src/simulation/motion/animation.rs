//! Stepping through the frames of a picture and its collider.

use crate::Chores;
use crate::budget::{Ledger, Ticks};
use bevy_ecs::prelude::*;
use std::sync::Arc;

/// Chooses the frame of an entity's picture and collider, which change in the same tick.
///
/// ```
/// # use beamtime::prelude::*;
/// let walk = Animation::looping(0..4, Ticks(6));
/// let burst = Animation::looping([4, 5, 6], Ticks(3)).once();
/// assert_eq!((walk.frame(), burst.frame()), (0, 4));
/// ```
#[derive(Component, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Animation {
    steps: Arc<[(usize, Ticks)]>,
    step: usize,
    shown: u32,
    repeats: bool,
    finished: bool,
}

impl Animation {
    /// Shows each of `frames` for `each` ticks, over and over.
    pub fn looping(frames: impl IntoIterator<Item = usize>, each: Ticks) -> Self {
        Self::timed(frames.into_iter().map(|frame| (frame, each)))
    }

    /// Shows each frame for its own time, at least one tick, over and over.
    pub fn timed(frames: impl IntoIterator<Item = (usize, Ticks)>) -> Self {
        let steps = frames.into_iter().collect();
        Self { steps, step: 0, shown: 0, repeats: true, finished: false }
    }

    /// Stays on one frame.
    pub fn still(frame: usize) -> Self {
        Self { finished: true, ..Self::looping([frame], Ticks(1)) }
    }

    /// Plays through once, and then stays on the last frame.
    pub fn once(self) -> Self {
        Self { repeats: false, ..self }
    }

    /// Switches to `other`, unless that is already playing.
    pub fn play(&mut self, other: &Self) {
        if self.steps != other.steps || self.repeats != other.repeats {
            self.clone_from(other);
        }
    }

    /// The frame to show. Past the end of a picture's frames, it counts from their start again.
    pub fn frame(&self) -> usize {
        self.steps.get(self.step).map_or(0, |&(frame, _)| frame)
    }

    /// Whether it has stopped on its last frame.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// Each frame that it shows, with its time.
    pub fn steps(&self) -> &[(usize, Ticks)] {
        &self.steps
    }

    /// Whether it starts again after its last step.
    pub fn repeats(&self) -> bool {
        self.repeats
    }

    /// Which of its [`steps`](Self::steps) it is on, and for how many ticks that has shown.
    pub fn progress(&self) -> (usize, u32) {
        (self.step, self.shown)
    }

    fn advance(&mut self) {
        let length = self.steps.get(self.step).map_or(1, |&(_, ticks)| ticks.0.max(1));
        if self.shown < length {
            self.shown += 1;
        } else if self.step + 1 < self.steps.len() {
            (self.step, self.shown) = (self.step + 1, 1);
        } else if self.repeats {
            (self.step, self.shown) = (0, 1);
        } else {
            self.finished = true;
        }
    }
}

pub(super) fn advance(
    mut animations: Query<&mut Animation>,
    chores: Res<Chores>,
    mut ledger: ResMut<Ledger>,
) {
    let playing = animations.iter_mut().filter(|animation| !animation.finished);
    let count = playing.map(|mut animation| animation.advance()).count();
    ledger.charge_floating(chores.animation, count);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frames(mut animation: Animation) -> [usize; 7] {
        std::array::from_fn(|_| {
            animation.advance();
            animation.frame()
        })
    }

    #[test]
    fn each_frame_shows_for_its_own_time() {
        let animation = Animation::timed([(3, Ticks(2)), (5, Ticks(1))]);
        assert_eq!(frames(animation.clone()), [3, 3, 5, 3, 3, 5, 3]);
        assert_eq!(frames(animation.once()), [3, 3, 5, 5, 5, 5, 5]);
    }
}
