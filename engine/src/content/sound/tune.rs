//! Music written in code.

use super::{Step, Wave};
use crate::art::ArtError;
use crate::budget::Ticks;
use std::sync::Arc;

/// How the notes of one voice sound: each starts at `volume`, and sinks to `sustain`.
///
/// ```
/// # use beamtime::prelude::*;
/// let flute = Instrument { wave: Wave::Triangle, volume: 9, ..Instrument::LEAD };
/// let tune = Tune::new(Ticks(6), &[(flute, "c5 e5 g5 -")])?;
/// assert_eq!(tune.step(0, 0).unwrap().volume, 9);
/// # Ok::<(), ArtError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Instrument {
    /// The wave.
    pub wave: Wave,
    /// The volume at the start of a note, from 0 to 15.
    pub volume: u8,
    /// The volume of a held note.
    pub sustain: u8,
    /// How long a note takes to sink from one to the other.
    pub decay: Ticks,
}

impl Instrument {
    /// A held square wave, for melodies.
    pub const LEAD: Self = Self { wave: Wave::Square, volume: 13, sustain: 10, decay: Ticks(8) };
    /// A saw that dies away, for arpeggios.
    pub const PLUCK: Self = Self { wave: Wave::Saw, volume: 13, sustain: 0, decay: Ticks(20) };
    /// A held triangle, for low notes.
    pub const BASS: Self = Self { wave: Wave::Triangle, volume: 14, sustain: 11, decay: Ticks(6) };
    /// A burst of noise: `g3` is a kick, `g5` a snare and `g7` a cymbal.
    pub const DRUM: Self = Self { wave: Wave::Noise, volume: 13, sustain: 0, decay: Ticks(6) };

    fn step(&self, millihertz: u32, age: u64) -> Step {
        let [from, to] = [self.volume, self.sustain].map(|at| i64::from(at.min(Step::LOUDEST)));
        let decay = i64::from(self.decay.0.max(1));
        let volume = from + (to - from) * age.min(decay as u64) as i64 / decay;
        Step { wave: self.wave, millihertz, volume: volume as u8 }
    }
}

/// Music in rows of equal length, one line of text for each voice. It is cheap to clone.
///
/// A row is a note (`c4` is middle C; `f#3`, `bb5`), `-` to hold the note before, or `.` for
/// silence. `|` is ignored, and can mark bars. A voice that is shorter than the longest repeats.
///
/// ```
/// use beamtime::{budget::Ticks, sound::{Instrument, Tune}};
///
/// let tune = Tune::new(Ticks(6), &[
///     (Instrument::LEAD, "a4 - c5 e5 | d5 - . ."),
///     (Instrument::DRUM, "g3 . g5 ."),
/// ])?;
/// assert_eq!(tune.step(0, 11).unwrap().millihertz, 440_000);
/// assert_eq!(tune.step(0, 36), None);
/// # Ok::<(), beamtime::art::ArtError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tune {
    voices: Arc<[(Instrument, Vec<Option<Note>>)]>,
    row_ticks: u64,
    repeats: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Note {
    millihertz: u32,
    held_rows: u64,
}

impl Tune {
    /// A tune that repeats, whose rows each last `row`.
    pub fn new(row: Ticks, voices: &[(Instrument, &str)]) -> Result<Self, ArtError> {
        if row == Ticks(0) || voices.is_empty() {
            return Err(ArtError::new("tune", "needs a voice, and rows of at least one tick"));
        }
        let voice = |(number, &(instrument, text)): (u32, &(_, &str))| match parse_rows(text) {
            Ok(rows) => Ok((instrument, rows)),
            Err(reason) => Err(ArtError::new(format!("voice {number} of a tune"), reason)),
        };
        let voices = (1..).zip(voices).map(voice).collect::<Result<_, _>>()?;
        Ok(Self { voices, row_ticks: row.0.into(), repeats: true })
    }

    /// The same tune, played once.
    pub fn once(self) -> Self {
        Self { repeats: false, ..self }
    }

    /// The number of voices, each of which needs a channel.
    pub fn voices(&self) -> usize {
        self.voices.len()
    }

