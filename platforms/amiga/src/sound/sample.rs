//! Recorded sounds.

use super::paula::{CLOCK_HZ, LOUDEST, SHORTEST_PERIOD, Voice, Waveform};
use crate::chips::Slot;
use beamtime::art::{ArtError, Files};
use std::path::Path;
use std::sync::Arc;

/// A recording of 8-bit samples in one channel. It is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sample {
    pub(super) priority: u8,
    period: u16,
    volume: u8,
    pub(super) data: Arc<[i8]>,
}

impl Sample {
    /// The most samples that a channel can play in one go.
    pub const MAX_LENGTH: usize = 131_070;
    /// The most samples a second that DMA can feed.
    pub const MAX_RATE: u32 = CLOCK_HZ / SHORTEST_PERIOD as u32;

    /// `levels` at `rate` samples a second, or the nearest rate that Paula has.
    pub fn new(name: &str, rate: u32, levels: &[i8]) -> Result<Self, ArtError> {
        let (fastest, longest, length) = (Self::MAX_RATE, Self::MAX_LENGTH, levels.len());
        let reason = if !(55..=fastest).contains(&rate) {
            format!("has {rate} samples a second, and Paula plays 55 to {fastest}; resample it")
        } else if length > longest {
            format!("has {length} samples, and Paula plays {longest}; shorten it or lower its rate")
        } else {
            let period = ((CLOCK_HZ + rate / 2) / rate) as u16;
            return Ok(Self { priority: 0, period, volume: LOUDEST, data: levels.into() });
        };
        Err(ArtError::new(name, reason))
    }

    /// Reads a WAV file, mixed down to one channel of 8 bits. A rate that is too high for Paula is
    /// divided by a whole number, so 44,100 becomes 22,050.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ArtError> {
        let path = path.as_ref();
        Self::from_bytes(&path.to_string_lossy(), &Files::default().read(path)?)
    }

    /// The same as [`load`](Self::load), for `include_bytes!`. Errors call the sample `name`.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, ArtError> {
        let (rate, levels) = super::wav::decode(bytes).map_err(|cause| {
            ArtError::new(name, format!("cannot be read ({cause}); export it as a 16-bit PCM WAV"))
        })?;
        Self::new(name, rate, &levels)
    }

    /// The same recording at a volume from 0 to 64, which is the default. More counts as 64.
    pub fn volume(self, volume: u8) -> Self {
        Self { volume: volume.min(LOUDEST), ..self }
    }

    /// When the channels are full, a sound never cuts off one of higher priority. The default is 0.
    pub fn priority(self, priority: u8) -> Self {
        Self { priority, ..self }
    }

    /// The registers `age` frames after its start, or `None` once it is over.
    pub(super) fn voice(&self, age: u32) -> Option<Voice> {
        let clocks = self.data.len() as u64 * u64::from(self.period);
        (u64::from(age) * (Slot::PER_FRAME as u64) < clocks).then(|| Voice {
            waveform: Waveform { data: self.data.clone(), repeat: 0..0 },
            restart: (age == 0).then_some(0),
            period: self.period,
            volume: self.volume,
        })
    }
}
