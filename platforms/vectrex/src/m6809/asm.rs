//! The builder that instructions, labels, data and comments are appended to.

use super::instruction::Instruction;
use super::{Label, Value};
use beamtime::budget::Cycles;
use rustc_hash::FxHashMap;

/// The names that `asm80` takes for its own functions.
const FUNCTIONS: &str = "abs acos asin atan atan2 ceil cos exp fac floor isnear log lsb max min \
    msb pow pyt random round sin sqrt tan";

#[derive(Clone, Debug)]
pub(super) enum Item {
    Instruction(Instruction),
    Label(Label),
    Bytes(Vec<u8>),
    Words(Vec<Value>),
    /// A line of its own.
    Comment(String),
    /// The end of the line before.
    Note(String),
}

impl Item {
    pub(super) fn size(&self) -> usize {
        match self {
            Self::Instruction(instruction) => instruction.size(),
            Self::Bytes(bytes) => bytes.len(),
            Self::Words(words) => 2 * words.len(),
            Self::Label(_) | Self::Comment(_) | Self::Note(_) => 0,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Symbol {
    pub name: String,
    /// Known from the start for an equate, and after assembly for the others.
    pub address: Option<i32>,
}

/// 6809 code being written. Each mnemonic is a method, and calls can be chained.
///
/// A branch is short (3 cycles) where its target is in reach, and otherwise long (5, or 6 when a
/// conditional one is taken). A method panics if its instruction does not have the operand's mode.
#[derive(Clone, Debug, Default)]
pub struct Asm {
    pub(super) items: Vec<Item>,
    pub(super) symbols: Vec<Symbol>,
    uses_of_name: FxHashMap<String, u32>,
    cycles: Cycles,
}

impl Asm {
    /// No code yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// A new label, to [`place`](Self::place) later. Any name will do: it is made legal and unique.
    pub fn label(&mut self, name: &str) -> Label {
        let legal = |c: char| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '_' };
        let mut name: String = name.chars().map(legal).collect();
        let is_reserved = name.len() < 3 || FUNCTIONS.split(' ').any(|function| function == name);
        if is_reserved || !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
            name.insert_str(0, "at_");
        }
        loop {
            let uses = self.uses_of_name.entry(name.clone()).or_default();
            *uses += 1;
            if *uses == 1 {
                break;
            }
            name = format!("{name}_{uses}");
        }
        self.symbols.push(Symbol { name, address: None });
        Label(self.symbols.len() - 1)
    }

    /// A name for a fixed address, such as a variable or a chip's register.
    pub fn equate(&mut self, name: &str, address: u16) -> Label {
        let label = self.label(name);
        self.symbols[label.0].address = Some(address.into());
        label
    }

    /// Makes `label` the address of whatever comes next.
    pub fn place(&mut self, label: Label) -> &mut Self {
        self.append(Item::Label(label))
    }

    /// A new label for whatever comes next.
    pub fn here(&mut self, name: &str) -> Label {
        let label = self.label(name);
        self.place(label);
        label
    }

    /// Appends bytes of data.
    pub fn bytes(&mut self, bytes: impl IntoIterator<Item = u8>) -> &mut Self {
        self.append(Item::Bytes(bytes.into_iter().collect()))
    }

    /// Appends 16-bit words of data: numbers or labels.
    pub fn words(&mut self, words: impl IntoIterator<Item = impl Into<Value>>) -> &mut Self {
        self.append(Item::Words(words.into_iter().map(Into::into).collect()))
    }

    /// Appends a comment on lines of its own.
    pub fn comment(&mut self, text: impl Into<String>) -> &mut Self {
        self.append(Item::Comment(text.into()))
    }

    /// Appends a comment to the line before.
    pub fn note(&mut self, text: impl Into<String>) -> &mut Self {
        self.append(Item::Note(text.into()))
    }

    pub(super) fn push(&mut self, instruction: Instruction) -> &mut Self {
        self.cycles += instruction.cycles();
        self.append(Item::Instruction(instruction))
    }

    /// The cycles of running each instruction so far once, with every branch short.
    /// The difference between two readings is the price of the straight code between them.
    pub fn cycles(&self) -> Cycles {
        self.cycles
    }

    /// The bytes so far, with every branch short.
    pub fn size(&self) -> usize {
        self.items.iter().map(Item::size).sum()
    }

    fn append(&mut self, item: Item) -> &mut Self {
        self.items.push(item);
        self
    }
}
