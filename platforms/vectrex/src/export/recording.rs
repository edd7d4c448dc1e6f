//! What an export keeps of each tick.

use crate::collision::RuleRecording;
use crate::draw::{DisplayList, DrawMethod, Planner};
use crate::machine::ROM_BYTES;
use beamtime::budget::{Category, Cycles, Ledger};
use bevy_ecs::prelude::*;

/// Even a tick in which nothing changes takes 7 bytes of a cartridge's table.
const MOST_TICKS: usize = ROM_BYTES / 7;

pub(super) struct Tick {
    pub list: DisplayList,
    /// The work outside the display list, by span. Logic that hides in its waits is not here.
    pub other_work: Vec<(&'static str, Cycles)>,
    pub hidden_work: Vec<(&'static str, Cycles)>,
}

#[derive(Default)]
pub(super) struct Recording {
    pub ticks: Vec<Tick>,
    pub rules: RuleRecording,
    /// Whether the BIOS drew any tick. Its code is not ours, so such a tick has an empty list.
    pub calls_bios: bool,
}

impl Recording {
    /// Whether it is already longer than any cartridge could be.
    pub fn is_full(&self) -> bool {
        self.ticks.len() > MOST_TICKS
    }

    pub fn tick(&mut self, world: &World) {
        let planner = world.resource::<Planner>();
        let mut list = planner.list.clone();
        if planner.method == DrawMethod::Bios {
            self.calls_bios = true;
            list = DisplayList { console: list.console, ..DisplayList::default() };
        }
        let work = |hidden: bool| {
            let spans = world.resource::<Ledger>().spans().iter();
            let spans =
                spans.filter(|span| span.category != Category::Draw && span.hidden == hidden);
            spans.map(|span| (span.name, span.cycles)).collect()
        };
        self.ticks.push(Tick { list, other_work: work(false), hidden_work: work(true) });
        self.rules.tick(world);
    }
}
