//! WAV files, read as players read them: by the few numbers that cannot be done without.
//!
//! The whole file's length and the bytes a second are never looked at, and a chunk's length only
//! while it makes sense. hound and Symphonia both refuse files that miscount these.

use super::codecs::{self, Order};
use super::recording::{Recording, damaged};
use audio_codec_algorithms::{decode_alaw, decode_ulaw};
use beamtime::art::note;

const PCM: usize = 1;
const MICROSOFT_ADPCM: usize = 2;
const FLOAT: usize = 3;
const A_LAW: usize = 6;
const MU_LAW: usize = 7;
const IMA_ADPCM: usize = 0x11;
const MP2: usize = 0x50;
const MP3: usize = 0x55;
/// The real format is further on.
const EXTENSIBLE: usize = 0xFFFE;

#[derive(Clone, Copy)]
struct Riff<'a> {
    bytes: &'a [u8],
    order: Order,
}

pub fn read(name: &str, bytes: &[u8]) -> Result<Recording, String> {
    let order = if bytes.starts_with(b"RIFX") { Order::BigEndian } else { Order::LittleEndian };
    let riff = Riff { bytes, order };
    let start = |id| riff.walk_to(id).or_else(|| riff.search_for(id));
    let format = start(b"fmt ").ok_or_else(|| damaged("it has no format"))? + 8;
    let data = riff.data(start(b"data").ok_or_else(|| damaged("it has no data"))?);
    let [kind, channels, block, bits] = [0, 2, 12, 14].map(|at| riff.number(format + at, 2));
    let kind = if kind == EXTENSIBLE { riff.number(format + 24, 2) } else { kind };
    let rate = riff.number(format + 4, 4) as u32;
    // Levels of 17 to 24 bits are sometimes kept in four bytes, and only the block's size says so.
    let is_padded = (17..=24).contains(&bits) && block == 4 * channels;
    let width = if is_padded { 4 } else { bits.div_ceil(8) };
    let levels = match (kind, width) {
        (MP2 | MP3, _) => return codecs::mp3(data),
        _ if channels == 0 => return Err(damaged("it has no channels")),
        (PCM, 1) => data.iter().map(|&level| (i16::from(level) - 128) << 8).collect(),
        (PCM, 2..=8) => codecs::integers(data, width, order),
        (FLOAT, 4 | 8) => codecs::floats(data, width, order),
        (A_LAW, _) => data.iter().copied().map(decode_alaw).collect(),
        (MU_LAW, _) => data.iter().copied().map(decode_ulaw).collect(),
        (IMA_ADPCM, _) if bits == 4 && channels <= 2 => {
            codecs::ima_adpcm(data, block.max(1), channels)
        }
        (MICROSOFT_ADPCM, _) => codecs::microsoft_adpcm(data, block.max(1), channels),
        _ => {
            return Err(format!(
                "is a WAV in format {kind:#X} at {bits} bits, which is not read; export it as 16-bit PCM"
            ));
        }
    };
    // Editors write a loop around the whole sound unasked, so to follow it would make a beep endless.
    if let Some(sampler) = riff.walk_to(b"smpl").filter(|at| riff.number(at + 36, 4) > 0) {
        let step = rate.div_ceil(super::Sample::MAX_RATE).max(1) as usize;
        let [first, last] = [52, 56].map(|at| riff.number(sampler + at, 4) / step);
        let end = last.saturating_add(1);
        note(
            name,
            format!("marks a loop, and plays once unless you call `looping({first}..{end})`"),
        );
    }
    Ok(Recording::mixed(rate, channels, &levels))
}

impl<'a> Riff<'a> {
    /// 0 past the end of the file.
    fn number(self, at: usize, bytes: usize) -> usize {
        self.bytes.get(at..at + bytes).map_or(0, |bytes| self.order.number(bytes) as usize)
    }

    /// Whether there is an id at `at`, and a length that the file has room for.
    fn is_chunk(self, at: usize) -> bool {
        let is_id =
            |id: &[u8]| id.iter().all(|it| it.is_ascii_alphanumeric() || b" _".contains(it));
        self.has_id(at, is_id) && self.end(at) <= self.bytes.len()
    }

    fn has_id(self, at: usize, test: impl Fn(&[u8]) -> bool) -> bool {
        self.bytes.get(at..).and_then(<[u8]>::first_chunk::<8>).is_some_and(|it| test(&it[..4]))
    }

    /// Where the chunk at `at` says that it ends.
    fn end(self, at: usize) -> usize {
        self.number(at + 4, 4).saturating_add(at + 8)
    }

    /// Goes from chunk to chunk. One of odd length should be padded, and may not be.
    fn walk_to(self, id: &[u8; 4]) -> Option<usize> {
        let next = |&at: &usize| {
            let end = Some(self.end(at)).filter(|&end| end < self.bytes.len())?;
            Some(end + usize::from((end - at) % 2 == 1 && !self.is_chunk(end)))
        };
        std::iter::successors(Some(12), next).find(|&at| self.has_id(at, |found| found == id))
    }

    /// For a file in which a wrong length hides the way.
    fn search_for(self, id: &[u8; 4]) -> Option<usize> {
        (12..self.bytes.len()).find(|&at| self.has_id(at, |found| found == id))
    }

    /// A program that is stopped, or that writes to a pipe, leaves a length of 0 or a vast one.
    fn data(self, at: usize) -> &'a [u8] {
        let (start, end) = (at + 8, self.end(at));
        let is_unknown = end > self.bytes.len() || end == start && !self.is_chunk(end);
        &self.bytes[start..if is_unknown { self.bytes.len() } else { end }]
    }
}
