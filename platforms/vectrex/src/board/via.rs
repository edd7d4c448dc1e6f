//! The 6522 VIA, as the runtime uses it: the beam's ramps, and the way to the sound chip.
//!
//! `runtime/hardware.a09` names its registers and their bits. Left out: timer 2, which reads as if
//! the frame had just begun; the controllers, which read as idle; and the shift register's single
//! bits, since the routines that depend on them are compiled, and know their own path.

use crate::bios::Vector;

const PORT_B: u8 = 0;
const DAC: u8 = 1;
const SCALE: u8 = 4;
const START: u8 = 5;
const SHIFT: u8 = 10;
const CONTROL: u8 = 12;
const FLAGS: u8 = 13;

const RAMP_DONE: u8 = 0x40;
/// The bits of port B that work the multiplexer, and their values for Y and for the intensity.
const MULTIPLEXER: u8 = 0x07;
const OPEN_Y: u8 = 0;
const OPEN_INTENSITY: u8 = 4;
/// The bits of port B that work the sound chip, and their values to choose and to write a register.
const SOUND: u8 = 0x18;
const SOUND_CHOOSE: u8 = 0x18;
const SOUND_WRITE: u8 = 0x10;
/// The bit of the control register that lets the beam leave the centre.
const RELEASED: u8 = 0x02;
/// An instruction in the direct page reads the flags in its fourth cycle.
const READ_DELAY: u64 = 4;

/// Something that the VIA has made the beam do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BeamStep {
    Ramp { dac: Vector, scale: u16, lit: bool },
    Intensity(u8),
    Zero,
}

#[derive(Default)]
pub(crate) struct Via {
    /// The cycles that a ramp lasts beyond its scale.
    pub overshoot: u32,
    /// What the beam has done since this was last emptied.
    pub steps: Vec<BeamStep>,
    /// The sound chip's registers.
    pub sound: [u8; 16],
    /// Every store, with the cycle at which its instruction ended.
    #[cfg(test)]
    pub stores: Vec<(u64, u8, u8)>,
    #[cfg(test)]
    timed_stores: usize,
    registers: [u8; 16],
    held_y: u8,
    sound_register: u8,
    /// The scale of a ramp that the current instruction has started.
    starting: Option<u16>,
    ramp_end: u64,
}

impl Via {
    /// The high byte of its address.
    pub const PAGE: u8 = 0xD0;

    #[inline]
    pub(super) fn register(address: u16) -> Option<u8> {
        (address & 0xFFF0 == u16::from(Self::PAGE) << 8).then_some(address as u8)
    }

    pub(super) fn read(&self, register: u8, now: u64) -> u8 {
        match register {
            FLAGS if now + READ_DELAY > self.ramp_end => RAMP_DONE,
            FLAGS => 0,
            _ => 0xFF,
        }
    }

    pub(super) fn write(&mut self, register: u8, value: u8) {
        #[cfg(test)]
        self.stores.push((0, register, value));
        self.registers[usize::from(register)] = value;
        let [port, dac, scale, shift] =
            [PORT_B, DAC, SCALE, SHIFT].map(|at| self.registers[usize::from(at)]);
        match register {
            PORT_B | DAC => {
                match port & MULTIPLEXER {
                    OPEN_Y => self.held_y = dac,
                    OPEN_INTENSITY => self.steps.push(BeamStep::Intensity(dac)),
                    _ => {}
                }
                match port & SOUND {
                    SOUND_CHOOSE => self.sound_register = dac % 16,
                    SOUND_WRITE => self.sound[usize::from(self.sound_register)] = dac,
                    _ => {}
                }
            }
            START => {
                let scale = u16::from_be_bytes([value, scale]);
                let dac = Vector { y: self.held_y as i8, x: dac as i8 };
                self.steps.push(BeamStep::Ramp { dac, scale, lit: shift & 1 == 1 });
                self.starting = Some(scale);
            }
            CONTROL if value & RELEASED == 0 => self.steps.push(BeamStep::Zero),
            _ => {}
        }
    }

    /// A store takes effect as its instruction ends.
    #[inline]
    pub(super) fn end_instruction(&mut self, now: u64) {
        if let Some(scale) = self.starting.take() {
            self.ramp_end = now + u64::from(scale) + u64::from(self.overshoot);
        }
        #[cfg(test)]
        {
            self.stores[self.timed_stores..].iter_mut().for_each(|store| store.0 = now);
            self.timed_stores = self.stores.len();
        }
    }
}
