//! The effects, and the three songs of the module.

use super::art::Art;
use beamtime_amiga::prelude::*;

pub(super) const SHOT: Effect =
    Effect::new(Wave::Saw, 1100).slide_to(260).lasting(Ticks(4)).volume(8).fading();
pub(super) const JUMP: Effect =
    Effect::new(Wave::Triangle, 220).slide_to(620).lasting(Ticks(7)).volume(12).priority(1);
pub(super) const DENT: Effect = Effect::noise(2000).lasting(Ticks(3)).volume(11).priority(1);
pub(super) const SPIT: Effect = Effect::noise(300).slide_to(1100).lasting(Ticks(8)).priority(1);
pub(super) const BLAST: Effect =
    Effect::noise(700).slide_to(90).lasting(Ticks(18)).fading().priority(2);
pub(super) const PRIZE: Effect = Effect::tone(1175)
    .lasting(Ticks(3))
    .then(Effect::tone(1760).lasting(Ticks(10)).fading())
    .priority(3);
pub(super) const HURT: Effect =
    Effect::new(Wave::Saw, 420).slide_to(70).lasting(Ticks(14)).priority(4);

/// Each song is a run of the module's positions that jumps back to its first.
#[derive(Clone, Copy)]
pub(super) enum Song {
    Title = 0,
    Level = 2,
    Guardian = 6,
}

impl Song {
    pub fn play(self, art: &Art, sound: &mut Sound) -> Result {
        sound.play_music(&art.music);
        Ok(sound.set_song_position(SongPosition { position: self as usize, row: 0 })?)
    }
}
