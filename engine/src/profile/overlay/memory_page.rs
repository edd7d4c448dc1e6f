//! The Memory page: what takes the room in each of the machine's memories.

use super::colour::{self, Colour};
use super::{Page, Panel};
use crate::budget::{Bank, Bytes, Memory};
use bevy_ecs::prelude::*;

pub(crate) struct MemoryPage(Memory);

impl Page for MemoryPage {
    const NAME: &str = "Memory";

    fn capture(world: &World) -> Option<Self> {
        Some(Self(world.resource::<Memory>().clone()))
    }

    fn panel(&self, panel: &mut Panel) {
        let banks = self.0.banks();
        if banks.is_empty() {
            return panel.text(colour::DIM, "This machine has no limit of memory.");
        }
        let lines = (panel.lines_left() / banks.len()).saturating_sub(4);
        for usage in banks {
            panel.heading(usage.bank.name);
            panel.row(
                ink(usage.total(), usage.bank),
                "bytes",
                &format!("{} of {}", usage.total(), usage.bank.limit),
            );
            let uses = usage.largest_first();
            let (shown, rest) = uses.split_at(uses.len().min(lines));
            for (name, bytes) in shown {
                panel.row(colour::TEXT, &format!("  {name}"), &bytes.to_string());
            }
            if !rest.is_empty() {
                let bytes: Bytes = rest.iter().map(|(_, bytes)| *bytes).sum();
                panel.row(colour::DIM, &format!("  {} more", rest.len()), &bytes.to_string());
            }
        }
    }
}

/// The totals, on one line of the Budget page.
pub(super) fn summary(totals: &[(Bank, Bytes)], panel: &mut Panel) {
    let text = |&(bank, total): &(Bank, Bytes)| {
        (ink(total, bank), format!("{} {total} of {}   ", bank.name, bank.limit))
    };
    let pieces: Vec<_> = totals.iter().map(text).collect();
    if !pieces.is_empty() {
        panel.line(&pieces.iter().map(|(ink, text)| (*ink, text.as_str())).collect::<Vec<_>>());
    }
}

fn ink(total: Bytes, bank: Bank) -> Colour {
    if total > bank.limit { colour::RED } else { colour::GREEN }
}
