//! The 6809's instruction set, and the bytes of one instruction.

use super::expression::Value;

/// Instructions with no operand.
#[rustfmt::skip]
const INHERENT: [(&str, u16); 6] =
    [("nop", 0x12), ("daa", 0x19), ("sex", 0x1D), ("rts", 0x39), ("abx", 0x3A), ("mul", 0x3D)];
/// Instructions that change a byte of memory, or with `a` or `b` after the name that register.
#[rustfmt::skip]
const MODIFYING: [(&str, u16); 13] = [
    ("neg", 0), ("com", 3), ("lsr", 4), ("ror", 6), ("asr", 7), ("asl", 8), ("lsl", 8), ("rol", 9),
    ("dec", 10), ("inc", 12), ("tst", 13), ("jmp", 14), ("clr", 15),
];
/// Instructions on A or B, by the low digit of their opcodes.
#[rustfmt::skip]
const ON_BYTES: [(&str, u16); 11] = [
    ("sub", 0), ("cmp", 1), ("sbc", 2), ("and", 4), ("bit", 5), ("ld", 6), ("st", 7), ("eor", 8),
    ("adc", 9), ("or", 10), ("add", 11),
];
/// Instructions on 16 bits, by the opcode that their immediate mode has or would have.
#[rustfmt::skip]
const ON_WORDS: [(&str, u16); 18] = [
    ("subd", 0x83), ("addd", 0xC3), ("cmpd", 0x1083), ("cmpx", 0x8C), ("cmpy", 0x108C),
    ("cmpu", 0x1183), ("cmps", 0x118C), ("ldd", 0xCC), ("ldx", 0x8E), ("ldy", 0x108E),
    ("ldu", 0xCE), ("lds", 0x10CE), ("std", 0xCD), ("stx", 0x8F), ("sty", 0x108F), ("stu", 0xCF),
    ("sts", 0x10CF), ("jsr", 0x8D),
];
#[rustfmt::skip]
const BRANCHES: [(&str, u16); 19] = [
    ("bra", 0x20), ("brn", 0x21), ("bhi", 0x22), ("bls", 0x23), ("bcc", 0x24), ("bhs", 0x24),
    ("bcs", 0x25), ("blo", 0x25), ("bne", 0x26), ("beq", 0x27), ("bvc", 0x28), ("bvs", 0x29),
    ("bpl", 0x2A), ("bmi", 0x2B), ("bge", 0x2C), ("blt", 0x2D), ("bgt", 0x2E), ("ble", 0x2F),
    ("bsr", 0x8D),
];
const ADDRESS_LOADS: [(&str, u16); 4] =
    [("leax", 0x30), ("leay", 0x31), ("leas", 0x32), ("leau", 0x33)];
const STACKING: [(&str, u16); 4] = [("pshs", 0x34), ("puls", 0x35), ("pshu", 0x36), ("pulu", 0x37)];
const TRANSFERS: [(&str, u16); 2] = [("exg", 0x1E), ("tfr", 0x1F)];
const FLAG_CHANGES: [(&str, u16); 2] = [("orcc", 0x1A), ("andcc", 0x1C)];
/// Each register's number in a transfer, and its bits in a push or pull.
#[rustfmt::skip]
const REGISTERS: [(&str, (u8, u8)); 10] = [
    ("d", (0, 0x06)), ("x", (1, 0x10)), ("y", (2, 0x20)), ("u", (3, 0x40)), ("s", (4, 0x40)),
    ("pc", (5, 0x80)), ("a", (8, 0x02)), ("b", (9, 0x04)), ("cc", (10, 0x01)), ("dp", (11, 0x08)),
];
const INDIRECT: u8 = 0x10;

fn find<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
}

/// The opcodes of an instruction's modes.
#[derive(Clone, Copy, Default)]
struct Modes {
    /// With the bytes of its value.
    immediate: Option<(u16, usize)>,
    direct: Option<u16>,
    indexed: Option<u16>,
    extended: Option<u16>,
}

