//! What the host has had the board do in a tick, which a disk does again.

use beamtime::budget::Cycles;
use std::ops::Range;

/// A register's number, and its value when a routine is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arg {
    D(u8, i32),
    A(u8, u32),
}

/// One instruction of a disk's main loop, or a delay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Load(Arg),
    Call(u32),
    StoreWord(u32, u16),
    StoreLong(u32, u32),
    /// Work that has no routine, in cycles with the bus free; and how many accesses to the bus
    /// would take as long.
    Delay(Cycles, u32),
}

impl Step {
    /// The words of an instruction in its shortest form.
    pub fn words(self) -> u32 {
        let address = |address: u32| 1 + u32::from(address >= super::LOW_END);
        match self {
            Self::Load(Arg::D(_, -128..=127)) => 1,
            Self::Load(Arg::D(..)) | Self::Call(_) => 3,
            Self::Load(Arg::A(_, to)) => 1 + address(to),
            Self::StoreWord(to, _) => 2 + address(to),
            Self::StoreLong(to, _) => 3 + address(to),
            Self::Delay(..) => 0,
        }
    }

    /// The steps that store `words` from `address` on.
    pub fn stores(address: u32, words: &[u16]) -> impl Iterator<Item = Self> {
        (address..).step_by(4).zip(words.chunks(2)).map(|(to, words)| match *words {
            [high, low] => Self::StoreLong(to, u32::from(high) << 16 | u32::from(low)),
            _ => Self::StoreWord(to, words[0]),
        })
    }
}

#[derive(Default)]
pub(crate) struct Tape {
    /// Constant data that is new, with its address.
    pub loads: Vec<(u32, Vec<u16>)>,
    /// The memory that was given up.
    pub released: Vec<Range<u32>>,
    /// What comes before the frame: the game's decisions, and drawing a new scene.
    pub before: Vec<Step>,
    pub is_new_scene: bool,
    pub frame: Vec<Step>,
    /// What has to wait until the display has reached the foot of the playfield again.
    pub after_display: Vec<Step>,
}

impl Tape {
    /// Notes a block that is given up. A disk loads what replaces it first, so it must not then
    /// store this tick's decisions there.
    pub(super) fn release(&mut self, block: Range<u32>) {
        self.before.retain(|step| match step {
            Step::StoreWord(to, _) | Step::StoreLong(to, _) => !block.contains(to),
            _ => true,
        });
        self.released.push(block);
    }
}
