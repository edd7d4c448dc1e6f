//! A 68000 that asks the chip bus for each of its accesses.
//!
//! An instruction's time is its accesses, of two slots each and any wait for the bus, and the idle
//! slots between them. The 68000 reads two words ahead, so each word that an instruction takes from
//! the program stands for one access, and the read for the next opcode comes near its end.
//!
//! Exceptions, the status register, decimal sums and `movep` are left out. The tests run random
//! instructions here and on the crate `m68k`, and require the same results and accesses.

mod arithmetic;
mod execute;
#[cfg(test)]
mod tests;

use super::hardware::Hardware;

#[derive(Default)]
pub(super) struct Cpu {
    /// d0 to d7, and then a0 to a7.
    pub registers: [u32; 16],
    pub pc: u32,
    flags: Flags,
    pub hardware: Hardware,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Flags {
    extend: bool,
    negative: bool,
    zero: bool,
    overflow: bool,
    carry: bool,
}

/// The bits of a value of `BYTES` bytes.
const fn mask<const BYTES: u32>() -> u32 {
    u32::MAX >> (32 - 8 * BYTES)
}

/// A value of `BYTES` bytes, with its sign.
const fn signed<const BYTES: u32>(value: u32) -> i32 {
    (value << (32 - 8 * BYTES)) as i32 >> (32 - 8 * BYTES)
}

impl Flags {
    #[inline(always)]
    fn holds(self, condition: u16) -> bool {
        let Self { negative, zero, overflow, carry, .. } = self;
        let holds = match condition >> 1 & 7 {
            0 => true,
            1 => !carry & !zero,
            2 => !carry,
            3 => !zero,
            4 => !overflow,
            5 => !negative,
            6 => negative == overflow,
            _ => (negative == overflow) & !zero,
        };
        holds ^ (condition & 1 == 1)
    }
}

impl Cpu {
    /// Runs at least one instruction, and then on until the program counter is 0 or `stop`.
    ///
    /// # Panics
    /// If a routine has a mistake: it never returns, or meets an instruction that is left out.
    pub fn run_to(&mut self, stop: u32) {
        for _ in 0..u32::MAX {
            self.step();
            if self.pc == 0 || self.pc == stop {
                return;
            }
        }
        panic!("the routine at {:x} does not return", self.pc);
    }

    /// The next word of the program, which has been read ahead.
    #[inline(always)]
    fn word_read_ahead(&mut self) -> u32 {
        self.pc += 2;
        self.hardware.ram.word(self.pc - 2).into()
    }

    /// The next word of the program, and the access that reads on.
    #[inline(always)]
    fn next_word(&mut self) -> u32 {
        self.hardware.access();
        self.word_read_ahead()
    }

    #[inline(always)]
    fn constant<const BYTES: u32>(&mut self) -> u32 {
        match BYTES {
            4 => self.next_word() << 16 | self.next_word(),
            _ => self.next_word() & mask::<BYTES>(),
        }
    }

    /// The access for the next opcode, and then so many idle slots.
    #[inline(always)]
    fn finish(&mut self, idle: usize) {
        self.hardware.access();
        self.hardware.idle(idle);
    }

    #[inline(always)]
    fn jump(&mut self, to: u32) {
        self.pc = to;
        self.hardware.access();
        self.hardware.access();
    }

    /// The second half of a `jsr`, which `back` follows.
    #[inline(always)]
    pub fn call(&mut self, routine: u32, back: u32) {
        self.push(back);
        self.jump(routine);
    }

    #[inline(always)]
    fn push(&mut self, value: u32) {
        self.registers[15] = self.registers[15].wrapping_sub(4);
        self.hardware.write::<4>(self.registers[15], value);
    }

    #[inline(always)]
    fn pop(&mut self) -> u32 {
        self.registers[15] = self.registers[15].wrapping_add(4);
        self.hardware.read::<4>(self.registers[15].wrapping_sub(4))
    }

    #[inline(always)]
    fn set_data<const BYTES: u32>(&mut self, n: u16, value: u32) {
        let register = &mut self.registers[usize::from(n & 7)];
        *register = *register & !mask::<BYTES>() | value & mask::<BYTES>();
    }

    #[inline(always)]
    fn indexed(&self, base: u32, word: u32) -> u32 {
        let index = self.registers[word as usize >> 12 & 15];
        let index = if word & 0x800 == 0 { signed::<2>(index) } else { index as i32 };
        base.wrapping_add_signed(index).wrapping_add_signed(signed::<1>(word))
    }

    /// The address of an operand in memory. `mode` has the mode and the register in its low six bits.
    #[inline(always)]
    fn address<const BYTES: u32>(&mut self, mode: u16) -> u32 {
        let n = usize::from(mode & 7 | 8);
        let (base, step) = (self.registers[n], if BYTES == 1 && n == 15 { 2 } else { BYTES });
        match mode >> 3 & 7 {
            2 => base,
            3 => std::mem::replace(&mut self.registers[n], base.wrapping_add(step)),
            4 => {
                self.hardware.idle(1);
                self.registers[n] = base.wrapping_sub(step);
                self.registers[n]
            }
            5 => base.wrapping_add_signed(signed::<2>(self.next_word())),
            6 => self.index_from(base),
            _ => match mode & 7 {
                0 => signed::<2>(self.next_word()) as u32,
                1 => self.constant::<4>(),
                2 => { self.pc }.wrapping_add_signed(signed::<2>(self.next_word())),
                _ => self.index_from(self.pc),
            },
        }
    }

    #[inline(always)]
    fn index_from(&mut self, base: u32) -> u32 {
        self.hardware.idle(1);
        let word = self.next_word();
        self.indexed(base, word)
    }

    #[inline(always)]
    fn operand<const BYTES: u32>(&mut self, mode: u16) -> u32 {
        match mode & 0o77 {
            n @ 0..16 => self.registers[usize::from(n)] & mask::<BYTES>(),
            0o74 => self.constant::<BYTES>(),
            _ => {
                let address = self.address::<BYTES>(mode);
                self.hardware.read::<BYTES>(address)
            }
        }
    }

    /// Changes a data register or memory. A register takes `idle` more slots.
    #[inline(always)]
    fn change<const BYTES: u32>(
        &mut self,
        mode: u16,
        idle: usize,
        change: impl FnOnce(&mut Flags, u32) -> u32,
    ) {
        if mode & 0o70 == 0 {
            let old = self.registers[usize::from(mode & 7)] & mask::<BYTES>();
            let new = change(&mut self.flags, old);
            self.set_data::<BYTES>(mode, new);
            self.finish(idle);
        } else {
            let address = self.address::<BYTES>(mode);
            let old = self.hardware.read::<BYTES>(address);
            let new = change(&mut self.flags, old);
            self.finish(0);
            self.hardware.write::<BYTES>(address, new);
        }
    }
}
