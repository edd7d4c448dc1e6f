//! Plays ProTracker modules by setting Paula's registers, so that their DMA and work are priced.
//!
//! All effects are played but for the filter (`E0`) and invert loop (`EF`).

mod module;
#[cfg(test)]
mod tests;
mod track;

pub use module::Module;

use super::paula::{CHANNELS, Voices};
use super::prices;
use beamtime::art::ArtError;
use beamtime::budget::Cycles;
use module::{Cell, ROWS};
use std::sync::Arc;
use track::Track;

/// A place in a [`Module`], as a tracker shows it.
///
/// ```
/// # use beamtime_amiga::prelude::*;
/// # let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/files/tune.mod");
/// # let mut app = App::new();
/// # app.add_plugins(Amiga::default());
/// let mut sound = app.world_mut().resource_mut::<Sound>();
/// sound.play_music(&Module::load(file)?);
/// sound.set_song_position(SongPosition { position: 0, row: 32 })?;
/// (0..8).for_each(|_| app.update()); // The row that is playing ends first.
/// assert!(app.world().resource::<Sound>().song_position().unwrap().row >= 32);
/// # Ok::<(), ArtError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SongPosition {
    /// The place in the song's list of patterns, from 0.
    pub position: usize,
    /// The row of that pattern, from 0 to 63.
    pub row: usize,
}

pub struct Tracker {
    module: Module,
    tracks: [Track; CHANNELS],
    playing: SongPosition,
    /// The position and row that are read next.
    next: (usize, usize),
    /// The ticks since the row was read, and how many it lasts.
    tick: u16,
    row_ticks: u16,
    speed: u8,
    beats_a_minute: u8,
    /// For each channel, the row that `E6` goes back to, and how many more times.
    loops: [(usize, u8); CHANNELS],
    stopped: bool,
}

impl Tracker {
    pub fn new(module: Module) -> Self {
        Self {
            module,
            tracks: Default::default(),
            playing: SongPosition::default(),
            next: (0, 0),
            tick: 0,
            row_ticks: 0,
            speed: 6,
            beats_a_minute: 125,
            loops: Default::default(),
            stopped: false,
        }
    }

    /// Whether the song has stopped itself with `F00`. Any other song repeats.
    pub fn is_over(&self) -> bool {
        self.stopped
    }

    pub fn samples(&self) -> impl Iterator<Item = &Arc<[i8]>> {
        self.module.0.instruments.iter().map(|instrument| &instrument.waveform.data)
    }

    /// The bytes of the patterns that the song plays, at four for each cell.
    pub fn pattern_bytes(&self) -> usize {
        let last = self.module.0.positions.iter().max();
        last.map_or(0, |&last| (usize::from(last) + 1) * ROWS * CHANNELS * 4)
    }

    pub fn position(&self) -> SongPosition {
        self.playing
    }

    pub fn go_to(&mut self, SongPosition { position, row }: SongPosition) -> Result<(), ArtError> {
        let length = self.module.0.positions.len();
        if position >= length || row >= ROWS {
            let reason = format!(
                "has no row {row} at position {position}; it has {length} positions of {ROWS} \
                 rows, which count from 0"
            );
            return Err(ArtError::new("the module", reason));
        }
        (self.next, self.loops) = ((position, row), Default::default());
        Ok(())
    }

    /// The time to the next tick, as ProTracker sets the CIA's timer, which counts every tenth cycle.
    pub fn interval(&self) -> Cycles {
        Cycles(1_773_447 / u32::from(self.beats_a_minute) * 10)
    }

    /// Runs one tick. Returns the registers, and the work that they took.
    pub fn tick(&mut self) -> (Voices, Cycles) {
        let mut work = Cycles::ZERO;
        if self.tick == self.row_ticks {
            self.read_row();
            work += prices::CELL.times(CHANNELS);
        }
        let (tick, bends) = ((self.tick % u16::from(self.speed)) as u8, self.tick > 0);
        self.tick += 1;
        work += prices::BEND.times(self.tracks.iter().filter(|track| track.has_effect()).count());
        (self.tracks.each_mut().map(|track| track.tick(tick, bends)), work)
    }

    fn read_row(&mut self) {
        let song = &self.module.0;
        let (position, row) = self.next;
        self.playing = SongPosition { position, row };
        let (mut jump, mut first_row, mut back_to, mut delay) = (None, None, None, 0);
        for (channel, (track, repeat)) in self.tracks.iter_mut().zip(&mut self.loops).enumerate() {
            let cell @ Cell { effect, value, .. } = song.cell(position, row, channel);
            track.read(cell, song);
            match (effect, value) {
                (0xB, _) => (jump, first_row) = (Some(usize::from(value)), None),
                (0xD, _) => first_row = Some(usize::from(value / 16 * 10 + value % 16)),
                (0xE, 0x60) => repeat.0 = row,
                (0xE, 0x61..=0x6F) => {
                    repeat.1 = repeat.1.checked_sub(1).unwrap_or(value % 16);
                    back_to = (repeat.1 > 0).then_some(repeat.0).or(back_to);
                }
                (0xE, 0xE0..=0xEF) => delay = value % 16,
                (0xF, 0) => self.stopped = true,
                (0xF, 1..32) => self.speed = value,
                (0xF, _) => self.beats_a_minute = value,
                _ => {}
            }
        }
        let within = |number: usize, count: usize| if number < count { number } else { 0 };
        let row = back_to.unwrap_or(row + 1);
        self.next = if jump.is_some() || first_row.is_some() || row == ROWS {
            let position = within(jump.unwrap_or(position + 1), song.positions.len());
            (position, within(first_row.unwrap_or(0), ROWS))
        } else {
            (position, row)
        };
        (self.tick, self.row_ticks) = (0, u16::from(self.speed) * u16::from(delay + 1));
    }
}
