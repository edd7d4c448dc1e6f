//! Turns effects and tunes into the streams that `player.a09` follows.

use super::ay::{self, CHANNELS};
use crate::board::Board;
use crate::compile::bytes;
use beamtime::sound::{Clip, Effect, Step, Tune, Wave};

/// The most ticks that one byte of a stream stands for.
const LONGEST_ENTRY: usize = 8;
/// An effect that lasts longer than this holds its sound from there on, until it is cut off.
pub(super) const LONGEST_EFFECT: usize = 6_000;
/// The most ticks, and the most bytes, of a voice that the board takes in.
const LONGEST_VOICE: u64 = 1 << 17;
const LARGEST_VOICE: usize = 6 * 1024;

/// One tick of a track: its volume, and unless it is silent the two bytes of its period.
type Sounding = (u8, Option<[u8; 2]>);

fn sounding(step: Option<Step>) -> Sounding {
    let marks = |step: Step| if step.wave == Wave::Noise { 0xC000 } else { 0x8000 };
    (
        step.map_or(0, |step| step.volume),
        step.map(|step| (ay::period(step) | marks(step)).to_be_bytes()),
    )
}

/// The entries of a stream, each with any period in front of it.
fn entries(ticks: &[Sounding]) -> Vec<Vec<u8>> {
    let mut known = None;
    let entry = |ticks: &[Sounding]| {
        let (volume, period) = ticks[0];
        let new = period.filter(|&period| known.replace(period) != Some(period));
        new.into_iter().flatten().chain([(ticks.len() as u8 - 1) << 4 | volume]).collect()
    };
    ticks.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(LONGEST_ENTRY)).map(entry).collect()
}

/// Links an effect, and returns the address of its stream.
pub(super) fn effect(board: &mut Board, effect: &Effect) -> u16 {
    let steps = (0..).map_while(|tick| effect.step(tick)).take(LONGEST_EFFECT);
    let ticks: Vec<_> = steps.map(|step| sounding(Some(step))).collect();
    let again = if effect.is_over(ticks.len() as u32) { "0" } else { "effect_end-1" };
    let (priority, stream) = (effect.rank().min(254), bytes(entries(&ticks).into_iter().flatten()));
    board.link(
        "sound/effects",
        &format!("\nfcb {priority}\neffect:\n{stream}effect_end: fcb $FF\nfdb {again}"),
    ) + 1
}

/// Links a tune. Returns its address, and whether all of it was taken in.
pub(super) fn tune(board: &mut Board, tune: &Tune) -> (u16, bool) {
    let (repeats, length) = (!tune.is_over(tune.ticks()), tune.ticks().min(LONGEST_VOICE));
    let mut is_whole = length == tune.ticks();
    let mut voice = |voice: usize| {
        let ticks: Vec<_> = (0..length).map(|tick| sounding(tune.step(voice, tick))).collect();
        let is_cycle = |&cycle: &usize| {
            ticks.len() % cycle == 0 && ticks[cycle..] == ticks[..ticks.len() - cycle]
        };
        let cycle = (1..ticks.len()).filter(|_| repeats).find(is_cycle).unwrap_or(ticks.len());
        let (mut stream, mut left_out) = (Vec::new(), 0);
        for entry in entries(&ticks[..cycle]) {
            if stream.len() < LARGEST_VOICE {
                stream.extend(entry)
            } else {
                left_out += entry.len()
            }
        }
        board.count_rom("sound/music", left_out);
        is_whole &= left_out == 0;
        let again = if repeats { "voice" } else { "0" };
        board.link(
            "sound/music",
            &format!("\nvoice:\n{}fcb $FF\nfdb {again}", bytes(stream.into_iter())),
        )
    };
    let voices: Vec<_> =
        (0..tune.voices().min(CHANNELS)).map(&mut voice).map(|at| format!("@{at}")).collect();
    let all: Vec<_> =
        voices.iter().map(String::as_str).chain(["no_voice"; CHANNELS]).take(CHANNELS).collect();
    let floor = voices.len().min(CHANNELS - 1);
    (
        board.link(
            "sound/music",
            &format!("tune: fdb sound_channels+{floor}*channel_size,{}", all.join(",")),
        ),
        is_whole,
    )
}