impl Modes {
    fn of(name: &str) -> Option<Self> {
        let reads = !name.starts_with("st") && name != "jsr";
        let from_immediate = |code: u16, bytes| Self {
            immediate: reads.then_some((code, bytes)),
            direct: Some(code + 0x10),
            indexed: Some(code + 0x20),
            extended: Some(code + 0x30),
        };
        let from_direct = |code| Self {
            immediate: None,
            direct: Some(code),
            indexed: Some(code + 0x60),
            extended: Some(code + 0x70),
        };
        let none = Self::default();
        (on_accumulator(&ON_BYTES, name, [0x80, 0xC0]).map(|code| from_immediate(code, 1)))
            .or(find(&ON_WORDS, name).map(|code| from_immediate(code, 2)))
            .or(find(&MODIFYING, name).map(from_direct))
            .or(find(&ADDRESS_LOADS, name).map(|code| Self { indexed: Some(code), ..none }))
            .or(find(&FLAG_CHANGES, name).map(|code| Self { immediate: Some((code, 1)), ..none }))
    }
}

/// The opcode of a name that ends in `a` or `b`, from the opcode map's row for each.
fn on_accumulator(table: &[(&str, u16)], name: &str, rows: [u16; 2]) -> Option<u16> {
    let code = |(register, row)| Some(row + find(table, name.strip_suffix(register)?)?);
    ['a', 'b'].into_iter().zip(rows).find_map(code)
}

/// How an operand's value is used.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    /// There is none, and the operand names only registers.
    None,
    Immediate,
    Direct,
    Extended,
    Relative,
    /// An offset from an index register, or an indirect address.
    Indexed,
}

/// An instruction whose size is known, though the value of its operand may not be.
pub(super) struct Instruction<'a> {
    code: u16,
    postbyte: Option<u8>,
    usage: Use,
    /// The bytes that the value takes.
    width: usize,
    /// The whole operand, and the part of it that is a sum.
    operand: &'a str,
    sum: &'a str,
}

impl<'a> Instruction<'a> {
    pub fn parse(
        name: &str,
        operand: &'a str,
        value: impl Fn(&str) -> Value,
    ) -> Result<Self, String> {
        let plain =
            |code, postbyte| Self { code, postbyte, usage: Use::None, width: 0, operand, sum: "" };
        let valued = |code, usage, width, sum| Self { usage, width, sum, ..plain(code, None) };
        let registers = || -> Result<Vec<_>, String> {
            let register =
                |name: &str| find(&REGISTERS, name.trim()).ok_or("no such register".into());
            operand.split(',').map(register).collect()
        };
        let long_branch = name.strip_prefix('l').and_then(|name| find(&BRANCHES, name));
        if let Some(code) = find(&INHERENT, name).or(on_accumulator(&MODIFYING, name, [0x40, 0x50]))
        {
            return Ok(plain(code, None));
        } else if let Some(code) = find(&BRANCHES, name) {
            return Ok(valued(code, Use::Relative, 1, operand));
        } else if let Some(short) = long_branch {
            let code = find(&[("lbra", 0x16), ("lbsr", 0x17)], name).unwrap_or(0x1000 + short);
            return Ok(valued(code, Use::Relative, 2, operand));
        } else if let Some(code) = find(&STACKING, name) {
            return Ok(plain(code, Some(registers()?.iter().fold(0, |bits, it| bits | it.1))));
        } else if let Some(code) = find(&TRANSFERS, name) {
            let [from, to] = registers()?[..] else { return Err("it takes two registers".into()) };
            return Ok(plain(code, Some(from.0 << 4 | to.0)));
        }
        let modes = Modes::of(name).ok_or("there is no such instruction")?;
        let instruction = if let Some(sum) = operand.strip_prefix('#') {
            modes.immediate.map(|(code, width)| valued(code, Use::Immediate, width, sum))
        } else if operand.contains([',', '[']) {
            let (postbyte, width, sum) = indexed(operand, value)?;
            let usage = if sum.is_empty() { Use::None } else { Use::Indexed };
            modes.indexed.map(|code| Self { usage, width, sum, ..plain(code, Some(postbyte)) })
        } else if let Some(sum) = operand.strip_prefix('<') {
            modes.direct.map(|code| valued(code, Use::Direct, 1, sum))
        } else {
            modes
                .extended
                .map(|code| valued(code, Use::Extended, 2, operand.trim_start_matches('>')))
        };
        instruction.ok_or_else(|| "the instruction has no such mode".into())
    }

