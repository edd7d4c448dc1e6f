//! A recording as the table that `player.a09` follows.

use super::main_loops::{MainLoops, Usual};
use super::pairs::{self, Order};
use super::phrases::{Phrases, size};
use super::recording::{Recording, Tick};
use super::slots::Slots;
use crate::board::RAM_START;
use beamtime::budget::Cycles;
use std::fmt::Write;

/// The cycles of one turn of the player's delay, and its others within a frame.
pub(super) const TURN: u32 = 8;
const FRAME_OVERHEAD: Cycles = Cycles(7 + 5 + 2 + 4);
/// The sound chip's registers of volume, and the cycles of setting one on the way to a main loop.
const VOLUMES: std::ops::Range<usize> = 8..11;
const SET_VOLUME: Cycles = Cycles(3 + 8 + 32 + 4);

pub(super) struct Table {
    /// The addresses of the player's own bytes, which follow the game's in RAM.
    pub constants: String,
    pub source: String,
    /// The most by which a frame differs from its price.
    pub error: Cycles,
}

impl Table {
    /// The table for `ticks`, whose player may use `spare` bytes of RAM behind the game's `variables`.
    pub fn of(ticks: &[Tick], recording: &Recording, variables: usize, spare: usize) -> Self {
        let mut slots = Slots::new(ticks, spare / 3);
        let slot_bytes = slots.bytes();
        let [start, end] = [0, slot_bytes].map(|at| usize::from(RAM_START) + variables + at);
        let constants = format!(
            "slots equ {start}\nslots_end equ {end}\ntick_delay equ {end}\ntick_code equ {end}+2\n"
        );
        // The first tick's main loop is in ROM, where the end of a pass can jump to it.
        let is_in_ram =
            |index: usize| index > 0 && 2 + size(&ticks[index].steps) < spare - slot_bytes;
        let usual = Usual::of(ticks);
        let in_ram = (0..ticks.len()).filter(|&index| is_in_ram(index)).map(|index| &ticks[index]);
        let (phrases, mut loops) = (Phrases::new(in_ram.clone(), &usual), MainLoops::new(&usual));
        let mut orders: Vec<_> = in_ram.map(|tick| phrases.orders(&tick.steps)).collect();
        let (pairs, mut orders) = (pairs::join(&mut orders), orders.iter());
        let (mut source, mut error, mut delay) = (String::from("tick_orders:\n"), 0, 0);
        for (index, tick) in ticks.iter().enumerate() {
            let changes = slots.orders(ticks, index);
            _ = write!(source, "; tick {}\n{changes}", recording.from + index as u64);
            let mut turns = |extra: Cycles| {
                let turns = ((tick.delay - FRAME_OVERHEAD - extra).0 + TURN / 2) / TURN;
                let turns = turns.clamp(1, u16::MAX.into());
                error =
                    error.max((turns * TURN + (FRAME_OVERHEAD + extra).0).abs_diff(tick.delay.0));
                turns
            };
            if is_in_ram(index) {
                let turns = turns(Cycles::ZERO);
                if std::mem::replace(&mut delay, turns) != turns {
                    let order = if turns < 256 { "fcb $1F\nfcb" } else { "fcb 1\nfdb" };
                    _ = writeln!(source, "{order} {turns}");
                }
                source.extend(orders.next().into_iter().flatten().map(Order::source));
            } else {
                let mut main_loop = loops.add(&tick.steps);
                if index == 0 {
                    main_loop = set_volumes(main_loop, ticks, recording, &mut loops.source);
                }
                _ = writeln!(source, "fcb 2\nfdb {},{}", turns(main_loop.1), main_loop.0);
            }
        }
        let source =
            format!("{source}tick_orders_end:\n{pairs}{}{}", phrases.source(), loops.source);
        Self { constants, source, error: Cycles(error) }
    }
}

/// The end of a pass leaves its own volumes in the sound chip. This puts code in front of the first
/// main loop to set them right, and returns its label and all the cycles that it adds.
fn set_volumes(
    (mut label, mut extra): (String, Cycles),
    ticks: &[Tick],
    recording: &Recording,
    source: &mut String,
) -> (String, Cycles) {
    for register in VOLUMES.filter(|&at| ticks[ticks.len() - 1].sound[at] != recording.sound[at]) {
        let volume = recording.sound[register];
        _ = write!(
            source,
            "set_{register}: ldd #{register}*256+{volume}\njsr write_sound\njmp {label}\n"
        );
        (label, extra) = (format!("set_{register}"), extra + SET_VOLUME);
    }
    (label, extra)
}
