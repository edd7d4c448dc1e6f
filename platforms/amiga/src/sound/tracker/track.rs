//! One channel of a module: its note, and the effects that bend its period and volume.

use super::module::{Cell, Instrument, Song};
use crate::sound::paula::{LOUDEST, Voice};

/// ProTracker's periods for its three octaves, from C-1 to B-3.
const PERIODS: [u16; 36] = [
    856, 808, 762, 720, 678, 640, 604, 570, 538, 508, 480, 453, 428, 404, 381, 360, 339, 320, 302,
    285, 269, 254, 240, 226, 214, 202, 190, 180, 170, 160, 151, 143, 135, 127, 120, 113,
];
/// 4,096 × 2^(-n / 96), for finetunes of 0 to 7 and then -8 to -1 eighths of a semitone.
const FINETUNES: [u32; 16] = [
    4096, 4067, 4037, 4008, 3979, 3951, 3922, 3894, 4340, 4308, 4277, 4247, 4216, 4186, 4156, 4126,
];
/// A quarter of a sine wave, in 16 steps.
const SINE: [i32; 17] =
    [0, 24, 49, 74, 97, 120, 141, 161, 180, 197, 212, 224, 235, 244, 250, 253, 255];

#[derive(Default)]
pub struct Track {
    cell: Cell,
    instrument: Instrument,
    period: u16,
    target: u16,
    glide: u8,
    glissando: bool,
    /// The last value of effect 9, and where notes now start in the sample.
    offset: u8,
    start: usize,
    vibrato: Wobble,
    tremolo: Wobble,
    restart: Option<usize>,
}

/// The state of a vibrato or a tremolo.
#[derive(Default)]
struct Wobble {
    shape: u8,
    speed: u8,
    depth: u8,
    phase: u8,
}

impl Track {
    /// Takes the cell of a new row.
    pub fn read(&mut self, cell: Cell, song: &Song) {
        self.cell = cell;
        if let Some(new) = song.instruments.get(usize::from(cell.instrument).wrapping_sub(1)) {
            (self.instrument, self.start) = (new.clone(), 0);
        }
        let (high, low) = (cell.value >> 4, cell.value & 15);
        match (cell.effect, high) {
            (0x3, _) if cell.value > 0 => self.glide = cell.value,
            (0x4, _) => self.vibrato.set(high, low),
            (0x7, _) => self.tremolo.set(high, low),
            (0x9, _) => {
                self.offset = if cell.value > 0 { cell.value } else { self.offset };
                self.skip();
            }
            (0xC, _) => self.instrument.volume = cell.value.min(LOUDEST),
            (0xE, 0x3) => self.glissando = low > 0,
            (0xE, 0x4) => self.vibrato.shape = low,
            (0xE, 0x5) => self.instrument.finetune = low,
            (0xE, 0x7) => self.tremolo.shape = low,
            _ => {}
        }
        match (cell.effect, high) {
            _ if cell.period == 0 => {}
            (0x3 | 0x5, _) => self.target = self.tuned(cell.period),
            (0xE, 0xD) => {}
            // ProTracker applies the offset again once the note has begun.
            (0x9, _) => {
                self.strike();
                self.skip();
            }
            _ => self.strike(),
        }
    }

    /// Moves the start of the sample on by the offset, until a row names an instrument.
    fn skip(&mut self) {
        let start = self.start + usize::from(self.offset) * 256;
        self.start = start.min(self.instrument.waveform.data.len());
    }

    /// Whether the row has an effect to work out on each tick.
    pub fn has_effect(&self) -> bool {
        match self.cell.effect {
            0x0 => self.cell.value > 0,
            effect => matches!(effect, 0x1..=0x7 | 0xA | 0xE),
        }
    }

    /// The registers on `tick` of the row. `bends` is false on the tick that read the row.
    pub fn tick(&mut self, tick: u8, bends: bool) -> Option<Voice> {
        if self.cell.effect == 0xE {
            self.extended(self.cell.value >> 4, self.cell.value & 15, tick);
        }
        let (period, volume) = if bends { self.bend(tick) } else { (self.period, 0) };
        (self.period > 0).then_some(())?;
        Some(Voice {
            waveform: self.instrument.waveform.clone(),
            restart: self.restart.take(),
            period: period.max(PERIODS[35]),
            volume: (i32::from(self.instrument.volume) + volume).clamp(0, LOUDEST.into()) as u8,
        })
    }

