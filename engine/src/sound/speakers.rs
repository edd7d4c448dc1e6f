//! The sound device, through miniaudio.

use super::{Audio, SAMPLE_RATE, Stereo};
use crate::Observe;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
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

/// Plays the game on the default sound device. Without one, no sound is even rendered.
pub fn use_speakers(app: &mut App) {
    if let Some(speakers) = Speakers::open() {
        app.insert_non_send(speakers)
            .init_resource::<Audio>()
            .add_systems(Last, play.after(Observe));
    }
}

fn play(speakers: NonSend<Speakers>, audio: Res<Audio>) {
    speakers.queue.lock().unwrap_or_else(PoisonError::into_inner).add(audio.samples());
}

/// A device that plays until it is dropped.
struct Speakers {
    queue: Arc<Mutex<Queue>>,
    _device: Device<i16>,
}

impl Speakers {
    fn open() -> Option<Self> {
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
