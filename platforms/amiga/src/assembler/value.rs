//! The sums in operands, which may name labels that have no address yet.

use super::expression::{evaluate, in_word, is_name, tokens};
use super::symbols::Symbols;

pub(super) type Parse<'a> = &'a dyn Fn(&str) -> Result<Value, String>;
pub(super) type Get<'a> = &'a dyn Fn(&Value) -> Result<i64, String>;

/// A sum in an operand.
#[derive(Clone, Debug)]
pub(super) struct Value {
    text: String,
    /// What it comes to, unless it has a label in it.
    pub constant: Option<i64>,
}

impl Value {
    pub fn new(text: &str, scope: &str, symbols: &Symbols) -> Result<Self, String> {
        let mut value = Self { text: text.into(), constant: None };
        let mut has_label = false;
        for name in tokens(text).filter(|token| is_name(token)) {
            has_label |= symbols.is_label(name, scope)?;
        }
        value.constant = Some(value.get(scope, symbols)?).filter(|_| !has_label);
        Ok(value)
    }

    pub fn get(&self, scope: &str, symbols: &Symbols) -> Result<i64, String> {
        self.constant.map_or_else(|| evaluate(&self.text, &|name| symbols.value(name, scope)), Ok)
    }

    /// As the listing has it. Assemblers rank the rarer operators differently, so those are worked out.
    pub fn spell(&self, scope: &str, symbols: &Symbols) -> String {
        let is_plain = |token: &str| token.starts_with(in_word) || "+-*".contains(token);
        match self.get(scope, symbols) {
            Ok(value) if !tokens(&self.text).all(is_plain) => value.to_string(),
            _ => tokens(&self.text).map(|token| symbols.spell(token, scope)).collect(),
        }
    }
}
