//! A look before it has a place, and its bytes in ROM or in RAM.

use crate::board::Board;
use crate::compile::bytes;

/// The opcode of `jsr` to a full address.
const JSR: u8 = 0xBD;

/// Where a look is kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Home {
    Rom,
    Ram,
}

/// A look that has its place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Placed {
    pub address: u16,
    /// The byte in front of it: 0 for a large look.
    pub reach: u8,
}

#[derive(Clone)]
pub(super) enum Look {
    Placed(Placed),
    /// A call of one of the runtime's routines, with that routine's data behind it.
    Call {
        reach: u8,
        routine: u16,
        data: Vec<Datum>,
    },
}

#[derive(Clone)]
pub(super) enum Datum {
    Bytes(Vec<u8>),
    Word(i32),
    Address(u16),
    Look(Look),
}

impl Look {
    pub fn reach(&self) -> u8 {
        match self {
            Self::Placed(Placed { reach, .. }) | Self::Call { reach, .. } => *reach,
        }
    }

    /// Puts it in ROM under `label`, behind the looks within it.
    pub fn link(&self, board: &mut Board, owner: &'static str, label: &str) -> Placed {
        let (reach, routine, data) = match self {
            Self::Placed(placed) => return *placed,
            Self::Call { reach, routine, data } => (*reach, routine, data),
        };
        let line = |datum: &Datum| match datum {
            Datum::Bytes(values) => bytes(values.iter().copied()),
            Datum::Word(word) => format!("fdb {word}\n"),
            Datum::Address(address) => format!("fdb @{address}\n"),
            Datum::Look(look) => format!("fdb @{}\n", look.link(board, owner, label).address),
        };
        let data: String = data.iter().map(line).collect();
        Placed {
            address: board.link(owner, &format!("\nfcb {reach}\n{label}: jsr @{routine}\n{data}"))
                + 1,
            reach,
        }
    }

    /// Appends it to `block`, which is to lie at `start` in RAM, behind the looks within it.
    pub fn lay_out(&self, start: u16, block: &mut Vec<u8>) -> Placed {
        let (reach, routine, data) = match self {
            Self::Placed(placed) => return *placed,
            Self::Call { reach, routine, data } => (*reach, routine, data),
        };
        let mut own = [[reach, JSR], routine.to_be_bytes()].concat();
        for datum in data {
            match datum {
                Datum::Bytes(values) => own.extend(values),
                Datum::Word(word) => own.extend((*word as u16).to_be_bytes()),
                Datum::Address(address) => own.extend(address.to_be_bytes()),
                Datum::Look(look) => own.extend(look.lay_out(start, block).address.to_be_bytes()),
            }
        }
        let address = start.wrapping_add(block.len() as u16 + 1);
        block.extend(own);
        Placed { address, reach }
    }
}
