//! What each instruction does, and in which order it uses the bus.

use super::arithmetic::{signed_division_slots, unsigned_division_slots};
use super::{Cpu, Flags, mask, signed};

/// Calls a method for the size that bits 7 and 6 of the opcode give.
macro_rules! sized {
    ($cpu:ident . $method:ident ($opcode:ident)) => {
        match $opcode >> 6 & 3 {
            0 => $cpu.$method::<1>($opcode),
            1 => $cpu.$method::<2>($opcode),
            _ => $cpu.$method::<4>($opcode),
        }
    };
}

/// The register that bits 11 to 9 of an opcode name.
#[inline(always)]
fn register(opcode: u16) -> usize {
    usize::from(opcode >> 9 & 7)
}

/// `slots` for a long word, and otherwise none.
const fn if_long<const BYTES: u32>(slots: usize) -> usize {
    if BYTES == 4 { slots } else { 0 }
}

/// The idle slots of a long sum, which takes longer if its operand has not come from memory.
#[inline(always)]
fn long_sum_slots(opcode: u16) -> usize {
    1 + usize::from(matches!(opcode & 0o77, 0..16 | 0o74))
}

impl Cpu {
    #[inline(always)]
    pub(super) fn step(&mut self) {
        let opcode = self.word_read_ahead() as u16;
        let has_size = opcode & 0xc0 != 0xc0;
        match opcode >> 12 {
            0x0 if opcode & 0x100 != 0 || opcode & 0xe00 == 0x800 => self.bit(opcode),
            0x0 => sized!(self.with_constant(opcode)),
            0x1 => self.copy::<1>(opcode),
            0x2 => self.copy::<4>(opcode),
            0x3 => self.copy::<2>(opcode),
            0x4 => self.miscellany(opcode),
            0x5 if has_size => sized!(self.quick(opcode)),
            0x5 if opcode & 0o70 == 0o10 => self.count_down(opcode),
            0x5 => {
                let holds = self.flags.holds(opcode >> 8);
                self.change::<1>(opcode, holds.into(), |_, _| u32::from(holds).wrapping_neg());
            }
            0x6 => self.branch(opcode),
            0x7 => {
                self.registers[register(opcode)] = self.flags.test::<4>(opcode as i8 as u32);
                self.finish(0);
            }
            0x8 if !has_size => self.divide(opcode),
            0xc if !has_size => self.multiply(opcode),
            0xc if opcode & 0x130 == 0x100 => {
                let first = register(opcode) | if opcode & 0xf8 == 0x48 { 8 } else { 0 };
                self.registers.swap(first, usize::from(opcode & 15));
                self.finish(1);
            }
            0x9 | 0xb | 0xd if !has_size => self.with_address(opcode),
            0x8 | 0x9 | 0xb..=0xd if opcode & 0x100 == 0 => sized!(self.with_operand(opcode)),
            0x8 | 0x9 | 0xb..=0xd => sized!(self.with_register(opcode)),
            0xe if has_size => sized!(self.shift(opcode)),
            0xe => self.change::<2>(opcode, 0, |flags, value| {
                flags.shift::<2>(opcode >> 9 & 3, opcode & 0x100 != 0, value, 1)
            }),
            _ => self.left_out(opcode),
        }
    }

    #[cold]
    fn left_out(&self, opcode: u16) -> ! {
        panic!("the board's 68000 cannot run {opcode:04x}, at {:x}", self.pc - 2);
    }

    #[inline(always)]
    fn copy<const BYTES: u32>(&mut self, opcode: u16) {
        let (value, n) = (self.operand::<BYTES>(opcode), register(opcode));
        match opcode >> 6 & 7 {
            0 => self.set_data::<BYTES>(n as u16, value),
            1 => {
                self.registers[8 + n] = signed::<BYTES>(value) as u32;
                return self.finish(0);
            }
            // Here alone, a decrement takes no time.
            4 => {
                let step = if BYTES == 1 && n == 7 { 2 } else { BYTES };
                self.registers[8 + n] = self.registers[8 + n].wrapping_sub(step);
                self.hardware.write::<BYTES>(self.registers[8 + n], value);
            }
            mode => {
                let address = self.address::<BYTES>(mode << 3 | n as u16);
                self.hardware.write::<BYTES>(address, value);
            }
        }
        self.flags.test::<BYTES>(value);
        self.finish(0);
    }

