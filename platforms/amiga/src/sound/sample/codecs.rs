//! The ways in which sound files store levels. Each gives 16 bits, for each channel in turn.

use super::recording::{Recording, damaged};
use audio_codec_algorithms::decode_adpcm_ima_ms;

/// The most levels that a compressed file may unpack to: over five minutes of a CD.
const MOST_LEVELS: usize = 1 << 25;

#[derive(Clone, Copy)]
pub enum Order {
    LittleEndian,
    BigEndian,
}

impl Order {
    /// The number in up to 8 `bytes`.
    pub fn number(self, bytes: &[u8]) -> u64 {
        let append = |number: u64, &byte: &u8| number << 8 | u64::from(byte);
        match self {
            Self::LittleEndian => bytes.iter().rev().fold(0, append),
            Self::BigEndian => bytes.iter().fold(0, append),
        }
    }
}

/// Signed whole numbers of `width` bytes, from 1 to 8.
pub fn integers(data: &[u8], width: usize, order: Order) -> Vec<i16> {
    let level = |bytes| (order.number(bytes) << (64 - 8 * width) >> 48) as i16;
    data.chunks_exact(width).map(level).collect()
}

/// Numbers from -1 to 1, of 8 bytes or else of 4.
pub fn floats(data: &[u8], width: usize, order: Order) -> Vec<i16> {
    let level = |bits: u64| match width {
        8 => f64::from_bits(bits),
        _ => f32::from_bits(bits as u32).into(),
    };
    data.chunks_exact(width).map(|bytes| (level(order.number(bytes)) * 32_768.0) as i16).collect()
}

/// IMA ADPCM, in one channel or two.
pub fn ima_adpcm(data: &[u8], block: usize, channels: usize) -> Vec<i16> {
    let mut levels = Vec::new();
    for block in data.chunks(block).filter(|block| block.len() >= 4 * channels) {
        let block = &block[..block.len() - block.len() % (4 * channels)];
        let mut decoded = vec![0; 2 * block.len() - 7 * channels];
        if decode_adpcm_ima_ms(block, channels == 2, &mut decoded).is_ok() {
            levels.extend(decoded);
        }
    }
    levels
}

/// Microsoft's ADPCM. A block starts with a predictor, a step and two levels for each channel. Each
/// four bits after that correct a prediction from the two levels before.
pub fn microsoft_adpcm(data: &[u8], block: usize, channels: usize) -> Vec<i16> {
    const WEIGHTS: [[i32; 2]; 7] =
        [[256, 0], [512, -256], [0, 0], [192, 64], [240, 0], [460, -208], [392, -232]];
    /// What each size of correction does to the step, in 256ths.
    const GROWTH: [i32; 9] = [230, 230, 230, 230, 307, 409, 512, 614, 768];
    let mut levels = Vec::new();
    for block in data.chunks(block).filter(|block| block.len() >= 7 * channels) {
        let words = integers(&block[channels..7 * channels], 2, Order::LittleEndian);
        let mut steps: Vec<i32> = words[..channels].iter().map(|&step| step.into()).collect();
        levels.extend(words[2 * channels..].iter().chain(&words[channels..2 * channels]));
        let codes =
            block[7 * channels..].iter().flat_map(|&it| [it as i8 >> 4, (it << 4) as i8 >> 4]);
        for (code, channel) in codes.zip((0..channels).cycle()) {
            let [near, far] = WEIGHTS[usize::from(block[channel]).min(6)];
            let before = |back: usize| i32::from(levels[levels.len() - back * channels]);
            let step = &mut steps[channel];
            let level = (before(1) * near + before(2) * far) / 256 + i32::from(code) * *step;
            *step = (*step * GROWTH[usize::from(code.unsigned_abs())] / 256).clamp(16, 1 << 20);
            levels.push(level.clamp(i16::MIN.into(), i16::MAX.into()) as i16);
        }
    }
    levels
}

/// 8SVX's Fibonacci delta: a spare byte, a level, and then four bits for each change.
pub fn fibonacci(data: &[u8]) -> Vec<i16> {
    const CHANGES: [i8; 16] = [-34, -21, -13, -8, -5, -3, -2, -1, 0, 1, 2, 3, 5, 8, 13, 21];
    let [_, first, codes @ ..] = data else { return Vec::new() };
    let mut level = *first as i8;
    let next = |code: u8| {
        level = level.wrapping_add(CHANGES[usize::from(code)]);
        i16::from(level) << 8
    };
    codes.iter().flat_map(|byte| [byte >> 4, byte & 15]).map(next).collect()
}

pub fn mp3(data: &[u8]) -> Result<Recording, String> {
    let mut reader = nanomp3::SliceReader::<i16>::new(data);
    let channels = reader.channels().ok_or_else(|| damaged("it has no MP3 frame"))?;
    let mut levels = Vec::new();
    while let Some(frame) = reader.read_frame().map_err(|cause| damaged(&cause.to_string()))? {
        levels.extend(frame);
        if levels.len() > MOST_LEVELS {
            return Err(format!("unpacks to over {MOST_LEVELS} samples; shorten it"));
        }
    }
    Ok(Recording::mixed(reader.sample_rate(), channels.num().into(), &levels))
}
