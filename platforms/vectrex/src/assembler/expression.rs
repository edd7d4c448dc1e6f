//! Sums of numbers and names.

/// The operators, from those that bind least to those that bind most.
const LEVELS: [&[&str]; 2] = [&["+", "-"], &["*", "/"]];

/// A value, or `None` if it depends on a label that has no address yet.
pub(super) type Value = Result<Option<i32>, String>;

/// The names, numbers and signs of `text`.
pub(super) fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    let in_word = |c: char| c.is_ascii_alphanumeric() || "_@$%".contains(c);
    std::iter::from_fn(move || {
        text = text.trim_start();
        let first = text.chars().next()?.len_utf8();
        let token;
        (token, text) = text.split_at(text.find(|c| !in_word(c)).unwrap_or(text.len()).max(first));
        Some(token)
    })
}

pub(super) fn is_name(token: &str) -> bool {
    token.starts_with(|c: char| c.is_ascii_alphabetic() || "_@".contains(c))
}

pub(super) fn evaluate(text: &str, look_up: &dyn Fn(&str) -> Value) -> Value {
    let mut parser = Parser { tokens: tokens(text).peekable(), look_up };
    let value = parser.level(0)?;
    parser.tokens.next().map_or(Ok(value), |token| Err(format!("`{token}` is out of place")))
}

struct Parser<'a, I: Iterator> {
    tokens: std::iter::Peekable<I>,
    look_up: &'a dyn Fn(&str) -> Value,
}

impl<'t, I: Iterator<Item = &'t str>> Parser<'_, I> {
    fn level(&mut self, level: usize) -> Value {
        let Some(operators) = LEVELS.get(level) else { return self.term() };
        let mut left = self.level(level + 1)?;
        while let Some(operator) = self.tokens.next_if(|token| operators.contains(token)) {
            left = left.zip(self.level(level + 1)?).map(|(left, right)| match operator {
                "+" => left + right,
                "-" => left - right,
                "*" => left * right,
                _ => left.checked_div(right).unwrap_or(0),
            });
        }
        Ok(left)
    }

    fn term(&mut self) -> Value {
        match self.tokens.next().ok_or("a value is missing")? {
            "-" => Ok(self.term()?.map(|value| -value)),
            "(" => {
                let value = self.level(0)?;
                self.tokens.next_if_eq(&")").ok_or("a `)` is missing")?;
                Ok(value)
            }
            name if is_name(name) => (self.look_up)(name),
            number => {
                let hex = number.strip_prefix('$').map(|digits| (digits, 16));
                let binary = number.strip_prefix('%').map(|digits| (digits, 2));
                let (digits, radix) = hex.or(binary).unwrap_or((number, 10));
                let value = i32::from_str_radix(digits, radix);
                value.map(Some).map_err(|_| format!("`{number}` is not a number"))
            }
        }
    }
}
