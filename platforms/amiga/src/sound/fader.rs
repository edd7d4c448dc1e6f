//! The music's volume.

use super::paula::LOUDEST;
use beamtime::budget::Ticks;

pub struct Fader {
    volume: u8,
    fade: Option<Fade>,
}

/// A steady change in the share of the volume that is heard, out of [`LOUDEST`].
struct Fade {
    from: u8,
    to: u8,
    frames: u32,
    age: u32,
}

impl Fader {
    pub fn set_volume(&mut self, volume: u8) {
        self.volume = volume.min(LOUDEST);
    }

    pub fn fade_in(&mut self, time: Ticks) {
        self.fade = Some(Fade { from: 0, to: LOUDEST, frames: time.0, age: 0 });
    }

    pub fn fade_out(&mut self, time: Ticks) {
        self.fade = Some(Fade { from: self.share(), to: 0, frames: time.0, age: 0 });
    }

    pub fn end_fade(&mut self) {
        self.fade = None;
    }

    /// Moves on a frame, and says whether the music has faded out.
    pub fn advance(&mut self) -> bool {
        self.fade.iter_mut().for_each(|fade| fade.age += 1);
        self.fade.take_if(|fade| fade.age >= fade.frames).is_some_and(|fade| fade.to == 0)
    }

    pub fn level(&self) -> u8 {
        scaled(self.volume, self.share())
    }

    fn share(&self) -> u8 {
        self.fade.as_ref().map_or(LOUDEST, |&Fade { from, to, frames, age }| {
            let moved =
                (i64::from(to) - i64::from(from)) * i64::from(age) / i64::from(frames.max(1));
            (i64::from(from) + moved) as u8
        })
    }
}

impl Default for Fader {
    fn default() -> Self {
        Self { volume: LOUDEST, fade: None }
    }
}

/// `volume` times `level` out of [`LOUDEST`].
pub fn scaled(volume: u8, level: u8) -> u8 {
    (u16::from(volume) * u16::from(level) / u16::from(LOUDEST)) as u8
}
