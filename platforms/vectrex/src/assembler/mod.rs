//! An assembler for the Motorola 6809, the Vectrex's CPU.
//!
//! A program is assembled piece by piece, and each piece can use the names of those before it.
//!
//! ```
//! use beamtime_vectrex::assembler::Assembler;
//!
//! let source = "
//! clear:  ldb   #8
//! @next:  clr   ,x+
//!         decb
//!         bne   @next
//!         rts";
//! let piece = Assembler::default().assemble(source, 0x1000, |_| 0).unwrap();
//! assert_eq!(piece.bytes, [0xC6, 8, 0x6F, 0x80, 0x5A, 0x26, 0xFB, 0x39]);
//! ```
//!
//! | Source | Meaning |
//! |---|---|
//! | `name:` | A label. `@name:` is known only between the plain labels before and after it. |
//! | `name equ 12` | A constant, from names that are already known |
//! | `name: rmb 2` | A variable, for which the caller finds room in RAM |
//! | `fcb`, `fdb` | Bytes and words of data |
//! | `.if`, `.else`, `.endif` | Lines that count only if a constant is not 0 |
//! | `<name` | The direct page. Only the address's low byte is kept. |
//! | `$1F`, `%101`, `+ - * /`, brackets | Numbers and sums |
//! | `@1234` | That address, which the listing shows as its label |
//!
//! A piece may define a name again, which hides the old one from then on. So one text can be
//! assembled many times, with other constants. Its [listing](Piece::listing) has a name of its own
//! for each, and is plain source from which the public assembler `asm80` makes the same bytes.

mod expression;
mod instruction;
mod line;
mod symbols;

use instruction::Instruction;
use line::Line;
use std::fmt::Write;
use symbols::Symbols;

/// Why a line of source could not be assembled.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {number}, `{line}`: {reason}")]
pub struct SourceError {
    number: usize,
    line: String,
    reason: String,
}

/// An assembled piece of a program.
#[derive(Clone, Debug, Default)]
pub struct Piece {
    /// Its machine code and data.
    pub bytes: Vec<u8>,
    /// Its source, as `asm80 -m M6809` takes it after the listings of the pieces before.
    pub listing: String,
}

/// The names of all the pieces so far.
#[derive(Clone, Debug, Default)]
pub struct Assembler {
    symbols: Symbols,
}

/// What a line puts into the program.
enum Content<'a> {
    Nothing,
    /// A constant or a variable.
    Value(i32),
    Data {
        width: usize,
        values: Vec<&'a str>,
    },
    Instruction(Instruction<'a>),
}

impl Content<'_> {
    fn size(&self) -> usize {
        match self {
            Self::Nothing | Self::Value(_) => 0,
            Self::Data { width, values } => width * values.len(),
            Self::Instruction(instruction) => instruction.size(),
        }
    }
}

impl Assembler {
    /// One whose listings have `prefix` in front of every name.
    pub fn with_prefix(prefix: &'static str) -> Self {
        Self { symbols: Symbols::with_prefix(prefix) }
    }

    /// A sum, as a listing spells it.
    pub fn spell(&self, sum: &str) -> String {
        self.symbols.spell(sum, "")
    }

    /// The value of a label, constant or variable.
    pub fn value(&self, name: &str) -> Option<u16> {
        Some(self.symbols.value(name, "").ok()?? as u16)
    }

    /// Assembles `source` to stand at `origin`. `reserve` gives an address for so many bytes of RAM.
    pub fn assemble(
        &mut self,
        source: &str,
        origin: u16,
        mut reserve: impl FnMut(usize) -> u16,
    ) -> Result<Piece, SourceError> {
        let lines = self.declare(source, &mut reserve)?;
        let mut contents = Vec::with_capacity(lines.len());
        for line in &lines {
            contents.push(self.content(line).map_err(|reason| line.error(reason))?);
        }
        let mut address = i32::from(origin);
        for (line, content) in lines.iter().zip(&contents) {
            if let Some(label) = line.label.filter(|_| !line.names_a_value()) {
                self.symbols.set(label, line.scope, address);
            }
            address += content.size() as i32;
        }
        let mut piece = Piece::default();
        for (line, content) in lines.iter().zip(&contents) {
            self.write(line, content, origin, &mut piece).map_err(|reason| line.error(reason))?;
        }
        Ok(piece)
    }

