//! The stretches into which a run is divided.

use super::sizes::PAGE;
use crate::board::{STACK, Step, Tape};
use crate::chips::ChipRam;
use crate::display::Layout;
use std::ops::Range;

/// One tick of a disk.
pub(super) struct Frame {
    pub tick: u64,
    /// The line on which it starts.
    pub line: i32,
    pub before: Vec<Step>,
    pub steps: Vec<Step>,
    /// What waits until the display has shown the last picture.
    pub late: Vec<Step>,
    /// The stores to the sound's registers, near its start and at its end.
    pub sound: [Vec<Step>; 2],
}

/// The machine before a tick.
#[derive(Clone)]
pub(super) struct Start {
    pub ram: ChipRam,
    pub clxcon: u16,
    pub layout: Layout,
    pub scrolls: bool,
    pub hits: u64,
}

/// A stretch of the run that is in memory together.
pub(super) struct Part {
    pub start: Start,
    /// The memory as its first tick begins, with the constant data of all its ticks.
    pub image: ChipRam,
    pub is_new_scene: bool,
    pub frames: Vec<Frame>,
    /// Where the part's own code goes, and the most bytes that it has.
    pub top: u32,
    pub bytes: u32,
    /// The address from which the part before has left the memory different from the board's.
    pub spoilt_from: u32,
    /// Memory that has been given up, and so may be used for a second thing.
    pub released: Vec<Range<u32>>,
}

impl Part {
    /// The words of a page below its code, unless they are in memory already.
    pub fn new_page(&self, address: u32) -> Option<&[u16]> {
        let words = self.image.slice(address, PAGE);
        (address >= self.spoilt_from || words != self.start.ram.slice(address, PAGE))
            .then_some(words)
    }

    pub fn sectors(&self) -> u32 {
        let pages = (STACK..self.top).step_by(PAGE as usize).filter_map(|it| self.new_page(it));
        2 + pages.filter(|page| page.iter().any(|&word| word != 0)).count() as u32
            + self.bytes.div_ceil(PAGE)
    }

    /// Whether a load is to memory that has held something else, and so must be stored in its time.
    pub fn is_reused(&self, (address, words): &(u32, Vec<u16>)) -> bool {
        let end = address + 2 * words.len() as u32;
        self.released.iter().any(|range| range.start < end && *address < range.end)
    }

    /// The stores that those loads of `tape` become, without the words that a later load replaces.
    pub fn late_loads(&self, tape: &Tape, before: &ChipRam) -> Vec<Step> {
        let loads = tape.loads.iter().filter(|load| self.is_reused(load));
        let words =
            loads.flat_map(|(address, words)| (*address..).step_by(2).zip(words.iter().copied()));
        let words: std::collections::BTreeMap<_, _> = words.collect();
        let words: Vec<_> =
            words.into_iter().filter(|&(at, word)| before.word(at) != word).collect();
        let runs = words.chunk_by(|one, next| one.0 + 2 == next.0);
        runs.flat_map(|run| {
            Step::stores(run[0].0, &run.iter().map(|it| it.1).collect::<Vec<_>>())
                .collect::<Vec<_>>()
        })
        .collect()
    }
}
