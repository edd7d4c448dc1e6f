//! The interrupt routines: effects and tunes step at each vertical blank, and a module by its timer.

use super::fader::{Fader, scaled};
use super::paula::{CHANNELS, LOUDEST, Voice, Voices};
use super::tracker::Tracker;
use super::{Module, Sample, prices, waves};
use beamtime::budget::Cycles;
use beamtime::sound::{Channels, Clip, Effect, Tune};
use std::sync::Arc;

/// What [`Sound::play`](super::Sound::play) takes: a reference to either of these.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Playable {
    /// An effect written in code.
    Effect(Effect),
    /// A recording.
    Sample(Sample),
}

/// What [`Sound::play_music`](super::Sound::play_music) takes: a reference to either of these.
#[derive(Clone)]
pub enum Music {
    /// A tune written in code.
    Tune(Tune),
    /// A ProTracker module.
    Module(Module),
}

#[derive(Default)]
pub struct Player {
    clips: Channels<Playable, CHANNELS>,
    tune: Option<(Tune, u64)>,
    /// A module, with the time until its next tick.
    module: Option<(Tracker, Cycles)>,
    registers: Voices,
    /// The channels that hold a module's note. One that loses its note to a clip waits for the next.
    tracked: [bool; CHANNELS],
    pub fader: Fader,
    pub is_paused: bool,
}

impl Player {
    pub fn request(&mut self, clip: Playable) {
        self.clips.request(clip);
    }

    pub fn stop(&mut self, clip: &Playable) {
        self.clips.stop(clip);
    }

    pub fn set_music(&mut self, music: Option<Music>) {
        (self.tune, self.module, self.tracked, self.is_paused) = Default::default();
        self.fader.end_fade();
        match music {
            Some(Music::Tune(tune)) => self.tune = Some((tune, 0)),
            Some(Music::Module(module)) => self.module = Some((Tracker::new(module), Cycles::ZERO)),
            None => {}
        }
    }

    /// The number of channels that the music uses.
    pub fn voices(&self) -> usize {
        let of_tune = self.tune.as_ref().map_or(0, |(tune, _)| tune.voices());
        if self.module.is_some() { CHANNELS } else { of_tune }
    }

    pub fn tracker(&self) -> Option<&Tracker> {
        self.module.as_ref().map(|(tracker, _)| tracker)
    }

    pub fn tracker_mut(&mut self) -> Option<&mut Tracker> {
        self.module.as_mut().map(|(tracker, _)| tracker)
    }

    /// What has to be in chip RAM: all of a module's samples, and each other channel's data.
    pub fn data(&self) -> impl Iterator<Item = (&'static str, &Arc<[i8]>)> {
        let others = self.registers.iter().zip(self.tracked).filter(|(_, tracked)| !tracked);
        let others = others.flat_map(|(voice, _)| voice).map(|it| ("sounds", &it.waveform.data));
        others.chain(self.tracker().into_iter().flat_map(Tracker::samples).map(|it| ("music", it)))
    }

    /// Adds a frame's settings of the registers to `timeline`, and returns the work that they took.
    pub fn run_frame(&mut self, frame: Cycles, timeline: &mut Vec<(Voices, Cycles)>) -> Cycles {
        let (mut work, mut left) = (self.vertical_blank(), frame);
        while left > Cycles::ZERO {
            work += self.timer_if_due();
            let mut lasts = left;
            if let Some((_, wait)) = self.module.as_mut().filter(|_| !self.is_paused) {
                lasts = left.min(*wait);
                *wait -= lasts;
            }
            left -= lasts;
            timeline.push((self.heard(), lasts));
            let restarts = self.registers.iter_mut().flatten().filter_map(|v| v.restart.take());
            work += prices::RESTART.times(restarts.count().min(1));
        }
        work
    }

