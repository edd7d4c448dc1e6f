//! Labels, values and addressing modes.

use std::ops::{Add, Sub};

/// A named address. It belongs to the [`Asm`](super::Asm) that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(pub(super) usize);

/// A number, or a label plus a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value {
    pub(super) label: Option<Label>,
    pub(super) offset: i32,
}

impl From<Label> for Value {
    fn from(label: Label) -> Self {
        Self { label: Some(label), offset: 0 }
    }
}

macro_rules! numbers {
    ($($number:ty)*) => {$(
        impl From<$number> for Value {
            fn from(number: $number) -> Self {
                Self { label: None, offset: number.into() }
            }
        }
    )*};
}
numbers!(u8 i8 u16 i16 i32);

macro_rules! offsets {
    ($($base:ty)*) => {$(
        impl Add<i32> for $base {
            type Output = Value;
            fn add(self, offset: i32) -> Value {
                let value = Value::from(self);
                Value { offset: value.offset + offset, ..value }
            }
        }

        impl Sub<i32> for $base {
            type Output = Value;
            fn sub(self, offset: i32) -> Value {
                self + -offset
            }
        }
    )*};
}
offsets!(Label Value);

/// Where an instruction finds its data. Made by [`imm`], [`dir`], [`ext`] and the methods of [`Index`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Operand(pub(super) Mode);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Mode {
    Immediate(Value),
    Direct(Value),
    Extended(Value),
    Indexed { base: Index, form: Form, indirect: bool },
}

/// The value itself: `#value`.
pub fn imm(value: impl Into<Value>) -> Operand {
    Operand(Mode::Immediate(value.into()))
}

/// An address in the direct page: `<address`. Only its low byte is kept.
pub fn dir(address: impl Into<Value>) -> Operand {
    Operand(Mode::Direct(address.into()))
}

/// A full address: `>address`.
pub fn ext(address: impl Into<Value>) -> Operand {
    Operand(Mode::Extended(address.into()))
}

impl Operand {
    /// The address that is stored at this indexed or extended operand: `[,x]`.
    ///
    /// # Panics
    /// If the operand is neither, or steps its register by one: the CPU has no such mode.
    pub fn indirect(self) -> Self {
        match self.0 {
            Mode::Indexed { base, form, .. } if !matches!(form, Form::Inc | Form::Dec) => {
                Self(Mode::Indexed { base, form, indirect: true })
            }
            Mode::Extended(address) => Index::X.with(Form::Address(address)).indirect(),
            mode => panic!("the 6809 has no indirect form of {mode:?}"),
        }
    }
}

/// A register that can be the base of an indexed operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Index {
    X,
    Y,
    U,
    S,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Form {
    Offset(Value),
    /// Always indirect, and with no base.
    Address(Value),
    A,
    B,
    D,
    Inc,
    Inc2,
    Dec,
    Dec2,
}

impl Index {
    fn with(self, form: Form) -> Operand {
        Operand(Mode::Indexed { base: self, form, indirect: false })
    }

    /// `offset,x`, in its shortest form. A label always takes 16 bits.
    pub fn at(self, offset: impl Into<Value>) -> Operand {
        self.with(Form::Offset(offset.into()))
    }

    /// `a,x`, with A signed.
    pub fn plus_a(self) -> Operand {
        self.with(Form::A)
    }

    /// `b,x`, with B signed.
    pub fn plus_b(self) -> Operand {
        self.with(Form::B)
    }

    /// `d,x`.
    pub fn plus_d(self) -> Operand {
        self.with(Form::D)
    }

    /// `,x+`.
    pub fn inc(self) -> Operand {
        self.with(Form::Inc)
    }

    /// `,x++`.
    pub fn inc2(self) -> Operand {
        self.with(Form::Inc2)
    }

    /// `,-x`.
    pub fn dec(self) -> Operand {
        self.with(Form::Dec)
    }

    /// `,--x`.
    pub fn dec2(self) -> Operand {
        self.with(Form::Dec2)
    }

    pub(super) fn name(self) -> &'static str {
        ["x", "y", "u", "s"][self as usize]
    }
}

/// How an indexed operand is encoded.
pub(super) struct Postbyte {
    pub byte: u8,
    /// The bytes of offset that follow.
    pub offset_bytes: usize,
    pub extra_cycles: u32,
}

impl Form {
    pub(super) fn postbyte(self, base: Index, indirect: bool) -> Postbyte {
        let (bits, offset_bytes, cycles) = match self {
            Self::Offset(Value { label: None, offset }) => match offset {
                0 => (0x84, 0, 0),
                -16..=15 if !indirect => (offset as u8 & 0x1F, 0, 1),
                -128..=127 => (0x88, 1, 1),
                _ => (0x89, 2, 4),
            },
            Self::Offset(_) => (0x89, 2, 4),
            Self::Address(_) => (0x8F, 2, 2),
            Self::A => (0x86, 0, 1),
            Self::B => (0x85, 0, 1),
            Self::D => (0x8B, 0, 4),
            Self::Inc => (0x80, 0, 2),
            Self::Inc2 => (0x81, 0, 3),
            Self::Dec => (0x82, 0, 2),
            Self::Dec2 => (0x83, 0, 3),
        };
        Postbyte {
            byte: bits | (base as u8) << 5 | u8::from(indirect) << 4,
            offset_bytes,
            extra_cycles: cycles + 3 * u32::from(indirect),
        }
    }
}
