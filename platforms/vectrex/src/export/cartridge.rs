//! A recorded run as a cartridge: the real routines, a table in place of the game, and a frame loop.
//!
//! ```text
//! $C800-$CA7F  collision, with each frame's number of hits at $C880
//! $CA80-$CBD7  the display list
//! $CBD8-$CBFF  two pointers, and the stack
//! ```

use super::lists::{LIST_POINTER, Lists};
use super::playback::Playback;
use super::recording::{Recording, Tick};
use crate::collision::RuleTick;
use crate::compile::Linker;
use crate::compile::via::{self, Via, pair};
use crate::m6809::Index::{U, X};
use crate::m6809::{AsmError, Label, Program, Register, ext, imm};
use crate::machine::{FRAME, ROM_BYTES};
use beamtime::budget::Cycles;
use std::collections::BTreeMap;
use std::fmt::Write;

const HITS: u16 = 0xC880;
const CURSOR: u16 = 0xCBDA;
const STACK: u16 = 0xCC00;

/// The cycles of one turn of the delay loop.
const TURN: u32 = 8;
/// The cycles of calling the rules, which their price includes.
const JSR: Cycles = Cycles(8);

const INTRODUCTION: &str = "\
Made by Beamtime. Assemble with: asm80 -m M6809 -t hex FILE

Drawing needs DP = $D0, the VIA's mode at $98, and no interrupts. S points at a display list. Each
entry is two bytes for D and the address of a routine, and each routine ends in `puls d,pc`.
Y points at the game logic to run while the beam moves to an object; `jmp ,u` alone will do.
Each price counts from a routine's first instruction to the next routine's.
The manual's page on cartridges says how to call the collision routines.";

pub(super) struct Cartridge {
    pub program: Program,
    /// What it holds, and what stands in for work that has no routine.
    pub summary: String,
}

impl Cartridge {
    /// The first `ticks` ticks, if there are any and they fit.
    pub fn of(recording: &Recording, ticks: usize) -> Option<Self> {
        let recorded = recording.ticks.get(..ticks).filter(|ticks| !ticks.is_empty())?;
        let mut writer = Writer::new();
        let rules = recording.rules.link(ticks, &mut writer.linker.asm);
        let mut lists = Lists::default();
        let (stores, calls): (Vec<_>, Vec<_>) = (recorded.iter().zip(&rules.ticks))
            .map(|(tick, rules)| {
                lists.add(&mut writer.linker, &tick.list, [rules.call, writer.list_end])
            })
            .unzip();
        let playback = Playback::new(&stores);
        let overhead = writer.frame_loop(&playback, rules.reset);

        let (asm, mut delays) = (&mut writer.linker.asm, Delays::default());
        playback.write_start(asm.comment("The game's stores to RAM.").place(writer.table));
        for (number, (tick, rules)) in recorded.iter().zip(&rules.ticks).enumerate() {
            playback.write_row(asm.comment(format!("Tick {number}")), number);
            let turns = delays.turns(
                tick,
                rules,
                overhead + playback.patching(number) + calls[number] + rules.game,
            );
            asm.bytes([u8::try_from(rules.other_hits).unwrap_or(u8::MAX)]).words([turns]);
        }
        asm.place(writer.table_end);
        let program = asm.assemble(0).ok().filter(|program| program.bytes().len() <= ROM_BYTES)?;
        let summary = delays.summary(ticks, program.bytes().len()) + &mispricing(&rules.ticks);
        Some(Self { program, summary })
    }
}

/// The routines of a run alone, with no table and no frame loop.
pub(super) fn routines(recording: &Recording) -> Result<Program, AsmError> {
    let (mut linker, ticks) = (Linker::default(), recording.ticks.len());
    linker.asm.comment(INTRODUCTION).comment(format!("The routines of {ticks} ticks."));
    recording.rules.link(ticks, &mut linker.asm);
    for Tick { list, .. } in &recording.ticks {
        list.entries.iter().for_each(|entry| _ = entry.link(&mut linker, list.console));
    }
    linker.asm.assemble(0)
}

struct Writer {
    linker: Linker,
    start: Label,
    list_end: Label,
    table: Label,
    table_end: Label,
}

impl Writer {
    /// Starts with the header that the console looks for.
    fn new() -> Self {
        let mut linker = Linker::default();
        let asm = &mut linker.asm;
        let [start, list_end, table, table_end, silence] =
            ["start", "list_end", "ticks", "ticks_end", "silence"].map(|name| asm.label(name));
        asm.comment(INTRODUCTION).bytes(*b"g GCE 2027\x80").words([silence]);
        asm.bytes([0xF8, 0x50, 0x20, 0xD0]).bytes(*b"BEAMTIME\x80\0").jmp(ext(start));
        asm.place(silence)
            .words([silence + 4, silence + 4])
            .bytes([0, 0x80])
            .note("a tune that ends at once");
        Self { linker, start, list_end, table, table_end }
    }

