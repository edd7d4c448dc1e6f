//! ProTracker's file format.
//!
//! A title of 20 bytes; 31 sample headers of 30; the song's length, a spare byte and 128 positions;
//! a signature; patterns of 64 rows of four 4-byte cells; and the samples. Lengths are in words.
//! Soundtracker's older files have 15 sample headers and no signature.

use crate::sound::paula::{CHANNELS, LOUDEST, Waveform};
use beamtime::art::{ArtError, Files, note, wrong_kind};
use std::path::Path;
use std::sync::Arc;

pub const ROWS: usize = 64;

const PATTERN_BYTES: usize = ROWS * CHANNELS * 4;

/// A ProTracker module of four channels. It is cheap to clone.
///
/// ```
/// # use beamtime_amiga::prelude::*;
/// # let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/files/tune.mod");
/// # let mut app = App::new();
/// # app.add_plugins(Amiga::default());
/// app.world_mut().resource_mut::<Sound>().play_music(&Module::load(file)?);
/// app.update();
/// assert!(app.world().resource::<Sound>().has_music());
/// # Ok::<(), ArtError>(())
/// ```
#[derive(Clone)]
pub struct Module(pub(super) Arc<Song>);

pub struct Song {
    pub instruments: Vec<Instrument>,
    pub positions: Vec<u8>,
    patterns: Vec<[u8; 4]>,
}

#[derive(Clone, Default)]
pub struct Instrument {
    pub waveform: Waveform,
    pub finetune: u8,
    pub volume: u8,
}

/// One channel of one row. A period or an instrument of 0 means none.
#[derive(Clone, Copy, Default)]
pub struct Cell {
    pub period: u16,
    pub instrument: u8,
    pub effect: u8,
    pub value: u8,
}

impl Module {
    /// Reads a `.mod` file of 31 or 15 samples. What is missing from one that is cut short is silent.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ArtError> {
        let path = path.as_ref();
        Self::from_bytes(&path.to_string_lossy(), &Files::default().read(path)?)
    }

    /// The same as [`load`](Self::load), for `include_bytes!`. Errors call the module `name`.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, ArtError> {
        Ok(Self(Arc::new(Song::parse(name, bytes).map_err(|reason| ArtError::new(name, reason))?)))
    }
}

impl Song {
    fn parse(name: &str, bytes: &[u8]) -> Result<Self, String> {
        let Layout { samples, channels } = Layout::of(bytes)?;
        let (headers, mut rest) = bytes[20..].split_at(30 * samples);
        let (length, table) = (usize::from(rest[0]).min(128), &rest[2..130]);
        rest = &rest[if samples == 31 { 134 } else { 130 }..];
        if length == 0 {
            return Err("needs a song of 1 to 128 positions; save it again".into());
        }
        let headers = headers.as_chunks().0;
        let sample_bytes: usize = headers.iter().map(|header| words(header, 22)).sum();
        // Patterns that only the unplayed positions name are stored by ProTracker, but not by all.
        let pattern_bytes = ROWS * channels * 4;
        let count = |table: &[u8]| table.iter().max().map_or(1, |&last| usize::from(last) + 1);
        let [played, named] = [&table[..length], table].map(|table| count(table) * pattern_bytes);
        let has_only_played = rest.len() < named + sample_bytes
            && (rest.len() < named
                || rest.len().abs_diff(played + sample_bytes) < pattern_bytes / 2);
        let stored = if has_only_played { played } else { named };
        if rest.len() < played.min(pattern_bytes) {
            return Err("is cut short before its first pattern ends; save it again".into());
        }
        // Some trackers give an empty sample a length of one word, and store nothing for it.
        let empty = 2 * headers.iter().filter(|header| words(header, 22) == 2).count();
        if let Some(missing @ 1..) = (stored + sample_bytes - empty).checked_sub(rest.len()) {
            note(name, format!("lacks its last {missing} bytes, which are silent; save it again"));
        }
        let cells = padded(&mut rest, stored);
        let patterns = four_channels(name, cells.as_chunks().0, channels)?;
        let instruments = headers.iter().map(|it| Instrument::parse(it, samples == 15, &mut rest));
        Ok(Self { instruments: instruments.collect(), positions: table[..length].into(), patterns })
    }

    pub fn cell(&self, position: usize, row: usize, channel: usize) -> Cell {
        let pattern = usize::from(self.positions[position]);
        let [high, low, middle, value] = self.patterns[(pattern * ROWS + row) * CHANNELS + channel];
        let period = u16::from_be_bytes([high & 15, low]);
        Cell { period, instrument: high & 0xF0 | middle >> 4, effect: middle & 15, value }
    }
}

