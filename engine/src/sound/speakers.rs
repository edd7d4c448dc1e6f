//! The sound device, through miniaudio.

use super::{SAMPLE_RATE, Stereo};
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use std::collections::VecDeque;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

/// The sound that is held back, so that a late tick leaves no gap: 50 ms.
const CUSHION: usize = SAMPLE_RATE as usize / 20;

/// The default sound device. It plays until it is dropped.
pub struct Speakers {
    queue: Arc<Mutex<Queue>>,
    _device: Device<i16>,
}

impl Speakers {
    /// Opens the device, or gives `None` if there is none.
    pub fn open() -> Option<Self> {
        // Without a sound card, ALSA fills the terminal with errors before it fails.
        let alsa = Path::new("/dev/snd").exists().then_some(Backend::Alsa);
        let backends = [Backend::Wasapi, Backend::CoreAudio, Backend::PulseAudio];
        let backends = backends.into_iter().chain(alsa);
        let context = ContextBuilder::new().preferred_backends(backends).build().ok()?;

        let queue = Arc::<Mutex<Queue>>::default();
        let source = queue.clone();
        let mut device = DeviceBuilder::playback()
            .i16()
            .context(&context)
            .playback_channels(2)
            .sample_rate(SampleRate::Sr48000)
            .with_callback(move |_, out| {
                source.lock().unwrap_or_else(PoisonError::into_inner).take(out.as_chunks_mut().0);
            })
            .ok()?;
        device.device_start().ok()?;
        Some(Self { queue, _device: device })
    }

    /// Plays `samples` after those that are waiting.
    pub fn play(&self, samples: &[Stereo]) {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner).add(samples);
    }
}

#[derive(Default)]
struct Queue {
    samples: VecDeque<Stereo>,
    flowing: bool,
}

impl Queue {
    /// A device that has fallen behind skips ahead, so the delay stays short.
    fn add(&mut self, samples: &[Stereo]) {
        if self.samples.len() > 3 * CUSHION {
            self.samples.drain(..self.samples.len() - CUSHION);
        }
        self.samples.extend(samples);
        self.flowing |= self.samples.len() >= CUSHION;
    }

    fn take(&mut self, out: &mut [Stereo]) {
        for sample in out {
            self.flowing &= !self.samples.is_empty();
            *sample = self.samples.pop_front_if(|_| self.flowing).unwrap_or_default();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_queue_waits_for_its_cushion_and_never_grows_long() {
        let (mut queue, mut out) = (Queue::default(), [[9; 2]]);
        queue.add(&[[1; 2]; 960]);
        queue.take(&mut out);
        assert_eq!(out, [[0; 2]]);
        (0..100).for_each(|_| queue.add(&[[1; 2]; 960]));
        queue.take(&mut out);
        assert_eq!(out, [[1; 2]]);
        assert!(queue.samples.len() < 4 * CUSHION);
    }
}
