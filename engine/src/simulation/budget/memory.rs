//! The bytes that a game takes in each of the machine's memories.

use super::Bytes;
use bevy_ecs::prelude::*;
use std::cmp::Reverse;

/// One of a machine's memories.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bank {
    /// Its key in the report, such as `chip_ram`.
    pub key: &'static str,
    /// Its name in a sentence, such as `chip RAM`.
    pub name: &'static str,
    /// Its size.
    pub limit: Bytes,
    /// Which of a game's declared bytes go in it.
    pub holds: Holds,
}

/// What a [`Bank`] is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    /// Code and tables, which never change.
    Code,
    /// Components and variables.
    Variables,
    /// Both.
    Everything,
}

/// What one [`Bank`] holds at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Usage {
    /// The bank.
    pub bank: Bank,
    /// In the order of their names.
    uses: Vec<(&'static str, Bytes)>,
}

impl Usage {
    /// All the bytes in use.
    pub fn total(&self) -> Bytes {
        self.uses.iter().map(|(_, bytes)| *bytes).sum()
    }

    /// Whether that is more than the bank has.
    pub fn is_over(&self) -> bool {
        self.total() > self.bank.limit
    }

    /// What takes the room, the largest first.
    pub fn largest_first(&self) -> Vec<(&'static str, Bytes)> {
        let mut uses = self.uses.clone();
        uses.retain(|(_, bytes)| *bytes > Bytes(0));
        uses.sort_by_key(|(_, bytes)| Reverse(*bytes));
        uses
    }

    fn entry(&mut self, name: &'static str) -> &mut Bytes {
        let place = self.uses.binary_search_by_key(&name, |(name, _)| name);
        let place = place.unwrap_or_else(|place| {
            self.uses.insert(place, (name, Bytes(0)));
            place
        });
        &mut self.uses[place].1
    }
}

/// What is in the machine's memories now. A platform keeps it up to date, and a game adds to it
/// through [`DeclareBytes`](super::DeclareBytes). A game that is over a limit still plays, but
/// `--check` fails.
#[derive(Resource, Clone, Debug, Default)]
pub struct Memory(Vec<Usage>);

impl Memory {
    /// Adds an empty bank, unless it is there already.
    pub fn add_bank(&mut self, bank: Bank) {
        self.usage(bank);
    }

    /// Says what `name` takes in `bank` from now on.
    pub fn set(&mut self, bank: Bank, name: &'static str, bytes: Bytes) {
        *self.usage(bank).entry(name) = bytes;
    }

    /// Makes `name` take at least `bytes` from now on, as a pool of fixed size does.
    pub fn reserve(&mut self, bank: Bank, name: &'static str, bytes: Bytes) {
        let taken = self.usage(bank).entry(name);
        *taken = bytes.max(*taken);
    }

    /// Each bank, with what it holds.
    pub fn banks(&self) -> &[Usage] {
        &self.0
    }

    /// Reserves room in the first bank that is for such things.
    pub(super) fn reserve_for(&mut self, what: Holds, name: &'static str, bytes: Bytes) {
        let mut banks = self.0.iter().map(|usage| usage.bank);
        if let Some(bank) = banks.find(|bank| [what, Holds::Everything].contains(&bank.holds)) {
            self.reserve(bank, name, bytes);
        }
    }

    fn usage(&mut self, bank: Bank) -> &mut Usage {
        let place = self.0.iter().position(|usage| usage.bank.key == bank.key);
        let place = place.unwrap_or_else(|| {
            self.0.push(Usage { bank, uses: Vec::new() });
            self.0.len() - 1
        });
        &mut self.0[place]
    }
}
