//! Writes routines out as 6809 instructions, each once, with the code that they share.

use super::coder::{NEXT_ENTRY, Op, Source, settling};
use super::routine::{PLACING, Routine};
use super::via::{self, Via, pair};
use crate::beam::Console;
use crate::bios::Vector;
use crate::m6809::Index::{S, U, Y};
use crate::m6809::{Asm, Label, Operand, Register, Value, dir, ext, imm};
use beamtime::budget::Cycles;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The cycles of [`Linker::start_list`].
pub(crate) const LIST_START: Cycles = Cycles(11 + NEXT_ENTRY as u32);
/// The cycles of the entries of [`Linker::set_logic`] and [`Linker::gate`].
pub(crate) const SET_LOGIC: Cycles = Cycles(6 + NEXT_ENTRY as u32);
pub(crate) const GATE: Cycles = Cycles(7 + NEXT_ENTRY as u32);

/// The cycles of the entry of [`Linker::set_intensity`].
pub(crate) fn set_intensity(console: Console) -> Cycles {
    Cycles(11 + settling(console).unwrap_or(0) + NEXT_ENTRY as u32)
}

/// Appends code that does nothing for `cycles`, which is not 1. It leaves A at 0 or as it was.
fn delay(asm: &mut Asm, mut cycles: u32) {
    while cycles >= 14 {
        let turns = ((cycles - 2) / 5).min(255);
        let turns = turns - u32::from(cycles - 2 - 5 * turns == 1);
        asm.lda(imm(turns as u8));
        let again = asm.here("wait");
        asm.deca().bne(again);
        cycles -= 2 + 5 * turns;
    }
    if cycles % 2 == 1 {
        let next = asm.label("next");
        asm.brn(next).place(next);
        cycles -= 3;
    }
    for _ in 0..cycles / 2 {
        asm.nop();
    }
}

/// An assembler, and the labels of what has been written into it.
#[derive(Default)]
pub(crate) struct Linker {
    pub asm: Asm,
    registers: FxHashMap<Via, Label>,
    /// By address. The `Arc` keeps the address from being used again.
    routines: FxHashMap<usize, (Arc<Routine>, Label)>,
    pieces: FxHashMap<Vec<Op>, Label>,
    shared: FxHashMap<String, Label>,
}

impl Linker {
    /// A register of the VIA, as an operand in the direct page.
    pub fn via(&mut self, register: Via) -> Operand {
        let equate = || self.asm.equate(&register.name(), via::BASE + register as u16);
        dir(*self.registers.entry(register).or_insert_with(equate))
    }

    /// The code called `name`, which `write` writes the first time that it is asked for.
    pub fn shared(&mut self, name: &str, comment: &str, write: impl FnOnce(&mut Self)) -> Label {
        if let Some(&label) = self.shared.get(name) {
            return label;
        }
        let label = self.asm.comment(comment).here(name);
        self.shared.insert(name.into(), label);
        write(self);
        label
    }

    /// Appends the jump into the display list whose address is stored at `list`.
    pub fn start_list(&mut self, list: impl Into<Value>, no_logic: Label) {
        self.asm.ldy(imm(no_logic)).lds(ext(list));
        self.next_entry();
    }

    /// A stand-in for `cycles` of the game's logic, to run while an object is placed.
    pub fn logic(&mut self, cycles: Cycles) -> Label {
        let comment =
            format!("Stands for {cycles} cycles of game logic, run while the beam moves.");
        self.shared(&format!("logic_{}", cycles.0), &comment, |linker| {
            delay(&mut linker.asm, cycles.0);
            linker.asm.jmp(U.at(0));
        })
    }

    /// The routine of a list entry whose data is the address of the logic for the next objects.
    pub fn set_logic(&mut self) -> Label {
        let comment = "D: game logic to run in each placing move from here on.\n\
            It must keep S, U and DP, leave the VIA alone, and end with `jmp ,u`.";
        self.shared("set_logic", comment, |linker| {
            linker.asm.tfr(Register::D, Register::Y);
            linker.next_entry();
        })
    }

    /// The routine of a list entry whose data is 4 and an intensity.
    pub fn set_intensity(&mut self, console: Console) -> Label {
        self.shared(
            &format!("set_intensity_{}", console.y_settling.0),
            "A: 4. B: the intensity, from 0 to 127.",
            |linker| {
                let port = linker.via(Via::PortB);
                linker.asm.std(port);
                delay(&mut linker.asm, settling(console).unwrap_or(0));
                linker.asm.lda(imm(via::SHUT)).sta(port);
                linker.next_entry();
            },
        )
    }

    /// The routine of a list entry that skips decoration when the frame has too little time left.
    pub fn gate(&mut self) -> Label {
        let comment =
            "Skips B bytes of the list if fewer than A * 256 cycles of the frame are left.";
        self.shared("gate", comment, |linker| {
            let (time_left, skip) = (linker.via(Via::FrameHigh), linker.asm.label("gate_skip"));
            linker.asm.cmpa(time_left).bhi(skip);
            linker.next_entry();
            linker.asm.place(skip).leas(S.plus_b());
            linker.next_entry();
        })
    }

    /// The address for a list entry that runs `routine`.
    pub fn routine(&mut self, routine: &Arc<Routine>) -> Label {
        let key = Arc::as_ptr(routine).addr();
        if let Some((_, label)) = self.routines.get(&key) {
            return *label;
        }
        let label = self.write(routine);
        self.routines.insert(key, (routine.clone(), label));
        label
    }

