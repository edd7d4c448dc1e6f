//! The sound device, through miniaudio.
//!
//! A device whose sound server has gone can block whoever touches it, even to close it. So a thread
//! of its own looks after it, for which the game never waits.

use crate::sound::{SAMPLE_RATE, Stereo};
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use std::collections::VecDeque;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

/// The sound that is held back, so that a late tick leaves no gap: 50 ms.
const CUSHION: usize = SAMPLE_RATE as usize / 20;
/// A device that has asked for no sound in this time has stopped.
const PATIENCE: Duration = Duration::from_secs(3);

/// The default sound device, whenever there is one, until the program ends.
#[derive(Clone, Default)]
pub(super) struct Speakers(Arc<Mutex<Queue>>);

impl Speakers {
    pub fn open() -> Self {
        let speakers = Self::default();
        let theirs = speakers.clone();
        thread::spawn(move || theirs.keep_connected());
        speakers
    }

    pub fn play(&self, samples: &[Stereo]) {
        self.queue().add(samples);
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn keep_connected(&self) {
        // Without a sound card, ALSA fills the terminal with errors before it fails. And where a
        // sound server is only restarting, it would take the card from it.
        let mut may_use_alsa = Path::new("/dev/snd").exists();
        loop {
            let native = self.connect(&[Backend::Wasapi, Backend::CoreAudio, Backend::PulseAudio]);
            may_use_alsa &= native.is_none();
            let device = native.or_else(|| may_use_alsa.then(|| self.connect(&[Backend::Alsa]))?);
            may_use_alsa &= device.is_some();
            thread::sleep(PATIENCE);
            while std::mem::take(&mut self.queue().was_asked) {
                thread::sleep(PATIENCE);
            }
            if let Some(device) = device {
                thread::spawn(move || drop(device));
            }
        }
    }

    fn connect(&self, backends: &[Backend]) -> Option<Device<i16>> {
        let context = ContextBuilder::new().preferred_backends(backends.to_vec()).build().ok()?;
        let source = self.clone();
        let mut device = DeviceBuilder::playback()
            .i16()
            .context(&context)
            .playback_channels(2)
            .sample_rate(SampleRate::Sr48000)
            .with_callback(move |_, out| source.queue().take(out.as_chunks_mut().0))
            .ok()?;
        device.device_start().ok()?;
        Some(device)
    }
}

#[derive(Default)]
struct Queue {
    samples: VecDeque<Stereo>,
    flowing: bool,
    was_asked: bool,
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
        self.was_asked = true;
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
