//! What the 68000 is wired to: chip RAM, the custom chips' registers, and the bus that they share.
//!
//! An access takes two slots, and the first must be free of other DMA. While BLTPRI is set, the
//! CPU gets only the steps in which the blitter moves no data. A routine may clear it for a blit that
//! has no such steps, and then the CPU gets the next free slot once it has waited for three.
//!
//! A blit's result is there at once, so a routine that forgets to wait for it is found out only by a disk.

use crate::chips::{Blit, Blitter, Channel, ChipRam, DmaMap, FixedDma, Slot};

/// The address of the custom chips.
pub(super) const CUSTOM: u32 = 0xdf_f000;
/// The lowest address of the CIAs, which are not on the chip bus.
const CIAS: u32 = 0xbf_0000;
/// An access to a CIA waits for its slow clock, and takes 10 to 18 cycles.
const CIA_SLOTS: usize = 7;

const DMACONR: usize = 0x02;
const CLXDAT: usize = 0x0e;
const BLTSIZE: usize = 0x58;
const DMACON: usize = 0x96;
/// Two of DMACON's bits: whether the others are set or cleared, and the blitter's priority.
const SET: u16 = 0x8000;
const BLTPRI: u16 = 0x0400;
/// The slots for which a blitter that has no priority keeps the CPU waiting.
const PATIENCE: usize = 3;
/// The pointer, modulo and data registers of the blitter's channels A, B, C and D.
const CHANNELS: [[usize; 3]; 4] =
    [[0x50, 0x64, 0x74], [0x4c, 0x62, 0x72], [0x48, 0x60, 0x70], [0x54, 0x66, 0x76]];

pub(super) struct Hardware {
    pub ram: ChipRam,
    pub map: DmaMap,
    /// This tick's blits, each with the moment at which it starts.
    pub blits: Vec<(Slot, Blit)>,
    /// The slots in which the blitter has been running, so far.
    pub blitting: u64,
    pub clxdat: u16,
    registers: [u16; 256],
    blitter: Blitter,
    bzero: bool,
    has_priority: bool,
    running: Option<Running>,
    /// For each slot of the frame, how many pass before one is free.
    waits: Box<[u8]>,
    /// The moment now is `slot` slots after the start of `frame`.
    frame: Slot,
    slot: usize,
    /// From this slot on, an access has more to think of than `waits`.
    simple_until: usize,
}

/// The blit that is under way.
struct Running {
    /// The slot of its next step that has not been looked at, and that step's place in its word.
    next: Slot,
    step: u32,
    /// The steps of a word, and how many of those move no data. They come first.
    steps: u32,
    idle_steps: u32,
    /// The end of its steps, and the end of the last write, which comes a little later.
    worked: Slot,
    end: Slot,
    writes_last: bool,
}

impl Default for Hardware {
    fn default() -> Self {
        let (ram, map, blits, blitter, frame) = Default::default();
        let mut hardware = Self {
            ram,
            map,
            blits,
            blitting: 0,
            clxdat: 0,
            registers: [0; _],
            blitter,
            bzero: true,
            has_priority: true,
            running: None,
            waits: vec![0; Slot::PER_FRAME].into(),
            frame,
            slot: 0,
            simple_until: 0,
        };
        hardware.map.list_waits(None, &mut hardware.waits);
        hardware
    }
}

impl Hardware {
    pub fn set_dma(&mut self, dma: &FixedDma) {
        if self.map.fixed() != dma {
            let old = self.map.fixed().clone();
            self.map.set(dma.clone());
            self.map.list_waits(Some(&old), &mut self.waits);
        }
    }

    #[cfg(test)]
    pub fn use_pattern(&mut self, now: usize, is_busy: fn(usize) -> bool) {
        self.waits = (0..256).map(|slot| is_busy(slot).into()).collect();
        self.restart_at(Slot(now as u64));
    }

    pub fn now(&self) -> Slot {
        self.frame.plus(self.slot)
    }

    /// When the blitter will be at rest, if the CPU leaves it the bus.
    pub fn at_rest(&self) -> Slot {
        self.running.as_ref().map_or(self.now(), |blit| blit.end.max(self.now()))
    }

    /// Sets the clock, with the blitter at rest.
    pub fn restart_at(&mut self, now: Slot) {
        self.running = None;
        self.go_to(now);
    }

    /// Sets the clock forward.
    pub fn go_to(&mut self, now: Slot) {
        self.slot = (now.0 % Slot::PER_FRAME as u64) as usize;
        self.frame = Slot(now.0 - self.slot as u64);
        self.simple_until = if self.running.is_some() { 0 } else { Slot::PER_FRAME };
    }

    #[inline(always)]
    pub fn idle(&mut self, slots: usize) {
        self.slot += slots;
    }

    /// Takes the time of one access to the chip bus.
    #[inline(always)]
    pub fn access(&mut self) {
        if self.slot >= self.simple_until {
            self.wait_for_bus();
        }
        self.slot += usize::from(self.waits[self.slot]) + 2;
    }

    fn free_from(&self, slot: Slot) -> Slot {
        slot.plus(self.waits[(slot.0 % Slot::PER_FRAME as u64) as usize].into())
    }

    /// How many accesses there is time for between two moments.
    pub fn accesses(&self, from: Slot, to: Slot) -> u32 {
        let ends = std::iter::successors(Some(from), |&at| Some(self.free_from(at).plus(2)));
        ends.skip(1).take_while(|&end| end <= to).count() as u32
    }