    /// Returns the lines that count, having declared their labels and valued their other names.
    fn declare<'a>(
        &mut self,
        source: &'a str,
        reserve: &mut impl FnMut(usize) -> u16,
    ) -> Result<Vec<Line<'a>>, SourceError> {
        let (mut lines, mut conditions) = (Vec::new(), Vec::new());
        self.symbols.begin_piece();
        let mut scope = "";
        for (index, text) in source.lines().enumerate() {
            let mut line = Line::parse(index + 1, text);
            let counts = conditions.iter().all(|&holds| holds);
            let constant = || self.symbols.constant(line.operand).map_err(|it| line.error(it));
            let unmatched = || line.error("there is no `.if` for it".into());
            match line.mnemonic {
                ".if" => conditions.push(counts && constant()? != 0),
                ".else" => *conditions.last_mut().ok_or_else(unmatched)? ^= true,
                ".endif" => _ = conditions.pop().ok_or_else(unmatched)?,
                _ if counts => {
                    let value = match line.mnemonic {
                        "equ" => Some(constant()?),
                        "rmb" => Some(reserve(constant()? as usize).into()),
                        _ => None,
                    };
                    if let Some(label) = line.label {
                        if value.is_none() && !label.starts_with('@') {
                            scope = label;
                        }
                        self.symbols.declare(label, scope, value).map_err(|it| line.error(it))?;
                    }
                    line.scope = scope;
                    lines.push(line);
                }
                _ => {}
            }
        }
        Ok(lines)
    }

    fn content<'a>(&self, line: &Line<'a>) -> Result<Content<'a>, String> {
        let values = || line.operand.split(',').collect();
        let value = |text: &str| self.symbols.evaluate(text, line.scope);
        Ok(match line.mnemonic {
            "" => Content::Nothing,
            "equ" | "rmb" => {
                Content::Value(value(line.label.ok_or("it has no name")?)?.unwrap_or(0))
            }
            "fcb" => Content::Data { width: 1, values: values() },
            "fdb" => Content::Data { width: 2, values: values() },
            _ => Content::Instruction(Instruction::parse(line.mnemonic, line.operand, value)?),
        })
    }

    fn write(
        &self,
        line: &Line,
        content: &Content,
        origin: u16,
        piece: &mut Piece,
    ) -> Result<(), String> {
        let value = |text: &str| Ok(self.symbols.evaluate(text, line.scope)?.unwrap_or(0));
        let spell = |text: &str| self.symbols.spell(text, line.scope);
        let (mut mnemonic, start) = (line.mnemonic, piece.bytes.len());
        let operand = match content {
            Content::Nothing => String::new(),
            Content::Value(value) => {
                mnemonic = "equ";
                if *value < 256 { value.to_string() } else { format!("${value:04X}") }
            }
            Content::Data { width, values } => {
                for text in values {
                    instruction::put(value(text)?, *width, &mut piece.bytes)?;
                }
                spell(line.operand)
            }
            Content::Instruction(instruction) => {
                instruction.encode(i32::from(origin) + start as i32, value, &mut piece.bytes)?;
                instruction.operand_text(spell).unwrap_or_else(|| {
                    mnemonic = "fcb";
                    let bytes: Vec<_> = piece.bytes[start..].iter().map(u8::to_string).collect();
                    format!("{} ; {} {}", bytes.join(","), line.mnemonic, line.operand)
                })
            }
        };
        let label = line.label.map_or(String::new(), |label| spell(label) + ":");
        let code = format!("{label:<7} {mnemonic:<5} {operand}");
        let text = match (code.trim_end(), line.comment) {
            (code, None) => code.into(),
            ("", Some(comment)) => format!(";{comment}"),
            (code, Some(comment)) => format!("{code:<39} ;{comment}"),
        };
        writeln!(piece.listing, "{text}").map_err(|error| error.to_string())
    }
}
