//! A 6809 that counts its cycles, with its memory and the VIA.

use super::via::Via;
use super::{RAM_START, STACK_ROOM};
use beamtime::budget::Cycles;
use mc6809_core::{Cpu, Memory, Registers};

/// Where a routine returns to. The stack lies below it, clear of a heap that is too big for a console.
pub(super) const RETURN: u16 = 0xFFFE;
const TFR: u8 = 0x1F;
const RTS: u64 = 5;
/// No routine of the runtime comes near this many cycles, unless it is stuck.
const LONGEST: u64 = 1 << 31;

/// The CPU, and all that it can address.
pub(crate) struct Core {
    cpu: Cpu,
    bus: Bus,
    /// The addresses at which [`call`](Self::call) hands over to the host.
    stops: Box<[bool; 0x10000]>,
}

struct Bus {
    memory: Box<[u8; 0x10000]>,
    via: Via,
    /// The cycle at which the current instruction began.
    now: u64,
    lowest_stacked: u16,
}

impl Memory for Bus {
    #[inline]
    fn read(&mut self, address: u16) -> u8 {
        match Via::register(address) {
            Some(register) => self.via.read(register, self.now),
            None => self.memory[usize::from(address)],
        }
    }

    #[inline]
    fn write(&mut self, address: u16, value: u8) {
        debug_assert!(address >= RAM_START, "a store to ${address:04X}, which is not RAM");
        if address >= RETURN - STACK_ROOM {
            self.lowest_stacked = self.lowest_stacked.min(address);
        }
        match Via::register(address) {
            Some(register) => self.via.write(register, value),
            None => self.memory[usize::from(address)] = value,
        }
    }
}

impl Default for Core {
    fn default() -> Self {
        fn table<T: Clone + std::fmt::Debug>(value: T) -> Box<[T; 0x10000]> {
            vec![value; 0x10000].try_into().expect("the length is right")
        }
        let bus = Bus { memory: table(0), via: Via::default(), now: 0, lowest_stacked: RETURN };
        Self { cpu: Cpu::new(), bus, stops: table(false) }
    }
}

impl Core {
    /// The cycles that have run so far.
    pub fn now(&self) -> u64 {
        self.bus.now
    }

    pub fn registers(&self) -> &Registers {
        self.cpu.registers()
    }

    pub fn via(&mut self) -> &mut Via {
        &mut self.bus.via
    }

    pub fn bytes(&self, address: u16, count: usize) -> &[u8] {
        &self.bus.memory[usize::from(address)..][..count]
    }

    pub fn byte(&self, address: u16) -> u8 {
        self.bus.memory[usize::from(address)]
    }

    pub fn word(&self, address: u16) -> u16 {
        u16::from_be_bytes([self.byte(address), self.byte(address.wrapping_add(1))])
    }

    /// Makes the CPU hand over to the host each time that it comes to `address`.
    pub fn stop_at(&mut self, address: u16) {
        self.stops[usize::from(address)] = true;
    }

    /// At a stop: leaves the subroutine, as if it had taken `cycles` more with its `rts`.
    pub fn skip_subroutine(&mut self, cycles: Cycles) {
        debug_assert!(u64::from(cycles.0) >= RTS);
        let stack = self.registers().s;
        let back = self.word(stack);
        self.set(|registers| (registers.pc, registers.s) = (back, stack + 2));
        self.bus.now += u64::from(cycles.0);
    }

    /// The most bytes that have been on the stack.
    pub(super) fn deepest_stack(&self) -> usize {
        usize::from(RETURN - self.bus.lowest_stacked)
    }

    pub(super) fn load(&mut self, address: u16, bytes: &[u8]) {
        self.bus.memory[usize::from(address)..][..bytes.len()].copy_from_slice(bytes);
    }

    pub(super) fn set(&mut self, change: impl FnOnce(&mut Registers)) {
        change(&mut self.cpu.registers_mut());
    }

    /// Lets time pass, for instructions that the host has done the work of.
    pub(super) fn spend(&mut self, cycles: Cycles) {
        self.bus.now += u64::from(cycles.0);
    }

    /// Runs the subroutine at `address` until it returns, with the direct page on the VIA.
    pub(super) fn call(&mut self, address: u16, mut at_stop: impl FnMut(&mut Self)) {
        self.bus.write_word(RETURN - 2, RETURN);
        self.set(|registers| {
            (registers.pc, registers.s, registers.dp) = (address, RETURN - 2, Via::PAGE)
        });
        let latest = self.bus.now + LONGEST;
        loop {
            let pc = self.registers().pc;
            if pc == RETURN {
                return debug_assert_eq!(
                    self.registers().dp,
                    Via::PAGE,
                    "${address:04X} left DP changed"
                );
            } else if self.stops[usize::from(pc)] {
                at_stop(self);
                if self.registers().pc != pc {
                    continue;
                }
            }
            // The core charges 7 cycles for TFR; the data sheet and vecx say 6.
            let excess = u64::from(self.byte(pc) == TFR);
            self.bus.now += self.cpu.step(&mut self.bus) - excess;
            self.bus.via.end_instruction(self.bus.now);
            assert!(self.bus.now < latest && !self.cpu.illegal(), "the 6809 is lost at ${pc:04X}");
        }
    }
}
