//! The registers of the 6522 VIA that compiled strokes use, and their timing.

/// A register, by its offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Via {
    /// The multiplexer. A 16-bit store here goes on to set the DAC.
    PortB = 0,
    /// The DAC.
    PortA = 1,
    /// Timer 1's low byte. A 16-bit store here goes on to start a ramp.
    Scale = 4,
    /// Timer 1's high byte, which starts a ramp.
    Start = 5,
    /// The shift register, whose output lights the beam.
    Shift = 10,
    /// The ZERO line.
    Control = 12,
}

impl Via {
    /// Its name in `hardware.a09`.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::PortB => "via_port_b",
            Self::PortA => "via_dac",
            Self::Scale => "via_scale",
            Self::Start => "via_start",
            Self::Shift => "via_shift",
            Self::Control => "via_control",
        }
    }
}

/// Port B with the multiplexer open on Y, and shut.
pub(crate) const OPEN_Y: u8 = 0;
pub(crate) const SHUT: u8 = 1;
/// The control value that holds the beam at the centre.
pub(crate) const ZERO: u8 = 0x0C;
/// The flag of timer 1.
pub(crate) const RAMP_DONE: u8 = 0x40;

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
