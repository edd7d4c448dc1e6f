//! Runs assembled code on a cycle-counting 6809 core, for tests.

use super::Program;
use beamtime::budget::Cycles;
use mc6809_core::{Cpu, Memory};

/// The top of the stack, as the console's BIOS sets it.
const STACK: u16 = 0xCBEA;
/// Where a routine returns to. No code is there.
const RETURN: u16 = 0xFFF0;
const TFR: u8 = 0x1F;
/// The cycles of the extended `JSR` that calls a routine.
const JSR: Cycles = Cycles(8);

/// A store to the VIA.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ViaWrite {
    /// The cycle at which the instruction that made it ended.
    pub at: Cycles,
    pub register: u8,
    pub value: u8,
}

/// A 6809 with 64 KB of plain memory.
pub struct Runner {
    pub cpu: Cpu,
    pub memory: Vec<u8>,
    /// The cycles run so far.
    pub now: Cycles,
    pub via_writes: Vec<ViaWrite>,
}

struct Bus<'a> {
    memory: &'a mut [u8],
    via_writes: &'a mut Vec<ViaWrite>,
}

impl Memory for Bus<'_> {
    fn read(&mut self, address: u16) -> u8 {
        self.memory[usize::from(address)]
    }

    fn write(&mut self, address: u16, value: u8) {
        assert!(address >= 0xC800, "a store to ${address:04X}, which is not RAM");
        self.memory[usize::from(address)] = value;
        if let 0xD000..=0xD00F = address {
            self.via_writes.push(ViaWrite { at: Cycles::ZERO, register: address as u8, value });
        }
    }
}

impl Runner {
    /// Loads a program, with the direct page on the VIA.
    pub fn new(program: &Program) -> Self {
        let mut memory = vec![0; 0x10000];
        memory[program.origin().into()..][..program.bytes().len()].copy_from_slice(program.bytes());
        let mut cpu = Cpu::new();
        cpu.registers_mut().dp = 0xD0;
        cpu.registers_mut().s = STACK;
        cpu.registers_mut().pc = program.origin();
        Self { cpu, memory, now: Cycles::ZERO, via_writes: Vec::new() }
    }

    /// Runs one instruction, and returns its cycles.
    pub fn step(&mut self) -> Cycles {
        let pc = self.cpu.registers().pc;
        // The core charges 7 cycles for TFR; the data sheet and vecx say 6.
        let excess = u32::from(self.memory[usize::from(pc)] == TFR);
        let earlier_writes = self.via_writes.len();
        let mut bus = Bus { memory: &mut self.memory, via_writes: &mut self.via_writes };
        let cycles = Cycles(self.cpu.step(&mut bus) as u32 - excess);
        assert!(!self.cpu.illegal(), "an illegal instruction at ${pc:04X}");
        self.now += cycles;
        self.via_writes[earlier_writes..].iter_mut().for_each(|write| write.at = self.now);
        cycles
    }

    /// Runs until the program counter is at `end`, and returns the cycles.
    fn run_watching(&mut self, end: u16, mut watch: impl FnMut(u16, Cycles)) -> Cycles {
        let start = self.now;
        while self.cpu.registers().pc != end {
            watch(self.cpu.registers().pc, self.now);
            self.step();
            assert!(
                self.now - start < Cycles(10_000_000),
                "the code is stuck near ${:04X}",
                self.cpu.registers().pc
            );
        }
        self.now - start
    }

    /// Calls the routine at `address`, and returns its cycles, with the `JSR` and the `RTS`.
    pub fn call(&mut self, address: u16) -> Cycles {
        self.call_watching(address, |_, _| {})
    }

    /// A [`call`](Self::call) that shows `watch` the address and the time of each instruction.
    pub fn call_watching(&mut self, address: u16, watch: impl FnMut(u16, Cycles)) -> Cycles {
        self.memory[usize::from(STACK) - 2..][..2].copy_from_slice(&RETURN.to_be_bytes());
        self.cpu.registers_mut().s = STACK - 2;
        self.cpu.registers_mut().pc = address;
        self.now += JSR;
        JSR + self.run_watching(RETURN, watch)
    }
}

mod tests {
    use super::*;
    use crate::m6809::{Asm, Register, dir, imm};

    #[test]
    fn a_call_is_timed_as_the_assembler_prices_it() {
        let mut asm = Asm::new();
        asm.lda(imm(7)).tfr(Register::A, Register::B).stb(dir(4)).rts();
        let mut runner = Runner::new(&asm.assemble(0).unwrap());

        assert_eq!(runner.call(0), JSR + asm.cycles());
        assert_eq!(
            runner.via_writes,
            [ViaWrite { at: Cycles(8 + 2 + 6 + 4), register: 4, value: 7 }]
        );
    }
}
