//! The names that a game's assembly uses, and `names.a09`, which explains them.

use super::survey::{Identity, Seen};
use crate::board::Board;
use heck::ToSnakeCase;
use rustc_hash::FxHashSet;
use std::fmt::Write;

/// In front of every name within the runtime, so that none is in the game's way.
pub(super) const PREFIX: &str = "rt_";
/// The name under which the bytes of a port's own routines are counted.
pub(super) const OWNER: &str = "port";
/// The most characters that a name takes from a text or a type.
const LONGEST: usize = 32;

#[derive(Default)]
pub(super) struct Names {
    text: String,
    taken: FxHashSet<String>,
}

impl Names {
    pub fn source(&self) -> String {
        format!(
            "; All that the game's code may use. Each export writes this file again.\n\
             ; A call keeps X and Y unless it returns them, and may change A, B and U.\n{}",
            self.text
        )
    }

    pub fn heading(&mut self, heading: &str) {
        _ = writeln!(self.text, "\n; {heading}");
    }

    /// `wanted`, with a number behind it if that is taken.
    pub fn claim(&mut self, wanted: &str) -> String {
        let numbered = (2..).map(|number| format!("{wanted}_{number}"));
        let mut all = std::iter::once(wanted.to_owned()).chain(numbered);
        all.find(|name| self.taken.insert(name.clone())).unwrap_or_default()
    }

    /// Defines a name, and returns it.
    pub fn define(&mut self, wanted: &str, value: impl ToString, comment: &str) -> String {
        let name = self.claim(wanted);
        let line = format!("{name:<27} equ {:<27} ; {comment}", value.to_string());
        _ = writeln!(self.text, "{}", line.trim_end_matches([' ', ';']));
        name
    }

    /// Defines a name for an address of the board's.
    pub fn address(&mut self, wanted: &str, board: &Board, address: u16, comment: &str) -> String {
        self.define(wanted, board.spell(&format!("@{address}")), comment)
    }
}

/// `text` as part of a name.
pub(super) fn word(text: &str) -> String {
    let plain = text.replace(|c: char| !c.is_ascii_alphanumeric(), " ").to_snake_case();
    plain[..plain.len().min(LONGEST)].trim_end_matches('_').into()
}

/// A name for each kind: its own components, and as much more as it takes to tell it from the others.
pub(super) fn of_kinds(kinds: &[Seen]) -> Vec<String> {
    let identities = || kinds.iter().map(|seen| &seen.identity);
    let mut names: Vec<_> = identities().map(|it| by_components(it, kinds)).collect();
    let flag = |has: bool, word: &str| if has { word.into() } else { String::new() };
    let details: [&dyn Fn(&Identity) -> String; 7] = [
        &|it| flag(it.is_text, "text"),
        &|it| flag(!["text", "shapes"].contains(&it.label), &word(it.label)),
        &|it| flag(it.is_decoration, "decoration"),
        &|it| flag(it.parent.is_some(), "child"),
        &|it| flag(it.on_screen, "on_screen"),
        &|it| flag(it.wraps, "wrapping"),
        &|it| flag(it.picture > 0, &format!("picture_{}", it.picture + 1)),
    ];
    for detail in details {
        let told: Vec<_> = names.iter().cloned().zip(identities().map(detail)).collect();
        for (name, (_, detail)) in names.iter_mut().zip(&told) {
            let helps = told.iter().any(|(other, theirs)| other == name && theirs != detail);
            if helps && !detail.is_empty() && !name.ends_with(detail.as_str()) {
                *name = format!("{name}_{detail}");
            }
        }
    }
    let mut unique = Names::default();
    names.iter().map(|name| unique.claim(name)).collect()
}

/// The components that the fewest other sorts of entity have, or with none its label.
fn by_components(identity: &Identity, kinds: &[Seen]) -> String {
    let sorts: FxHashSet<_> = kinds.iter().map(|seen| &seen.identity.components).collect();
    let holders = |component: &String| sorts.iter().filter(|sort| sort.contains(component)).count();
    let fewest = identity.components.iter().map(holders).min();
    let rarest = identity.components.iter().filter(|it| Some(holders(it)) == fewest);
    let name = rarest.map(|it| word(it)).collect::<Vec<_>>().join("_");
    let name = if name.is_empty() { word(identity.label) } else { name };
    if name.starts_with(char::is_alphabetic) { name } else { format!("kind{name}") }
}
