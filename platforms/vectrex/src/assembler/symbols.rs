//! The names of a program, and how its listing spells them.

use super::expression::{self, Value};
use rustc_hash::{FxHashMap, FxHashSet};

/// The names that `asm80` takes for its own functions.
const FUNCTIONS: &str = "abs acos asin atan atan2 ceil cos exp fac floor isnear log lsb max min \
    msb pow pyt random round sin sqrt tan";

#[derive(Clone, Debug)]
struct Symbol {
    value: Option<i32>,
    /// Its name in the listing, which no other symbol has.
    spelling: String,
    piece: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Symbols {
    by_name: FxHashMap<String, Symbol>,
    spellings: FxHashSet<String>,
    /// The spelling of a label at each address that has one.
    by_address: FxHashMap<i32, String>,
    piece: usize,
    prefix: &'static str,
}

/// A `@` label's full name includes its scope.
fn full_name(name: &str, scope: &str) -> String {
    if name.starts_with('@') { format!("{scope}{name}") } else { name.into() }
}

/// The address of a token such as `@1234`.
fn address(token: &str) -> Option<i32> {
    token.strip_prefix('@')?.parse().ok()
}

impl Symbols {
    pub fn with_prefix(prefix: &'static str) -> Self {
        Self { prefix, ..Self::default() }
    }

    pub fn begin_piece(&mut self) {
        self.piece += 1;
    }

    pub fn declare(&mut self, name: &str, scope: &str, value: Option<i32>) -> Result<(), String> {
        let name = full_name(name, scope);
        let mut spelling = self.prefix.to_owned() + &name.replace('@', "_").to_lowercase();
        // Short names could be taken for registers.
        let is_reserved = spelling.len() < 3 || FUNCTIONS.split(' ').any(|word| word == spelling);
        if is_reserved || self.spellings.contains(&spelling) {
            spelling += &format!("_{}", self.piece);
        }
        while !self.spellings.insert(spelling.clone()) {
            spelling.push('_');
        }
        match self.by_name.insert(name, Symbol { value, spelling, piece: self.piece }) {
            Some(old) if old.piece == self.piece => Err("that name is defined twice".into()),
            _ => Ok(()),
        }
    }

    pub fn set(&mut self, name: &str, scope: &str, value: i32) {
        if let Some(symbol) = self.by_name.get_mut(&full_name(name, scope)) {
            symbol.value = Some(value);
            self.by_address.entry(value).or_insert_with(|| symbol.spelling.clone());
        }
    }

    pub fn value(&self, name: &str, scope: &str) -> Value {
        if let Some(address) = address(name) {
            return Ok(Some(address));
        }
        let symbol = self.by_name.get(&full_name(name, scope));
        Ok(symbol.ok_or_else(|| format!("`{name}` is not defined"))?.value)
    }

    pub fn evaluate(&self, text: &str, scope: &str) -> Value {
        expression::evaluate(text, &|name| self.value(name, scope))
    }

    /// The value of a sum that may use no label of its own piece.
    pub fn constant(&self, text: &str) -> Result<i32, String> {
        self.evaluate(text, "")?.ok_or_else(|| "its value is not known yet".into())
    }

    /// `text` as the listing has it.
    pub fn spell(&self, text: &str, scope: &str) -> String {
        let spelling = |token: &str| match address(token) {
            Some(at) => self.by_address.get(&at).cloned().unwrap_or(format!("${at:04X}")),
            None => {
                self.by_name.get(&full_name(token, scope)).map_or(token, |it| &it.spelling).into()
            }
        };
        expression::tokens(text).map(spelling).collect()
    }
}
