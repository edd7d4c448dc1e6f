//! The registers of the 6522 VIA that drawing uses, and their timing.

/// The address of the first register. Drawing code keeps the direct page here.
pub(crate) const BASE: u16 = 0xD000;

/// A register, by its offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Via {
    /// The multiplexer. A 16-bit store here goes on to set the DAC.
    PortB = 0,
    /// The DAC.
    PortA = 1,
    /// Which pins of the two ports are outputs.
    Direction = 2,
    /// Timer 1's low byte. A 16-bit store here goes on to start a ramp.
    Scale = 4,
    /// Timer 1's high byte, which starts a ramp.
    Start = 5,
    /// Timer 2's low byte.
    FrameLow = 8,
    /// Timer 2's high byte, which starts the frame's time.
    FrameHigh = 9,
    /// The shift register, whose output lights the beam.
    Shift = 10,
    /// How the timers and the shift register work.
    Mode = 11,
    /// The ZERO line.
    Control = 12,
    /// Which timers have run out.
    Flags = 13,
}

impl Via {
    pub(crate) fn name(self) -> String {
        format!("via_{self:?}").to_lowercase()
    }
}

/// Port B with the multiplexer open on Y, shut, open on the zero reference, and open on intensity.
pub(crate) const OPEN_Y: u8 = 0;
pub(crate) const SHUT: u8 = 1;
pub(crate) const OPEN_REFERENCE: u8 = 2;
pub(crate) const OPEN_INTENSITY: u8 = 4;

/// Control values that hold the beam at the centre, and let it go. The BIOS also sets the top two
/// bits, but MAME then blanks the beam at once, which would cut a last stroke short.
pub(crate) const ZERO: u8 = 0x0C;
pub(crate) const RELEASE: u8 = 0x0E;

/// The flags of timers 1 and 2.
pub(crate) const RAMP_DONE: u8 = 0x40;
pub(crate) const FRAME_DONE: u8 = 0x20;

/// The cycles from a store to the shift register until its first bit, and until it is free again.
pub(crate) const SHIFT_DELAY: i32 = 4;
pub(crate) const SHIFT_BUSY: i32 = 20;

/// The deflection lags BLANK, by 12.75 cycles in MAME. So the beam is lit this long after a ramp
/// starts, and blanked this long after one ends. Both fall in the pause between two ramps.
pub(crate) const LIGHT_AFTER: i32 = 10;
pub(crate) const BLANK_AFTER: i32 = 14;
/// The shortest pause between a lit ramp and a dark one.
pub(crate) const PAUSE: i32 = 4;

/// The end of a ramp counts from the cycle after it. In MAME, a poll in that very cycle misses it,
/// and a store to port B in that cycle can leave the ramp running.
pub(crate) const END_MARGIN: i32 = 1;
/// The least time for which a ramp's X stays on the DAC. MAME reads it only once the lag is over.
pub(crate) const X_HOLD: i32 = 13;

/// Two bytes as a 16-bit store writes them.
pub(crate) fn pair(first: u8, second: u8) -> u16 {
    u16::from_be_bytes([first, second])
}
