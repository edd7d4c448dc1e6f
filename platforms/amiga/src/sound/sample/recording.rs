//! A sound as its file has it, and what must change for Paula to play it.

use super::Sample;
use crate::sound::paula::LOUDEST;
use beamtime::art::{ArtError, note};
use std::ops::Range;

pub struct Recording {
    rate: u32,
    /// The mean of the channels.
    levels: Vec<i16>,
    pub repeat: Range<usize>,
    pub volume: u8,
}

impl Recording {
    /// From a level for each channel in turn.
    pub fn mixed(rate: u32, channels: usize, levels: &[i16]) -> Self {
        let mean = |levels: &[i16]| {
            (levels.iter().map(|&it| i64::from(it)).sum::<i64>() / levels.len() as i64) as i16
        };
        let levels = levels.chunks_exact(channels.max(1)).map(mean).collect();
        Self { rate, levels, repeat: 0..0, volume: LOUDEST }
    }

    pub fn into_sample(self, name: &str) -> Result<Sample, ArtError> {
        let (length, longest) = (self.levels.len() as u64, Sample::MAX_LENGTH as u64);
        if length == 0 {
            return Err(ArtError::new(name, "has no sound in it; save it again"));
        }
        // Each new level stands for `step.0 / step.1` of the old.
        let mut step = (u64::from(self.rate.div_ceil(Sample::MAX_RATE).max(1)), 1);
        let is_too_long = length.div_ceil(step.0) > longest;
        if is_too_long {
            step = (length, longest);
        }
        let rate = ((u64::from(self.rate) * step.1 + step.0 / 2) / step.0) as u32;
        let sample = Sample::new(name, rate, &self.resampled(step))?;
        if is_too_long {
            note(
                name,
                format!(
                    "is longer than the {longest} samples that Paula plays in one go, so it is \
                     resampled to {rate} a second; shorten it to keep its treble"
                ),
            );
        }
        let moved = |at: usize| ((at as u64).min(length) * step.1).div_ceil(step.0) as usize;
        Ok(sample.volume(self.volume).looping(moved(self.repeat.start)..moved(self.repeat.end)))
    }

    /// Each level is the mean over the time that it lasts, in 8 bits.
    fn resampled(&self, (new_time, old_time): (u64, u64)) -> Vec<i8> {
        let whole = self.levels.len() as u64 * old_time;
        let mean = |start: u64| {
            let end = (start + new_time).min(whole);
            let weighted = |old: u64| {
                let time = end.min((old + 1) * old_time) - start.max(old * old_time);
                i64::from(self.levels[old as usize]) * time as i64
            };
            let sum: i64 = (start / old_time..end.div_ceil(old_time)).map(weighted).sum();
            ((sum / (end - start) as i64 + 128) >> 8).clamp(-128, 127) as i8
        };
        (0..whole.div_ceil(new_time)).map(|new| mean(new * new_time)).collect()
    }
}

/// The reason for refusing a file that breaks its own format.
pub fn damaged(cause: &str) -> String {
    format!("is damaged ({cause}); export it as a 16-bit PCM WAV")
}