struct Layout {
    samples: usize,
    channels: usize,
}

impl Layout {
    fn of(bytes: &[u8]) -> Result<Self, String> {
        let digit = |digit: &u8| usize::from(digit - b'0');
        let channels = match bytes.get(1080..1084) {
            Some(b"M.K." | b"M!K!" | b"M&K!" | b"N.T." | b"FLT4" | b"EXO4" | b"PATT" | b"NSMS") => {
                4
            }
            Some(
                [only @ b'1'..=b'9', b'C', b'H', b'N'] | [b'T', b'D', b'Z', only @ b'1'..=b'9'],
            ) => digit(only),
            Some([tens @ b'1'..=b'3', units @ b'0'..=b'9', b'C', b'H' | b'N']) => {
                10 * digit(tens) + digit(units)
            }
            Some(b"OCTA" | b"OKTA" | b"CD81") => 8,
            Some(b"FLT8" | b"EXO8") => return Err(TOO_MANY_CHANNELS.into()),
            _ if is_soundtracker(bytes) => return Ok(Self { samples: 15, channels: CHANNELS }),
            _ => return Err(wrong_kind(bytes, "a ProTracker module (.mod)")),
        };
        Ok(Self { samples: 31, channels })
    }
}

const TOO_MANY_CHANNELS: &str = "plays more than Paula's four channels; rewrite it for four";

/// With no signature to go by, the headers and the first pattern must all make sense.
fn is_soundtracker(bytes: &[u8]) -> bool {
    let Some((header, patterns)) = bytes.get(..600 + PATTERN_BYTES).map(|it| it.split_at(600))
    else {
        return false;
    };
    let samples = header[20..470].as_chunks::<30>().0;
    let is_cell =
        |&[high, low, ..]: &[u8; 4]| matches!(u16::from_be_bytes([high, low]), 0 | 54..=1814);
    samples.iter().all(|sample| sample[24] < 16 && sample[25] <= LOUDEST)
        && samples.iter().any(|sample| words(sample, 22) > 2)
        && (1..=128).contains(&header[470])
        && header[472..][..header[470].into()].iter().all(|&pattern| pattern < 128)
        && patterns.as_chunks().0.iter().filter(|cell| !is_cell(cell)).count() < 16
}

/// The cells for Paula's channels. Where a file has more, only four of them may be in use.
fn four_channels(name: &str, cells: &[[u8; 4]], channels: usize) -> Result<Vec<[u8; 4]>, String> {
    let is_used =
        |&channel: &usize| cells[channel..].iter().step_by(channels).any(|it| *it != [0; 4]);
    let mut kept: Vec<_> = (0..channels).collect();
    while kept.len() > CHANNELS {
        kept.remove(kept.iter().rposition(|channel| !is_used(channel)).ok_or(TOO_MANY_CHANNELS)?);
    }
    if kept.iter().any(|&channel| channel >= CHANNELS) {
        note(name, "has its notes moved to Paula's four channels; save it with four to place them");
    }
    let row = |row: &[[u8; 4]]| [0, 1, 2, 3].map(|it| kept.get(it).map_or([0; 4], |&it| row[it]));
    Ok(cells.chunks(channels).flat_map(row).collect())
}

/// Takes `length` bytes, of which any that the file lacks are 0.
fn padded(bytes: &mut &[u8], length: usize) -> Vec<u8> {
    let mut taken = bytes.split_off(..length.min(bytes.len())).unwrap_or(&[]).to_vec();
    taken.resize(length, 0);
    taken
}

/// The bytes in a count of words.
fn words(header: &[u8; 30], at: usize) -> usize {
    2 * usize::from(u16::from_be_bytes([header[at], header[at + 1]]))
}

impl Instrument {
    fn parse(header: &[u8; 30], is_soundtracker: bool, samples: &mut &[u8]) -> Self {
        let (length, mut start, repeat) = (words(header, 22), words(header, 26), words(header, 28));
        // Soundtracker counts the start of the repeat in bytes, as do modules converted from it.
        if is_soundtracker || start + repeat > length && start / 2 + repeat <= length {
            start /= 2;
        }
        let data = if samples.is_empty() { Vec::new() } else { padded(samples, length) };
        let repeat = if repeat > 2 { start..(start + repeat).min(data.len()) } else { 0..0 };
        // A repeat from the very start follows the whole sample; any other cuts it off.
        let end = if start > 0 && !repeat.is_empty() { repeat.end } else { data.len() };
        let data = data[..end].iter().map(|&byte| byte as i8).collect();
        let waveform = Waveform { data, repeat };
        Self { waveform, finetune: header[24] & 15, volume: header[25].min(LOUDEST) }
    }
}