    /// Writes the set-up and the frame loop. Returns the cycles that the loop adds to a frame.
    fn frame_loop(&mut self, playback: &Playback, reset: Label) -> Cycles {
        let no_logic = self.linker.logic(Cycles::ZERO);
        let patch = Playback::write_patcher(&mut self.linker.asm);
        let pass = self.set_up();
        let [port, timer, flags] =
            [Via::PortB, Via::FrameLow, Via::Flags].map(|r| self.linker.via(r));
        let asm = &mut self.linker.asm;
        let [hits, cursor, list] =
            [("hits", HITS), ("cursor", CURSOR), ("list_pointer", LIST_POINTER)]
                .map(|(name, address)| asm.equate(name, address));
        asm.jsr(ext(reset)).ldu(imm(self.table)).jsr(ext(patch));

        let frame = asm
            .comment("One frame. Reading the table takes its time out of the delay.")
            .here("frame");
        asm.ldd(imm((FRAME.0 as u16).swap_bytes())).std(timer);
        let start = asm.cycles();
        asm.ldd(imm(pair(via::OPEN_REFERENCE, 0))).std(port).lda(imm(via::SHUT)).sta(port);
        playback.write_copying(asm);
        let before_patching = asm.cycles() - start;
        asm.jsr(ext(patch));
        let start = asm.cycles();
        asm.lda(U.inc()).sta(ext(hits)).pulu(&[Register::X]).stu(ext(cursor));
        let overhead = before_patching + (asm.cycles() - start);
        let delay = asm.here("delay");
        asm.leax(X.at(-1)).bne(delay).note("stands for the work that has no routine");
        self.linker.start_list(list, no_logic);

        let asm =
            self.linker.asm.comment("Ends the list. D: the rules to run.").place(self.list_end);
        let start = asm.cycles();
        asm.lds(imm(STACK)).tfr(Register::D, Register::X).jsr(X.at(0));
        asm.ldu(ext(cursor)).ldb(imm(via::FRAME_DONE));
        let overhead = overhead + (asm.cycles() - start) - JSR;
        let wait = asm.here("frame_wait");
        asm.bitb(flags).beq(wait).cmpu(imm(self.table_end)).bne(frame).bra(pass);
        overhead
    }

    /// Writes the code that sets up the CPU and the VIA. Returns the place where a pass starts.
    fn set_up(&mut self) -> Label {
        let [port, direction, mode, shift, control] =
            [Via::PortB, Via::Direction, Via::Mode, Via::Shift, Via::Control]
                .map(|r| self.linker.via(r));
        let asm = self.linker.asm.comment("Sets up the CPU and the VIA.").place(self.start);
        asm.orcc(imm(0x50))
            .lds(imm(STACK))
            .lda(imm((via::BASE >> 8) as u8))
            .tfr(Register::A, Register::Dp);
        asm.ldd(imm(0x9FFF)).std(direction).ldd(imm(pair(via::SHUT, 0))).std(port);
        asm.lda(imm(0x98)).sta(mode).stb(shift).lda(imm(via::ZERO)).sta(control);
        asm.comment("Starts a pass, with no contacts.").here("pass")
    }
}

/// The work that the cartridge spends as delays.
#[derive(Default)]
struct Delays {
    /// The most cycles in a tick, by span.
    most: BTreeMap<&'static str, Cycles>,
    /// The most by which a frame of the cartridge differs from its price.
    error: u32,
}

impl Delays {
    /// The turns of the delay loop that stand for a tick's work, of which `spent` goes on the table.
    fn turns(&mut self, tick: &Tick, rules: &RuleTick, spent: Cycles) -> u16 {
        let mut spans = BTreeMap::<_, Cycles>::new();
        for &(span, cycles) in tick.other_work.iter().chain(&tick.hidden_work) {
            *spans.entry(span).or_default() += cycles;
        }
        let mut delay: Cycles = tick.other_work.iter().map(|work| work.1).sum();
        for &(span, cycles) in &rules.spans {
            *spans.entry(span).or_default() -= cycles;
            delay -= cycles;
        }
        for (span, cycles) in spans.into_iter().filter(|(_, cycles)| *cycles > Cycles::ZERO) {
            self.most.entry(span).and_modify(|most| *most = cycles.max(*most)).or_insert(cycles);
        }
        let turns = ((delay - spent).0.saturating_add(TURN / 2) / TURN).clamp(1, u16::MAX.into());
        self.error = self.error.max((spent.0 + turns * TURN).abs_diff(delay.0));
        turns as u16
    }

    fn summary(&self, ticks: usize, bytes: usize) -> String {
        let mut text =
            format!("The cartridge holds {ticks} ticks in {bytes} of {ROM_BYTES} bytes.\n");
        text += "This work has no routine, and is a delay of its price (most cycles in a tick):\n";
        for (span, cycles) in &self.most {
            writeln!(text, "  {cycles:>7}  {span}").ok();
        }
        if self.error > TURN {
            let error = Cycles(self.error);
            writeln!(text, "Reading the table does not always fit those delays: a frame is up to {error} cycles out.").ok();
        }
        text
    }
}

/// A line on the ticks whose rules differ from their price by more than a turn of the delay, if any do.
fn mispricing(ticks: &[RuleTick]) -> String {
    let errors = ticks.iter().map(|tick| tick.excess.unsigned_abs() as u32);
    let Some(last) = errors.clone().rposition(|error| error > TURN) else { return String::new() };
    let error = Cycles(errors.fold(0, u32::max));
    format!(
        "Up to tick {last}, a frame is up to {error} cycles out. The run priced each rule for the \
         bodies that it had met so far; `Rule::capacity` tells it their numbers beforehand.\n"
    )
}
