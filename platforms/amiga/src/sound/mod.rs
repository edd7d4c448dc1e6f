//! Effects, samples, tunes and modules on Paula's four channels.
//!
//! Sound runs from interrupts, so it keeps its tempo when the game drops to 25 Hz.

mod bank;
mod paula;
mod player;
mod prices;
mod sample;
mod tracker;
mod wav;
mod waves;

pub use player::{Music, Playable};
pub use sample::Sample;
pub use tracker::Module;

use crate::Chipset;
use bank::Bank;
use beamtime::budget::{Category, Cycles, Ledger, Price};
use beamtime::motion::Motion;
use beamtime::sound::Audio;
use beamtime::{Machine, Observe, Problems};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use paula::{CHANNELS, Paula, Voices};
use player::Player;

/// The name under which what is playing holds chip RAM.
const RESERVATION: &str = "sound";

/// Plays effects, samples and music. What `React` asks for starts in the next frame.
#[derive(Resource, Default)]
pub struct Sound {
    player: Player,
    bank: Bank,
    /// This tick's settings of the registers, each with how long it holds.
    timeline: Vec<(Voices, Cycles)>,
    dma_words: [usize; CHANNELS],
}

impl Sound {
    /// Starts an `Effect` or a [`Sample`], on a channel that the music leaves free or in place of
    /// its fourth.
    pub fn play(&mut self, sound: impl Into<Playable>) {
        let sound = sound.into();
        if let Playable::Sample(sample) = &sound {
            self.bank.add(sample);
        }
        self.player.request(sound);
    }

    /// Starts a `Tune` of up to four voices or a [`Module`] from its beginning, in place of any other.
    pub fn play_music(&mut self, music: impl Into<Music>) {
        self.player.set_music(Some(music.into()));
    }

    /// Stops the music.
    pub fn stop_music(&mut self) {
        self.player.set_music(None);
    }

    /// Whether music is playing.
    pub fn has_music(&self) -> bool {
        self.player.voices() > 0
    }

    /// The words that each channel fetched in the latest frame.
    pub(crate) fn dma_words(&self) -> [usize; CHANNELS] {
        self.dma_words
    }

    fn run_frame(&mut self, frame: Cycles, ledger: &mut Ledger) {
        let start = self.timeline.len();
        let work = self.player.run_frame(frame, &mut self.timeline);
        self.dma_words = std::array::from_fn(|channel| {
            let words =
                |(voices, lasts): &(Voices, Cycles)| Some(voices[channel].as_ref()?.words(*lasts));
            self.timeline[start..].iter().filter_map(words).sum()
        });
        ledger.charge(Category::Upkeep, Price::estimated("sound", work.0));
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Sound>()
        .add_systems(PostUpdate, first_frame.before(Motion::Move))
        .add_systems(Last, (later_frames.before(Observe), render.in_set(Observe)));
}

fn first_frame(
    mut sound: ResMut<Sound>,
    machine: Res<Machine>,
    mut ledger: ResMut<Ledger>,
    mut problems: ResMut<Problems>,
    mut chipset: ResMut<Chipset>,
) {
    if sound.player.voices() > CHANNELS {
        let voices = sound.player.voices();
        problems.fail(format!("a tune has {voices} voices, and Paula has 4; leave some out"));
    }
    sound.timeline.clear();
    sound.run_frame(machine.frame, &mut ledger);
    let playing = chipset.reserved.get(RESERVATION).copied().unwrap_or(0);
    let pictures = chipset.memory_used().saturating_sub(playing) as usize;
    if !sound.bank.fits_beside(pictures + sound.player.module_bytes()) {
        problems.warn(
            "the samples played so far do not all fit in chip RAM beside the rest of the game. The \
             machine would have to load them in play, which is not charged. Use fewer or shorter ones.",
        );
    }
    chipset.reserve(RESERVATION, sound.player.chip_bytes() as u32);
}

/// The interrupts go on through each further frame of a tick that overruns, and lengthen it.
fn later_frames(mut sound: ResMut<Sound>, machine: Res<Machine>, mut ledger: ResMut<Ledger>) {
    let mut played = machine.frame;
    while played < machine.period(ledger.total()) {
        sound.run_frame(machine.frame, &mut ledger);
        played += machine.frame;
    }
}

fn render(
    mut audio: If<ResMut<Audio>>,
    sound: Res<Sound>,
    machine: Res<Machine>,
    mut paula: Local<Paula>,
) {
    audio.begin_tick();
    for (voices, lasts) in &sound.timeline {
        paula.write(voices);
        audio.render(*lasts, machine.clock_hz, || paula.sample());
    }
}
