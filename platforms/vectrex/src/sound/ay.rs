//! The AY-3-8912's registers, clocked at 1.5 MHz.
//!
//! | Registers | Meaning |
//! |---|---|
//! | 0 to 5 | Each channel's 12-bit tone period, low byte first. The pitch is clock / 16 / period. |
//! | 6 | The 5-bit period of the one noise generator, which changes at clock / 16 / period |
//! | 7 | The mixer: bits 0 to 2 turn tones off, and bits 3 to 5 noise |
//! | 8 to 10 | Each channel's 4-bit volume |
//!
//! The envelope generator (11 to 13) is not used. The `aym` crate makes the samples.

use aym::{AyMode, AymBackend, AymPrecise, SoundChip};
use beamtime::sound::{SAMPLE_RATE, Step, Stereo, Wave};

pub const CHANNELS: usize = 3;

const CLOCK_HZ: u32 = 1_500_000;
const NOISE: usize = 6;
const MIXER: usize = 7;
const VOLUME: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Registers([u8; 11]);

impl Registers {
    /// Sets the registers for one channel. Silence leaves all but the volume alone.
    pub fn set(&mut self, channel: usize, step: Option<Step>) {
        let Self(registers) = self;
        registers[VOLUME + channel] = step.map_or(0, |step| step.volume);
        let Some(Step { wave, millihertz, .. }) = step else { return };
        let period = |divider: u32, longest| {
            ((CLOCK_HZ * 1000 / divider + millihertz / 2) / millihertz).clamp(1, longest)
        };
        let (tone_off, noise_off) = (1 << channel, 8 << channel);
        if wave == Wave::Noise {
            registers[NOISE] = period(16 * 16, 31) as u8;
            registers[MIXER] = registers[MIXER] & !noise_off | tone_off;
        } else {
            registers[2 * channel..][..2].copy_from_slice(&(period(16, 4095) as u16).to_le_bytes());
            registers[MIXER] = registers[MIXER] & !tone_off | noise_off;
        }
    }

    /// The number of registers that differ from `old`.
    pub fn changes_from(&self, old: &Self) -> usize {
        self.0.iter().zip(old.0).filter(|(new, old)| *new != old).count()
    }
}

pub struct Chip(Box<AymPrecise>);

impl Default for Chip {
    fn default() -> Self {
        let (clock, rate) = (CLOCK_HZ as usize, SAMPLE_RATE as usize);
        let mut chip = <AymPrecise as AymBackend>::new(SoundChip::AY, AyMode::Mono, clock, rate);
        chip.enable_dc_filter();
        Self(Box::new(chip))
    }
}

impl Chip {
    pub fn write(&mut self, registers: &Registers) {
        (0..).zip(registers.0).for_each(|(address, value)| self.0.write_register(address, value));
    }

    pub fn sample(&mut self) -> Stereo {
        /// Three channels at full volume reach 2.1.
        const GAIN: f64 = 14_000.0;
        [(self.0.next_sample().left * GAIN) as i16; 2]
    }
}
