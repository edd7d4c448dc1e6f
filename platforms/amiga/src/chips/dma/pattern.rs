//! How the CPU uses the bus, for code that is priced and not run.

/// How a loop of 68000 code uses the bus: a character for each slot of an unhindered pass.
/// `.` is a slot in which the CPU needs no memory; any other waits for a free slot and uses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BusPattern<'a>(&'a [u8]);

impl<'a> BusPattern<'a> {
    /// What game code is taken to look like: `addq.l` and `bra.s`. Its odd length puts the CPU out
    /// of step with the planes every 18 cycles, so that even four planes slow it, by 6%.
    pub const TYPICAL: Self = Self(b"r....r.r.");

    /// `None` if the pattern is empty.
    pub fn new(pattern: &'a str) -> Option<Self> {
        (!pattern.is_empty()).then_some(Self(pattern.as_bytes()))
    }

    /// The slots in an unhindered pass.
    pub const fn slots(self) -> usize {
        self.0.len()
    }

    pub(super) fn needs_bus(self, phase: usize) -> bool {
        self.0[phase] != b'.'
    }

    /// Lets one slot go by, and says whether the CPU got on.
    pub(super) fn step(self, phase: &mut usize, bus_free: bool) -> bool {
        let moves = bus_free || !self.needs_bus(*phase);
        if moves {
            *phase = if *phase + 1 == self.slots() { 0 } else { *phase + 1 };
        }
        moves
    }
}
