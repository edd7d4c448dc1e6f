//! The source of a part's main loop: each tick's calls in a row, with delays for the game's logic.
//!
//! The game's decisions are stores, and they take the place of some of the delays:
//!
//! ```text
//!  │ tick N ... longest delay ... │ stores │ wait │ tick N + 1: first delay │ stores │ calls ...
//!                  └── is shorter by ──┘                           └ is shorter by ┘
//! ```
//!
//! What no delay pays for is stored during the wait, and is not timed.

use super::part::{Frame, Part, Start};
use super::sizes::{LOG, LOG_ENTRY};
use crate::board::{Arg, Step};
use crate::runtime::DELAY_PASS;
use beamtime::budget::Cycles;
use rustc_hash::FxHashMap;
use std::fmt::Write;

/// The most that `player.s`, and the start and the end of a main loop, come to.
pub(super) const PLAYER_BYTES: u32 = 1024;
/// The cycles of a delay besides its passes: loading their number, `jsr`, `rts`, and a last `bne`
/// that is 2 shorter.
const DELAY_CALL: u32 = 12 + 20 + 16 - 2;

impl Frame {
    pub fn most_bytes(&self) -> u32 {
        /// Starting and ending it, and setting every register of the sound.
        const FIXED: u32 = 32 + 200;
        let bytes = |step: &Step| if let Step::Delay(..) = step { 32 } else { 2 * step.words() };
        FIXED + self.before.iter().chain(&self.steps).chain(&self.late).map(bytes).sum::<u32>()
    }
}

/// Shortens `delay` by as many of `stores` as it can pay for, and returns their number. A store
/// does nothing but use the bus, so the planes slow it more than they do a delay.
fn pay<'a>(delay: Option<&mut Step>, stores: impl Iterator<Item = &'a Step>) -> usize {
    let Some(Step::Delay(work, left @ 1..)) = delay else { return 0 };
    let (all, mut paid) = (*left, 0);
    for store in stores {
        let writes = if let Step::StoreLong(..) = store { 2 } else { 1 };
        let Some(rest) = left.checked_sub(store.words() + writes) else { break };
        (*left, paid) = (rest, paid + 1);
    }
    work.0 = (u64::from(work.0) * u64::from(*left) / u64::from(all)) as u32;
    paid
}

/// The steps of each frame that are timed, and the steps before it that are not.
fn arrange(frames: &[Frame]) -> Vec<[Vec<Step>; 2]> {
    let mut arranged: Vec<[Vec<Step>; 2]> = Vec::new();
    for frame in frames {
        let (mut before, mut steps) = (frame.before.clone(), frame.steps.clone());
        // The first step calls `begin_frame`.
        pay(steps.get_mut(1), frame.sound.iter().flatten());
        let stores = before
            .iter()
            .rev()
            .take_while(|it| matches!(it, Step::StoreWord(..) | Step::StoreLong(..)));
        let paid = pay(steps.get_mut(1), stores);
        let first = steps.len().min(1);
        steps.splice(
            first..first,
            frame.sound[0].iter().copied().chain(before.drain(before.len() - paid..)),
        );
        if let Some([earlier, _]) = arranged.last_mut() {
            let length =
                |step: &&mut Step| if let Step::Delay(length, _) = step { length.0 } else { 0 };
            let after_first =
                earlier.iter_mut().skip(1).skip_while(|it| !matches!(it, Step::Call(_)));
            let paid = pay(after_first.max_by_key(length), before.iter());
            earlier.extend(before.drain(..paid));
        }
        arranged.push([steps, before]);
    }
    arranged
}

