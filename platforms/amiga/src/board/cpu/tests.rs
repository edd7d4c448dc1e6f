//! Random instructions, here and on the crate `m68k`.

use super::*;
use crate::chips::ChipRam;
use beamtime::math::Rng;
use m68k::{AddressBus, CpuCore, CpuType, StepResult};

/// Memory on a bus that is busy in a fixed pattern of slots, so that the order of accesses shows.
struct Reference {
    ram: ChipRam,
    slot: usize,
    /// The cycles that have been accounted for, without waits.
    cycles: u32,
    /// Whether it has been asked for something that is no chip RAM.
    has_strayed: bool,
}

fn is_busy(slot: usize) -> bool {
    slot % 8 % 3 == 1
}

impl Reference {
    fn word(&mut self, address: u32) -> &mut u16 {
        self.has_strayed |= address >= ChipRam::BYTES;
        self.slot += 2 + usize::from(is_busy(self.slot));
        self.cycles += 4;
        self.ram.word_mut(address)
    }
}

impl AddressBus for Reference {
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
        let word = self.word(address);
        let mut bytes = word.to_be_bytes();
        bytes[address as usize % 2] = value;
        *word = u16::from_be_bytes(bytes);
    }

    fn write_word(&mut self, address: u32, value: u16) {
        *self.word(address) = value;
    }

    fn write_long(&mut self, address: u32, value: u32) {
        self.write_word(address, (value >> 16) as u16);
        self.write_word(address + 2, value as u16);
    }

    fn sync(&mut self, cycles: u32) {
        self.slot += cycles as usize / 2;
        self.cycles += cycles;
    }
}

/// A random line of source, which may be no instruction.
fn any_line(rng: &mut Rng) -> String {
    const NAMES: &str = "move move move add sub cmp and or eor addx subx negx clr neg not tst ext \
        swap exg lea pea jmp jsr movem mulu muls divu divs asl asr lsl lsr rol ror roxl roxr btst \
        bset bclr bchg seq slt bra bsr bhi bge bvs bmi ble dbra dbcs link unlk rts nop";
    const OPERANDS: &str = "d0 d1 d2 d3 d0 d1 a0 a1 (a0) (a1)+ (a2)+ -(a2) -(a7) 6(a3) -4(a1,d4.w) \
        2(a0,a4.l) $1234 $12346 #3 #100 #-2 $10040(pc) $10020(pc,d4.w) d1-d3/a5 $10030";
    let mut pick = |all: &str| {
        let all: Vec<_> = all.split_whitespace().collect();
        all[rng.bits() as usize % all.len()].to_string()
    };
    let (name, size, operands) = (pick(NAMES), pick(".b .w .l"), [pick(OPERANDS), pick(OPERANDS)]);
    format!(" {name}{size} {}", operands[..rng.range(0..=5).min(2) as usize].join(","))
}

struct AtStart;

impl crate::assembler::Room for AtStart {
    fn variable(&mut self, _: u32) -> u32 {
        unreachable!()
    }

    fn code(&mut self, _: u32) -> u32 {
        0x1_0000
    }
}

#[test]
fn every_instruction_agrees_with_another_core_in_its_results_and_its_slots() {
    let (mut rng, mut ours, mut theirs) = (Rng::new(1), Cpu::default(), CpuCore::new());
    let mut bus = Reference { ram: ChipRam::default(), slot: 0, cycles: 0, has_strayed: false };
    theirs.set_cpu_type(CpuType::M68000);
    theirs.reset(&mut bus);
    let (mut checked, mut wrong) = (0, Vec::new());
    while checked < 10_000 {
        let line = any_line(&mut rng);
        let Ok(piece) = crate::assembler::Assembler::default().assemble(&line, &mut AtStart) else {
            continue;
        };
        let small = |rng: &mut Rng| 0x2000 + 2 * (rng.bits() % 64);
        let any = |rng: &mut Rng| (rng.bits() as i32 >> (rng.bits() % 32)) as u32;
        ours.registers =
            std::array::from_fn(|n| if n < 4 { any(&mut rng) } else { small(&mut rng) });
        let flags = rng.bits() % 32;
        let [carry, overflow, zero, negative, extend] =
            std::array::from_fn(|n| flags >> n & 1 == 1);
        (ours.pc, ours.flags) = (piece.origin, Flags { extend, negative, zero, overflow, carry });
        let data: Vec<_> = (0..160).map(|_| rng.bits() as u16).collect();
        for ram in [&mut bus.ram, &mut ours.hardware.ram] {
            ram.write(0x1fe0, data.iter().copied());
            ram.write(ours.registers[15], [0, 0x3000]);
            ram.write(piece.origin, piece.words.iter().copied());
        }
        theirs.set_sr(0x2700 | flags as u16);
        theirs.dar = ours.registers;
        theirs.jump(piece.origin);
        theirs.full_prefetch(&mut bus);
        let start = rng.bits() as usize % 8;
        (bus.slot, bus.cycles, bus.has_strayed) = (start, 0, false);
        let StepResult::Ok { cycles } = theirs.step(&mut bus) else {
            wrong.push(format!("{line} traps"));
            continue;
        };
        // The table of vectors is all zeros.
        if theirs.pc == 0 || bus.has_strayed {
            ours.hardware.ram.clone_from(&bus.ram);
            continue;
        }
        ours.hardware.use_pattern(start, is_busy);
        ours.step();

        let Flags { extend, negative, zero, overflow, carry } = ours.flags;
        let flags = [extend, negative, zero, overflow, carry]
            .iter()
            .fold(0, |all, &it| 2 * all + u16::from(it));
        let slots = bus.slot + (cycles as u32).saturating_sub(bus.cycles) as usize / 2;
        // A division that overflows leaves the other flags undefined.
        let defined = if overflow && line.contains("div") { 0b10010 } else { 0b11111 };
        let state = (ours.registers, ours.pc, flags & defined, ours.hardware.now().0 as usize);
        let expected = (theirs.dar, theirs.pc, theirs.get_sr() & defined, slots);
        let is_same = |at| ours.hardware.ram.read(at).take(260).eq(bus.ram.read(at).take(260));
        if state != expected || ![0x1fe0, 0x1234, 0x1_2346, 0x4000].into_iter().all(is_same) {
            wrong.push(format!("{line} gives {state:x?}, not {expected:x?}"));
            ours.hardware.ram.clone_from(&bus.ram);
        }
        checked += 1;
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
