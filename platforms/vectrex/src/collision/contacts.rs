//! A rule's contacts in RAM, as `rule.a09` lays them out.

use crate::board::Board;
use beamtime::budget::Cycles;

pub(super) const TOUCHING: u8 = 128;
pub(super) const STARTED: u8 = 64;
/// The bits of a hit's state that have its time, in 64ths of the tick.
pub(super) const TIME: u8 = 63;
const BYTES: u16 = 6;
const STATE: u16 = 4;

/// The keys of two bodies: the other, and then the own.
pub(super) type Pair = [u16; 2];

#[derive(Default)]
pub(super) struct Contacts {
    /// 0 until it has any room.
    address: u16,
    room: u16,
}

impl Contacts {
    /// The first two words of its rule.
    pub fn words(&self) -> [u16; 2] {
        [self.address, self.address + 2 + self.room * BYTES]
    }

    pub fn address(&self) -> Option<u16> {
        (self.address != 0).then_some(self.address)
    }

    /// Each contact's address, bodies and state.
    fn entries<'b>(&self, board: &'b Board) -> impl Iterator<Item = (u16, Pair, u8)> + use<'b> {
        let end = if self.address == 0 { 0 } else { board.core.word(self.address) };
        (self.address + 2..end).step_by(BYTES.into()).map(|at| {
            (at, [board.core.word(at), board.core.word(at + 2)], board.core.byte(at + STATE))
        })
    }

    /// The pairs that have started or are touching, in order, with their states.
    pub fn found(&self, board: &Board) -> Vec<(Pair, u8)> {
        let found = self.entries(board).map(|(_, pair, state)| (pair, state));
        let mut found: Vec<_> = found.filter(|(_, state)| *state != 0).collect();
        found.sort_unstable();
        found
    }

    /// Whether the hits come last, and the earliest of them first.
    pub fn are_in_order(&self, board: &Board) -> bool {
        self.entries(board).is_sorted_by_key(|(.., state)| state & !TOUCHING)
    }

    /// Gets ready for a tick that will leave the states `after`, which are in order.
    ///
    /// The game must tell the rule when a bounce has parted two bodies, or a contact passes to another
    /// record. This makes those stores, and returns their cycles.
    pub fn prepare(&mut self, board: &mut Board, after: &[(Pair, u8)]) -> Option<Cycles> {
        let going_on = self.entries(board).filter(|(.., state)| state & TOUCHING != 0);
        let mut going_on: Vec<_> = going_on.map(|(at, pair, _)| (pair, at)).collect();
        going_on.sort_unstable();
        let find = |pair| going_on.binary_search_by_key(pair, |(pair, _)| *pair).ok();
        let (mut cycles, mut missing, mut new) = (Cycles::ZERO, Vec::new(), 0);
        for (pair, state) in after {
            match (find(pair), state & STARTED != 0) {
                (Some(known), true) => cycles += board.store(going_on[known].1 + STATE, &[0]),
                (None, true) => new += 1,
                (None, false) => missing.push(*pair),
                (Some(_), false) => {}
            }
        }
        let most = self.entries(board).count().max(going_on.len() + new) + missing.len();
        cycles += self.make_room(board, most.try_into().ok()?)?;
        for [a, b] in missing {
            let end = board.core.word(self.address);
            cycles +=
                board.store(end, [a.to_be_bytes(), b.to_be_bytes(), [TOUCHING, 0]].as_flattened());
            cycles += board.store(self.address, &(end + BYTES).to_be_bytes());
        }
        Some(cycles)
    }

    fn make_room(&mut self, board: &mut Board, contacts: u16) -> Option<Cycles> {
        if self.address != 0 && contacts <= self.room {
            return Some(Cycles::ZERO);
        }
        let used = self.entries(board).count() * usize::from(BYTES);
        let kept = board.core.bytes(self.address + 2, used).to_vec();
        self.release(board);
        // The search writes a word behind the last contact.
        let bytes = 2 + usize::from(contacts) * usize::from(BYTES) + 2;
        (self.address, self.room) = (board.allocate("collision/contacts", bytes)?, contacts);
        let end = self.address + 2 + used as u16;
        Some(board.store(self.address, &[&end.to_be_bytes()[..], &kept].concat()))
    }

    pub fn release(&mut self, board: &mut Board) {
        board.release(std::mem::take(self).address);
    }
}
