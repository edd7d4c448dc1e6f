//! The 68000's instructions, and their bits.

use super::operand::Operand::{self, *};
use super::size::Size;
use super::value::{Get, Parse, Value};

const CONDITIONS: [&str; 16] =
    ["t", "f", "hi", "ls", "cc", "cs", "ne", "eq", "vc", "vs", "pl", "mi", "ge", "lt", "gt", "le"];

pub(super) struct Instruction {
    name: String,
    size: Option<Size>,
    operands: Vec<Operand>,
    opcode: u16,
    rest: Rest,
}

/// What follows an instruction's first word.
enum Rest {
    /// The words of its operands, from this one on. A constant has the size given.
    Operands(usize, Size),
    /// A `movem`'s list, and then the words of its operands.
    List(u16),
    /// The way to its last operand, in a word of its own or in the first word's low byte.
    Branch { is_long: bool },
}

fn condition(name: &str) -> Option<u16> {
    let name = match name {
        "hs" => "cc",
        "lo" => "cs",
        _ => name,
    };
    Some((CONDITIONS.iter().position(|it| *it == name)? as u16) << 8)
}

fn is_writable(operand: &Operand) -> bool {
    operand.bits() <= 0o71 && !matches!(operand, Address(_))
}

fn is_place(operand: &Operand) -> bool {
    matches!(operand, At(_) | Offset(..) | Indexed(..) | Absolute(..))
}

/// The form of an instruction that its operands call for, such as `addq` or `adda` for `add`.
fn form(name: &str, size: Size, operands: &[Operand]) -> String {
    let is_within =
        |value: &Value, low, high| value.constant.is_some_and(|n| low <= n && n <= high);
    let is_byte = |value| is_within(value, -128, 127) || is_within(value, 0xffff_ff80, 0xffff_ffff);
    let name = match name {
        "movea" | "adda" | "suba" | "cmpa" | "addi" | "subi" | "cmpi" | "andi" | "ori" | "eori" => {
            &name[..name.len() - 1]
        }
        _ => name,
    };
    let letter = match (name, operands) {
        ("move", [Immediate(value), Data(_)]) if size == Size::Long && is_byte(value) => "q",
        ("add" | "sub", [Immediate(value), _]) if is_within(value, 1, 8) => "q",
        ("move" | "add" | "sub" | "cmp", [_, Address(_)]) => "a",
        ("add" | "sub" | "cmp" | "and" | "or" | "eor", [Immediate(_), _]) => "i",
        ("cmp", [Increment(_), Increment(_)]) => "m",
        _ => "",
    };
    format!("{name}{letter}")
}

impl Instruction {
    pub fn parse(name: &str, size: Option<Size>, text: &str, value: Parse) -> Result<Self, String> {
        let operands = super::source::split(text).into_iter().map(|it| Operand::parse(it, value));
        let operands = operands.collect::<Result<Vec<_>, _>>()?;
        let name = form(name, size.unwrap_or(Size::Word), &operands);
        let size = size.filter(|_| name != "moveq");
        let found = flow(&name, size, &operands).or_else(|| work(&name, size, &operands));
        let (opcode, rest) = found.ok_or("the 68000 has no such instruction")?;
        Ok(Self { name, size, operands, opcode, rest })
    }

    pub fn bytes(&self) -> u32 {
        let words =
            |first: usize, size| self.operands[first..].iter().map(move |it| it.words(size));
        2 + 2 * match self.rest {
            Rest::Operands(first, size) => words(first, size).sum(),
            Rest::List(_) => 1 + words(0, Size::Word).sum::<u32>(),
            Rest::Branch { is_long } => u32::from(is_long),
        }
    }

    fn distance(&self, at: u32, get: Get) -> Result<i64, String> {
        match self.operands.last() {
            Some(Absolute(target, _)) => Ok(get(target)? - i64::from(at) - 2),
            _ => Err("it needs a label".into()),
        }
    }

    /// Lengthens a short branch that cannot reach from `at`, and says whether it did.
    pub fn reach(&mut self, at: u32, get: Get) -> bool {
        let grows = matches!(self.rest, Rest::Branch { is_long: false })
            && !self.distance(at, get).is_ok_and(|it| it != 0 && i8::try_from(it).is_ok());
        if grows {
            self.rest = Rest::Branch { is_long: true };
        }
        grows
    }

