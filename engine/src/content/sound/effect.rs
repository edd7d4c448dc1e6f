//! Sound effects written in code.

use super::Clip;
use crate::budget::Ticks;

/// The character of a sound. A chip that lacks a wave plays `Square` in its place.
///
/// ```
/// # use beamtime::prelude::*;
/// let hum = Effect::new(Wave::Triangle, 110);
/// assert_eq!(hum.step(0).unwrap().wave, Wave::Triangle);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Wave {
    /// Hollow and bright.
    Square,
    /// Soft, like a flute.
    Triangle,
    /// Buzzing.
    Saw,
    /// Random levels, 16 to each cycle of the pitch: a rumble at 200 Hz and a hiss at 2,000.
    Noise,
}

/// What one channel sounds like for one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// The wave.
    pub wave: Wave,
    /// The pitch in thousandths of a hertz, never 0. A chip plays the nearest that it can.
    pub millihertz: u32,
    /// From 0 for silence to [`Step::LOUDEST`], about 3 dB apart.
    pub volume: u8,
}

impl Step {
    /// The greatest volume.
    pub const LOUDEST: u8 = 15;
}

/// A short sound of up to eight parts, each sliding evenly in pitch and volume.
/// The methods that shape a sound change its last part.
///
/// ```
/// use beamtime::{budget::Ticks, sound::Effect};
///
/// const LASER: Effect = Effect::tone(1800).slide_to(300).lasting(Ticks(8)).fading();
/// const COIN: Effect = Effect::tone(988).lasting(Ticks(4)).then(Effect::tone(1319).fading());
///
/// assert_eq!(LASER.step(7).unwrap().millihertz, 300_000);
/// assert_eq!(COIN.step(14), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Effect {
    parts: [Stage; Self::MAX_PARTS],
    last: usize,
    priority: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Stage {
    wave: Wave,
    hertz: [u16; 2],
    volume: u8,
    fades: bool,
    ticks: u32,
}

impl Effect {
    const MAX_PARTS: usize = 8;

    /// `wave` at `hertz`, at full volume for ten ticks.
    pub const fn new(wave: Wave, hertz: u16) -> Self {
        let part =
            Stage { wave, hertz: [hertz; 2], volume: Step::LOUDEST, fades: false, ticks: 10 };
        Self { parts: [part; Self::MAX_PARTS], last: 0, priority: 0 }
    }

    /// A square wave.
    pub const fn tone(hertz: u16) -> Self {
        Self::new(Wave::Square, hertz)
    }

    /// Noise: a rumble at 200 and a hiss at 2,000.
    pub const fn noise(hertz: u16) -> Self {
        Self::new(Wave::Noise, hertz)
    }

    /// Reaches `hertz` in its last tick.
    pub const fn slide_to(mut self, hertz: u16) -> Self {
        self.parts[self.last].hertz[1] = hertz;
        self
    }

    /// Lasts this long.
    pub const fn lasting(mut self, ticks: Ticks) -> Self {
        self.parts[self.last].ticks = ticks.0;
        self
    }

    /// Starts at this volume, from 0 to 15. More counts as 15.
    pub const fn volume(mut self, volume: u8) -> Self {
        self.parts[self.last].volume = if volume < Step::LOUDEST { volume } else { Step::LOUDEST };
        self
    }

    /// Dies away.
    pub const fn fading(mut self) -> Self {
        self.parts[self.last].fades = true;
        self
    }

    /// When the channels are full, an effect never cuts off one of higher priority. The default is 0.
    pub const fn priority(mut self, priority: u8) -> Self {
        self.priority = priority;
        self
    }

    /// Goes on with `next`, and takes the higher priority of the two.
    /// More than eight parts is a panic, which in a `const` stops the build.
    pub const fn then(mut self, next: Self) -> Self {
        assert!(
            self.last + next.last + 1 < Self::MAX_PARTS,
            "an Effect has at most 8 parts; use a Tune"
        );
        let mut index = 0;
        while index <= next.last {
            self.last += 1;
            self.parts[self.last] = next.parts[index];
            index += 1;
        }
        if next.priority > self.priority { self.priority(next.priority) } else { self }
    }

    /// The sound `tick` ticks after the start, or `None` once it is over.
    pub fn step(&self, mut tick: u32) -> Option<Step> {
        for part in &self.parts[..=self.last] {
            match tick.checked_sub(part.ticks) {
                Some(later) => tick = later,
                None => return Some(part.step(tick)),
            }
        }
        None
    }
}

impl Stage {
    fn step(&self, tick: u32) -> Step {
        let (tick, ticks) = (i64::from(tick), i64::from(self.ticks));
        let [from, to] = self.hertz.map(|hertz| i64::from(hertz.max(1)) * 1000);
        let faded = if self.fades { i64::from(self.volume) * tick / ticks } else { 0 };
        let millihertz = (from + (to - from) * tick / (ticks - 1).max(1)) as u32;
        Step { wave: self.wave, millihertz, volume: self.volume - faded as u8 }
    }
}

impl Clip for Effect {
    fn rank(&self) -> u8 {
        self.priority
    }

    fn is_over(&self, age: u32) -> bool {
        self.step(age).is_none()
    }
}