    /// The registers, with the music's channels at its volume.
    fn heard(&self) -> Voices {
        let level = if self.is_paused { 0 } else { self.fader.level() };
        std::array::from_fn(|channel| {
            let voice = self.registers[channel].clone()?;
            let level = if self.clips.get(channel).is_some() { LOUDEST } else { level };
            Some(Voice { volume: scaled(voice.volume, level), ..voice })
        })
    }

    /// The work of turning down `voices` of the music.
    fn scaling(&self, voices: usize) -> Cycles {
        prices::SCALE.times(if self.fader.level() < LOUDEST { voices } else { 0 })
    }

    fn vertical_blank(&mut self) -> Cycles {
        let has_faded = !self.is_paused && self.fader.advance();
        let tune_over = self.tune.as_ref().is_some_and(|(tune, tick)| tune.is_over(*tick));
        if has_faded
            || tune_over
            || self.module.as_ref().is_some_and(|(tracker, _)| tracker.is_over())
        {
            self.set_music(None);
        }
        let starts = self.clips.advance(self.voices());
        let mut steps = 0;
        for (channel, registers) in self.registers.iter_mut().enumerate() {
            let playing = registers.as_ref();
            let clip = self.clips.get(channel).and_then(|(clip, age)| clip.voice(age, playing));
            let note = self.tune.as_ref().and_then(|(tune, tick)| tune.step(channel, *tick));
            let in_tune = self.tune.as_ref().is_some_and(|(tune, _)| channel < tune.voices());
            steps += usize::from(clip.is_some()) + usize::from(in_tune);
            self.tracked[channel] &= clip.is_none();
            if !self.tracked[channel] {
                *registers = clip.or_else(|| note.map(|step| waves::voice(step, playing)));
            }
        }
        if let Some((_, tick)) = &mut self.tune {
            *tick += u64::from(!self.is_paused);
        }
        prices::INTERRUPT.times(steps.min(1))
            + prices::VOICE.times(steps)
            + prices::START.times(starts)
            + self.scaling(self.tune.as_ref().map_or(0, |(tune, _)| tune.voices()))
    }

    fn timer_if_due(&mut self) -> Cycles {
        let Some((tracker, wait @ Cycles::ZERO)) = self.module.as_mut().filter(|_| !self.is_paused)
        else {
            return Cycles::ZERO;
        };
        let (voices, work) = tracker.tick();
        *wait = tracker.interval();
        for (channel, voice) in voices.into_iter().enumerate() {
            let strikes = voice.as_ref().is_some_and(|voice| voice.restart.is_some());
            self.tracked[channel] |= strikes && self.clips.get(channel).is_none();
            if self.tracked[channel] {
                self.registers[channel] = voice;
            }
        }
        prices::INTERRUPT + prices::VOICE.times(CHANNELS) + self.scaling(CHANNELS) + work
    }
}

impl Playable {
    fn voice(&self, age: u32, playing: Option<&Voice>) -> Option<Voice> {
        match self {
            Self::Effect(effect) => effect.step(age).map(|step| waves::voice(step, playing)),
            Self::Sample(sample) => sample.voice(age),
        }
    }
}

impl Clip for Playable {
    fn rank(&self) -> u8 {
        match self {
            Self::Effect(effect) => effect.rank(),
            Self::Sample(sample) => sample.priority,
        }
    }

    fn is_over(&self, age: u32) -> bool {
        self.voice(age, None).is_none()
    }
}

impl From<&Effect> for Playable {
    fn from(effect: &Effect) -> Self {
        Self::Effect(*effect)
    }
}

impl From<&Sample> for Playable {
    fn from(sample: &Sample) -> Self {
        Self::Sample(sample.clone())
    }
}

impl From<&Tune> for Music {
    fn from(tune: &Tune) -> Self {
        Self::Tune(tune.clone())
    }
}

impl From<&Module> for Music {
    fn from(module: &Module) -> Self {
        Self::Module(module.clone())
    }
}
