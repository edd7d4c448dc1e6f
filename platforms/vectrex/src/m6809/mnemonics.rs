//! The instruction set: one method of [`Asm`] for each mnemonic.

use super::instruction::{Condition, Instruction, Kind, Opcode, Register};
use super::{Asm, Label, Operand};

/// An instruction with all four modes, from the opcode of the immediate one.
const fn reads(code: u16, cycles: u32, immediate_bytes: usize) -> Opcode {
    let codes = [Some(code), Some(code + 0x10), Some(code + 0x20), Some(code + 0x30)];
    Opcode { codes, cycles, immediate_bytes }
}

/// An instruction with no immediate mode, from the opcode of the direct one.
const fn writes(code: u16, cycles: u32) -> Opcode {
    Opcode {
        codes: [None, Some(code), Some(code + 0x10), Some(code + 0x20)],
        cycles,
        immediate_bytes: 0,
    }
}

/// An instruction of the opcode map's first row, from the opcode of its direct mode.
const fn modifies(code: u16, cycles: u32) -> Opcode {
    Opcode {
        codes: [None, Some(code), Some(code + 0x60), Some(code + 0x70)],
        cycles,
        immediate_bytes: 0,
    }
}

const fn loads_address(code: u16) -> Opcode {
    Opcode { codes: [None, None, Some(code), None], cycles: 4, immediate_bytes: 0 }
}

const fn sets_flags(code: u16) -> Opcode {
    Opcode { codes: [Some(code), None, None, None], cycles: 5, immediate_bytes: 1 }
}

macro_rules! mnemonics {
    ($(fn $parameters:tt: $($name:ident = $kind:expr),*;)*) => {
        impl Asm {$($(mnemonics!(@one $name $parameters $kind);)*)*}
    };
    (@one $name:ident ($($parameter:ident: $type:ty),*) $kind:expr) => {
        #[doc = concat!("Appends `", stringify!($name), "`.")]
        pub fn $name(&mut self, $($parameter: $type),*) -> &mut Self {
            self.push(Instruction { name: stringify!($name), kind: $kind })
        }
    };
}

fn memory(opcode: Opcode, at: Operand) -> Kind {
    assert!(opcode.code(&at.0).is_some(), "this 6809 instruction has no mode {at:?}");
    Kind::Memory(opcode, at.0)
}

fn inherent(code: u8, cycles: u32) -> Kind {
    Kind::Inherent { code, cycles }
}

fn stack(code: u8, registers: &[Register]) -> Kind {
    Kind::Stack { code, registers: registers.into() }
}

fn branch(condition: Condition, target: Label) -> Kind {
    Kind::Branch { condition, target, long: false }
}

mnemonics! {
    fn (at: Operand):
        suba = memory(reads(0x80, 4, 1), at), subb = memory(reads(0xC0, 4, 1), at),
        cmpa = memory(reads(0x81, 4, 1), at), cmpb = memory(reads(0xC1, 4, 1), at),
        sbca = memory(reads(0x82, 4, 1), at), sbcb = memory(reads(0xC2, 4, 1), at),
        anda = memory(reads(0x84, 4, 1), at), andb = memory(reads(0xC4, 4, 1), at),
        bita = memory(reads(0x85, 4, 1), at), bitb = memory(reads(0xC5, 4, 1), at),
        lda = memory(reads(0x86, 4, 1), at), ldb = memory(reads(0xC6, 4, 1), at),
        eora = memory(reads(0x88, 4, 1), at), adca = memory(reads(0x89, 4, 1), at),
        ora = memory(reads(0x8A, 4, 1), at), orb = memory(reads(0xCA, 4, 1), at),
        adda = memory(reads(0x8B, 4, 1), at), addb = memory(reads(0xCB, 4, 1), at),
        subd = memory(reads(0x83, 6, 2), at), addd = memory(reads(0xC3, 6, 2), at),
        cmpd = memory(reads(0x1083, 7, 2), at), cmpx = memory(reads(0x8C, 6, 2), at),
        cmpy = memory(reads(0x108C, 7, 2), at), cmpu = memory(reads(0x1183, 7, 2), at),
        ldd = memory(reads(0xCC, 5, 2), at), ldx = memory(reads(0x8E, 5, 2), at),
        ldy = memory(reads(0x108E, 6, 2), at), ldu = memory(reads(0xCE, 5, 2), at),
        lds = memory(reads(0x10CE, 6, 2), at), sta = memory(writes(0x97, 4), at),
        stb = memory(writes(0xD7, 4), at), std = memory(writes(0xDD, 5), at),
        stx = memory(writes(0x9F, 5), at), sty = memory(writes(0x109F, 6), at),
        stu = memory(writes(0xDF, 5), at), sts = memory(writes(0x10DF, 6), at),
        jsr = memory(writes(0x9D, 7), at), dec = memory(modifies(0x0A, 6), at),
        inc = memory(modifies(0x0C, 6), at), jmp = memory(modifies(0x0E, 3), at),
        clr = memory(modifies(0x0F, 6), at), leax = memory(loads_address(0x30), at),
        leay = memory(loads_address(0x31), at), leas = memory(loads_address(0x32), at),
        leau = memory(loads_address(0x33), at), orcc = memory(sets_flags(0x1A), at);
    fn ():
        nega = inherent(0x40, 2), negb = inherent(0x50, 2), coma = inherent(0x43, 2),
        comb = inherent(0x53, 2), lsra = inherent(0x44, 2), lsrb = inherent(0x54, 2),
        rorb = inherent(0x56, 2), aslb = inherent(0x58, 2), deca = inherent(0x4A, 2),
        decb = inherent(0x5A, 2), inca = inherent(0x4C, 2), incb = inherent(0x5C, 2),
        tsta = inherent(0x4D, 2), tstb = inherent(0x5D, 2), clra = inherent(0x4F, 2),
        clrb = inherent(0x5F, 2), nop = inherent(0x12, 2), abx = inherent(0x3A, 3),
        mul = inherent(0x3D, 11), rts = inherent(0x39, 5);
    fn (from: Register, to: Register):
        tfr = Kind::Transfer { code: 0x1F, cycles: 6, from, to };
    fn (registers: &[Register]):
        pshs = stack(0x34, registers), puls = stack(0x35, registers),
        pshu = stack(0x36, registers), pulu = stack(0x37, registers);
    fn (to: Label):
        bra = branch(Condition::Always, to), brn = branch(Condition::Never, to),
        bhi = branch(Condition::Hi, to), bls = branch(Condition::Ls, to),
        bcc = branch(Condition::Hs, to), bhs = branch(Condition::Hs, to),
        blo = branch(Condition::Lo, to), bne = branch(Condition::Ne, to),
        beq = branch(Condition::Eq, to), bvs = branch(Condition::Vs, to),
        bpl = branch(Condition::Pl, to), bmi = branch(Condition::Mi, to),
        bge = branch(Condition::Ge, to), blt = branch(Condition::Lt, to),
        bgt = branch(Condition::Gt, to), ble = branch(Condition::Le, to);
}
