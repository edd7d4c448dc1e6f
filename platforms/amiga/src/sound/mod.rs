//! Effects, samples, tunes and modules on Paula's four channels.
//!
//! Sound runs from interrupts, so it keeps its tempo when the game drops to 25 Hz.

mod fader;
mod paula;
mod player;
mod prices;
mod sample;
mod track;
mod tracker;
mod waves;

pub use player::{Music, Playable};
pub use sample::Sample;
pub(crate) use track::SoundTrack;
pub use tracker::{Module, SongPosition};

use crate::Chipset;
use beamtime::art::ArtError;
use beamtime::budget::{Category, Cycles, Ledger, Price, Ticks};
use beamtime::motion::Motion;
use beamtime::sound::Audio;
use beamtime::{Machine, Observe, Problems};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use paula::{CHANNELS, Paula, Voices};
use player::Player;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use std::sync::Arc;
use tracker::Tracker;

/// Plays effects, samples and music. What `React` asks for starts in the next frame.
///
/// ```
/// # use beamtime_amiga::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Amiga::default());
/// let mut sound = app.world_mut().resource_mut::<Sound>(); // A system takes `ResMut<Sound>`.
/// sound.play(&Effect::noise(400).fading());
/// sound.play_music(&Tune::new(Ticks(6), &[(Instrument::LEAD, "a4 - c5 e5")])?);
/// assert!(sound.has_music());
/// # Ok::<(), ArtError>(())
/// ```
#[derive(Resource, Default)]
pub struct Sound {
    player: Player,
    /// The data that was playing in the last tick, each with a hash of its contents.
    counted: Vec<(Arc<[i8]>, u64)>,
    /// This tick's settings of the registers, each with how long it holds.
    timeline: Vec<(Voices, Cycles)>,
    dma_words: [usize; CHANNELS],
}

impl Sound {
    /// Starts an `Effect` or a [`Sample`], on a channel that the music leaves free or in place of
    /// its fourth.
    pub fn play(&mut self, sound: impl Into<Playable>) {
        self.player.request(sound.into());
    }

    /// Ends an effect or a sample, such as one that loops.
    pub fn stop(&mut self, sound: impl Into<Playable>) {
        self.player.stop(&sound.into());
    }

    /// Starts a `Tune` of up to four voices or a [`Module`] from its beginning, in place of any other.
    /// It plays at the volume that the game has set, whatever a fade did to the music before.
    pub fn play_music(&mut self, music: impl Into<Music>) {
        self.player.set_music(Some(music.into()));
    }

    /// Stops the music.
    pub fn stop_music(&mut self) {
        self.player.set_music(None);
    }

    /// Whether there is music, playing or paused.
    pub fn has_music(&self) -> bool {
        self.player.voices() > 0
    }

    /// Sets the volume of all music, from 0 to 64, which is the default. More counts as 64.
    pub fn set_music_volume(&mut self, volume: u8) {
        self.player.fader.set_volume(volume);
    }

    /// The music's volume now, with any fade.
    pub fn music_volume(&self) -> u8 {
        self.player.fader.level()
    }

    /// Brings the music up from silence over `time`.
    pub fn fade_music_in(&mut self, time: Ticks) {
        self.player.fader.fade_in(time);
    }

    /// Takes the music down to silence over `time`, and then stops it.
    pub fn fade_music_out(&mut self, time: Ticks) {
        self.player.fader.fade_out(time);
    }

    /// Silences the music and holds it where it is. Effects and samples go on.
    pub fn pause_music(&mut self) {
        self.player.is_paused = true;
    }

    /// Lets paused music go on.
    pub fn resume_music(&mut self) {
        self.player.is_paused = false;
    }

    /// The row that a module is playing. There is none for a tune, which has no patterns.
    pub fn song_position(&self) -> Option<SongPosition> {
        self.player.tracker().map(Tracker::position)
    }

    /// Has the module go on from another row, once the one that is playing has ended.
    pub fn set_song_position(&mut self, to: SongPosition) -> Result<(), ArtError> {
        let no_module = || ArtError::new("the music", "is no module, so it has no song positions");
        self.player.tracker_mut().ok_or_else(no_module)?.go_to(to)
    }

    /// Counts the data of what is playing towards the scene's chip RAM.
    fn count_bytes(&mut self, chipset: &mut Chipset) {
        let before = std::mem::take(&mut self.counted);
        for (name, data) in self.player.data() {
            let known = before.iter().find(|(known, _)| Arc::ptr_eq(known, data));
            let key = known.map_or_else(|| FxBuildHasher.hash_one(data), |&(_, key)| key);
            chipset.keep(name, key, data.len() as u32);
            self.counted.push((data.clone(), key));
        }
        if let Some(bytes) = self.player.tracker().map(Tracker::pattern_bytes) {
            chipset.keep("music", bytes, bytes as u32);
        }
    }

    /// The words that each channel fetched in the latest frame.
    pub(crate) fn dma_words(&self) -> [usize; CHANNELS] {
        self.dma_words
    }

    fn run_frame(&mut self, frame: Cycles) -> Price {
        let start = self.timeline.len();
        let work = self.player.run_frame(frame, &mut self.timeline);
        self.dma_words = std::array::from_fn(|channel| {
            let words =
                |(voices, lasts): &(Voices, Cycles)| Some(voices[channel].as_ref()?.words(*lasts));
            self.timeline[start..].iter().filter_map(words).sum()
        });
        Price::estimated("sound", work.0)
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
    ledger.charge(Category::Upkeep, sound.run_frame(machine.frame));
    sound.count_bytes(&mut chipset);
}

/// The interrupts go on through each further frame of a tick that overruns, and lengthen it.
fn later_frames(mut sound: ResMut<Sound>, machine: Res<Machine>, mut ledger: ResMut<Ledger>) {
    let mut played = machine.frame;
    while played < machine.period(ledger.total()) {
        ledger.charge(Category::Upkeep, sound.run_frame(machine.frame));
        played += machine.frame;
    }
    // They go on while a scene loads too, which is no part of any frame.
    while played < machine.period(ledger.total() + ledger.loading()) {
        sound.run_frame(machine.frame);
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
