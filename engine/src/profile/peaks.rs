//! The most bytes that a run has needed at once, and what took them.

use super::table::Table;
use crate::Tick;
use crate::budget::{Bytes, Memory, Usage};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The most uses of a bank that a table shows.
const MOST_USES: usize = 6;

/// One for each of the machine's banks.
#[derive(Default)]
pub(super) struct Peaks(Vec<Peak>);

struct Peak {
    /// The bank at its fullest.
    usage: Usage,
    first_over: Option<Tick>,
}

/// One bank, as the report gives it.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct BankReport {
    #[serde(default)]
    total: Bytes,
    limit: Bytes,
    #[serde(default)]
    uses: BTreeMap<String, Bytes>,
}

impl Peaks {
    pub fn observe(&mut self, tick: Tick, memory: &Memory) {
        for (bank, now) in memory.banks().iter().enumerate() {
            if bank == self.0.len() {
                self.0.push(Peak { usage: now.clone(), first_over: None });
            }
            let peak = &mut self.0[bank];
            if now.total() > peak.usage.total() {
                peak.usage = now.clone();
            }
            peak.first_over = peak.first_over.or(now.is_over().then_some(tick));
        }
    }

    pub fn report(&self) -> BTreeMap<String, BankReport> {
        let bank = |Peak { usage, .. }: &Peak| {
            let uses = usage.largest_first().into_iter().map(|(name, bytes)| (name.into(), bytes));
            let (total, limit) = (usage.total(), usage.bank.limit);
            (usage.bank.key.into(), BankReport { total, limit, uses: uses.collect() })
        };
        self.0.iter().map(bank).collect()
    }

    pub fn tables(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|peak| table(&peak.usage).to_string())
    }

    /// A sentence for each bank that is too small.
    pub fn advice(&self) -> impl Iterator<Item = String> {
        self.0.iter().filter(|peak| peak.usage.is_over()).filter_map(|Peak { usage, .. }| {
            let (name, bytes) = *usage.largest_first().first()?;
            Some(format!(
                "the game needs {} bytes of {}, and the machine has {}. {name} takes most: {bytes}.",
                usage.total(),
                usage.bank.name,
                usage.bank.limit
            ))
        })
    }

    /// For `--check`: the tick in which each bank first ran out, and what filled it at its fullest.
    pub fn faults(&self) -> impl Iterator<Item = (Tick, String)> {
        self.0.iter().filter_map(|Peak { usage, first_over }| {
            let tick = (*first_over)?;
            Some((
                tick,
                format!("tick {} ran out of {}\n{}", tick.0, usage.bank.name, table(usage)),
            ))
        })
    }
}

fn table(usage: &Usage) -> Table<3> {
    let mut table = Table::new(1, [usage.bank.name, "bytes", "limit"]);
    table.row([&"most at once", &usage.total(), &usage.bank.limit]);
    let uses = usage.largest_first();
    let (shown, rest) = uses.split_at(uses.len().min(MOST_USES));
    shown.iter().for_each(|(name, bytes)| table.row([name, bytes, &""]));
    if !rest.is_empty() {
        let bytes: Bytes = rest.iter().map(|(_, bytes)| *bytes).sum();
        table.row([&format!("{} more", rest.len()), &bytes, &""]);
    }
    table
}
