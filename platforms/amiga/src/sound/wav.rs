//! Reads WAV files.

use super::Sample;
use hound::{SampleFormat, WavReader};

/// A program that writes to a pipe cannot know the length, and gives one of about 2 or 4 GiB.
const UNKNOWN_LENGTH: usize = 0x7FFF_0000;

/// The rate and the levels, in one channel of 8 bits that is slow enough for Paula.
pub fn decode(bytes: &[u8]) -> hound::Result<(u32, Vec<i8>)> {
    let tidy = tidied(bytes);
    let reader = WavReader::new(tidy.as_deref().unwrap_or(bytes))?;
    let spec = reader.spec();
    let levels: hound::Result<Vec<i64>> = match spec.sample_format {
        SampleFormat::Float => {
            let widened = |level: f32| i64::from((level * 2_147_483_648.0) as i32);
            reader.into_samples().map(|level| level.map(widened)).collect()
        }
        SampleFormat::Int => {
            let widened =
                |level: i32| i64::from(level) << 32u16.saturating_sub(spec.bits_per_sample);
            reader.into_samples().map(|level| level.map(widened)).collect()
        }
    };
    let divisor = spec.sample_rate.div_ceil(Sample::MAX_RATE).max(1);
    let mean = |group: &[i64]| group.iter().sum::<i64>() / group.len() as i64;
    let narrowed = |group: &[i64]| ((mean(group) + (1 << 23)) >> 24).clamp(-128, 127) as i8;
    let group = usize::from(spec.channels.max(1)) * divisor as usize;
    Ok((spec.sample_rate / divisor, levels?.chunks(group).map(narrowed).collect()))
}

/// The file with only its format and its data. hound knows neither of the byte that pads a chunk of
/// odd length, nor of data that runs to the end of the file.
fn tidied(bytes: &[u8]) -> Option<Vec<u8>> {
    let (header, mut chunks) = bytes.split_at_checked(12)?;
    let mut format: &[u8] = &[];
    loop {
        let length = u32::from_le_bytes(*chunks.get(4..)?.first_chunk()?) as usize;
        if chunks.starts_with(b"data") {
            let data = &chunks[8..];
            let length = if length >= UNKNOWN_LENGTH { data.len() } else { length };
            return Some([header, format, b"data", &(length as u32).to_le_bytes(), data].concat());
        }
        let chunk = chunks.split_off(..length.checked_add(8)?)?;
        format = if chunk.starts_with(b"fmt ") { chunk } else { format };
        chunks = chunks.strip_prefix(&[0]).filter(|_| length % 2 == 1).unwrap_or(chunks);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use beamtime::math::Rng;

    /// The levels 1 and -2 at 8,000 a second, after `other` chunks, and said to take `length` bytes.
    fn file(other: &[u8], length: u32) -> Vec<u8> {
        let format = [16, 1 << 16 | 1, 8000, 16_000, 16 << 16 | 2].map(u32::to_le_bytes).concat();
        let data = [b"data", &length.to_le_bytes(), &[0, 1, 0, 254]].map(|four| *four).concat();
        [b"RIFF\0\0\0\0WAVEfmt ", &format[..], other, &data].concat()
    }

    #[test]
    fn chunks_of_odd_length_and_data_of_unknown_length_are_read() {
        let odd = b"LIST\x01\0\0\0x\0";
        for file in [file(odd, 4), file(&odd[..9], 4), file(b"", u32::MAX)] {
            assert_eq!(decode(&file).unwrap(), (8000, vec![1, -2]));
        }
        assert!(decode(&file(odd, 6)).is_err());
    }

    #[test]
    fn damaged_files_never_panic() {
        let (mut rng, mut read) = (Rng::new(1), 0);
        for _ in 0..20_000 {
            let mut file = file(b"", 4);
            for _ in 0..3 {
                file[rng.range(12..=47) as usize] = *rng.pick(&[0, 1, 2, 3, 8, 32, 255]).unwrap();
            }
            read += usize::from(Sample::from_bytes("beep", &file).is_ok());
        }
        assert!((1..20_000).contains(&read));
    }
}
