//! Reading source into lines: macros, repeats and conditions are dealt with here.

use super::symbols::Symbols;
use super::{Assembler, Room, SourceError};

/// `label:  mnemonic  operands  ; comment`, any of which may be missing.
pub(super) struct Line {
    number: usize,
    text: String,
    pub label: Option<String>,
    pub mnemonic: String,
    pub operands: String,
    comment: Option<String>,
    /// The last plain label up to here, to which the `.` labels belong.
    pub scope: String,
}

impl Line {
    fn parse(number: usize, text: &str) -> Self {
        fn first_word(text: &str) -> (&str, &str) {
            text.split_once(char::is_whitespace).map_or((text, ""), |(a, b)| (a, b.trim()))
        }
        let (code, comment) = text.split_once(';').map_or((text, None), |(a, b)| (a, Some(b)));
        let (word, rest) = first_word(code.trim());
        let (label, (mnemonic, operands)) = match (word.strip_suffix(':'), first_word(rest)) {
            (Some(label), rest) => (Some(label), rest),
            (None, rest @ ("equ" | "macro", _)) => (Some(word), rest),
            (None, _) => (None, (word, rest)),
        };
        Self {
            number,
            text: text.trim().into(),
            label: label.map(Into::into),
            mnemonic: mnemonic.into(),
            operands: operands.into(),
            comment: comment.map(Into::into),
            scope: String::new(),
        }
    }

    pub fn error(&self, reason: impl Into<String>) -> SourceError {
        SourceError { number: self.number, line: self.text.clone(), reason: reason.into() }
    }

    /// The line of the listing that has `code`.
    pub fn listed(&self, code: &str, symbols: &Symbols) -> String {
        let label = self.label.as_ref().map(|it| format!("{}:", symbols.spell(it, &self.scope)));
        let code = format!("{:<7} {code}", label.unwrap_or_default());
        match (code.trim_end(), &self.comment) {
            (code, None) => format!("{code}\n"),
            ("", Some(comment)) => format!("*{comment}\n"),
            (code, Some(comment)) => format!("{code:<47} ;{comment}\n"),
        }
    }
}

/// The parts of `text` between the commas that are in no brackets.
pub(super) fn split(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let parts = text.split(|symbol| {
        depth += i32::from(symbol == '(') - i32::from(symbol == ')');
        symbol == ',' && depth == 0
    });
    parts.map(str::trim).filter(|part| !part.is_empty()).collect()
}

/// The lines that are yet to be read, with the next one last, and their numbers in the source.
type Unread = Vec<(usize, String)>;

/// Takes the lines up to the `end` that matches `opening`.
fn body(unread: &mut Unread, opening: &Line, end: &str) -> Result<Vec<String>, SourceError> {
    let (mut body, mut depth) = (Vec::new(), 1);
    while let Some((number, text)) = unread.pop() {
        let mnemonic = Line::parse(number, &text).mnemonic;
        depth += i32::from(mnemonic == opening.mnemonic) - i32::from(mnemonic == end);
        if depth == 0 {
            return Ok(body);
        }
        body.push(text);
    }
    Err(opening.error(format!("it has no `{end}`")))
}

impl Assembler {
    /// The lines that count, with their labels declared; and the source of the other names.
    pub(super) fn read(
        &mut self,
        source: &str,
        room: &mut dyn Room,
    ) -> Result<(Vec<Line>, String), SourceError> {
        let mut unread: Unread = (1..).zip(source.lines().map(String::from)).collect();
        unread.reverse();
        let (mut lines, mut names, mut conditions) = (Vec::new(), String::new(), Vec::new());
        let mut scope = String::new();
        while let Some((number, text)) = unread.pop() {
            let mut line = Line::parse(number, &text);
            let counts = conditions.iter().all(|&holds| holds);
            let constant = || self.symbols.constant(&line.operands).map_err(|it| line.error(it));
            let unmatched = || line.error("there is no `if` for it");
            let name = || line.label.clone().ok_or_else(|| line.error("it has no name"));
            match line.mnemonic.as_str() {
                "if" => conditions.push(counts && constant()? != 0),
                "else" => *conditions.last_mut().ok_or_else(unmatched)? ^= true,
                "endif" => _ = conditions.pop().ok_or_else(unmatched)?,
                _ if !counts => {}
                "macro" => _ = self.macros.insert(name()?, body(&mut unread, &line, "endm")?),
                "equ" | "var" => {
                    let (name, mut value) = (name()?, constant()?);
                    if line.mnemonic == "var" {
                        value = room.variable(value as u32).into();
                    }
                    self.symbols.declare(&name, "", Some(value)).map_err(|it| line.error(it))?;
                    names += &line.listed(&format!("equ     {value}"), &self.symbols);
                }
                _ => {
                    let expansion = self.expansion(&line, &mut unread)?;
                    if let Some(expansion) = expansion {
                        unread.extend(expansion.into_iter().rev().map(|text| (number, text)));
                        line.mnemonic.clear();
                    }
                    if let Some(label) = &line.label {
                        if !label.starts_with('.') {
                            scope.clone_from(label);
                        }
                        self.symbols.declare(label, &scope, None).map_err(|it| line.error(it))?;
                    }
                    line.scope.clone_from(&scope);
                    lines.push(line);
                }
            }
        }
        Ok((lines, names))
    }

    /// The lines that a repeat or the use of a macro stands for.
    fn expansion(
        &mut self,
        line: &Line,
        unread: &mut Unread,
    ) -> Result<Option<Vec<String>>, SourceError> {
        if line.mnemonic == "rept" {
            let passes = self.symbols.constant(&line.operands).map_err(|it| line.error(it))?;
            let body = body(unread, line, "endr")?;
            let pass = |n: i64| body.iter().map(move |text| text.replace("\\+", &n.to_string()));
            return Ok(Some((0..passes).flat_map(pass).collect()));
        }
        let Some(body) = self.macros.get(&line.mnemonic) else { return Ok(None) };
        self.macro_uses += 1;
        let fill = |text: &String| {
            let text = text.replace("\\@", &format!("_{}", self.macro_uses));
            let arguments = (1..).zip(split(&line.operands));
            arguments.fold(text, |text, (n, argument)| text.replace(&format!("\\{n}"), argument))
        };
        Ok(Some(body.iter().map(fill).collect()))
    }
}
