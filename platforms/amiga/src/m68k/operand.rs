//! The 68000's registers and the addressing modes that our routines use.

use std::fmt;

/// How many bits an instruction works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    B,
    W,
    L,
}

/// A data register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Data(pub u16);

/// An address register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address(pub u16);

pub const D0: Data = Data(0);
pub const D1: Data = Data(1);
pub const D2: Data = Data(2);
pub const D3: Data = Data(3);
pub const D4: Data = Data(4);
pub const D5: Data = Data(5);
pub const D6: Data = Data(6);
pub const D7: Data = Data(7);
pub const A0: Address = Address(0);
pub const A1: Address = Address(1);
pub const A2: Address = Address(2);
pub const A3: Address = Address(3);
pub const A4: Address = Address(4);
pub const A5: Address = Address(5);
pub const A6: Address = Address(6);
pub const SP: Address = Address(7);

/// Where an instruction reads or writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    D(Data),
    A(Address),
    /// `(a0)`
    At(Address),
    /// `(a0)+`
    Inc(Address),
    /// `-(a0)`
    Dec(Address),
    /// `8(a0)`
    Off(i16, Address),
    /// `8(a0,d0.w)`
    Idx(i8, Address, Data),
    /// `#8`
    Imm(i32),
}

impl Operand {
    /// The six bits of mode and register.
    pub fn field(self) -> u16 {
        match self {
            Self::D(Data(n)) => n,
            Self::A(Address(n)) => 0o10 | n,
            Self::At(Address(n)) => 0o20 | n,
            Self::Inc(Address(n)) => 0o30 | n,
            Self::Dec(Address(n)) => 0o40 | n,
            Self::Off(_, Address(n)) => 0o50 | n,
            Self::Idx(_, Address(n), _) => 0o60 | n,
            Self::Imm(_) => 0o74,
        }
    }

    /// The words that follow the opcode.
    pub fn extension(self, size: Size) -> Vec<u16> {
        match self {
            Self::Off(offset, _) => vec![offset as u16],
            Self::Idx(offset, _, Data(n)) => vec![n << 12 | u16::from(offset as u8)],
            Self::Imm(value) if size == Size::L => vec![(value >> 16) as u16, value as u16],
            Self::Imm(value) => vec![value as u16],
            _ => Vec::new(),
        }
    }
}

impl From<Data> for Operand {
    fn from(register: Data) -> Self {
        Self::D(register)
    }
}

impl From<Address> for Operand {
    fn from(register: Address) -> Self {
        Self::A(register)
    }
}

impl From<i32> for Operand {
    fn from(value: i32) -> Self {
        Self::Imm(value)
    }
}

impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::D(Data(n)) => write!(f, "d{n}"),
            Self::A(Address(n)) => write!(f, "a{n}"),
            Self::At(Address(n)) => write!(f, "(a{n})"),
            Self::Inc(Address(n)) => write!(f, "(a{n})+"),
            Self::Dec(Address(n)) => write!(f, "-(a{n})"),
            Self::Off(offset, A6) if offset > 0 => write!(f, "${offset:02x}(a6)"),
            Self::Off(offset, Address(n)) => write!(f, "{offset}(a{n})"),
            Self::Idx(offset, Address(n), Data(index)) => write!(f, "{offset}(a{n},d{index}.w)"),
            Self::Imm(value @ ..=240) => write!(f, "#{value}"),
            Self::Imm(value) => write!(f, "#${value:x}"),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str([".b", ".w", ".l"][*self as usize])
    }
}
