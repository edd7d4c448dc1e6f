//! The game's changes to RAM, as the player's orders. Most go on from tick to tick, as when a rock
//! spins, so the player keeps those in slots, and the table has only what is new.

use super::recording::{Change, Tick};
use crate::compile::bytes;

/// As many as an order can name.
const MOST: usize = 32;
/// What one adds, and where.
const BYTES: usize = 3;
/// A change is worth a slot if its place changes again in two of so many ticks.
const FORESIGHT: usize = 4;

#[derive(Clone, Copy, Default)]
struct Slot {
    change: Change,
    /// The number of ticks up to the last that it changed anything in.
    used: usize,
}

pub(super) struct Slots(Vec<Slot>);

/// Whether a change in the first of `ticks` is worth a slot.
fn goes_on(ticks: &[Tick], place: u16) -> bool {
    let changes = |tick: &&Tick| tick.changes.binary_search_by_key(&place, |it| it.0).is_ok();
    ticks[1..].iter().take(FORESIGHT).filter(changes).count() >= 2
}

impl Slots {
    /// As many as these ticks have a use for, in at most `room` bytes.
    pub fn new(ticks: &[Tick], room: usize) -> Self {
        let lasting =
            |at: usize| ticks[at].changes.iter().filter(|it| goes_on(&ticks[at..], it.0)).count();
        let wanted = (0..ticks.len()).map(lasting).max().unwrap_or(0);
        Self(vec![Slot::default(); wanted.min(MOST).min(room / BYTES)])
    }

    /// Their bytes of RAM, which are all 0 as a pass starts.
    pub fn bytes(&self) -> usize {
        BYTES * self.0.len()
    }

    /// The source of the orders for the tick at `index`.
    pub fn orders(&mut self, ticks: &[Tick], index: usize) -> String {
        let (tick, before, mut once) = (&ticks[index], self.0.clone(), Vec::new());
        let mut rest = tick.changes.clone();
        for slot in &mut self.0 {
            match rest.iter().position(|change| change.0 == slot.change.0) {
                Some(own) => *slot = Slot { change: rest.remove(own), used: index + 1 },
                None => slot.change.1 = 0,
            }
        }
        for change in rest {
            let idle =
                self.0.iter_mut().filter(|slot| slot.used <= index).min_by_key(|slot| slot.used);
            match idle.filter(|_| goes_on(&ticks[index..], change.0)) {
                Some(slot) => *slot = Slot { change, used: index + 1 },
                None => once.push(change),
            }
        }
        let mut orders = Vec::new();
        for (number, (old, new)) in (0..).zip(before.iter().zip(&self.0)) {
            let ((place, adds), [page, low]) = (new.change, new.change.0.to_be_bytes());
            if place != old.change.0 || old.used == 0 && new.used > 0 {
                orders.extend([0x40 + page, number, low, adds]);
            } else if adds != old.change.1 {
                orders.extend([0x20 + number, adds]);
            }
        }
        let single = |&(place, adds): &Change| [4 + (place >> 8) as u8, place as u8, adds];
        let singly: Vec<_> = once.iter().flat_map(single).collect();
        let together = [vec![3], pairs(&once), vec![0]].concat();
        orders.extend(if singly.len() <= together.len() { singly } else { together });
        bytes(orders.into_iter())
    }
}

/// `changes`, as `make_changes` reads them.
fn pairs(changes: &[Change]) -> Vec<u8> {
    let (mut pairs, mut at) = (Vec::new(), 0);
    for &(place, change) in changes {
        while place + 1 - at > 255 {
            pairs.extend([255, 0]);
            at += 255;
        }
        pairs.extend([(place + 1 - at) as u8, change]);
        at = place + 1;
    }
    pairs
}
