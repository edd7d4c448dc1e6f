//! A recorded run as a cartridge: a header, the board's ROM as it stands, and a player with its table.

use super::header::{header, start_console};
use super::main_loops::MainLoops;
use super::recording::{Change, Recording, Tick};
use crate::board::{Board, HEADER_BYTES, RAM_BYTES};
use crate::compile::bytes;
use crate::machine::{FRAME, ROM_BYTES};
use beamtime::budget::Cycles;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::fmt::Write;

/// The cycles of one turn of the player's delay, and its others within a frame.
const TURN: u32 = 8;
const FRAME_OVERHEAD: Cycles = Cycles(7 + 5 + 2 + 4);
/// The sound chip's registers of volume, and the cycles of setting one on the way to a main loop.
const VOLUMES: std::ops::Range<usize> = 8..11;
const SET_VOLUME: Cycles = Cycles(3 + 8 + 32 + 4);
/// About the cycles that it takes between two frames, and those for each change.
const BETWEEN_FRAMES: usize = 135;
const CHANGE: usize = 26;
/// The bytes that it stacks: its place in the table, and the calls of a main loop and a part of one.
pub(super) const PLAYER_STACK: usize = 6;

const INTRODUCTION: &str = "\
; Made by Beamtime. Assemble with: asm80 -m M6809 -t hex FILE
; The manual's page on cartridges lists the runtime's calls.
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
        let variables = ticks.iter().map(|tick| tick.ram.0).max().unwrap_or(0);
        let ram = variables + last.ram.1 + PLAYER_STACK;
        if ram > RAM_BYTES {
            return Err(Misfit::Ram(ram));
        }
        let (table, error) = table(ticks, recording);
        if last.rom > ROM_BYTES {
            return Err(Misfit::Rom);
        }
        let changes: usize = ticks.iter().map(|tick| tick.changes.len()).sum();
        let frame = FRAME.0 as usize - BETWEEN_FRAMES - CHANGE * changes / count;
        let source = format!(
            "\n; A frame, less the time that the changes take; its low byte is first.\nframe_time equ {}\n{}{}\n\
             first_ram:\n{}first_sound:\n{}{table}",
            (frame as u16).swap_bytes(),
            start_console(),
            include_str!("player.a09"),
            bytes(recording.ram[..variables].iter().copied()),
            bytes(recording.sound.into_iter()),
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
            summary: summary(ticks, bytes.len(), error),
            bytes,
        })
    }
}

/// The source of all that a run has linked, with no header and no player.
pub(super) fn routines(board: &Board) -> String {
    format!("{INTRODUCTION}        org   {HEADER_BYTES}\n{}", board.listing)
}

/// The source of the ticks' rows and main loops, and the most by which a frame differs from its price.
fn table(ticks: &[Tick], recording: &Recording) -> (String, Cycles) {
    let (mut rows, mut blocks, mut error) = (String::from("tick_rows:\n"), String::new(), 0);
    let (mut loops, mut steady_blocks) = (MainLoops::new(ticks), FxHashMap::default());
    for (index, tick) in ticks.iter().enumerate() {
        let neighbours = [index.wrapping_sub(1), index + 1].map(|index| ticks.get(index));
        let is_steady = |change: &Change| {
            neighbours.iter().flatten().any(|it| it.changes.binary_search(change).is_ok())
        };
        let (steady, others): (Vec<_>, Vec<_>) = tick.changes.iter().copied().partition(is_steady);
        let number = steady_blocks.len();
        let block = steady_blocks.entry(steady).or_insert_with_key(|steady| {
            _ = write!(blocks, "steady_changes_{number}:\n{}", changes(steady));
            number
        });
        let (mut main_loop, mut extra) = loops.add(&tick.steps);
        // The end of a pass leaves its own volumes in the sound chip.
        let stale = VOLUMES
            .filter(|&at| index == 0 && ticks[ticks.len() - 1].sound[at] != recording.sound[at]);
        for register in stale {
            let volume = recording.sound[register];
            _ = write!(
                blocks,
                "set_{register}: ldd #{register}*256+{volume}\njsr write_sound\njmp {main_loop}\n"
            );
            (main_loop, extra) = (format!("set_{register}"), extra + SET_VOLUME);
        }
        let turns =
            (((tick.delay - FRAME_OVERHEAD - extra).0 + TURN / 2) / TURN).clamp(1, u16::MAX.into());
        error = error.max((turns * TURN + (FRAME_OVERHEAD + extra).0).abs_diff(tick.delay.0));
        let (number, others) = (recording.from + index as u64, changes(&others));
        _ = write!(
            rows,
            "fdb steady_changes_{block} ; tick {number}\n{others}fdb {turns},{main_loop}\n"
        );
    }
    (format!("{rows}tick_rows_end:\n{blocks}{}", loops.source), Cycles(error))
}

/// The source of `changes`, as `make_changes` reads them.
fn changes(changes: &[Change]) -> String {
    let (mut pairs, mut at) = (Vec::new(), 0);
    for &(place, change) in changes {
        while place + 1 - at > 255 {
            pairs.extend([255, 0]);
            at += 255;
        }
        pairs.extend([(place + 1 - at) as u8, change]);
        at = place + 1;
    }
    bytes(pairs.into_iter().chain([0]))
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
