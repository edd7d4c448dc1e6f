//! How much of some work rests on each basis.

use crate::budget::{Basis, Cycles};
use std::collections::BTreeMap;
use std::iter::Sum;

/// The cycles of each of [`Basis::ALL`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bases([u64; Basis::ALL.len()]);

impl Bases {
    pub fn add(&mut self, basis: Basis, cycles: Cycles) {
        self.0[basis as usize] += u64::from(cycles.0);
    }

    /// The basis with the most cycles, and the less trustworthy on a tie.
    pub fn largest(self) -> Basis {
        let largest = Basis::ALL.into_iter().max_by_key(|&basis| self.0[basis as usize]);
        largest.unwrap_or(Basis::Declared)
    }

    /// The share of each basis that has any, from 0 to 1.
    pub fn shares(self) -> BTreeMap<Basis, f64> {
        let total: u64 = self.0.iter().sum();
        let used = Basis::ALL.into_iter().zip(self.0).filter(|(_, cycles)| *cycles > 0);
        used.map(|(basis, cycles)| (basis, cycles as f64 / total as f64)).collect()
    }
}

impl Sum for Bases {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |a, b| Self(std::array::from_fn(|basis| a.0[basis] + b.0[basis])))
    }
}

/// A share in words. A part is never rounded to none or to all.
pub(super) fn percent(share: f64) -> String {
    match share {
        ..0.01 => "under 1%".into(),
        0.99..1.0 => "99%".into(),
        _ => format!("{:.0}%", 100.0 * share),
    }
}