    fn strike(&mut self) {
        self.period = self.tuned(self.cell.period);
        self.restart = Some(self.start);
        for wobble in [&mut self.vibrato, &mut self.tremolo] {
            if wobble.shape & 4 == 0 {
                wobble.phase = 0;
            }
        }
    }

    fn extended(&mut self, command: u8, value: u8, tick: u8) {
        match command {
            0x1 if tick == 0 => self.slide_period(-i16::from(value)),
            0x2 if tick == 0 => self.slide_period(value.into()),
            0x9 if tick.checked_rem(value) == Some(0) => self.restart = Some(self.start),
            0xA if tick == 0 => self.slide_volume(value, 0),
            0xB if tick == 0 => self.slide_volume(0, value),
            0xC if tick == value => self.instrument.volume = 0,
            0xD if tick == value && self.cell.period > 0 => self.strike(),
            _ => {}
        }
    }

    /// Runs the row's effect. Returns the period to play, and what to add to the volume.
    fn bend(&mut self, tick: u8) -> (u16, i32) {
        let Cell { effect, value, .. } = self.cell;
        match effect {
            0x1 => self.slide_period(-i16::from(value)),
            0x2 => self.slide_period(value.into()),
            0x3 | 0x5 => self.glide(),
            _ => {}
        }
        if let 0x5 | 0x6 | 0xA = effect {
            self.slide_volume(value >> 4, value & 15);
        }
        let period = match (effect, tick % 3) {
            (0x0, 1) if value > 0 => self.note_above(value >> 4),
            (0x0, 2) if value > 0 => self.note_above(value & 15),
            (0x3 | 0x5, _) if self.glissando => self.note_above(0),
            (0x4 | 0x6, _) => self.period.saturating_add_signed((self.vibrato.next() / 128) as i16),
            _ => self.period,
        };
        (period, if effect == 0x7 { self.tremolo.next() / 64 } else { 0 })
    }

    fn slide_period(&mut self, by: i16) {
        if self.period > 0 {
            self.period = self.period.saturating_add_signed(by).clamp(PERIODS[35], PERIODS[0]);
        }
    }

    fn slide_volume(&mut self, up: u8, down: u8) {
        let volume = &mut self.instrument.volume;
        *volume = if up > 0 { (*volume + up).min(LOUDEST) } else { volume.saturating_sub(down) };
    }

    fn glide(&mut self) {
        if self.target > 0 && self.period > 0 {
            let step = u16::from(self.glide);
            self.period = self.target.clamp(self.period.saturating_sub(step), self.period + step);
            self.target = if self.period == self.target { 0 } else { self.target };
        }
    }

    fn tuned(&self, period: u16) -> u16 {
        ((u32::from(period) * FINETUNES[usize::from(self.instrument.finetune)] + 2048) / 4096)
            as u16
    }

    fn note_above(&self, semitones: u8) -> u16 {
        let note = PERIODS.partition_point(|&period| self.tuned(period) > self.period);
        self.tuned(PERIODS[(note + usize::from(semitones)).min(35)])
    }
}

impl Wobble {
    /// A speed or a depth of 0 keeps the last.
    fn set(&mut self, speed: u8, depth: u8) {
        self.speed = if speed > 0 { speed } else { self.speed };
        self.depth = if depth > 0 { depth } else { self.depth };
    }

    /// The wave, within ±255, times the depth.
    fn next(&mut self) -> i32 {
        let (along, second_half) = (usize::from(self.phase % 32), self.phase >= 32);
        self.phase = (self.phase + self.speed) % 64;
        let size = match (self.shape & 3, second_half) {
            (0, _) => SINE[along.min(32 - along)],
            (1, false) => along as i32 * 8,
            (1, true) => 255 - along as i32 * 8,
            _ => 255,
        };
        size * i32::from(self.depth) * if second_half { -1 } else { 1 }
    }
}