    fn write(&mut self, routine: &Routine) -> Label {
        let mut parts = routine.ops.split(|op| matches!(op, Op::Fetch(..)));
        let head = parts.next().unwrap_or_default();
        let fetches: Vec<_> = routine.ops.iter().filter(|op| matches!(op, Op::Fetch(..))).collect();
        let pieces: Vec<_> =
            (1..).zip(parts).map(|(n, ops)| self.piece(ops, n == fetches.len())).collect();
        let detour = (routine.offset != Vector::ZERO).then(|| self.detour(routine.console));

        let cycles = routine.cycles(Vector::ZERO, Cycles::ZERO);
        let data = if routine.ends.is_placed() { "A: y. B: x." } else { "D: 0." };
        self.asm.comment(format!("{}: {cycles} cycles. {data}", routine.name));
        let entry = self.asm.label(&format!("draw_{}", routine.name));
        let table =
            (!fetches.is_empty()).then(|| self.asm.label(&format!("table_{}", routine.name)));
        match detour {
            Some(detour) => self.add_offset(routine, entry, detour),
            None => _ = self.asm.place(entry),
        }
        if routine.ends.is_placed() {
            self.place(routine.console);
            let resume = self.asm.label("placing");
            self.asm.ldu(imm(resume)).jmp(Y.at(0)).note("game logic").place(resume);
        }
        self.ops(head, table);
        self.leave(table.is_none());
        if let Some(table) = table {
            self.asm.place(table);
            for (fetch, piece) in fetches.into_iter().zip(pieces) {
                if let Op::Fetch(y, x) = *fetch {
                    self.asm.bytes([y]).words([Value::from(x), piece.into()]);
                }
            }
        }
        entry
    }

    /// The code for one stroke of a table, which all equal strokes share.
    fn piece(&mut self, ops: &[Op], last: bool) -> Label {
        let key = [ops, if last { &[Op::AwaitPlace] } else { &[] }].concat();
        if let Some(&label) = self.pieces.get(&key) {
            return label;
        }
        let label = self.asm.comment("One stroke of a table. B: y. X: 1 and x.").here("stroke");
        self.ops(ops, None);
        self.leave(last);
        self.pieces.insert(key, label);
        label
    }

    fn leave(&mut self, last: bool) {
        if last {
            self.next_entry();
        } else {
            self.asm.pulu(&[Register::B, Register::X, Register::Pc]);
        }
    }

    /// Appends the end of a routine.
    pub fn next_entry(&mut self) {
        self.asm.puls(&[Register::D, Register::Pc]);
    }

    fn add_offset(&mut self, routine: &Routine, entry: Label, detour: Label) {
        let (y, x) = (routine.offset.y, routine.offset.x);
        let (at_edge, ready) = (self.asm.here("at_edge"), self.asm.label("ready"));
        self.asm.ldx(imm(pair(y as u8, x as u8))).ldu(imm(ready)).jmp(ext(detour)).place(entry);
        if y != 0 {
            self.asm.adda(imm(y)).bvs(at_edge);
        }
        if x != 0 {
            self.asm.addb(imm(x)).bvs(at_edge);
        }
        self.asm.place(ready);
    }

    fn detour(&mut self, console: Console) -> Label {
        let comment = "Moves to the last entry's position, and returns to U with X in D.";
        self.shared(&format!("detour_{}", console.y_settling.0), comment, |linker| {
            linker.asm.ldd(S.at(-4));
            linker.place(console);
            linker.await_place();
            linker.asm.tfr(Register::X, Register::D).jmp(U.at(0));
        })
    }

    /// Starts a ramp of A units up and B to the right.
    fn place(&mut self, console: Console) {
        let [port, dac, control, scale] =
            [Via::PortB, Via::PortA, Via::Control, Via::Scale].map(|r| self.via(r));
        self.asm.sta(dac).clra().sta(port);
        delay(&mut self.asm, settling(console).unwrap_or(0));
        self.asm.inca().std(port).ldb(imm(via::RELEASE)).stb(control);
        self.asm.ldd(imm(pair(console.scale_for(PLACING) as u8, 0))).std(scale);
    }

    fn await_place(&mut self) {
        let flags = self.via(Via::Flags);
        let poll = self.asm.ldd(imm(via::RAMP_DONE)).here("poll");
        self.asm.bitb(flags).beq(poll);
    }

    pub(super) fn ops(&mut self, ops: &[Op], table: Option<Label>) {
        for &op in ops {
            match op {
                Op::LoadB(byte) => _ = self.asm.ldb(imm(byte)),
                Op::LoadX(word) => _ = self.asm.ldx(imm(word)),
                Op::LoadU(word) => _ = self.asm.ldu(imm(word)),
                Op::Store(source, register) => {
                    let store = match source {
                        Source::A => Asm::sta,
                        Source::B => Asm::stb,
                        Source::D => Asm::std,
                        Source::X => Asm::stx,
                        Source::U => Asm::stu,
                    };
                    let register = self.via(register);
                    store(&mut self.asm, register);
                }
                Op::Wait(cycles) => delay(&mut self.asm, cycles),
                Op::AwaitPlace => self.await_place(),
                Op::OpenTable => _ = table.map(|table| self.asm.ldu(imm(table))),
                Op::Fetch(..) => self.leave(false),
            }
        }
    }
}

impl Routine {
    /// The bytes of ROM that it takes, apart from shared code.
    pub fn bytes(&self) -> usize {
        let mut linker = Linker::default();
        linker.write(self);
        let with_shared = linker.asm.size();
        linker.write(self);
        linker.asm.size() - with_shared
    }
}
