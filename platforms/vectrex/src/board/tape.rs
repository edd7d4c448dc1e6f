//! What the host has had the 6809 do in one tick, from which an export makes its main loop.

use beamtime::budget::Cycles;

/// The cycles of `jsr` to a full address.
const JSR: u32 = 8;

/// A register's value, as a routine is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Arg {
    A(u8),
    #[allow(dead_code)]
    B(u8),
    D(u16),
    X(u16),
    Y(u16),
    U(u16),
}

impl Arg {
    /// The instruction that loads it, its value and its cycles.
    pub fn load(self) -> (&'static str, u16, u32) {
        match self {
            Self::A(value) => ("lda", value.into(), 2),
            Self::B(value) => ("ldb", value.into(), 2),
            Self::D(value) => ("ldd", value, 3),
            Self::X(value) => ("ldx", value, 3),
            Self::Y(value) => ("ldy", value, 4),
            Self::U(value) => ("ldu", value, 3),
        }
    }
}

/// One instruction of the main loop, or two for a store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    Load(Arg),
    Call(u16),
    /// Through A or D.
    StoreByte {
        address: u16,
        value: u8,
    },
    StoreWord {
        address: u16,
        value: u16,
    },
}

impl Step {
    /// The bytes of its code.
    pub fn bytes(self) -> usize {
        match self {
            Self::Load(Arg::A(_) | Arg::B(_)) => 2,
            Self::Load(Arg::Y(_)) => 4,
            Self::Load(_) | Self::Call(_) => 3,
            Self::StoreByte { .. } => 2 + 3,
            Self::StoreWord { .. } => 3 + 3,
        }
    }

    /// The address that it stores to, if it is a store.
    pub fn address(self) -> Option<u16> {
        match self {
            Self::StoreByte { address, .. } | Self::StoreWord { address, .. } => Some(address),
            _ => None,
        }
    }

    /// Its own cycles, without those of a routine that it calls.
    pub fn cycles(self) -> Cycles {
        Cycles(match self {
            Self::Load(arg) => arg.load().2,
            Self::Call(_) => JSR,
            Self::StoreByte { .. } => 2 + 5,
            Self::StoreWord { .. } => 3 + 6,
        })
    }
}

/// One tick.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tape {
    /// The console's RAM before the first step, with all that the game has decided in it.
    pub ram: Vec<u8>,
    pub steps: Vec<Step>,
    /// The cycles of the steps, with those of the routines that they call.
    pub cycles: Cycles,
}
