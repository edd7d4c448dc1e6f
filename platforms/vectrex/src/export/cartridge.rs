//! A recorded run as a cartridge: a header, the board's ROM as it stands, and a player with its table.

use super::header::{header, start_console};
use super::recording::{Recording, Tick};
use super::table::{TURN, Table};
use crate::board::{Board, HEADER_BYTES, HITS, RAM_BYTES, RAM_START};
use crate::compile::bytes;
use crate::limits::{FRAME, ROM_BYTES};
use beamtime::budget::Cycles;
use std::collections::BTreeMap;
use std::fmt::Write;

/// The bytes that the player stacks: its place in the table, and the calls of a main loop and a part of one.
pub(super) const PLAYER_STACK: usize = 6;

const INTRODUCTION: &str = "\
; Made by Beamtime. Assemble with: asm80 -m M6809 -t hex FILE
; For a project that a game of your own can be built in, export to a folder.
";

/// Why a run cannot be a cartridge.
pub(super) enum Misfit {
    Rom,
    /// The bytes of RAM that it needs.
    Ram(usize),
}

pub(super) struct Cartridge {
    pub bytes: Vec<u8>,
    pub source: String,
    /// What it holds, and what stands in for work that has no routine.
    pub summary: String,
}

impl Cartridge {
    /// The first `count` ticks of a recording, which is at least one.
    pub fn of(
        board: &Board,
        recording: &Recording,
        count: usize,
        title: &str,
    ) -> Result<Self, Misfit> {
        let (ticks, last) = (&recording.ticks[..count], &recording.ticks[count - 1]);
        let variables =
            ticks.iter().map(|tick| tick.ram.0).fold(usize::from(HITS - RAM_START) + 1, usize::max);
        let ram = variables + last.ram.1 + PLAYER_STACK;
        if ram > RAM_BYTES {
            return Err(Misfit::Ram(ram));
        }
        if last.rom > ROM_BYTES {
            return Err(Misfit::Rom);
        }
        let table = Table::of(ticks, recording, variables, RAM_BYTES - ram);
        let last_set = recording.ram[..variables].iter().rposition(|byte| *byte != 0).unwrap_or(0);
        let source = format!(
            "\n; The cycles of a frame; the low byte is first.\nframe_time equ {}\n{}{}{}\n\
             first_ram:\n{}first_sound:\n{}{}",
            (FRAME.0 as u16).swap_bytes(),
            table.constants,
            start_console(),
            include_str!("player.a09"),
            bytes(recording.ram[..=last_set].iter().copied()),
            bytes(recording.sound.into_iter()),
            table.source,
        );
        let (player, [start]) =
            board.assemble(&source, last.rom as u16, ["cartridge_start"]).ok_or(Misfit::Rom)?;
        let header = header(board, title, start);
        let bytes = [
            &header.bytes,
            board.core.bytes(HEADER_BYTES as u16, last.rom - HEADER_BYTES),
            &player.bytes,
        ]
        .concat();
        if bytes.len() > ROM_BYTES {
            return Err(Misfit::Rom);
        }
        let listing = &board.listing[..last.listing];
        Ok(Self {
            source: format!(
                "{INTRODUCTION}        org   0\n{}{listing}{}",
                header.listing, player.listing
            ),
            summary: summary(ticks, bytes.len(), table.error),
            bytes,
        })
    }
}

/// The source of all that a run has linked, with no header and no player.
pub(super) fn routines(board: &Board) -> String {
    format!("{INTRODUCTION}        org   {HEADER_BYTES}\n{}", board.listing)
}

fn summary(ticks: &[Tick], bytes: usize, error: Cycles) -> String {
    let mut most = BTreeMap::<_, Cycles>::new();
    for tick in ticks {
        let mut spans = BTreeMap::<_, Cycles>::new();
        tick.stand_ins.iter().for_each(|&(span, cycles)| *spans.entry(span).or_default() += cycles);
        for (span, cycles) in spans {
            most.entry(span).and_modify(|most| *most = cycles.max(*most)).or_insert(cycles);
        }
    }
    let mut text =
        format!("The cartridge holds {} ticks in {bytes} of {ROM_BYTES} bytes.\n", ticks.len());
    if !most.is_empty() {
        text += "This work is not in the runtime, and is a delay of its price (most cycles in a tick):\n";
    }
    most.iter().for_each(|(span, cycles)| _ = writeln!(text, "  {cycles:>7}  {span}"));
    if most.keys().any(|span| span.starts_with("collision/")) {
        text += "A rule that is a delay finds no hits, so its hits are not counted at $C880.\n";
    }
    if error.0 > TURN {
        _ = writeln!(text, "Following the table adds up to {error} cycles to a frame.");
    }
    text
}