    fn with_constant<const BYTES: u32>(&mut self, opcode: u16) {
        let value = self.constant::<BYTES>();
        if register(opcode) == 6 {
            let with = self.operand::<BYTES>(opcode);
            self.flags.compare::<BYTES>(with, value);
            return self.finish(if_long::<BYTES>(usize::from(opcode & 0o70 == 0)));
        }
        self.change::<BYTES>(opcode, if_long::<BYTES>(2), |flags, old| match register(opcode) {
            0 => flags.test::<BYTES>(old | value),
            1 => flags.test::<BYTES>(old & value),
            2 => flags.subtract::<BYTES>(old, value, false),
            3 => flags.add::<BYTES>(old, value, false),
            _ => flags.test::<BYTES>(old ^ value),
        });
    }

    fn bit(&mut self, opcode: u16) {
        let is_constant = opcode & 0x100 == 0;
        let number = if is_constant { self.next_word() } else { self.registers[register(opcode)] };
        let (kind, in_register) = (opcode >> 6 & 3, opcode & 0o70 == 0);
        let bit = 1 << (number & if in_register { 31 } else { 7 });
        let change = |flags: &mut Flags, old: u32| {
            flags.zero = old & bit == 0;
            [old, old ^ bit, old & !bit, old | bit][usize::from(kind)]
        };
        if in_register {
            let idle = 1 + usize::from(kind == 2) + usize::from(kind != 0 && bit > 0xffff);
            self.change::<4>(opcode, idle, change);
        } else if kind == 0 {
            self.flags.zero = self.operand::<1>(opcode) & bit == 0;
            self.finish(usize::from(opcode & 0o77 == 0o74));
        } else {
            self.change::<1>(opcode, 0, change);
        }
    }

    #[inline(always)]
    fn quick<const BYTES: u32>(&mut self, opcode: u16) {
        let (value, subtracts) = ((register(opcode) as u32 + 7) % 8 + 1, opcode & 0x100 != 0);
        if opcode & 0o70 == 0o10 {
            let to = &mut self.registers[usize::from(opcode & 15)];
            *to = if subtracts { to.wrapping_sub(value) } else { to.wrapping_add(value) };
            return self.finish(2);
        }
        self.change::<BYTES>(opcode, if_long::<BYTES>(2), |flags, old| match subtracts {
            true => flags.subtract::<BYTES>(old, value, false),
            false => flags.add::<BYTES>(old, value, false),
        });
    }

    #[inline(always)]
    fn count_down(&mut self, opcode: u16) {
        let target = { self.pc }.wrapping_add_signed(signed::<2>(self.word_read_ahead()));
        self.hardware.idle(1);
        if self.flags.holds(opcode >> 8) {
            self.hardware.idle(1);
            return self.jump(self.pc);
        }
        let count = self.registers[usize::from(opcode & 7)] as u16;
        self.set_data::<2>(opcode, count.wrapping_sub(1).into());
        if count == 0 {
            self.hardware.access();
        }
        self.jump(if count == 0 { self.pc } else { target });
    }

    #[inline(always)]
    fn branch(&mut self, opcode: u16) {
        let (from, is_long) = (self.pc, opcode as u8 == 0);
        let way = if is_long { signed::<2>(self.word_read_ahead()) } else { (opcode as i8).into() };
        self.hardware.idle(1);
        if opcode >> 8 == 0x61 {
            self.call(from.wrapping_add_signed(way), self.pc);
        } else if self.flags.holds(opcode >> 8) {
            self.jump(from.wrapping_add_signed(way));
        } else {
            self.hardware.idle(1);
            if is_long { self.jump(self.pc) } else { self.finish(0) }
        }
    }

    #[inline(always)]
    fn with_operand<const BYTES: u32>(&mut self, opcode: u16) {
        let value = self.operand::<BYTES>(opcode);
        let old = self.registers[register(opcode)] & mask::<BYTES>();
        let new = match opcode >> 12 {
            0x8 => self.flags.test::<BYTES>(old | value),
            0x9 => self.flags.subtract::<BYTES>(old, value, false),
            0xc => self.flags.test::<BYTES>(old & value),
            0xd => self.flags.add::<BYTES>(old, value, false),
            _ => {
                self.flags.compare::<BYTES>(old, value);
                return self.finish(if_long::<BYTES>(1));
            }
        };
        self.set_data::<BYTES>(opcode >> 9, new);
        self.finish(if_long::<BYTES>(long_sum_slots(opcode)));
    }

