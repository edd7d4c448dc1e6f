//! Block mode, a word at a time, in the order that the hardware reads and writes.

use super::{Blit, Channel};
use crate::chips::ChipRam;

/// Does any block blit, and returns BZERO.
pub(super) fn run(ram: &mut ChipRam, blit: &Blit) -> bool {
    let [a, b, c, d] = blit.enabled();
    let (minterm, descending) = (blit.minterm().on_words(), blit.has(Blit::DESC));
    let constant_b = shift(0, blit.b.data, blit.b_shift(), descending);
    let (mut last_a, mut last_b, mut any) = (0, 0, 0);
    let mut late_write = None;
    for row in 0..blit.height() as i32 {
        let mut carry = blit.has(Blit::FCI);
        for column in 0..blit.width() {
            let address = |channel: Channel| {
                let offset = row * blit.row_step(channel) + column as i32 * blit.word_step();
                channel.pointer.wrapping_add_signed(offset)
            };
            let read = |channel: Option<Channel>| channel.map(|on| ram.word(address(on)));
            let new_a = read(a).unwrap_or(blit.a.data) & a_mask(blit, column);
            let new_b = read(b);
            let mut result = minterm(
                shift(last_a, new_a, blit.a_shift(), descending),
                new_b.map_or(constant_b, |new| shift(last_b, new, blit.b_shift(), descending)),
                read(c).unwrap_or(blit.c.data),
            );
            (last_a, last_b) = (new_a, new_b.unwrap_or(0));
            if blit.fills() {
                result = fill(result, &mut carry, blit.has(Blit::EFE));
            }
            any |= result;
            // D is stored one word late, after the sources of the next word have been read.
            store(ram, std::mem::replace(&mut late_write, d.map(|on| (address(on), result))));
        }
    }
    store(ram, late_write);
    any == 0
}

fn store(ram: &mut ChipRam, write: Option<(u32, u16)>) {
    if let Some((address, word)) = write {
        *ram.word_mut(address) = word;
    }
}

fn a_mask(blit: &Blit, column: u32) -> u16 {
    let first = if column == 0 { blit.bltafwm } else { 0xffff };
    let last = if column + 1 == blit.width() { blit.bltalwm } else { 0xffff };
    first & last
}

/// The barrel shifter: `word` moved by `count` pixels, with bits of the word before coming in.
#[inline]
pub(super) fn shift(before: u16, word: u16, count: u32, descending: bool) -> u16 {
    // Two steps, because a count of 0 must push `before` out altogether.
    if descending {
        word << count | before >> 1 >> (15 - count)
    } else {
        word >> count | before << 1 << (15 - count)
    }
}

/// Fills from bit 0 upwards. Each set bit flips the carry.
fn fill(word: u16, carry: &mut bool, exclusive: bool) -> u16 {
    let parity = [1, 2, 4, 8].iter().fold(word, |bits, span| bits ^ bits << span);
    let carry_after = if *carry { !parity } else { parity };
    *carry = carry_after & 0x8000 != 0;
    if exclusive { carry_after } else { carry_after | word }
}
