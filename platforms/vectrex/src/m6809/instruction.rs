//! One instruction: its bytes, its cycles and its text.

use super::operand::{Form, Label, Mode, Value};
use beamtime::budget::Cycles;

/// A register, for transfers, pushes and pulls. The values are the codes that `TFR` uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Register {
    D,
    X,
    Y,
    U,
    S,
    Pc,
    A = 8,
    B,
    Cc,
    Dp,
}

impl Register {
    /// This register's bits in a push or pull. U and S share one: each stack can hold the other.
    fn stack_mask(self) -> u8 {
        match self {
            Self::Cc => 0x01,
            Self::A => 0x02,
            Self::B => 0x04,
            Self::D => 0x06,
            Self::Dp => 0x08,
            Self::X => 0x10,
            Self::Y => 0x20,
            Self::U | Self::S => 0x40,
            Self::Pc => 0x80,
        }
    }
}

/// When a branch is taken, in opcode order. `Hi`, `Ls`, `Hs` and `Lo` compare without sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Condition {
    Always,
    Never,
    Hi,
    Ls,
    Hs,
    Lo,
    Ne,
    Eq,
    Vs = 9,
    Pl,
    Mi,
    Ge,
    Lt,
    Gt,
    Le,
}

/// An instruction that takes a memory or immediate operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Opcode {
    /// The opcodes of the immediate, direct, indexed and extended modes, with any prefix byte.
    pub codes: [Option<u16>; 4],
    /// The cycles of the direct mode.
    pub cycles: u32,
    pub immediate_bytes: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Inherent { code: u8, cycles: u32 },
    Memory(Opcode, Mode),
    Transfer { code: u8, cycles: u32, from: Register, to: Register },
    Stack { code: u8, registers: Vec<Register> },
    Branch { condition: Condition, target: Label, long: bool },
}

/// One 6809 instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Instruction {
    pub(super) name: &'static str,
    pub(super) kind: Kind,
}

impl Instruction {
    /// Its length in bytes.
    pub fn size(&self) -> usize {
        let mut size = 0;
        self.encode(0, |_| 0, |_| size += 1);
        size
    }

    /// Its cycles. A long conditional branch takes one more when it is taken.
    pub fn cycles(&self) -> Cycles {
        Cycles(match &self.kind {
            Kind::Inherent { cycles, .. } | Kind::Transfer { cycles, .. } => *cycles,
            Kind::Memory(opcode, Mode::Immediate(_)) => opcode.cycles - 2,
            Kind::Memory(opcode, Mode::Direct(_)) => opcode.cycles,
            Kind::Memory(opcode, Mode::Extended(_)) => opcode.cycles + 1,
            Kind::Memory(opcode, Mode::Indexed { base, form, indirect }) => {
                opcode.cycles + form.postbyte(*base, *indirect).extra_cycles
            }
            Kind::Stack { registers, .. } => {
                let mask = stack_mask(registers);
                5 + mask.count_ones() + (mask >> 4).count_ones()
            }
            Kind::Branch { long, .. } => 3 + 2 * u32::from(*long),
        })
    }