    /// Whether a tune that plays [`once`](Self::once) has ended `tick` ticks after its start.
    pub fn is_over(&self, tick: u64) -> bool {
        !self.repeats && tick >= self.ticks()
    }

    /// The sound of `voice`, `tick` ticks after the start, or `None` if it is silent.
    pub fn step(&self, voice: usize, tick: u64) -> Option<Step> {
        let (instrument, rows) = self.voices.get(voice).filter(|_| !self.is_over(tick))?;
        let tick = tick % self.ticks();
        let note = rows[(tick / self.row_ticks) as usize % rows.len()]?;
        let age = note.held_rows * self.row_ticks + tick % self.row_ticks;
        Some(instrument.step(note.millihertz, age)).filter(|step| step.volume > 0)
    }

    /// Its length in ticks, after which it ends or starts again.
    pub fn ticks(&self) -> u64 {
        self.voices.iter().map(|(_, rows)| rows.len() as u64).max().unwrap_or(1) * self.row_ticks
    }
}

fn parse_rows(text: &str) -> Result<Vec<Option<Note>>, String> {
    let mut rows: Vec<Option<Note>> = Vec::new();
    for word in text.split('|').flat_map(str::split_whitespace) {
        let held = rows.last().copied().flatten();
        rows.push(match (word, pitch(word)) {
            (".", _) => None,
            ("-", _) => held.map(|note| Note { held_rows: note.held_rows + 1, ..note }),
            (_, Some(millihertz)) => Some(Note { millihertz, held_rows: 0 }),
            _ => {
                let row = rows.len() + 1;
                return Err(format!("row {row} is {word:?}; write a note from c0 to b8, - or ."));
            }
        });
    }
    if rows.is_empty() { Err("has no rows".into()) } else { Ok(rows) }
}

/// The equal-tempered pitch of a note, with `a4` at 440 Hz.
fn pitch(note: &str) -> Option<u32> {
    /// From `b7` to `c9`, so that `cb` and `b#` need no other octave.
    const OCTAVE_8: [u32; 14] = [
        3_951_066, 4_186_009, 4_434_922, 4_698_636, 4_978_032, 5_274_041, 5_587_652, 5_919_911,
        6_271_927, 6_644_875, 7_040_000, 7_458_620, 7_902_133, 8_372_018,
    ];
    let (letter, shift, octave) = match *note.as_bytes() {
        [letter, b'b', octave] => (letter, 0, octave),
        [letter, octave] => (letter, 1, octave),
        [letter, b'#', octave] => (letter, 2, octave),
        _ => return None,
    };
    let semitone = b"c d ef g a b".iter().position(|&name| name == letter.to_ascii_lowercase())?;
    octave.is_ascii_digit().then_some(())?;
    Some(OCTAVE_8[semitone + shift] >> b'8'.checked_sub(octave)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notes_are_equal_tempered() {
        let names = ["c", "c#", "d", "eb", "e", "f", "f#", "g", "ab", "A", "bb", "b", "b#"];
        for (semitone, name) in (-9..).zip(names) {
            let exact = 440_000.0 * 2f64.powf(f64::from(semitone) / 12.0);
            assert!((f64::from(pitch(&format!("{name}4")).unwrap()) - exact).abs() < 1.5, "{name}");
        }
    }

    #[test]
    fn a_held_note_sinks_and_a_repeated_one_starts_again() {
        let instrument = Instrument { volume: 12, sustain: 6, decay: Ticks(3), ..Instrument::LEAD };
        let tune = Tune::new(Ticks(2), &[(instrument, "c4 - c4 .")]).unwrap();
        let volumes = |tune: &Tune| -> Vec<_> {
            (0..9).map(|tick| tune.step(0, tick).map_or(0, |step| step.volume)).collect()
        };
        assert_eq!(volumes(&tune), [12, 10, 8, 6, 12, 10, 0, 0, 12]);
        assert_eq!(volumes(&tune.once())[8], 0);
    }

    #[test]
    fn a_wrong_note_is_named() {
        let error = Tune::new(Ticks(1), &[(Instrument::LEAD, "c4"), (Instrument::BASS, ". h2")]);
        assert!(error.unwrap_err().to_string().starts_with("voice 2 of a tune: row 2 is \"h2\""));
    }
}
