//! Shares a chip's few channels between effects and music.

use std::cmp::Reverse;

/// A sound that can take a channel for a while.
pub trait Clip: Ord {
    /// Its priority. It never cuts off a clip that ranks higher.
    fn rank(&self) -> u8;
    /// Whether it has ended, `age` steps after its start.
    fn is_over(&self, age: u32) -> bool;
}

/// The clips on each of `N` channels. They use the channels that the music leaves free, and always
/// the last. What plays does not depend on the order of a tick's requests.
pub struct Channels<C, const N: usize> {
    requests: Vec<C>,
    playing: [Option<(C, u32)>; N],
}

impl<C: Clip, const N: usize> Channels<C, N> {
    /// Asks for `clip` to start at the next step. If it is playing already, it starts again.
    pub fn request(&mut self, clip: C) {
        if !clip.is_over(0) && !self.requests.contains(&clip) {
            self.requests.push(clip);
        }
    }

    /// Ends `clip`, whether it is playing or about to start.
    pub fn stop(&mut self, clip: &C) {
        self.requests.retain(|requested| requested != clip);
        self.playing.iter_mut().for_each(|slot| _ = slot.take_if(|(playing, _)| playing == clip));
    }

    /// Moves on one step, with music on the first `music_voices` channels.
    /// Returns the number of requests, whether they got a channel or not.
    pub fn advance(&mut self, music_voices: usize) -> usize {
        for slot in &mut self.playing {
            let older = slot.take().map(|(clip, age)| (clip, age + 1));
            *slot = older.filter(|(clip, age)| !clip.is_over(*age));
        }
        let count = self.requests.len();
        self.requests.sort();
        for clip in self.requests.drain(..) {
            let slots = self.playing.iter_mut().skip(music_voices.min(N - 1)).rev();
            let claim = |slot: &Option<(C, u32)>| match slot {
                Some((old, _)) if *old == clip => (0, 0, Reverse(0)),
                None => (1, 0, Reverse(0)),
                Some((old, age)) => (2, old.rank(), Reverse(*age)),
            };
            if let Some(slot) = slots.min_by_key(|slot| claim(slot))
                && claim(slot).1 <= clip.rank()
            {
                *slot = Some((clip, 0));
            }
        }
        count
    }

    /// The clip on `channel`, and the steps since it started.
    pub fn get(&self, channel: usize) -> Option<(&C, u32)> {
        self.playing.get(channel)?.as_ref().map(|(clip, age)| (clip, *age))
    }
}

impl<C, const N: usize> Default for Channels<C, N> {
    fn default() -> Self {
        Self { requests: Vec::new(), playing: [const { None }; N] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sound::Effect;

    /// The pitch on each channel after a step with music on the first.
    fn step(channels: &mut Channels<Effect, 3>, requests: &[Effect]) -> [u32; 3] {
        requests.iter().for_each(|&effect| channels.request(effect));
        channels.advance(1);
        let step = |channel| channels.get(channel).and_then(|(effect, age)| effect.step(age));
        [0, 1, 2].map(|channel| step(channel).map_or(0, |step| step.millihertz / 1000))
    }

    #[test]
    fn a_new_effect_replaces_itself_or_the_oldest_that_ranks_no_higher() {
        let channels = &mut Channels::default();
        assert_eq!(step(channels, &[Effect::tone(1).priority(1)]), [0, 0, 1]);
        assert_eq!(step(channels, &[Effect::tone(1).priority(1)]), [0, 0, 1]);
        assert_eq!(step(channels, &[Effect::tone(2)]), [0, 2, 1]);
        assert_eq!(step(channels, &[Effect::tone(3).priority(1)]), [0, 3, 1]);
        assert_eq!(step(channels, &[Effect::tone(4)]), [0, 3, 1]);
        assert_eq!(step(channels, &[Effect::tone(5).priority(1)]), [0, 3, 5]);
    }

    #[test]
    fn the_order_of_requests_does_not_matter() {
        let play = |order: [u16; 3]| step(&mut Channels::default(), &order.map(Effect::tone));
        assert_eq!(play([1, 2, 3]), play([3, 1, 2]));
    }
}