    /// Hands each byte to `put`, for an instruction at `address`.
    pub(super) fn encode(
        &self,
        address: i32,
        resolve: impl Fn(Value) -> i32,
        mut put: impl FnMut(u8),
    ) {
        let mut put = |number: i32, bytes: usize| {
            number.to_be_bytes()[4 - bytes..].iter().for_each(|byte| put(*byte));
        };
        match &self.kind {
            Kind::Inherent { code, .. } => put((*code).into(), 1),
            Kind::Transfer { code, from, to, .. } => {
                put(i32::from(*code) << 8 | (*from as i32) << 4 | *to as i32, 2);
            }
            Kind::Stack { code, registers } => {
                put(i32::from(*code) << 8 | i32::from(stack_mask(registers)), 2);
            }
            Kind::Branch { condition, target, long } => {
                let (code, code_bytes, offset_bytes) = match (long, condition) {
                    (false, _) => (0x20 + *condition as i32, 1, 1),
                    (true, Condition::Always) => (0x16, 1, 2),
                    (true, _) => (0x1020 + *condition as i32, 2, 2),
                };
                let next = address + (code_bytes + offset_bytes) as i32;
                put(code, code_bytes);
                put(resolve((*target).into()) - next, offset_bytes);
            }
            Kind::Memory(opcode, mode) => {
                let code = opcode.code(mode).expect("checked when the instruction was made");
                put(code.into(), 1 + usize::from(code > 0xFF));
                match *mode {
                    Mode::Immediate(value) => put(resolve(value), opcode.immediate_bytes),
                    Mode::Direct(value) => put(resolve(value), 1),
                    Mode::Extended(value) => put(resolve(value), 2),
                    Mode::Indexed { base, form, indirect } => {
                        let postbyte = form.postbyte(base, indirect);
                        put(postbyte.byte.into(), 1);
                        if let Form::Offset(value) | Form::Address(value) = form {
                            put(resolve(value), postbyte.offset_bytes);
                        }
                    }
                }
            }
        }
    }

    /// The instruction as source text. `show` writes a value that takes the given number of bytes.
    pub(super) fn text(&self, show: impl Fn(Value, usize) -> String) -> String {
        let name = self.name;
        let list = |registers: &[Register]| {
            let names: Vec<_> = registers.iter().map(|register| format!("{register:?}")).collect();
            names.join(",").to_lowercase()
        };
        let operand = match &self.kind {
            Kind::Inherent { .. } => return name.into(),
            Kind::Branch { target, long: true, .. } => {
                return format!("l{name:<5}{}", show((*target).into(), 2));
            }
            Kind::Branch { target, .. } => show((*target).into(), 2),
            Kind::Transfer { from, to, .. } => list(&[*from, *to]),
            Kind::Stack { registers, .. } => list(registers),
            Kind::Memory(opcode, mode) => mode.text(opcode.immediate_bytes, show),
        };
        format!("{name:<6}{operand}")
    }

    /// Whether `asm80` would pick another encoding for this instruction's text. It shortens any
    /// small offset to five bits, even a label's or an indirect one.
    pub(super) fn needs_bytes(&self, resolve: impl Fn(Value) -> i32) -> bool {
        match self.kind {
            Kind::Memory(_, Mode::Indexed { form: Form::Offset(value), indirect, .. }) => {
                (indirect || value.label.is_some()) && resolve(value).abs() <= 256
            }
            _ => false,
        }
    }
}

fn stack_mask(registers: &[Register]) -> u8 {
    registers.iter().fold(0, |mask, register| mask | register.stack_mask())
}

impl Opcode {
    pub(super) fn code(&self, mode: &Mode) -> Option<u16> {
        self.codes[match mode {
            Mode::Immediate(_) => 0,
            Mode::Direct(_) => 1,
            Mode::Indexed { .. } => 2,
            Mode::Extended(_) => 3,
        }]
    }
}

impl Mode {
    fn text(self, immediate_bytes: usize, show: impl Fn(Value, usize) -> String) -> String {
        match self {
            Self::Immediate(value) => format!("#{}", show(value, immediate_bytes)),
            Self::Direct(value) => format!("<{}", show(value, 1)),
            Self::Extended(value) => format!(">{}", show(value, 2)),
            Self::Indexed { base, form, indirect } => {
                let base = base.name();
                let text = match form {
                    Form::Offset(Value { label: None, offset: 0 }) => format!(",{base}"),
                    Form::Offset(Value { label: None, offset }) => format!("{offset},{base}"),
                    Form::Offset(value) => format!("{},{base}", show(value, 2)),
                    Form::Address(value) => show(value, 2),
                    Form::A => format!("a,{base}"),
                    Form::B => format!("b,{base}"),
                    Form::D => format!("d,{base}"),
                    Form::Inc => format!(",{base}+"),
                    Form::Inc2 => format!(",{base}++"),
                    Form::Dec => format!(",-{base}"),
                    Form::Dec2 => format!(",--{base}"),
                };
                if indirect { format!("[{text}]") } else { text }
            }
        }
    }
}