    fn with_register<const BYTES: u32>(&mut self, opcode: u16) {
        let idle = if_long::<BYTES>(2);
        match (opcode >> 12, opcode >> 3 & 7) {
            (0xb, 1) => {
                let value = self.operand::<BYTES>(0o30 | opcode & 7);
                let with = self.operand::<BYTES>(0o30 | opcode >> 9 & 7);
                self.flags.compare::<BYTES>(with, value);
                self.finish(0);
            }
            (kind @ (0x9 | 0xd), 0) => {
                let value = self.operand::<BYTES>(opcode);
                self.change::<BYTES>(opcode >> 9 & 7, idle, |flags, old| {
                    flags.extended(|flags, extend| match kind {
                        0x9 => flags.subtract::<BYTES>(old, value, extend),
                        _ => flags.add::<BYTES>(old, value, extend),
                    })
                });
            }
            (_, 1) | (0x8, 0) => self.left_out(opcode),
            (kind, _) => {
                let value = self.registers[register(opcode)] & mask::<BYTES>();
                self.change::<BYTES>(opcode, idle, |flags, old| match kind {
                    0x8 => flags.test::<BYTES>(old | value),
                    0x9 => flags.subtract::<BYTES>(old, value, false),
                    0xb => flags.test::<BYTES>(old ^ value),
                    0xc => flags.test::<BYTES>(old & value),
                    _ => flags.add::<BYTES>(old, value, false),
                });
            }
        }
    }

    #[inline(always)]
    fn with_address(&mut self, opcode: u16) {
        let (value, idle) = match opcode & 0x100 {
            0 => (signed::<2>(self.operand::<2>(opcode)) as u32, 2),
            _ => (self.operand::<4>(opcode), long_sum_slots(opcode)),
        };
        let to = &mut self.registers[8 + register(opcode)];
        match opcode >> 12 {
            0x9 => *to = to.wrapping_sub(value),
            0xd => *to = to.wrapping_add(value),
            _ => {
                self.flags.compare::<4>(*to, value);
                return self.finish(1);
            }
        }
        self.finish(idle);
    }

    fn shift<const BYTES: u32>(&mut self, opcode: u16) {
        let count = match opcode & 0x20 {
            0 => (register(opcode) as u32 + 7) % 8 + 1,
            _ => self.registers[register(opcode)] % 64,
        };
        let idle = 1 + if_long::<BYTES>(1) + count as usize;
        self.change::<BYTES>(opcode & 7, idle, |flags, value| {
            flags.shift::<BYTES>(opcode >> 3 & 3, opcode & 0x100 != 0, value, count)
        });
    }

    fn multiply(&mut self, opcode: u16) {
        let by = self.operand::<2>(opcode);
        let value = self.registers[register(opcode)];
        let (product, steps) = match opcode & 0x100 {
            0 => (by * (value & 0xffff), by),
            _ => ((signed::<2>(by) * signed::<2>(value)) as u32, (by ^ by << 1) & 0xffff),
        };
        self.registers[register(opcode)] = self.flags.test::<4>(product);
        self.finish(17 + steps.count_ones() as usize);
    }

    fn divide(&mut self, opcode: u16) {
        let by = self.operand::<2>(opcode);
        let value = self.registers[register(opcode)];
        assert!(by != 0, "the routine at {:x} divides by zero", self.pc);
        let (result, slots) = if opcode & 0x100 == 0 {
            let result =
                u16::try_from(value / by).ok().map(|it| (value % by) << 16 | u32::from(it));
            (result, result.map_or(5, |_| unsigned_division_slots(value, by)))
        } else {
            let (value, by) = (value as i32, signed::<2>(by));
            let quotient = value.checked_div(by).and_then(|it| i16::try_from(it).ok());
            let result = quotient.map(|it| ((value % by) as u32) << 16 | u32::from(it as u16));
            (result, signed_division_slots(value, by))
        };
        match result {
            Some(result) => self.registers[register(opcode)] = self.flags.test::<2>(result),
            None => {
                self.flags.test::<2>(0x8000);
                self.flags.overflow = true;
            }
        }
        self.hardware.idle(slots - 2);
        self.finish(0);
    }

