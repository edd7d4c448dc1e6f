//! The 68000's addressing modes.

use super::size::Size;
use super::value::{Get, Parse, Value};

/// Registers are numbered d0 to d7 and then a0 to a7.
#[derive(Clone, Debug)]
pub(super) enum Operand {
    Data(u16),
    Address(u16),
    At(u16),
    Increment(u16),
    Decrement(u16),
    /// With no address register, it is counted from the program counter.
    Offset(Value, Option<u16>),
    /// The same, with an index register and its size.
    Indexed(Value, Option<u16>, u16, Size),
    Absolute(Value, Size),
    Immediate(Value),
    /// A bit for each register.
    List(u16),
    StatusRegister,
}

fn register(text: &str) -> Option<u16> {
    match text.trim().as_bytes() {
        b"sp" => Some(15),
        [b'd', n @ b'0'..=b'7'] => Some((n - b'0').into()),
        [b'a', n @ b'0'..=b'7'] => Some((8 + n - b'0').into()),
        _ => None,
    }
}

fn address_register(text: &str) -> Option<u16> {
    register(text)?.checked_sub(8)
}

fn name(register: u16) -> String {
    format!("{}{}", if register < 8 { 'd' } else { 'a' }, register % 8)
}

fn list(text: &str) -> Option<u16> {
    text.split('/').try_fold(0, |bits, range| {
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        Some((register(first)?..=register(last)?).fold(bits, |bits, n| bits | 1 << n))
    })
}

impl Operand {
    pub fn parse(text: &str, value: Parse) -> Result<Self, String> {
        let within =
            |before, after| address_register(text.strip_prefix(before)?.strip_suffix(after)?);
        let plain = register(text)
            .map(|n| if n < 8 { Self::Data(n) } else { Self::Address(n - 8) })
            .or_else(|| within("(", ")+").map(Self::Increment))
            .or_else(|| within("-(", ")").map(Self::Decrement))
            .or_else(|| list(text).map(Self::List))
            .or_else(|| (text == "sr").then_some(Self::StatusRegister));
        if let Some(plain) = plain {
            return Ok(plain);
        } else if let Some(sum) = text.strip_prefix('#') {
            return Ok(Self::Immediate(value(sum)?));
        }
        if let Some((sum, inside)) = text.strip_suffix(')').and_then(|it| it.rsplit_once('(')) {
            let (base, index) =
                inside.split_once(',').map_or((inside, None), |(a, b)| (a, Some(b)));
            if base == "pc" || address_register(base).is_some() {
                let offset = value(if sum.is_empty() { "0" } else { sum })?;
                return Self::based(offset, address_register(base), index);
            }
        }
        let address = value(text.strip_suffix(".w").unwrap_or(text))?;
        let is_short = address.constant.is_some_and(|it| i16::try_from(it).is_ok());
        Ok(Self::Absolute(address, if is_short { Size::Word } else { Size::Long }))
    }

    fn based(offset: Value, base: Option<u16>, index: Option<&str>) -> Result<Self, String> {
        Ok(match (index, base) {
            (None, Some(base)) if offset.constant == Some(0) => Self::At(base),
            (None, _) => Self::Offset(offset, base),
            (Some(index), _) => {
                let (index, size) = Size::split(index)?;
                let index = register(index).ok_or_else(|| format!("`{index}` is no register"))?;
                Self::Indexed(offset, base, index, size.unwrap_or(Size::Word))
            }
        })
    }

    /// Its mode and register, as the low six bits of an instruction have them.
    pub fn bits(&self) -> u16 {
        match *self {
            Self::Data(n) => n,
            Self::Address(n) => 0o10 | n,
            Self::At(n) => 0o20 | n,
            Self::Increment(n) => 0o30 | n,
            Self::Decrement(n) => 0o40 | n,
            Self::Offset(_, base) => base.map_or(0o72, |n| 0o50 | n),
            Self::Indexed(_, base, ..) => base.map_or(0o73, |n| 0o60 | n),
            Self::Absolute(_, Size::Long) => 0o71,
            Self::Absolute(..) => 0o70,
            Self::Immediate(_) | Self::StatusRegister => 0o74,
            Self::List(_) => 0o77,
        }
    }

    /// A bit for each register that it names, if it can be the list of a `movem`.
    pub fn registers(&self) -> Option<u16> {
        match *self {
            Self::List(bits) => Some(bits),
            Self::Data(_) | Self::Address(_) => Some(1 << self.bits()),
            _ => None,
        }
    }

    /// The words that it adds to an instruction of `size`.
    pub fn words(&self, size: Size) -> u32 {
        match (self, size) {
            (Self::Absolute(_, Size::Long), _) | (Self::Immediate(_), Size::Long) => 2,
            (Self::Offset(..) | Self::Indexed(..) | Self::Absolute(..) | Self::Immediate(_), _) => {
                1
            }
            _ => 0,
        }
    }

    /// Adds those to the `words` of an instruction that starts `at` an address.
    pub fn encode(
        &self,
        size: Size,
        at: u32,
        get: Get,
        words: &mut Vec<u16>,
    ) -> Result<(), String> {
        let here = i64::from(at) + 2 * words.len() as i64;
        let offset =
            |value, base: &Option<u16>| Ok::<_, String>(get(value)? - base.map_or(here, |_| 0));
        let too_far = |_| "its offset is too large".to_string();
        match self {
            Self::Offset(value, base) => {
                words.push(i16::try_from(offset(value, base)?).map_err(too_far)? as u16);
            }
            Self::Indexed(value, base, index, size) => {
                let offset = i8::try_from(offset(value, base)?).map_err(too_far)? as u8;
                words.push(index << 12 | u16::from(*size == Size::Long) << 11 | u16::from(offset));
            }
            Self::Absolute(value, _) | Self::Immediate(value) => {
                let size = if let Self::Absolute(_, size) = self { *size } else { size };
                let value = size.fit(get(value)?)?;
                words.extend((size == Size::Long).then_some((value >> 16) as u16));
                words.push(value as u16);
            }
            _ => {}
        }
        Ok(())
    }

    pub fn spell(&self, spell: &dyn Fn(&Value) -> String) -> String {
        let base = |base: &Option<u16>| base.map_or("pc".into(), |n| name(8 + n));
        match self {
            Self::Data(_) | Self::Address(_) => name(self.bits()),
            Self::At(n) => format!("(a{n})"),
            Self::Increment(n) => format!("(a{n})+"),
            Self::Decrement(n) => format!("-(a{n})"),
            Self::Offset(value, from) => format!("{}({})", spell(value), base(from)),
            Self::Indexed(value, from, index, size) => {
                format!("{}({},{}.{})", spell(value), base(from), name(*index), size.letter())
            }
            Self::Absolute(value, size) => format!("({}).{}", spell(value), size.letter()),
            Self::Immediate(value) => format!("#{}", spell(value)),
            Self::List(bits) => {
                (0..16).filter(|n| bits >> n & 1 == 1).map(name).collect::<Vec<_>>().join("/")
            }
            Self::StatusRegister => "sr".into(),
        }
    }
}
