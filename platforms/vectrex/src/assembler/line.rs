//! The parts of one line of source.

use super::SourceError;

/// `label:  mnemonic  operand  ; comment`, any of which may be missing.
pub(super) struct Line<'a> {
    number: usize,
    text: &'a str,
    pub label: Option<&'a str>,
    pub mnemonic: &'a str,
    pub operand: &'a str,
    pub comment: Option<&'a str>,
    /// The last plain label up to here, to which the `@` labels belong.
    pub scope: &'a str,
}

impl<'a> Line<'a> {
    pub fn parse(number: usize, text: &'a str) -> Self {
        let first_word = |text: &'a str| {
            let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
            (word, rest.trim())
        };
        let (code, comment) = text.split_once(';').map_or((text, None), |(a, b)| (a, Some(b)));
        let (word, rest) = first_word(code.trim());
        let (label, (mnemonic, operand)) = match word.strip_suffix(':') {
            Some(label) => (Some(label), first_word(rest)),
            None if first_word(rest).0 == "equ" => (Some(word), first_word(rest)),
            None => (None, (word, rest)),
        };
        Self { number, text, label, mnemonic, operand, comment, scope: "" }
    }

    /// Whether its label is a constant or a variable, and not a place in the program.
    pub fn names_a_value(&self) -> bool {
        matches!(self.mnemonic, "equ" | "rmb")
    }

    pub fn error(&self, reason: String) -> SourceError {
        SourceError { number: self.number, line: self.text.trim().into(), reason }
    }
}