    pub fn size(&self) -> usize {
        1 + usize::from(self.code > 0xFF) + usize::from(self.postbyte.is_some()) + self.width
    }

    /// Appends its bytes, as they are at `address`.
    pub fn encode(
        &self,
        address: i32,
        value: impl Fn(&str) -> Result<i32, String>,
        bytes: &mut Vec<u8>,
    ) -> Result<(), String> {
        put(self.code.into(), 1 + usize::from(self.code > 0xFF), bytes)?;
        bytes.extend(self.postbyte);
        let number = match self.usage {
            _ if self.width == 0 => return Ok(()),
            Use::Direct => value(self.sum)? & 0xFF,
            Use::Relative => value(self.sum)? - address - self.size() as i32,
            _ => value(self.sum)?,
        };
        if self.usage == Use::Relative && self.width == 1 && i8::try_from(number).is_err() {
            return Err(format!("its target is {number} bytes away; use a long branch"));
        }
        put(number, self.width, bytes)
    }

    /// The operand as `asm80` needs it, or `None` if that would encode it wrongly, as it does a
    /// small indirect offset.
    pub fn operand_text(&self, spell: impl Fn(&str) -> String) -> Option<String> {
        let sum = spell(self.sum);
        let is_offset = |form| self.postbyte.is_some_and(|byte| byte & 0x9F == form);
        Some(match self.usage {
            Use::None => self.operand.into(),
            Use::Immediate => format!("#{sum}"),
            Use::Direct if sum.contains(['+', '-', '*', '/']) => format!("<({sum})&255"),
            Use::Direct => format!("<{sum}&255"),
            Use::Extended => format!(">{sum}"),
            Use::Relative => sum,
            Use::Indexed if is_offset(0x88 | INDIRECT) => return None,
            Use::Indexed if is_offset(0x84) || is_offset(0x84 | INDIRECT) => {
                self.operand.replacen(self.sum, "", 1)
            }
            Use::Indexed => self.operand.replacen(self.sum, &sum, 1),
        })
    }
}

/// The postbyte of an indexed operand, the bytes of offset that follow it, and that offset's text.
fn indexed(operand: &str, value: impl Fn(&str) -> Value) -> Result<(u8, usize, &str), String> {
    let inside = operand.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let indirect = if inside.is_some() { INDIRECT } else { 0 };
    let Some((offset, base)) = inside.unwrap_or(operand).split_once(',') else {
        return Ok((0x8F | INDIRECT, 2, inside.ok_or("a `]` is missing")?));
    };
    let register = base.trim_matches(['+', '-']);
    let number = ["x", "y", "u", "s"].iter().position(|name| *name == register);
    let number = number.ok_or("only X, Y, U and S can be indexed")? as u8;
    let (form, width, sum) = match (offset, &*base.replace(register, "r")) {
        ("", "r+") if indirect == 0 => (0x80, 0, ""),
        ("", "r++") => (0x81, 0, ""),
        ("", "-r") if indirect == 0 => (0x82, 0, ""),
        ("", "--r") => (0x83, 0, ""),
        ("", "r") => (0x84, 0, ""),
        ("b", "r") => (0x85, 0, ""),
        ("a", "r") => (0x86, 0, ""),
        ("d", "r") => (0x8B, 0, ""),
        (_, "r") => match value(offset)? {
            Some(0) => (0x84, 0, offset),
            Some(small @ -16..=15) if indirect == 0 => (small as u8 & 0x1F, 0, offset),
            Some(-128..=127) => (0x88, 1, offset),
            _ => (0x89, 2, offset),
        },
        _ => return Err("the 6809 has no such indexed mode".into()),
    };
    Ok((form | number << 5 | indirect, width, sum))
}

/// Appends `number` as one byte or two, with or without a sign.
pub(super) fn put(number: i32, width: usize, bytes: &mut Vec<u8>) -> Result<(), String> {
    let limit = 1 << (8 * width);
    if !(-limit / 2..limit).contains(&number) {
        return Err(format!("{number} does not fit {} bits", 8 * width));
    }
    bytes.extend(&number.to_be_bytes()[4 - width..]);
    Ok(())
}
