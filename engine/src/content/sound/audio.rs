//! The samples of one tick.

use crate::budget::Cycles;
use bevy_ecs::prelude::*;

/// Samples a second.
pub const SAMPLE_RATE: u32 = 48_000;

/// One sample for the left and one for the right.
pub type Stereo = [i16; 2];

/// The sound of the latest tick. This resource exists only while someone listens, and a platform
/// renders nothing without it. Insert it to hear a game from a test.
#[derive(Resource, Default)]
pub struct Audio {
    samples: Vec<Stereo>,
    /// The part of a sample that is still owed, times the machine's clock rate.
    remainder: u64,
}

impl Audio {
    /// The samples of the tick that has just run, which last as long as its frame did.
    pub fn samples(&self) -> &[Stereo] {
        &self.samples
    }

    /// Forgets the last tick's samples. A platform calls this before it renders a tick.
    pub fn begin_tick(&mut self) {
        self.samples.clear();
    }

    /// Fills the tick with `cycles` of silence, which leaves later ticks the samples that they had.
    pub(crate) fn hush(&mut self, cycles: Cycles, clock_hz: u32) {
        let remainder = self.remainder;
        self.begin_tick();
        self.render(cycles, clock_hz, Stereo::default);
        self.remainder = remainder;
    }

    /// Adds as many samples from `next` as `cycles` last, carrying the fraction to the next call.
    pub fn render(&mut self, cycles: Cycles, clock_hz: u32, next: impl FnMut() -> Stereo) {
        let owed = self.remainder + u64::from(cycles.0) * u64::from(SAMPLE_RATE);
        let clock = u64::from(clock_hz.max(1));
        self.remainder = owed % clock;
        self.samples.extend(std::iter::repeat_with(next).take((owed / clock) as usize));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fractions_of_a_sample_add_up() {
        let mut audio = Audio::default();
        (0..7).for_each(|_| audio.render(Cycles(1), 7, || [0; 2]));
        assert_eq!(audio.samples().len(), 48_000);
    }
}
