//! The engine's random numbers on the 6809.

use super::names::OWNER;
use crate::board::Board;
use std::fmt::Write;

/// That of PCG32.
const MULTIPLIER: u64 = 6_364_136_223_846_793_005;

/// Links `random.a09`, to go on from this state with this increment.
pub(super) fn link(board: &mut Board, [state, increment]: [u64; 2]) {
    let advance = multiply() + &add(increment.to_be_bytes());
    board.link(OWNER, &format!("{}{advance}rts", include_str!("random.a09")));
    let state = state.to_be_bytes();
    board.decide(board.address("random_state"), &state);
    board.decide(board.address("quick_state"), &[state[0], state[1] | 1]);
}

/// Source that makes `next_state` the low eight bytes of `random_state` times the multiplier.
fn multiply() -> String {
    let mut source = String::from("ldd #0\n");
    (0..8).step_by(2).for_each(|at| _ = writeln!(source, "std next_state+{at}"));
    for column in (0..8).rev() {
        for (byte, factor) in (column..8).zip(MULTIPLIER.to_le_bytes()) {
            _ = writeln!(source, "lda random_state+{byte}\nldb #{factor}\nmul");
            _ = match column {
                0 => writeln!(source, "addb next_state\nstb next_state"),
                _ => writeln!(source, "addd next_state+{0}\nstd next_state+{0}", column - 1),
            };
            if column > 1 {
                let (label, higher) = (format!("@sum_{column}_{byte}"), column - 2);
                _ = writeln!(source, "bcc {label}\ninc next_state+{higher}\n{label}:");
            }
        }
    }
    source
}

/// Source that makes `random_state` the sum of `next_state` and `increment`.
fn add(increment: [u8; 8]) -> String {
    let word = |at: usize| {
        let (high, low) = (increment[at], increment[at + 1]);
        format!("ldd next_state+{at}\nadcb #{low}\nadca #{high}\nstd random_state+{at}\n")
    };
    format!("clra\n{}", [6, 4, 2, 0].map(word).concat())
}
