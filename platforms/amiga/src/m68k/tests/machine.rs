//! A cycle-counting 68000 with chip RAM and our blitter, for running the routines.

use crate::chips::{Blit, Blitter, Channel, ChipRam};
use crate::m68k::emitter::Routine;
use crate::m68k::operand::{Address, Data};
use beamtime::budget::Cycles;
use m68k::{AddressBus, CpuCore, CpuType, StepResult};

const CUSTOM: u32 = 0xdf_f000;
/// Where the `bsr` to the routine stands.
const CALLER: u32 = 0x7_0000;
const STACK: u32 = 0x7_f000;

pub struct Machine {
    cpu: CpuCore,
    pub bus: Bus,
}

/// A blit finishes at once, so a routine's cycles are the CPU's own.
pub struct Bus {
    pub ram: ChipRam,
    pub registers: [u16; 256],
    pub blits: Vec<Blit>,
    blitter: Blitter,
}

impl Machine {
    pub fn new() -> Self {
        let mut cpu = CpuCore::new();
        cpu.set_cpu_type(CpuType::M68000);
        let (ram, blitter) = Default::default();
        let mut bus = Bus { ram, registers: [0; 256], blits: Vec::new(), blitter };
        cpu.reset(&mut bus);
        Self { cpu, bus }
    }

    /// Calls `routine` with the data and address registers given and rubbish in the others.
    pub fn call(
        &mut self,
        routine: &Routine,
        data: &[(Data, i32)],
        addresses: &[(Address, u32)],
    ) -> Cycles {
        self.bus.ram.write(CALLER, [0x6102, 0x4e71].into_iter().chain(routine.words()));
        self.bus.blits.clear();
        (0..8).for_each(|n| self.cpu.set_d(n, 0x5a5a_a5a5));
        (0..6).for_each(|n| self.cpu.set_a(n, 0x00f0_0000));
        self.cpu.set_a(6, CUSTOM);
        self.cpu.set_sp(STACK);
        data.iter().for_each(|&(Data(n), value)| self.cpu.set_d(n.into(), value as u32));
        addresses.iter().for_each(|&(Address(n), value)| self.cpu.set_a(n.into(), value));
        self.cpu.jump(CALLER);
        self.cpu.invalidate_prefetch();
        let mut spent = Cycles::ZERO;
        while self.cpu.pc != CALLER + 2 {
            let StepResult::Ok { cycles } = self.cpu.step(&mut self.bus) else { panic!("a trap") };
            spent += Cycles(cycles as u32);
            assert!(spent < Cycles(10_000_000), "the routine does not return");
        }
        spent
    }

    pub fn data(&self, Data(n): Data) -> u32 {
        self.cpu.d(n.into())
    }

    pub fn address(&self, Address(n): Address) -> u32 {
        self.cpu.a(n.into())
    }

    /// Whether `bne` would branch.
    pub fn is_not_equal(&self) -> bool {
        !self.cpu.flag_z()
    }

    /// Whether `bgt` would branch.
    pub fn is_greater(&self) -> bool {
        self.cpu.test_condition(14)
    }

    /// The words from `start` up to where `end` points.
    pub fn words(&self, start: u32, end: Address) -> Vec<u16> {
        self.bus.ram.read(start).take((self.address(end) - start) as usize / 2).collect()
    }
}

impl Bus {
    fn blit(&mut self) {
        let word = |offset: usize| self.registers[offset / 2];
        let channel = |pointer: usize, modulo: usize| {
            Channel::new(
                u32::from(word(pointer)) << 16 | u32::from(word(pointer + 2)),
                word(modulo) as i16,
            )
        };
        let blit = Blit {
            bltcon0: word(0x40),
            bltcon1: word(0x42),
            bltafwm: word(0x44),
            bltalwm: word(0x46),
            c: channel(0x48, 0x60),
            b: channel(0x4c, 0x62),
            a: channel(0x50, 0x64),
            d: channel(0x54, 0x66),
            bltsize: word(0x58),
        };
        let result = self.blitter.run(&mut self.ram, &blit);
        self.registers[1] = u16::from(result.bzero) << 13;
        for (at, pointer) in [0x50, 0x4c, 0x48, 0x54].into_iter().zip(result.pointers) {
            self.registers[at / 2..][..2]
                .copy_from_slice(&[(pointer >> 16) as u16, pointer as u16]);
        }
        self.blits.push(blit);
    }

    fn word(&mut self, address: u32) -> &mut u16 {
        match address.checked_sub(CUSTOM) {
            Some(offset) => &mut self.registers[offset as usize / 2],
            None => {
                assert!(address < ChipRam::BYTES, "there is nothing at {address:x}");
                self.ram.word_mut(address)
            }
        }
    }
}

impl AddressBus for Bus {
    fn read_byte(&mut self, address: u32) -> u8 {
        self.word(address).to_be_bytes()[address as usize % 2]
    }

    fn read_word(&mut self, address: u32) -> u16 {
        *self.word(address)
    }

    fn read_long(&mut self, address: u32) -> u32 {
        u32::from(self.read_word(address)) << 16 | u32::from(self.read_word(address + 2))
    }

    fn write_byte(&mut self, address: u32, value: u8) {
        let mut bytes = self.word(address).to_be_bytes();
        bytes[address as usize % 2] = value;
        *self.word(address) = u16::from_be_bytes(bytes);
    }

    fn write_word(&mut self, address: u32, value: u16) {
        *self.word(address) = value;
        if address == CUSTOM + 0x58 {
            self.blit();
        }
    }

    fn write_long(&mut self, address: u32, value: u32) {
        self.write_word(address, (value >> 16) as u16);
        self.write_word(address + 2, value as u16);
    }
}
