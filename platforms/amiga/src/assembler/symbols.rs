//! The names of a program, and how its listing spells them.

use super::expression;
use rustc_hash::{FxHashMap, FxHashSet};

/// The longer names that GNU as keeps for the registers of later processors.
const REGISTERS: &str = "control status iaddr mask cacr caar buscr mmusr rombar rambar mbar asid";

#[derive(Clone, Debug)]
struct Symbol {
    value: i64,
    /// Whether it is a place in a program, and not a constant.
    is_label: bool,
    /// Its name in the listing, which no other symbol has.
    spelling: String,
    piece: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Symbols {
    by_name: FxHashMap<String, Symbol>,
    spellings: FxHashSet<String>,
    piece: usize,
}

/// A `.` label's full name includes its scope.
fn full_name(name: &str, scope: &str) -> String {
    if name.starts_with('.') { format!("{scope}{name}") } else { name.into() }
}

impl Symbols {
    pub fn begin_piece(&mut self) {
        self.piece += 1;
    }

    /// Adds a constant, or with no `value`, a label.
    pub fn declare(&mut self, name: &str, scope: &str, value: Option<i64>) -> Result<(), String> {
        let name = full_name(name, scope);
        let mut spelling = name.replace('.', "_");
        let is_reserved =
            name.len() < 4 || REGISTERS.split(' ').any(|it| it.eq_ignore_ascii_case(&name));
        if is_reserved || self.spellings.contains(&spelling) {
            spelling += &format!("_{}", self.piece);
        }
        while !self.spellings.insert(spelling.clone()) {
            spelling.push('_');
        }
        let (is_label, value, piece) = (value.is_none(), value.unwrap_or(0), self.piece);
        match self.by_name.insert(name, Symbol { value, is_label, spelling, piece }) {
            Some(old) if old.piece == piece => Err("that name is defined twice".into()),
            _ => Ok(()),
        }
    }

    pub fn set(&mut self, name: &str, scope: &str, value: i64) {
        self.by_name.entry(full_name(name, scope)).and_modify(|symbol| symbol.value = value);
    }

    fn symbol(&self, name: &str, scope: &str) -> Result<&Symbol, String> {
        self.by_name.get(&full_name(name, scope)).ok_or_else(|| format!("`{name}` is not defined"))
    }

    pub fn value(&self, name: &str, scope: &str) -> Result<i64, String> {
        Ok(self.symbol(name, scope)?.value)
    }

    pub fn is_label(&self, name: &str, scope: &str) -> Result<bool, String> {
        Ok(self.symbol(name, scope)?.is_label)
    }

    /// The plain labels that are not hidden, with their addresses.
    pub fn labels(&self) -> impl Iterator<Item = (&str, i64)> {
        let labels = self.by_name.iter().filter(|(name, it)| it.is_label && !name.contains('.'));
        labels.map(|(name, it)| (name.as_str(), it.value))
    }

    /// The value of a sum that may use no label of its own piece.
    pub fn constant(&self, text: &str) -> Result<i64, String> {
        expression::evaluate(text, &|name| match self.symbol(name, "")? {
            symbol if symbol.is_label && symbol.piece == self.piece => {
                Err(format!("`{name}` has no address yet"))
            }
            symbol => Ok(symbol.value),
        })
    }

    /// A name as the listing has it. Any other token stays as it is.
    pub fn spell<'a>(&'a self, token: &'a str, scope: &str) -> &'a str {
        self.by_name.get(&full_name(token, scope)).map_or(token, |it| &it.spelling)
    }
}
