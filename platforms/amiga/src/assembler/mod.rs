//! An assembler for the 68000, in Motorola's syntax.
//!
//! A program is assembled piece by piece, and each piece can use the names of those before it.
//!
//! | Source | Meaning |
//! |---|---|
//! | `name:` | A label. `.name:` is known only between the plain labels before and after it. |
//! | `name equ 12` | A constant, from names that are already known |
//! | `name: var 2` | A variable, for which the caller finds room in the first 32 KB |
//! | `dc.w 1,2`, `ds.w 2`, `even` | Data, zeros, and padding to a whole word |
//! | `if`, `else`, `endif` | Lines that count only if a constant is not 0 |
//! | `rept 4`, `endr` | Lines that are repeated. `\+` is the pass, from 0. |
//! | `name macro`, `endm` | Lines with a name. `\1` is an argument, and `\@` differs at each use. |
//! | `$1F`, `%101`, `'a'`, `+ - * / << >> & \| ~ == != < >`, brackets | Numbers and sums |
//!
//! Branches, addresses and constants get their shortest forms. A piece may define a name again,
//! which hides the old one from then on, so one text can be assembled with many sets of constants.
//! From its [listing](Piece::listing), `m68k-linux-gnu-as --mri` makes the same bytes.

mod expression;
mod instruction;
mod operand;
mod size;
mod source;
mod symbols;
#[cfg(test)]
mod tests;
mod value;

use instruction::Instruction;
use rustc_hash::FxHashMap;
use size::Size;
use source::Line;
use symbols::Symbols;
use value::Value;

/// Where a piece stands while it is measured. Any address beyond the first 32 KB gives the same size.
const TRIAL_ORIGIN: u32 = 0x1_0000;

/// Why a line of source could not be assembled.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {number}, `{line}`: {reason}")]
pub(crate) struct SourceError {
    number: usize,
    line: String,
    reason: String,
}

/// An assembled piece of a program.
#[derive(Clone, Debug, Default)]
pub(crate) struct Piece {
    pub origin: u32,
    pub words: Vec<u16>,
    /// Its constants and variables, as source.
    pub names: String,
    /// The rest of its source, with macros expanded.
    pub listing: String,
}

/// Finds memory for a piece.
pub(crate) trait Room {
    /// The address for a variable of so many bytes.
    fn variable(&mut self, bytes: u32) -> u32;
    /// The address for the piece itself, which must be beyond the first 32 KB.
    fn code(&mut self, bytes: u32) -> u32;
}

/// The names of all the pieces so far.
#[derive(Clone, Debug, Default)]
pub(crate) struct Assembler {
    symbols: Symbols,
    macros: FxHashMap<String, Vec<String>>,
    macro_uses: usize,
}

/// What a line puts into the program.
enum Content {
    Nothing,
    Even,
    Zeros(usize),
    Data(Size, Vec<Value>),
    Instruction(Instruction),
}

impl Assembler {
    /// The value of a label, constant or variable.
    pub fn value(&self, name: &str) -> Option<u32> {
        Some(self.symbols.value(name, "").ok()? as u32)
    }

    /// A name for each address that has a plain label.
    pub fn labels(&self) -> FxHashMap<u32, &str> {
        self.symbols.labels().map(|(name, address)| (address as u32, name)).collect()
    }

    pub fn assemble(&mut self, source: &str, room: &mut dyn Room) -> Result<Piece, SourceError> {
        self.symbols.begin_piece();
        let (lines, names) = self.read(source, room)?;
        let contents = lines.iter().map(|line| self.content(line).map_err(|it| line.error(it)));
        let mut contents = contents.collect::<Result<Vec<_>, _>>()?;
        let mut bytes = self.place(&lines, &contents, TRIAL_ORIGIN);
        while self.lengthen_branches(&lines, &mut contents) {
            bytes = self.place(&lines, &contents, TRIAL_ORIGIN);
        }
        let origin = if bytes == 0 { 0 } else { room.code(bytes.next_multiple_of(2)) };
        self.place(&lines, &contents, origin);

        let (mut bytes, mut listing) = (Vec::new(), String::new());
        for (line, content) in lines.iter().zip(&contents) {
            let code = self.write(line, content, origin, &mut bytes);
            listing += &line.listed(&code.map_err(|it| line.error(it))?, &self.symbols);
        }
        bytes.resize(bytes.len().next_multiple_of(2), 0);
        let words = bytes.as_chunks().0.iter().map(|&pair| u16::from_be_bytes(pair)).collect();
        Ok(Piece { origin, words, names, listing })
    }

