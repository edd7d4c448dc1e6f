//! Recorded sounds.

mod codecs;
mod iff;
mod recording;
#[cfg(test)]
mod tests;
mod wav;

use super::paula::{CLOCK_HZ, LOUDEST, SHORTEST_PERIOD, Voice, Waveform};
use crate::chips::Slot;
use beamtime::art::{ArtError, Files, wrong_kind};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

/// A recording of 8-bit samples in one channel. It is cheap to clone.
///
/// ```
/// # use beamtime_amiga::prelude::*;
/// let engine = Sample::new("engine", 8000, &[0, 90, 40, -70, 20, -90])?.looping(2..6);
/// assert_eq!(engine.repeat(), 2..6);
/// # Ok::<(), ArtError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sample {
    pub(super) priority: u8,
    period: u16,
    volume: u8,
    pub(super) data: Arc<[i8]>,
    /// The start and the end of its loop.
    repeat: [usize; 2],
}

impl Sample {
    /// The most samples that a channel can play in one go.
    pub const MAX_LENGTH: usize = 131_070;
    /// The most samples a second that DMA can feed.
    pub const MAX_RATE: u32 = CLOCK_HZ / SHORTEST_PERIOD as u32;
    const MIN_RATE: u32 = CLOCK_HZ.div_ceil(u16::MAX as u32);

    /// `levels` at `rate` samples a second, or the nearest rate that Paula has.
    pub fn new(name: &str, rate: u32, levels: &[i8]) -> Result<Self, ArtError> {
        let (slowest, fastest) = (Self::MIN_RATE, Self::MAX_RATE);
        let (longest, length) = (Self::MAX_LENGTH, levels.len());
        let reason = if !(slowest..=fastest).contains(&rate) {
            format!(
                "has {rate} samples a second, and Paula plays {slowest} to {fastest}; resample it"
            )
        } else if length > longest {
            format!("has {length} samples, and Paula plays {longest}; shorten it or lower its rate")
        } else {
            let (period, data) = (((CLOCK_HZ + rate / 2) / rate) as u16, levels.into());
            return Ok(Self { priority: 0, period, volume: LOUDEST, data, repeat: [0; 2] });
        };
        Err(ArtError::new(name, reason))
    }

    /// Reads a WAV, IFF 8SVX, AIFF or MP3 file, mixed down to one channel of 8 bits. An 8SVX keeps
    /// its loop and its volume.
    ///
    /// A rate that is too high for Paula is divided by a whole number, so 44,100 becomes 22,050. A
    /// sound that is still too long is resampled to fit, and a warning says so.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ArtError> {
        let path = path.as_ref();
        Self::from_bytes(&path.to_string_lossy(), &Files::default().read(path)?)
    }

    /// The same as [`load`](Self::load), for `include_bytes!`. Errors call the sample `name`.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, ArtError> {
        let recording = match (bytes.get(..4), bytes.get(8..12)) {
            (_, Some(b"WAVE")) => wav::read(name, bytes),
            (_, Some(b"8SVX" | b"16SV")) => iff::read_8svx(bytes),
            (_, Some(b"AIFF" | b"AIFC")) => iff::read_aiff(bytes),
            (Some([b'I', b'D', b'3', _] | [0xFF, 0xE0..0xFE, ..]), _) => codecs::mp3(bytes),
            _ => Err(wrong_kind(bytes, "a WAV, IFF 8SVX, AIFF or MP3 sound")),
        };
        recording.map_err(|reason| ArtError::new(name, reason))?.into_sample(name)
    }

    /// The same recording at a volume from 0 to 64, which is the default. More counts as 64.
    pub fn volume(self, volume: u8) -> Self {
        Self { volume: volume.min(LOUDEST), ..self }
    }

    /// When the channels are full, a sound never cuts off one of higher priority. The default is 0.
    pub fn priority(self, priority: u8) -> Self {
        Self { priority, ..self }
    }

    /// The same recording, which after playing through repeats these of its
    /// [`levels`](Self::levels) until it is stopped. `0..usize::MAX` repeats them all.
    pub fn looping(self, part: Range<usize>) -> Self {
        let end = part.end.min(self.data.len());
        Self { repeat: if part.start < end { [part.start, end] } else { [0; 2] }, ..self }
    }

    /// The same recording with no loop.
    pub fn once(self) -> Self {
        self.looping(0..0)
    }

    /// The levels that it repeats, which are none if it plays once.
    pub fn repeat(&self) -> Range<usize> {
        self.repeat[0]..self.repeat[1]
    }

    /// Its samples, as Paula plays them.
    pub fn levels(&self) -> &[i8] {
        &self.data
    }

    /// The registers `age` frames after its start, or `None` once it is over.
    pub(super) fn voice(&self, age: u32) -> Option<Voice> {
        let clocks = self.data.len() as u64 * u64::from(self.period);
        let is_playing = u64::from(age) * (Slot::PER_FRAME as u64) < clocks;
        (is_playing || !self.repeat().is_empty()).then(|| Voice {
            waveform: Waveform { data: self.data.clone(), repeat: self.repeat() },
            restart: (age == 0).then_some(0),
            period: self.period,
            volume: self.volume,
        })
    }
}
