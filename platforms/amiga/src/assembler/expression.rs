//! Sums of numbers and names.

/// The operators, from those that bind least to those that bind most.
const LEVELS: [&[&str]; 6] =
    [&["==", "!=", "<", ">"], &["|"], &["&"], &["<<", ">>"], &["+", "-"], &["*", "/"]];

pub(super) fn in_word(symbol: char) -> bool {
    symbol.is_ascii_alphanumeric() || "_.$%".contains(symbol)
}

pub(super) fn is_name(token: &str) -> bool {
    token.starts_with(|symbol: char| symbol.is_ascii_alphabetic() || "_.".contains(symbol))
}

/// The names, numbers and signs of `text`.
pub(super) fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = text.trim_start();
        let length = match text.as_bytes() {
            [b'\'', _, b'\'', ..] => 3,
            [b'<', b'<', ..] | [b'>', b'>', ..] | [b'=' | b'!', b'=', ..] => 2,
            _ => {
                let word = text.find(|symbol| !in_word(symbol)).unwrap_or(text.len());
                word.max(text.chars().next()?.len_utf8())
            }
        };
        let token;
        (token, text) = text.split_at(length);
        Some(token)
    })
}

type LookUp<'a> = &'a dyn Fn(&str) -> Result<i64, String>;

pub(super) fn evaluate(text: &str, look_up: LookUp) -> Result<i64, String> {
    let mut parser = Parser { tokens: tokens(text).peekable(), look_up };
    let value = parser.level(0)?;
    parser.tokens.next().map_or(Ok(value), |token| Err(format!("`{token}` is out of place")))
}

struct Parser<'a, I: Iterator> {
    tokens: std::iter::Peekable<I>,
    look_up: LookUp<'a>,
}

impl<'t, I: Iterator<Item = &'t str>> Parser<'_, I> {
    fn level(&mut self, level: usize) -> Result<i64, String> {
        let Some(operators) = LEVELS.get(level) else { return self.term() };
        let mut left = self.level(level + 1)?;
        while let Some(operator) = self.tokens.next_if(|token| operators.contains(token)) {
            let right = self.level(level + 1)?;
            left = match operator {
                "==" => (left == right).into(),
                "!=" => (left != right).into(),
                "<" => (left < right).into(),
                ">" => (left > right).into(),
                "|" => left | right,
                "&" => left & right,
                "<<" => left.wrapping_shl(right as u32),
                ">>" => left.wrapping_shr(right as u32),
                "+" => left + right,
                "-" => left - right,
                "*" => left.wrapping_mul(right),
                _ => left.checked_div(right).unwrap_or(0),
            };
        }
        Ok(left)
    }

    fn term(&mut self) -> Result<i64, String> {
        match self.tokens.next().ok_or("a value is missing")? {
            "-" => Ok(-self.term()?),
            "~" => Ok(!self.term()?),
            "(" => {
                let value = self.level(0)?;
                self.tokens.next_if_eq(&")").ok_or("a `)` is missing")?;
                Ok(value)
            }
            name if is_name(name) => (self.look_up)(name),
            letter if letter.len() == 3 && letter.starts_with('\'') => {
                Ok(letter.as_bytes()[1].into())
            }
            number => {
                let hex = number.strip_prefix('$').map(|digits| (digits, 16));
                let binary = number.strip_prefix('%').map(|digits| (digits, 2));
                let (digits, radix) = hex.or(binary).unwrap_or((number, 10));
                i64::from_str_radix(digits, radix).map_err(|_| format!("`{number}` is no number"))
            }
        }
    }
}