    fn miscellany(&mut self, opcode: u16) {
        let n = usize::from(opcode & 7);
        match opcode {
            0x4e71 => self.finish(0),
            0x4e75 => {
                let back = self.pop();
                self.jump(back);
            }
            _ if opcode & 0x1c0 == 0x1c0 => {
                self.registers[8 + register(opcode)] = self.place(opcode);
                self.finish(0);
            }
            0x4e80..=0x4eff => {
                let to = self.destination(opcode);
                if opcode & 0x40 == 0 { self.call(to, self.pc) } else { self.jump(to) }
            }
            0x4840..=0x4847 => {
                self.change::<4>(n as u16, 0, |it, old| it.test::<4>(old.rotate_left(16)))
            }
            0x4880..=0x4887 => {
                self.change::<2>(n as u16, 0, |it, old| it.test::<2>(old as i8 as u32))
            }
            0x48c0..=0x48c7 => {
                self.change::<4>(n as u16, 0, |it, old| it.test::<4>(old as i16 as u32))
            }
            0x4850..=0x487f => {
                let place = self.place(opcode);
                self.push(place);
                self.finish(0);
            }
            0x4890..=0x48bf | 0x4c90..=0x4cbf => self.copy_many::<2>(opcode),
            0x48d0..=0x48ff | 0x4cd0..=0x4cff => self.copy_many::<4>(opcode),
            0x4e50..=0x4e57 => {
                let room = signed::<2>(self.next_word());
                self.push(self.registers[8 + n]);
                self.registers[8 + n] = self.registers[15];
                self.registers[15] = self.registers[15].wrapping_add_signed(room);
                self.finish(0);
            }
            0x4e58..=0x4e5f => {
                self.registers[15] = self.registers[8 + n];
                self.registers[8 + n] = self.pop();
                self.finish(0);
            }
            _ if opcode & 0x1c0 < 0xc0 && matches!(register(opcode), 0..=3 | 5) => {
                sized!(self.with_one(opcode));
            }
            _ => self.left_out(opcode),
        }
    }

    fn with_one<const BYTES: u32>(&mut self, opcode: u16) {
        if register(opcode) == 5 {
            let value = self.operand::<BYTES>(opcode);
            self.flags.test::<BYTES>(value);
            return self.finish(0);
        }
        self.change::<BYTES>(opcode, if_long::<BYTES>(1), |flags, old| match register(opcode) {
            0 => flags.extended(|flags, extend| flags.subtract::<BYTES>(0, old, extend)),
            1 => flags.test::<BYTES>(0),
            2 => flags.subtract::<BYTES>(0, old, false),
            _ => flags.test::<BYTES>(!old),
        });
    }

    /// The address that a `lea` or a `pea` names.
    fn place(&mut self, opcode: u16) -> u32 {
        let address = self.address::<4>(opcode);
        self.hardware.idle(matches!(opcode & 0o77, 0o60..=0o67 | 0o73).into());
        address
    }

    /// Where a `jmp` or a `jsr` goes. It does not read on past its last word.
    fn destination(&mut self, opcode: u16) -> u32 {
        let base = match opcode & 0o77 {
            0o20..=0o27 => return self.address::<4>(opcode),
            0o71 => return self.next_word() << 16 | self.word_read_ahead(),
            0o70 => 0,
            0o72.. => self.pc,
            _ => self.registers[usize::from(opcode & 7 | 8)],
        };
        let (word, is_indexed) =
            (self.word_read_ahead(), matches!(opcode & 0o77, 0o60..=0o67 | 0o73));
        self.hardware.idle(if is_indexed { 3 } else { 1 });
        if is_indexed {
            self.indexed(base, word)
        } else {
            base.wrapping_add_signed(signed::<2>(word))
        }
    }

    fn copy_many<const BYTES: u32>(&mut self, opcode: u16) {
        let (mut list, mode, base) =
            (self.next_word(), opcode >> 3 & 7, usize::from(opcode & 7 | 8));
        let (reads, walks) = (opcode & 0x400 != 0, mode == 3 || mode == 4);
        let mut address = if walks { self.registers[base] } else { self.address::<BYTES>(opcode) };
        while list != 0 {
            let n = list.trailing_zeros() as usize;
            list &= list - 1;
            if mode == 4 {
                address = address.wrapping_sub(BYTES);
                self.hardware.write::<BYTES>(address, self.registers[15 - n]);
                continue;
            } else if reads {
                self.registers[n] = signed::<BYTES>(self.hardware.read::<BYTES>(address)) as u32;
            } else {
                self.hardware.write::<BYTES>(address, self.registers[n]);
            }
            address = address.wrapping_add(BYTES);
        }
        if reads {
            self.hardware.access();
        }
        if walks {
            self.registers[base] = address;
        }
        self.finish(0);
    }
}
