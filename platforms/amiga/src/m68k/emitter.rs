//! Turns instructions into machine code and a commented listing, side by side.
//!
//! Routines are fixed, and tests run them all, so a mistake in one is a panic here.

use super::operand::{Address, Data, Operand, Size};
use std::fmt::Write;
use std::ops::RangeInclusive;

/// Appends instructions to a [`Routine`], written much as an assembler takes them. `mov` is `move`,
/// a bare number is an immediate, and a doc comment goes into the listing.
macro_rules! code {
    ($routine:expr; $($(#[doc = $note:literal])* $($label:lifetime:)?
        $name:ident $(.$size:ident)? $($operand:expr),*;)*) => {{
        $(
            $($routine.note($note);)*
            $($routine.label(&stringify!($label)[1..]);)?
            $routine.$name($($crate::m68k::operand::Size::$size,)? $($operand),*);
        )*
    }};
}
pub(super) use code;

/// One subroutine, which runs at any address.
#[derive(Clone, Debug)]
pub struct Routine {
    name: &'static str,
    words: Vec<u16>,
    listing: String,
    labels: Vec<(&'static str, usize)>,
    branches: Vec<Branch>,
}

/// A jump whose distance is filled in once its label is known.
#[derive(Clone, Debug)]
struct Branch {
    label: &'static str,
    /// The index of its opcode.
    at: usize,
    short: bool,
}

macro_rules! branches {
    ($($name:ident $condition:literal),*) => {$(
        pub fn $name(&mut self, label: &'static str) {
            self.branches.push(Branch { label, at: self.words.len(), short: true });
            let target = self.symbol(label);
            self.line(concat!(stringify!($name), ".s"), &target, [0x6000 | $condition << 8]);
        }
    )*};
}

macro_rules! loops {
    ($($name:ident $condition:literal),*) => {$(
        pub fn $name(&mut self, counter: Data, label: &'static str) {
            self.branches.push(Branch { label, at: self.words.len(), short: false });
            let operands = format!("d{},{}", counter.0, self.symbol(label));
            self.line(stringify!($name), &operands, [0x50c8 | $condition << 8 | counter.0, 0]);
        }
    )*};
}

macro_rules! arithmetic {
    ($($name:ident $opcode:literal $immediate:literal),*) => {$(
        pub fn $name(&mut self, size: Size, from: impl Into<Operand>, to: impl Into<Operand>) {
            self.binary(stringify!($name), [$opcode, $immediate], size, from.into(), to.into());
        }
    )*};
}

macro_rules! quick {
    ($($name:ident $opcode:literal),*) => {$(
        pub fn $name(&mut self, size: Size, count: i32, to: impl Into<Operand>) {
            let to = to.into();
            let opcode = $opcode | one_to_eight(count) | (size as u16) << 6 | to.field();
            self.sized(stringify!($name), size, opcode, &[count.into(), to], &[to]);
        }
    )*};
}

macro_rules! unary {
    ($($name:ident $opcode:literal),*) => {$(
        pub fn $name(&mut self, size: Size, on: impl Into<Operand>) {
            let on = on.into();
            let opcode = $opcode | (size as u16) << 6 | on.field();
            self.sized(stringify!($name), size, opcode, &[on], &[on]);
        }
    )*};
}

macro_rules! shifts {
    ($($name:ident $opcode:literal),*) => {$(
        pub fn $name(&mut self, size: Size, by: impl Into<Operand>, on: Data) {
            let by = by.into();
            let count = match by {
                Operand::Imm(count) => one_to_eight(count),
                Operand::D(Data(n)) => n << 9 | 0x20,
                _ => panic!("cannot shift by {by}"),
            };
            let opcode = $opcode | count | (size as u16) << 6 | on.0;
            self.sized(stringify!($name), size, opcode, &[by, on.into()], &[]);
        }
    )*};
}

macro_rules! products {
    ($($name:ident $opcode:literal),*) => {$(
        pub fn $name(&mut self, by: impl Into<Operand>, on: Data) {
            let by = by.into();
            let opcode = $opcode | on.0 << 9 | by.field();
            self.sized(stringify!($name), Size::W, opcode, &[by, on.into()], &[by]);
        }
    )*};
}

impl Routine {
    /// Starts a routine. `about` says what it does and what it takes, and heads its listing.
    pub fn new(name: &'static str, about: &str) -> Self {
        let mut listing: String =
            about.lines().map(|line| format!("* {}\n", line.trim())).collect();
        let _ = writeln!(listing, "{name}:");
        Self { name, words: Vec::new(), listing, labels: Vec::new(), branches: Vec::new() }
    }

    /// The machine code.
    pub fn words(&self) -> Vec<u16> {
        let mut words = self.words.clone();
        for &Branch { label, at, short } in &self.branches {
            let found = self.labels.iter().find(|(name, _)| *name == label);
            let (_, target) = found.unwrap_or_else(|| panic!("{} has no {label}", self.name));
            let distance = (*target as i16 - at as i16 - 1) * 2;
            if short {
                let near = i8::try_from(distance).ok().filter(|&near| near != 0);
                let near = near.unwrap_or_else(|| panic!("{}: {label} is out of reach", self.name));
                words[at] |= u16::from(near as u8);
            } else {
                words[at + 1] = distance as u16;
            }
        }
        words
    }

    /// The source, in Motorola's syntax.
    pub fn listing(&self) -> &str {
        &self.listing
    }

    pub fn note(&mut self, text: &str) {
        let _ = writeln!(self.listing, "*      {text}");
    }

    pub fn label(&mut self, label: &'static str) {
        assert!(self.labels.iter().all(|(name, _)| *name != label), "{label} stands twice");
        self.labels.push((label, self.words.len()));
        let _ = writeln!(self.listing, "{}:", self.symbol(label));
    }

    branches!(bra 0, bhi 2, bls 3, bcc 4, bcs 5, bne 6, beq 7, bpl 10, bmi 11, bge 12, bgt 14, ble 15);
    loops!(dbra 1, dbls 3, dbne 6);
    arithmetic!(or 0x8000 0x0000, and 0xc000 0x0200, sub 0x9000 0x0400, add 0xd000 0x0600, cmp 0xb000 0x0c00);
    quick!(addq 0x5000, subq 0x5100);
    unary!(clr 0x4200, neg 0x4400, not 0x4600, tst 0x4a00);
    shifts!(lsr 0xe008, lsl 0xe108, ror 0xe018);
    products!(mulu 0xc0c0, muls 0xc1c0);

    pub fn mov(&mut self, size: Size, from: impl Into<Operand>, to: impl Into<Operand>) {
        let (from, to) = (from.into(), to.into());
        let target = (to.field() & 7) << 9 | (to.field() >> 3) << 6;
        let opcode = [0x1000, 0x3000, 0x2000][size as usize] | target | from.field();
        self.sized("move", size, opcode, &[from, to], &[from, to]);
    }

    pub fn moveq(&mut self, value: i8, to: Data) {
        let opcode = 0x7000 | to.0 << 9 | u16::from(value as u8);
        self.line("moveq", &format!("#{value},d{}", to.0), [opcode]);
    }

    /// `movem` from memory to a run of data registers.
    pub fn load(&mut self, size: Size, from: Operand, to: RangeInclusive<u16>) {
        let opcode = 0x4c80 | u16::from(size == Size::L) << 6 | from.field();
        let operands = format!("{from},d{}-d{}", to.start(), to.end());
        let words = [opcode, to.map(|n| 1 << n).sum()].into_iter().chain(from.extension(size));
        self.line(&format!("movem{size}"), &operands, words);
    }

    /// `movem` from a run of data registers to memory.
    pub fn store(&mut self, size: Size, from: RangeInclusive<u16>, to: Operand) {
        let opcode = 0x4880 | u16::from(size == Size::L) << 6 | to.field();
        let operands = format!("d{}-d{},{to}", from.start(), from.end());
        let words = [opcode, from.map(|n| 1 << n).sum()].into_iter().chain(to.extension(size));
        self.line(&format!("movem{size}"), &operands, words);
    }

    pub fn lea(&mut self, of: Operand, to: Address) {
        let words = [0x41c0 | to.0 << 9 | of.field()].into_iter().chain(of.extension(Size::L));
        self.line("lea", &format!("{of},a{}", to.0), words);
    }

    pub fn btst(&mut self, bit: impl Into<Operand>, of: impl Into<Operand>) {
        let (bit, of) = (bit.into(), of.into());
        let opcode = if let Operand::D(Data(n)) = bit { 0x0100 | n << 9 } else { 0x0800 };
        let extension = [bit, of].into_iter().flat_map(|operand| operand.extension(Size::B));
        let words = [opcode | of.field()].into_iter().chain(extension);
        self.line("btst", &format!("{bit},{of}"), words);
    }

    pub fn eor(&mut self, size: Size, from: Data, to: Operand) {
        let opcode = 0xb100 | from.0 << 9 | (size as u16) << 6 | to.field();
        self.sized("eor", size, opcode, &[from.into(), to], &[to]);
    }

    /// Exchanges two registers of the same kind.
    pub fn exg<R: Into<Operand>>(&mut self, one: R, other: R) {
        let (one, other) = (one.into(), other.into());
        let opcode = 0xc140 | (one.field() & 7) << 9 | other.field();
        self.line("exg", &format!("{one},{other}"), [opcode]);
    }

    pub fn jsr(&mut self, Address(at): Address) {
        self.line("jsr", &format!("(a{at})"), [0x4e90 | at]);
    }

    pub fn swap(&mut self, on: Data) {
        self.line("swap", &format!("d{}", on.0), [0x4840 | on.0]);
    }

    pub fn rts(&mut self) {
        self.line("rts", "", [0x4e75]);
    }

    fn binary(&mut self, name: &str, opcodes: [u16; 2], size: Size, from: Operand, to: Operand) {
        let ([opcode, immediate], bits) = (opcodes, (size as u16) << 6);
        let (suffix, opcode) = match (from, to) {
            (_, Operand::A(Address(n))) => {
                ("a", opcode | n << 9 | u16::from(size == Size::L) << 8 | 0xc0 | from.field())
            }
            (Operand::Imm(_), _) => ("i", immediate | bits | to.field()),
            (_, Operand::D(Data(n))) => ("", opcode | n << 9 | bits | from.field()),
            (Operand::D(Data(n)), _) if name != "cmp" => {
                ("", opcode | n << 9 | 0x100 | bits | to.field())
            }
            _ => panic!("there is no {name} {from},{to}"),
        };
        self.sized(&format!("{name}{suffix}"), size, opcode, &[from, to], &[from, to]);
    }

    /// An instruction with a size, which shows `shown` and takes extension words from `extended`.
    fn sized(
        &mut self,
        name: &str,
        size: Size,
        opcode: u16,
        shown: &[Operand],
        extended: &[Operand],
    ) {
        let shown: Vec<_> = shown.iter().map(Operand::to_string).collect();
        let extension = extended.iter().flat_map(|operand| operand.extension(size));
        self.line(
            &format!("{name}{size}"),
            &shown.join(","),
            [opcode].into_iter().chain(extension),
        );
    }

    fn line(&mut self, mnemonic: &str, operands: &str, words: impl IntoIterator<Item = u16>) {
        let _ = writeln!(self.listing, "{}", format!("        {mnemonic:<8}{operands}").trim_end());
        self.words.extend(words);
    }

    fn symbol(&self, label: &str) -> String {
        format!("{}_{label}", self.name)
    }
}

fn one_to_eight(count: i32) -> u16 {
    assert!((1..=8).contains(&count), "{count} does not fit a quick instruction");
    (count as u16 & 7) << 9
}
