//! Lays code out in memory, and writes it as bytes and as source text.

use super::asm::{Item, Symbol};
use super::instruction::Kind;
use super::{Asm, Label, Value};

/// Why code could not be assembled.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AsmError {
    /// A label was made, but has no place or more than one.
    #[error("the label `{name}` is placed {times} times; place it once")]
    Misplaced {
        /// The label.
        name: String,
        /// How often it was placed.
        times: usize,
    },
    /// The code passes the end of memory.
    #[error("the code ends at byte {0}, and the 6809 has 65,536; make it shorter")]
    TooLong(usize),
}

/// Assembled code.
#[derive(Clone, Debug)]
pub struct Program {
    origin: u16,
    items: Vec<Item>,
    symbols: Vec<Symbol>,
    /// The symbols that name fixed addresses.
    equates: Vec<Label>,
    bytes: Vec<u8>,
}

impl Asm {
    /// Lays the code out from the address `origin`.
    pub fn assemble(&self, origin: u16) -> Result<Program, AsmError> {
        self.check_labels()?;
        let labels = (0..self.symbols.len()).map(Label);
        let mut program = Program {
            origin,
            items: self.items.clone(),
            symbols: self.symbols.clone(),
            equates: labels.filter(|label| self.symbols[label.0].address.is_some()).collect(),
            bytes: Vec::new(),
        };
        program.place_labels();
        while program.lengthen_branches() {
            program.place_labels();
        }
        program.bytes = program.encode();
        match usize::from(origin) + program.bytes.len() {
            end if end > 0x10000 => Err(AsmError::TooLong(end)),
            _ => Ok(program),
        }
    }

    fn check_labels(&self) -> Result<(), AsmError> {
        let mut places: Vec<usize> =
            self.symbols.iter().map(|s| s.address.iter().count()).collect();
        for item in &self.items {
            if let Item::Label(label) = item {
                places[label.0] += 1;
            }
        }
        match self.symbols.iter().zip(places).find(|(_, times)| *times != 1) {
            Some((symbol, times)) => Err(AsmError::Misplaced { name: symbol.name.clone(), times }),
            None => Ok(()),
        }
    }
}

impl Program {
    /// The address of the first byte.
    pub fn origin(&self) -> u16 {
        self.origin
    }

    /// The machine code and data.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The address of a label, or of a label plus an offset.
    pub fn address(&self, value: impl Into<Value>) -> u16 {
        resolve(&self.symbols, value.into()) as u16
    }

    /// Commented source text, which `asm80 -m M6809` assembles to [`bytes`](Self::bytes).
    pub fn source(&self) -> String {
        let mut lines: Vec<String> = (self.equates.iter())
            .map(|&label| {
                format!("{:<23} equ ${:04X}", self.symbols[label.0].name, self.address(label))
            })
            .collect();
        lines.push(format!("        org   ${:04X}", self.origin));
        let mut at = 0;
        for item in &self.items {
            self.write(item, &self.bytes[at..at + item.size()], &mut lines);
            at += item.size();
        }
        lines.join("\n") + "\n"
    }

    fn write(&self, item: &Item, bytes: &[u8], lines: &mut Vec<String>) {
        let data = |bytes: &[u8]| {
            let numbers: Vec<_> = bytes.iter().map(|byte| format!("${byte:02X}")).collect();
            format!("        fcb   {}", numbers.join(","))
        };
        match item {
            Item::Label(label) => lines.push(format!("{}:", self.symbols[label.0].name)),
            Item::Comment(text) => {
                lines.push(String::new());
                lines.extend(text.lines().map(|line| format!("; {line}")));
            }
            Item::Note(text) => {
                let line = lines.pop().unwrap_or_default();
                lines.push(format!("{line:<39} ; {}", text.replace('\n', " ")));
            }
            Item::Bytes(_) => lines.extend(bytes.chunks(16).map(data)),
            Item::Words(words) => lines.extend(words.chunks(4).map(|words| {
                let words: Vec<_> = words.iter().map(|word| self.show(*word, 2)).collect();
                format!("        fdb   {}", words.join(","))
            })),
            Item::Instruction(instruction) => {
                let text = instruction.text(|value, bytes| self.show(value, bytes));
                lines.push(match instruction.needs_bytes(|value| resolve(&self.symbols, value)) {
                    true => format!("{:<39} ; {text}", data(bytes)),
                    false => format!("        {text}"),
                });
            }
        }
    }

    fn show(&self, value: Value, bytes: usize) -> String {
        let Some(label) = value.label else {
            return match bytes {
                1 => format!("${:02X}", value.offset as u8),
                _ => format!("${:04X}", value.offset as u16),
            };
        };
        let name = &self.symbols[label.0].name;
        match (value.offset, bytes) {
            (0, 1) => format!("{name}&255"),
            (0, _) => name.clone(),
            (offset, 1) => format!("({name}{offset:+})&255"),
            (offset, _) => format!("{name}{offset:+}"),
        }
    }

    fn place_labels(&mut self) {
        let mut address = i32::from(self.origin);
        for item in &self.items {
            if let Item::Label(label) = item {
                self.symbols[label.0].address = Some(address);
            }
            address += item.size() as i32;
        }
    }

    /// Makes each short branch long that cannot reach its target. Returns whether there was one.
    fn lengthen_branches(&mut self) -> bool {
        let (mut next, mut changed) = (i32::from(self.origin), false);
        for item in &mut self.items {
            next += item.size() as i32;
            if let Item::Instruction(instruction) = item
                && let Kind::Branch { target, long: long @ false, .. } = &mut instruction.kind
                && i8::try_from(resolve(&self.symbols, (*target).into()) - next).is_err()
            {
                (*long, changed) = (true, true);
            }
        }
        changed
    }

    fn encode(&self) -> Vec<u8> {
        let resolve = |value| resolve(&self.symbols, value);
        let mut bytes = Vec::new();
        for item in &self.items {
            let address = i32::from(self.origin) + bytes.len() as i32;
            match item {
                Item::Instruction(instruction) => {
                    instruction.encode(address, resolve, |b| bytes.push(b))
                }
                Item::Bytes(data) => bytes.extend(data),
                Item::Words(words) => {
                    bytes.extend(words.iter().flat_map(|w| self.address(*w).to_be_bytes()))
                }
                Item::Label(_) | Item::Comment(_) | Item::Note(_) => {}
            }
        }
        bytes
    }
}

fn resolve(symbols: &[Symbol], value: Value) -> i32 {
    value.offset + value.label.and_then(|label| symbols[label.0].address).unwrap_or(0)
}