    fn content(&self, line: &Line) -> Result<Content, String> {
        let (name, size) = Size::split(&line.mnemonic)?;
        let value = |text: &str| Value::new(text, &line.scope, &self.symbols);
        Ok(match (name, size.unwrap_or(Size::Word)) {
            ("", _) => Content::Nothing,
            ("even", _) => Content::Even,
            ("ds", size) => {
                Content::Zeros(size.bytes() * self.symbols.constant(&line.operands)? as usize)
            }
            ("dc", size) => {
                let values = source::split(&line.operands).into_iter().map(value);
                Content::Data(size, values.collect::<Result<_, _>>()?)
            }
            _ => Content::Instruction(Instruction::parse(name, size, &line.operands, &value)?),
        })
    }

    /// Gives each label its address, and returns the size of the piece.
    fn place(&mut self, lines: &[Line], contents: &[Content], origin: u32) -> u32 {
        let mut at = origin;
        for (line, content) in lines.iter().zip(contents) {
            if let Some(label) = &line.label {
                self.symbols.set(label, &line.scope, at.into());
            }
            at += content.bytes(at);
        }
        at - origin
    }

    /// Gives a second word to each branch that cannot reach, and says whether there was any.
    fn lengthen_branches(&self, lines: &[Line], contents: &mut [Content]) -> bool {
        let (mut at, mut has_grown) = (TRIAL_ORIGIN, false);
        for (line, content) in lines.iter().zip(contents) {
            let bytes = content.bytes(at);
            if let Content::Instruction(instruction) = content {
                has_grown |= instruction.reach(at, &|it| it.get(&line.scope, &self.symbols));
            }
            at += bytes;
        }
        has_grown
    }

    /// Adds a line's bytes, and returns its mnemonic and operands as the listing has them.
    fn write(
        &self,
        line: &Line,
        content: &Content,
        origin: u32,
        bytes: &mut Vec<u8>,
    ) -> Result<String, String> {
        let (at, get) =
            (origin + bytes.len() as u32, |it: &Value| it.get(&line.scope, &self.symbols));
        let spell = |it: &Value| it.spell(&line.scope, &self.symbols);
        Ok(match content {
            Content::Nothing => String::new(),
            Content::Even | Content::Zeros(_) => {
                bytes.extend(std::iter::repeat_n(0, content.bytes(at) as usize));
                format!("ds.b    {}", content.bytes(at))
            }
            Content::Data(size, values) => {
                for value in values {
                    bytes.extend(&size.fit(get(value)?)?.to_be_bytes()[4 - size.bytes()..]);
                }
                let values: Vec<_> = values.iter().map(spell).collect();
                format!("dc.{}    {}", size.letter(), values.join(","))
            }
            Content::Instruction(_) if at % 2 == 1 => return Err("it needs `even` first".into()),
            Content::Instruction(instruction) => {
                bytes.extend(instruction.encode(at, &get)?.into_iter().flat_map(u16::to_be_bytes));
                instruction.spell(&spell)
            }
        })
    }
}

impl Content {
    fn bytes(&self, at: u32) -> u32 {
        match self {
            Self::Nothing => 0,
            Self::Even => at % 2,
            Self::Zeros(bytes) => *bytes as u32,
            Self::Data(size, values) => (size.bytes() * values.len()) as u32,
            Self::Instruction(instruction) => instruction.bytes(),
        }
    }
}