    pub fn encode(&self, at: u32, get: Get) -> Result<Vec<u16>, String> {
        let mut words = vec![self.opcode];
        let (first, size) = match self.rest {
            Rest::Operands(first, size) => (first, size),
            Rest::List(list) => {
                words.push(list);
                (0, Size::Word)
            }
            Rest::Branch { is_long } => {
                let distance = i16::try_from(self.distance(at, get)?);
                let distance = distance.map_err(|_| "it cannot reach; use `jsr` or `jmp`")? as u16;
                words[0] |= if is_long { 0 } else { distance & 0xff };
                words.extend(is_long.then_some(distance));
                return Ok(words);
            }
        };
        self.operands[first..].iter().try_for_each(|it| it.encode(size, at, get, &mut words))?;
        Ok(words)
    }

    pub fn spell(&self, spell: &dyn Fn(&Value) -> String) -> String {
        let (is_branch, size) = match self.rest {
            Rest::Branch { .. } if self.name.starts_with('d') => (true, None),
            Rest::Branch { is_long } => (true, Some(if is_long { 'w' } else { 's' })),
            _ => (false, self.size.map(Size::letter)),
        };
        let operands = self.operands.iter().map(|operand| match operand {
            Absolute(target, _) if is_branch => spell(target),
            _ => operand.spell(spell),
        });
        let name = size.map_or(self.name.clone(), |size| format!("{}.{size}", self.name));
        format!("{name:<7} {}", operands.collect::<Vec<_>>().join(","))
    }
}

/// The instructions that have no size, or that have a condition.
fn flow(name: &str, size: Option<Size>, operands: &[Operand]) -> Option<(u16, Rest)> {
    let (short, long) =
        (Rest::Branch { is_long: size == Some(Size::Word) }, Rest::Branch { is_long: true });
    let after = |prefix| condition(name.strip_prefix(prefix)?);
    let opcode = match (name, operands) {
        ("bra", [_]) => return Some((0x6000, short)),
        ("bsr", [_]) => return Some((0x6100, short)),
        ("dbra", [Data(n), _]) => return Some((0x51c8 | n, long)),
        (_, [_]) if after("b") >= Some(0x200) => return Some((0x6000 | after("b")?, short)),
        (_, [Data(n), _]) if after("db").is_some() => {
            return Some((0x50c8 | after("db")? | n, long));
        }
        (_, [to]) if after("s").is_some() && is_writable(to) => 0x50c0 | after("s")? | to.bits(),
        ("nop", []) => 0x4e71,
        ("rte", []) => 0x4e73,
        ("rts", []) => 0x4e75,
        ("illegal", []) => 0x4afc,
        ("jsr", [to]) if is_place(to) => 0x4e80 | to.bits(),
        ("jmp", [to]) if is_place(to) => 0x4ec0 | to.bits(),
        ("pea", [to]) if is_place(to) => 0x4840 | to.bits(),
        ("lea", [from, Address(n)]) if is_place(from) => 0x41c0 | n << 9 | from.bits(),
        ("link", [Address(n), Immediate(_)]) => 0x4e50 | n,
        ("unlk", [Address(n)]) => 0x4e58 | n,
        ("swap", [Data(n)]) => 0x4840 | n,
        ("exg", [Data(x), Data(y)]) => 0xc140 | x << 9 | y,
        ("exg", [Address(x), Address(y)]) => 0xc148 | x << 9 | y,
        ("exg", [Data(x), Address(y)] | [Address(y), Data(x)]) => 0xc188 | x << 9 | y,
        ("move", [from, StatusRegister]) => 0x46c0 | from.bits(),
        _ => return None,
    };
    Some((opcode, Rest::Operands(0, Size::Word)))
}

