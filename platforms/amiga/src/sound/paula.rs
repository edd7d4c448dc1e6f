//! Paula's four channels of 8-bit samples.
//!
//! A channel plays one sample every `AUDxPER` colour clocks at a volume of `AUDxVOL` / 64. At the
//! end of its data it goes on from where `AUDxLC` and `AUDxLEN` then point. Channels 0 and 3 are on
//! the left. The Amiga 500's fixed low-pass filter follows; the "LED" filter, and channels that
//! modulate each other, are left out. Each side is given a fifth of the other, for headphones.

use beamtime::budget::Cycles;
use beamtime::sound::{SAMPLE_RATE, Stereo};
use std::ops::Range;
use std::sync::Arc;

pub const CHANNELS: usize = 4;
/// PAL colour clocks a second. Each lasts two CPU cycles.
pub const CLOCK_HZ: u32 = 3_546_895;
/// The shortest period that DMA can feed, at one word a line.
pub const SHORTEST_PERIOD: u16 = 124;
pub const LOUDEST: u8 = 64;

/// Samples in chip RAM, and the part of them that repeats. If that is empty, silence follows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Waveform {
    pub data: Arc<[i8]>,
    pub repeat: Range<usize>,
}

/// The registers of a channel whose DMA is on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Voice {
    pub waveform: Waveform,
    /// Where the waveform starts again now, if it does.
    pub restart: Option<usize>,
    pub period: u16,
    pub volume: u8,
}

impl Voice {
    /// The words that it fetches in `time`.
    pub fn words(&self, time: Cycles) -> usize {
        time.0.div_ceil(4 * u32::from(self.period.max(1))) as usize
    }
}

pub type Voices = [Option<Voice>; CHANNELS];

#[derive(Default)]
pub struct Paula {
    channels: [Channel; CHANNELS],
    filtered: [i32; 2],
}

#[derive(Default)]
struct Channel {
    voice: Option<Voice>,
    data: Arc<[i8]>,
    left: Range<usize>,
    level: i8,
    /// How long `level` still holds, in colour clocks times the output's sample rate.
    holds: u64,
}

impl Paula {
    pub fn write(&mut self, voices: &Voices) {
        for (channel, voice) in self.channels.iter_mut().zip(voices) {
            match voice {
                Some(Voice { waveform: Waveform { data, .. }, restart: Some(start), .. }) => {
                    *channel = Channel {
                        data: data.clone(),
                        left: *start..data.len(),
                        ..Default::default()
                    };
                }
                None => channel.left = 0..0,
                _ => {}
            }
            channel.voice.clone_from(voice);
        }
    }

    pub fn sample(&mut self) -> Stereo {
        /// One pole at 4.4 kHz: 256 (1 - e^(-2π 4,400 / 48,000)).
        const FILTER: i32 = 112;
        let [first, second, third, fourth] = self.channels.each_mut().map(Channel::sample);
        let (left, right) = (first + fourth, second + third);
        for (filtered, mixed) in self.filtered.iter_mut().zip([4 * left + right, 4 * right + left])
        {
            *filtered += (mixed * 2 / 5 - *filtered) * FILTER / 256;
        }
        self.filtered.map(|side| side as i16)
    }
}

impl Channel {
    /// The mean level over one sample of the output, within ±8,192.
    fn sample(&mut self) -> i32 {
        let Some(voice) = &self.voice else { return 0 };
        let (mut wanted, mut sum) = (u64::from(CLOCK_HZ), 0);
        while wanted > 0 {
            if self.holds == 0 {
                if self.left.is_empty() {
                    self.data = voice.waveform.data.clone();
                    self.left = voice.waveform.repeat.clone();
                }
                self.level =
                    self.left.next().and_then(|at| self.data.get(at)).copied().unwrap_or(0);
                self.holds = u64::from(voice.period.max(1)) * u64::from(SAMPLE_RATE);
            }
            let time = wanted.min(self.holds);
            sum += i64::from(self.level) * time as i64;
            (wanted, self.holds) = (wanted - time, self.holds - time);
        }
        (sum * i64::from(voice.volume) / i64::from(CLOCK_HZ)) as i32
    }
}