    /// Goes on to the first slot that the blitter leaves.
    #[inline(never)]
    fn wait_for_bus(&mut self) {
        let mut now = self.free_from(self.now());
        if let Some(mut blit) = self.running.take() {
            if blit.idle_steps == 0 && blit.next <= now && now < blit.worked {
                let due = self.free_from(self.now().plus(PATIENCE));
                if self.has_priority || blit.worked <= due {
                    now = self.free_from(blit.worked);
                } else {
                    (now, blit.next) = (due, due.plus(1));
                    blit.worked = self.free_from(blit.worked).plus(1);
                    blit.end = self.map.blit_end_after(blit.worked, blit.writes_last);
                }
            }
            while blit.next <= now && now < blit.worked {
                let (slot, moves_data) = (self.free_from(blit.next), blit.step >= blit.idle_steps);
                (blit.next, blit.step) = (slot.plus(1), (blit.step + 1) % blit.steps);
                if slot == now && moves_data {
                    now = self.free_from(blit.next);
                }
            }
            if now.plus(1) == blit.end {
                now = self.free_from(blit.end);
            }
            self.running = Some(blit).filter(|blit| now < blit.end);
        }
        self.go_to(now);
    }

    #[inline(always)]
    pub fn read<const BYTES: u32>(&mut self, address: u32) -> u32 {
        match BYTES {
            1 => self.read_word(address & !1) >> (8 * (!address & 1)) & 0xff,
            2 => self.read_word(address),
            _ => self.read_word(address) << 16 | self.read_word(address.wrapping_add(2)),
        }
    }

    #[inline(always)]
    pub fn write<const BYTES: u32>(&mut self, address: u32, value: u32) {
        match BYTES {
            1 => {
                let mut bytes = self.ram.word(address).to_be_bytes();
                bytes[address as usize % 2] = value as u8;
                self.write_word(address & !1, u16::from_be_bytes(bytes));
            }
            2 => self.write_word(address, value as u16),
            _ => {
                self.write_word(address, (value >> 16) as u16);
                self.write_word(address.wrapping_add(2), value as u16);
            }
        }
    }

    #[inline(always)]
    fn read_word(&mut self, address: u32) -> u32 {
        if address >= CIAS || address % 2 == 1 {
            return self.read_register(address).into();
        }
        self.access();
        self.ram.word(address).into()
    }

    #[inline(always)]
    fn write_word(&mut self, address: u32, value: u16) {
        if address >= CIAS || address % 2 == 1 {
            return self.write_register(address, value);
        }
        self.access();
        *self.ram.word_mut(address) = value;
    }

    /// Takes the time of reaching a chip, and returns the register if it is a custom chip's.
    fn reach(&mut self, address: u32) -> Option<usize> {
        assert!(address.is_multiple_of(2), "a routine uses a word at the odd address {address:x}");
        if address >> 16 == CIAS >> 16 {
            self.idle(CIA_SLOTS);
            return None;
        }
        assert!(address & !0x1ff == CUSTOM, "a routine uses {address:x}, where there is nothing");
        self.access();
        Some((address - CUSTOM) as usize)
    }

    #[inline(never)]
    fn read_register(&mut self, address: u32) -> u16 {
        match self.reach(address) {
            Some(DMACONR) => u16::from(self.running.is_some()) << 14 | u16::from(self.bzero) << 13,
            Some(CLXDAT) => std::mem::take(&mut self.clxdat) | 0x8000,
            Some(_) => 0,
            // No button is pressed.
            None => 0xffff,
        }
    }

    #[inline(never)]
    fn write_register(&mut self, address: u32, value: u16) {
        let Some(register) = self.reach(address) else { return };
        self.registers[register / 2] = value;
        if register == BLTSIZE {
            self.start_blit();
        } else if register == DMACON && value & BLTPRI != 0 {
            self.has_priority = value & SET != 0;
        }
    }

    /// What was last written to a register, given as its offset.
    pub fn register(&self, offset: usize) -> u16 {
        self.registers[offset / 2]
    }

    fn start_blit(&mut self) {
        let word = |offset| self.register(offset);
        let [a, b, c, d] = CHANNELS.map(|[pointer, modulo, data]| Channel {
            pointer: u32::from(word(pointer)) << 16 | u32::from(word(pointer + 2)),
            modulo: word(modulo) as i16,
            data: word(data),
        });
        let [bltcon0, bltcon1, bltafwm, bltalwm] = [0x40, 0x42, 0x44, 0x46].map(word);
        let blit = Blit { bltcon0, bltcon1, bltafwm, bltalwm, a, b, c, d, bltsize: word(BLTSIZE) };
        self.bzero = self.blitter.run(&mut self.ram, &blit).bzero;
        for ([at, ..], pointer) in CHANNELS.into_iter().zip(blit.pointers_after()) {
            self.registers[at / 2..][..2]
                .copy_from_slice(&[(pointer >> 16) as u16, pointer as u16]);
        }

        // The write has the first of its two slots.
        let start = Slot(self.now().0 - 1);
        let [next, worked, end] = self.map.blit_stages(start, &blit);
        let steps = blit.steps_per_word();
        let idle_steps = steps - blit.accesses_per_word();
        debug_assert!(self.has_priority || idle_steps == 0, "this blit needs BLTPRI");
        let writes_last = blit.writes_last();
        self.running = Some(Running { next, step: 0, steps, idle_steps, worked, end, writes_last });
        self.simple_until = 0;
        self.blitting += end.0 - start.0;
        self.blits.push((start, blit));
    }
}
