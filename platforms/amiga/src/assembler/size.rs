//! Bytes, words and long words.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Size {
    Byte,
    Word,
    Long,
}

impl Size {
    /// A name without its size, and that size.
    pub fn split(text: &str) -> Result<(&str, Option<Self>), String> {
        match text.split_once('.') {
            None => Ok((text, None)),
            Some((name, "b" | "s")) => Ok((name, Some(Self::Byte))),
            Some((name, "w")) => Ok((name, Some(Self::Word))),
            Some((name, "l")) => Ok((name, Some(Self::Long))),
            Some((_, size)) => Err(format!("`.{size}` is no size")),
        }
    }

    pub fn bytes(self) -> usize {
        1 << self as usize
    }

    pub fn letter(self) -> char {
        ['b', 'w', 'l'][self as usize]
    }

    /// `value`, if it fits with or without a sign.
    pub fn fit(self, value: i64) -> Result<u32, String> {
        let limit = 1 << (8 * self.bytes());
        let fits = (-limit / 2..limit).contains(&value);
        fits.then_some(value as u32).ok_or_else(|| format!("{value} is too large"))
    }
}