/// The instructions that move data or work on it.
fn work(name: &str, size: Option<Size>, operands: &[Operand]) -> Option<(u16, Rest)> {
    let size = size.unwrap_or(Size::Word);
    let (sized, long) = ((size as u16) << 6, u16::from(size == Size::Long));
    let among = |names: &str, name: &str| Some(names.split(' ').position(|it| it == name)? as u16);
    let quick =
        |value: &Value| value.constant.filter(|n| (1..=8).contains(n)).map(|n| (n as u16 % 8) << 9);
    let packed = |opcode| Some((opcode, Rest::Operands(1, size)));
    if name != "movem" && operands.iter().any(|it| matches!(it, List(_) | StatusRegister)) {
        return None;
    }
    let has_address = operands.iter().any(|it| matches!(it, Address(_)));
    if has_address && size == Size::Byte {
        return None;
    }
    let two_way = among("or sub - cmp and add", name).map(|n| 0x8000 | n << 12);
    let shift = among("asr asl lsr lsl roxr roxl ror rol", name);
    let bit = among("btst bchg bclr bset", name).map(|n| n << 6);
    let has_bits = |to: &Operand| is_writable(to) || bit == Some(0) && is_place(to);
    let opcode = match (name, operands) {
        ("moveq", [Immediate(value), Data(n)]) => {
            return packed(
                0x7000 | n << 9 | u16::from(i8::try_from(value.constant? as i32).ok()? as u8),
            );
        }
        ("move" | "movea", [from, to]) if to.bits() <= 0o71 && from.bits() <= 0o74 => {
            [0x1000, 0x3000, 0x2000][size as usize]
                | (to.bits() & 7) << 9
                | (to.bits() >> 3) << 6
                | from.bits()
        }
        ("movem", [list, to @ Decrement(_)]) => {
            return Some((
                0x4880 | long << 6 | to.bits(),
                Rest::List(list.registers()?.reverse_bits()),
            ));
        }
        ("movem", [list, to]) if is_place(to) && is_writable(to) => {
            return Some((0x4880 | long << 6 | to.bits(), Rest::List(list.registers()?)));
        }
        ("movem", [from, list]) if is_place(from) || matches!(from, Increment(_)) => {
            return Some((0x4c80 | long << 6 | from.bits(), Rest::List(list.registers()?)));
        }
        ("addq" | "subq", [Immediate(value), to]) if to.bits() <= 0o71 => {
            return packed(
                0x5000 | quick(value)? | among("addq subq", name)? << 8 | sized | to.bits(),
            );
        }
        ("suba" | "cmpa" | "adda", [from, Address(n)]) => {
            0x90c0 | among("suba - cmpa - adda", name)? << 12 | n << 9 | long << 8 | from.bits()
        }
        ("ori" | "andi" | "subi" | "addi" | "eori" | "cmpi", [_, to]) if is_writable(to) => {
            among("ori andi subi addi - eori cmpi", name)? << 9 | sized | to.bits()
        }
        ("subx" | "addx", [from @ Data(_), Data(n)]) => {
            0x9100 | among("subx addx", name)? << 14 | n << 9 | sized | from.bits()
        }
        ("cmpm", [Increment(y), Increment(x)]) => 0xb108 | x << 9 | sized | y,
        ("eor", [Data(n), to]) if is_writable(to) => 0xb100 | n << 9 | sized | to.bits(),
        ("negx" | "clr" | "neg" | "not" | "tst", [to]) if is_writable(to) => {
            0x4000 | among("negx clr neg not - tst", name)? << 9 | sized | to.bits()
        }
        ("ext", [Data(n)]) if size != Size::Byte => 0x4880 | long << 6 | n,
        ("divu" | "divs" | "mulu" | "muls", [from, Data(n)]) if !has_address && long == 0 => {
            [0x80c0, 0x81c0, 0xc0c0, 0xc1c0][usize::from(among("divu divs mulu muls", name)?)]
                | n << 9
                | from.bits()
        }
        ("and" | "or", _) if has_address => return None,
        (_, [from, Data(n)]) if two_way.is_some() => two_way? | n << 9 | sized | from.bits(),
        (_, [Data(n), to]) if two_way.is_some() && name != "cmp" && is_writable(to) => {
            two_way? | n << 9 | 0x100 | sized | to.bits()
        }
        (_, [count, Data(n)]) if shift.is_some() => {
            let count = match count {
                Immediate(value) => quick(value)?,
                Data(n) => n << 9 | 0x20,
                _ => return None,
            };
            return packed(0xe000 | count | (shift? & 1) << 8 | sized | (shift? >> 1) << 3 | n);
        }
        (_, [to])
            if shift.is_some() && is_writable(to) && to.bits() >= 0o20 && size == Size::Word =>
        {
            0xe0c0 | shift? << 8 | to.bits()
        }
        (_, [Data(n), to]) if bit.is_some() && has_bits(to) => 0x100 | n << 9 | bit? | to.bits(),
        (_, [Immediate(_), to]) if bit.is_some() && has_bits(to) => {
            return Some((0x800 | bit? | to.bits(), Rest::Operands(0, Size::Byte)));
        }
        _ => return None,
    };
    Some((opcode, Rest::Operands(0, size)))
}
