//! Plays the engine's effects and tunes, with short waveforms that repeat.

use super::paula::{CLOCK_HZ, SHORTEST_PERIOD, Voice, Waveform};
use beamtime::math::Rng;
use beamtime::sound::{Step, Wave};
use std::sync::LazyLock;

/// The lengths of one cycle. A higher note needs a shorter one, as DMA can feed only so many bytes.
const LENGTHS: [usize; 5] = [32, 16, 8, 4, 2];
/// Paula's volume is linear. This gives it steps like a tone chip's.
const VOLUMES: [u8; 16] = [0, 1, 1, 1, 2, 3, 4, 7, 8, 13, 19, 24, 32, 41, 52, 64];

static TONES: LazyLock<[[Waveform; LENGTHS.len()]; 3]> = LazyLock::new(|| {
    let square = |phase: i32| if phase < 128 { 96 } else { -96 };
    let triangle = |phase: i32| (phase - 128).abs() * 2 - 128;
    let saw = |phase: i32| phase - 124;
    [square, triangle, saw].map(|level: fn(i32) -> i32| {
        LENGTHS
            .map(|length| looped((0..256).step_by(256 / length).map(|at| level(at).min(127) as i8)))
    })
});

static NOISE: LazyLock<Waveform> = LazyLock::new(|| {
    let mut rng = Rng::new(0);
    looped((0..4096).map(|_| rng.bits() as i8))
});

fn looped(levels: impl Iterator<Item = i8>) -> Waveform {
    let data: std::sync::Arc<[i8]> = levels.collect();
    Waveform { repeat: 0..data.len(), data }
}

/// The registers for `step`. A new waveform takes over where the old one ends, with no restart.
pub fn voice(step: Step, playing: Option<&Voice>) -> Voice {
    let period = |length: usize| {
        let rate = u64::from(step.millihertz) * length as u64;
        (u64::from(CLOCK_HZ) * 1000 + rate / 2) / rate
    };
    let fitting = LENGTHS.iter().position(|&length| period(length) >= SHORTEST_PERIOD.into());
    let size = fitting.unwrap_or(LENGTHS.len() - 1);
    let (waveform, length) = match step.wave {
        Wave::Square => (&TONES[0][size], LENGTHS[size]),
        Wave::Triangle => (&TONES[1][size], LENGTHS[size]),
        Wave::Saw => (&TONES[2][size], LENGTHS[size]),
        Wave::Noise => (&*NOISE, 16),
    };
    let ends_soon =
        |old: &Voice| old.waveform == *waveform || old.waveform.data.len() <= LENGTHS[0];
    Voice {
        waveform: waveform.clone(),
        restart: (!playing.is_some_and(ends_soon)).then_some(0),
        period: period(length).clamp(SHORTEST_PERIOD.into(), u16::MAX.into()) as u16,
        volume: VOLUMES[usize::from(step.volume.min(Step::LOUDEST))],
    }
}