/// A copper list for the frame in which a scene's first picture is drawn. It shows black, and has
/// the DMA of the display before.
fn dark_list(Start { layout, scrolls, .. }: &Start) -> String {
    let mut words =
        vec![0x8e, 0x2c81, 0x90, 0x2cc1, 0x92, if *scrolls { 0x30 } else { 0x38 }, 0x94, 0xd0];
    words.extend((0..32).flat_map(|n| [0x180 + 2 * n, 0]));
    let (mut above, foot) = (-1, layout.height + layout.panel);
    for (line, planes) in [(0, layout.planes), (layout.height, layout.panel_planes), (foot, 0)] {
        words.extend([0xffdf, 0xfffe].into_iter().filter(|_| above < 212 && 212 < line));
        words.extend([(line + 43) % 256 * 256 + 0xdf, 0xfffe].into_iter().filter(|_| line > above));
        words.extend([0x100, i32::from(planes) << 12 | 0x200]);
        above = line;
    }
    let mut source = String::from(
        "dark_list:\n rept 8\n dc.w SPR0PT+4*\\+,no_sprite>>16,SPR0PT+4*\\++2,no_sprite&$ffff\n endr\n",
    );
    words.chunks(2).for_each(|it| source += &format!(" dc.w ${:04x},${:04x}\n", it[0], it[1]));
    source + " dc.w $ffff,$fffe\nno_sprite: dc.l 0\n"
}

/// `logged` is the number of frames before the part, and `end` the source of what follows it.
pub(super) fn source(
    part: &Part,
    logged: usize,
    end: &str,
    labels: &FxHashMap<u32, &str>,
) -> String {
    let (entry, clxcon) = (LOG + LOG_ENTRY * logged as u32, part.start.clxcon);
    let mut source =
        format!("main_loop:\n move.w #${clxcon:04x},CLXCON(a6)\n move.w #$8640,DMACON(a6)\n");
    if part.is_new_scene {
        source += " move.l #dark_list,next_list\n";
    }
    let mut late = &[][..];
    for (n, (frame, [timed, untimed])) in part.frames.iter().zip(arrange(&part.frames)).enumerate()
    {
        source += &format!("; Tick {}\n", frame.tick);
        untimed.iter().for_each(|&step| write(&mut source, step, labels));
        if n == 0 {
            source += &format!(" lea ${entry:x},a0\n jsr begin_part\n");
        }
        start(&mut source, frame.line, late, labels);
        late = &frame.late;
        timed.iter().chain(&frame.sound[1]).for_each(|&step| write(&mut source, step, labels));
        source += " jsr end_frame\n";
    }
    if let Some(last) = part.frames.last().filter(|_| !late.is_empty()) {
        start(&mut source, last.line, late, labels);
    }
    source + end + &dark_list(&part.start)
}

/// Waits for a frame's `line`, and does the `late` work of the frame before.
fn start(source: &mut String, line: i32, late: &[Step], labels: &FxHashMap<u32, &str>) {
    *source += &format!(" move.w #{line},d0\n");
    if late.is_empty() {
        return *source += " jsr start_frame\n";
    }
    *source += " jsr start_late_work\n";
    late.iter().for_each(|&step| write(source, step, labels));
    *source += " jsr end_late_work\n";
}

fn write(source: &mut String, step: Step, labels: &FxHashMap<u32, &str>) {
    // Writing to a string cannot fail.
    _ = match step {
        Step::Load(Arg::D(n, value)) => writeln!(source, " move.l #{value},d{n}"),
        Step::Load(Arg::A(n, address)) => writeln!(source, " lea ${address:x},a{n}"),
        Step::Call(routine) => match labels.get(&routine) {
            Some(label) => writeln!(source, " jsr {label}"),
            None => writeln!(source, " jsr ${routine:x}"),
        },
        Step::StoreWord(address, value) => writeln!(source, " move.w #${value:x},${address:x}"),
        Step::StoreLong(address, value) => writeln!(source, " move.l #${value:x},${address:x}"),
        Step::Delay(Cycles(cycles), _) if cycles < DELAY_CALL + DELAY_PASS => {
            source.write_str(&" nop\n".repeat(cycles as usize / 4))
        }
        Step::Delay(Cycles(cycles), _) => {
            // A small number is loaded by `moveq`, which is 8 shorter.
            let passes = |call| (cycles - call + DELAY_PASS / 2) / DELAY_PASS;
            let passes = if passes(DELAY_CALL - 8) < 128 {
                passes(DELAY_CALL - 8)
            } else {
                passes(DELAY_CALL)
            };
            writeln!(source, " move.l #{passes},d0\n jsr delay")
        }
    };
}
