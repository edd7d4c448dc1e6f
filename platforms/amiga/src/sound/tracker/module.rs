//! ProTracker's file format.
//!
//! A title of 20 bytes; 31 sample headers of 30; the song's length, a spare byte and 128 positions;
//! a signature; patterns of 64 rows of four 4-byte cells; and the samples. Lengths are in words.

use crate::sound::paula::{CHANNELS, LOUDEST, Waveform};
use beamtime::art::{ArtError, Files};
use std::path::Path;
use std::sync::Arc;

pub const ROWS: usize = 64;

const HEADER_BYTES: usize = 1084;
const PATTERN_BYTES: usize = ROWS * CHANNELS * 4;

/// A ProTracker module of four channels. It is cheap to clone.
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
    /// Reads a `.mod` file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ArtError> {
        let path = path.as_ref();
        Self::from_bytes(&path.to_string_lossy(), &Files::default().read(path)?)
    }

    /// The same as [`load`](Self::load), for `include_bytes!`. Errors call the module `name`.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, ArtError> {
        Ok(Self(Arc::new(Song::parse(bytes).map_err(|reason| ArtError::new(name, reason))?)))
    }
}

impl Song {
    fn parse(bytes: &[u8]) -> Result<Self, &'static str> {
        const CUT_SHORT: &str = "is cut short; save it again";
        match bytes.get(1080..HEADER_BYTES) {
            Some(b"M.K." | b"M!K!" | b"FLT4" | b"4CHN") => {}
            Some([_, b'C', b'H', b'N'] | [_, _, b'C', b'H'] | b"FLT8") => {
                return Err("does not have four channels, as Paula does; rewrite it for four");
            }
            _ => return Err("is not a ProTracker module; save it as a four-channel .mod file"),
        }
        let (length, table) = (usize::from(bytes[950]), &bytes[952..1080]);
        let positions = table.get(..length).filter(|positions| !positions.is_empty());
        let positions =
            positions.ok_or("needs a song of 1 to 128 positions; save it again")?.to_vec();
        let count = table.iter().max().map_or(1, |&last| usize::from(last) + 1);
        let mut rest = &bytes[HEADER_BYTES..];
        let patterns =
            rest.split_off(..count * PATTERN_BYTES).ok_or(CUT_SHORT)?.as_chunks().0.into();
        let headers = bytes[20..950].as_chunks().0.iter();
        let instruments =
            headers.map(|header| Instrument::parse(header, &mut rest).ok_or(CUT_SHORT));
        Ok(Self { instruments: instruments.collect::<Result<_, _>>()?, positions, patterns })
    }

    pub fn cell(&self, position: usize, row: usize, channel: usize) -> Cell {
        let pattern = usize::from(self.positions[position]);
        let [high, low, middle, value] = self.patterns[(pattern * ROWS + row) * CHANNELS + channel];
        let period = u16::from_be_bytes([high & 15, low]);
        Cell { period, instrument: high & 0xF0 | middle >> 4, effect: middle & 15, value }
    }
}

impl Instrument {
    fn parse(header: &[u8; 30], samples: &mut &[u8]) -> Option<Self> {
        let bytes = |at: usize| 2 * usize::from(u16::from_be_bytes([header[at], header[at + 1]]));
        let (length, start, repeat) = (bytes(22), bytes(26), bytes(28));
        // Some trackers give an empty sample a length of one word, and store nothing for it.
        let data = samples.split_off(..length).or((length == 2).then_some(&[]))?;
        let repeat = if repeat > 2 { start..(start + repeat).min(data.len()) } else { 0..0 };
        // A repeat from the very start follows the whole sample; any other cuts it off.
        let end = if start > 0 && !repeat.is_empty() { repeat.end } else { data.len() };
        let data = data[..end].iter().map(|&byte| byte as i8).collect();
        let waveform = Waveform { data, repeat };
        Some(Self { waveform, finetune: header[24] & 15, volume: header[25].min(LOUDEST) })
    }
}
