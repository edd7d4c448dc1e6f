//! Sounds in IFF files: the Amiga's 8SVX, and AIFF.

use super::codecs::{self, Order};
use super::recording::{Recording, damaged};
use crate::sound::paula::LOUDEST;
use audio_codec_algorithms::{decode_alaw, decode_ulaw};
use beamtime::art::iff_chunks;

fn chunk<'a>(file: &'a [u8], id: &'a str, least: usize) -> Result<&'a [u8], String> {
    let found = iff_chunks(file, id).find(|chunk| chunk.len() >= least);
    found.ok_or_else(|| damaged(&format!("it has no {id} chunk")))
}

fn number(bytes: &[u8]) -> usize {
    Order::BigEndian.number(bytes) as usize
}

/// `VHDR` gives the lengths of a part that plays once and of a part that then repeats. `BODY` has
/// one channel after the other, and in each the same sound for every octave, each twice as long as
/// the one before. The first is the one that plays at the file's own rate.
pub fn read_8svx(file: &[u8]) -> Result<Recording, String> {
    const STEREO: usize = 6;
    let (header, body) = (chunk(file, "VHDR", 20)?, chunk(file, "BODY", 0)?);
    let [once, repeated, rate, volume] = [0..4, 4..8, 12..14, 16..20].map(|at| number(&header[at]));
    let (octaves, compression) = (header[14], header[15]);
    let channels = match chunk(file, "CHAN", 4).map(|it| number(&it[..4])) {
        Ok(STEREO) => 2,
        _ => 1,
    };
    let decode = |data| match (compression, &file[8..12]) {
        (0, b"16SV") => Ok(codecs::integers(data, 2, Order::BigEndian)),
        (0, _) => Ok(codecs::integers(data, 1, Order::BigEndian)),
        (1, _) => Ok(codecs::fibonacci(data)),
        _ => Err(format!("uses compression {compression}; save it with Fibonacci delta or none")),
    };
    let sides = body.chunks_exact((body.len() / channels).max(1)).take(channels).map(decode);
    let sides = sides.collect::<Result<Vec<_>, _>>()?;
    let end = once.saturating_add(repeated);
    // Samplers that have no loop give it as one word, or leave both lengths at 0.
    let loops = repeated > 2;
    let stored = sides.first().map_or(0, Vec::len);
    let length = if loops || octaves > 1 && end > 0 { end.min(stored) } else { stored };
    let levels: Vec<_> =
        (0..length).flat_map(|at| sides.iter().map(move |side| side[at])).collect();
    let mut recording = Recording::mixed(rate as u32, channels, &levels);
    if loops {
        recording.repeat = once..end;
    }
    recording.volume = match volume {
        // The full volume is 65,536, but some programs write Paula's own, or none.
        0 => LOUDEST,
        1..=64 => volume as u8,
        _ => volume.div_ceil(1024).min(LOUDEST.into()) as u8,
    };
    Ok(recording)
}

pub fn read_aiff(file: &[u8]) -> Result<Recording, String> {
    let (header, sound) = (chunk(file, "COMM", 18)?, chunk(file, "SSND", 8)?);
    let [channels, bits, exponent, fraction] =
        [0..2, 6..8, 8..10, 10..14].map(|at| number(&header[at]));
    // The rate is a float of 80 bits.
    let rate = (fraction as u32).checked_shr((16_383 + 31_u32).wrapping_sub(exponent as u32));
    let data = sound[8..].get(number(&sound[..4])..).unwrap_or(&[]);
    let kind = header.get(18..22).unwrap_or(b"NONE").to_ascii_lowercase();
    let levels = match (&kind[..], bits.div_ceil(8)) {
        (b"none" | b"twos" | b"in24" | b"in32", width @ 1..=8) => {
            codecs::integers(data, width, Order::BigEndian)
        }
        (b"sowt", width @ 1..=8) => codecs::integers(data, width, Order::LittleEndian),
        (b"fl32", _) => codecs::floats(data, 4, Order::BigEndian),
        (b"fl64", _) => codecs::floats(data, 8, Order::BigEndian),
        (b"alaw", _) => data.iter().copied().map(decode_alaw).collect(),
        (b"ulaw", _) => data.iter().copied().map(decode_ulaw).collect(),
        _ => return Err("is a compressed AIFF; export it as a 16-bit PCM WAV".into()),
    };
    Ok(Recording::mixed(rate.unwrap_or(0), channels, &levels))
}
