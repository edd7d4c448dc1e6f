//! Where one phrase is often followed by the same order, a single order stands for the two.

use crate::compile::bytes;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

/// The codes that `player.a09` takes for pairs, and that of its first phrase.
const PAIRS: Range<u8> = 0x44..0x60;
pub(super) const FIRST_PHRASE: u8 = 0x80;

/// One of the player's orders.
pub(super) struct Order {
    pub code: u8,
    /// The source of what follows the code.
    pub operands: String,
}

impl Order {
    pub fn source(&self) -> String {
        format!("fcb ${:02X}\n{}", self.code, self.operands)
    }
}

/// Joins the commonest pairs within each tick's orders, and returns the source of their table.
pub(super) fn join(ticks: &mut [Vec<Order>]) -> String {
    let mut table = String::from("order_pairs:\n");
    for code in PAIRS {
        let Some(pair @ [phrase, next]) = commonest(ticks) else { break };
        for orders in &mut *ticks {
            while let Some(at) = orders.windows(2).position(|it| [it[0].code, it[1].code] == pair) {
                orders.remove(at);
                orders[at].code = code;
            }
        }
        table += &bytes([next, phrase].into_iter());
    }
    table
}

/// The codes of a phrase and of the order behind it, if joining them saves more than it takes.
fn commonest(ticks: &[Vec<Order>]) -> Option<[u8; 2]> {
    let mut counts = BTreeMap::<_, usize>::new();
    let pairs = ticks.iter().flat_map(|orders| orders.windows(2));
    for pair in pairs.filter(|pair| pair[0].code >= FIRST_PHRASE) {
        *counts.entry([pair[0].code, pair[1].code]).or_default() += 1;
    }
    let worthwhile = counts.into_iter().filter(|(pair, count)| *count > pair.len());
    worthwhile.min_by_key(|&(_, count)| Reverse(count)).map(|(pair, _)| pair)
}
