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
/// The registers that are used.
pub const REGISTERS: usize = 11;

const CLOCK_HZ: u32 = 1_500_000;

/// The period that comes nearest to the pitch of `step`: of the noise generator, or of a tone.
pub fn period(step: Step) -> u16 {
    let (divider, longest) = if step.wave == Wave::Noise { (16 * 16, 31) } else { (16, 4095) };
    ((CLOCK_HZ * 1000 / divider + step.millihertz / 2) / step.millihertz).clamp(1, longest) as u16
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
    pub fn write(&mut self, registers: &[u8]) {
        (0..)
            .zip(&registers[..REGISTERS])
            .for_each(|(address, &value)| self.0.write_register(address, value));
    }

    pub fn sample(&mut self) -> Stereo {
        /// Three channels at full volume reach 2.1.
        const GAIN: f64 = 14_000.0;
        [(self.0.next_sample().left * GAIN) as i16; 2]
    }
}
