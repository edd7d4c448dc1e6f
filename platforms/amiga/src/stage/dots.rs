//! Dots. Each kind has a list on the board, and routines that are assembled for it.

use super::bitmap::{Bitmap, longest};
use super::memory::Block;
use super::routines::{Optional, long};
use super::shape::PITCH;
use super::worker::Worker;
use super::{Outcome, Owner, prices};
use crate::board::Arg;
use beamtime::prelude::*;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// What the dots of one list have in common.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Kind {
    /// Their box, from their position.
    pub area: Rect,
    pub colour: u8,
    pub label: Option<Label>,
    pub is_decoration: bool,
    /// Whether a word can point at their records.
    pub is_low: bool,
}

impl Kind {
    /// The bytes of an entry in their list.
    fn entry(self) -> usize {
        if self.is_low { 2 } else { 4 }
    }

    /// The bytes from the start of a line to the first plane that they are drawn in.
    fn first(self) -> i32 {
        2 * PITCH * self.colour.trailing_zeros() as i32
    }
}

#[derive(Clone, Copy)]
pub(super) struct Plot {
    pub owner: Owner,
    pub record: u32,
    pub is_seen: bool,
}

pub(super) struct DotList {
    pub kind: Kind,
    /// What this tick wants drawn.
    pub wanted: Vec<Plot>,
    /// The same, in the order of the board's list, once that is up to date.
    pub listed: Vec<Plot>,
    places: FxHashMap<Entity, usize>,
    block: Block,
    /// Each buffer's notes, and whether it has any. The first is being drawn.
    notes: [(Block, bool); 2],
}

/// The dots of one playfield.
#[derive(Default)]
pub(super) struct Dots {
    pub lists: Vec<DotList>,
    /// The table of each pixel's word, once there is a dot.
    words: Option<u32>,
}

impl Dots {
    pub fn add(&mut self, kind: Kind, plot: Plot) {
        match self.lists.iter_mut().find(|list| list.kind == kind) {
            Some(list) => list.wanted.push(plot),
            None => {
                let (listed, places, block, notes) = Default::default();
                self.lists.push(DotList { kind, wanted: vec![plot], listed, places, block, notes });
            }
        }
    }

    /// Turns to the other buffer, and takes its dots out unless it is to be wiped.
    pub fn erase(&mut self, bitmap: &Bitmap, is_wiped: bool, worker: &mut Worker) {
        for list in &mut self.lists {
            list.notes.swap(0, 1);
            let (Kind { area, colour, label, .. }, (notes, has_any)) =
                (list.kind, &mut list.notes[0]);
            if !std::mem::take(has_any) {
                continue;
            }
            worker.work_for(label);
            if is_wiped {
                worker.board.store(notes.address, &long(notes.address + 4));
                continue;
            }
            let copied = bitmap.scroller.as_ref().map_or(0, |it| it.scenery.planes_used());
            let constants = [
                ("HIGH", area.size().y),
                ("COLOUR", colour.into()),
                ("FIRST", list.kind.first()),
                ("COPIED", (copied & colour).into()),
                ("LINE", bitmap.shape.line_bytes() as i32),
            ];
            let routine = worker.routines.get(worker.board, Optional::Erase, &constants);
            worker.board.call(routine, &[Arg::A(5, bitmap.record), Arg::A(2, notes.address)]);
        }
    }

    /// Makes the board's lists those of this tick.
    pub fn update(&mut self, bitmap: &Bitmap, worker: &mut Worker) -> Outcome {
        if self.words.is_none() && !self.lists.is_empty() {
            // A line's walk, the planes before a dot's first, and a row come to two lines at most.
            let pixels = 0..8 * (2 * bitmap.shape.line_bytes() as u16);
            let table: Vec<_> = pixels.map(|x| x / 16 * 2).collect();
            self.words = Some(worker.memory.load_table(worker.board, &table)?);
        }
        self.lists.iter_mut().try_for_each(|list| list.update(worker))
    }

    /// The most notes that they can leave for the blitter, if the ring closes within them.
    pub fn most_notes(&self) -> usize {
        self.lists.iter().filter(|it| it.kind.area.size().y > 1).map(|it| 2 * it.wanted.len()).sum()
    }

    pub fn draw(
        &mut self,
        list: usize,
        some: Range<usize>,
        bitmap: &mut Bitmap,
        worker: &mut Worker,
    ) {
        // `dbra` counts in a word.
        const MOST: usize = 1 << 15;
        let (list, words) = (&mut self.lists[list], self.words.unwrap_or_default());
        let Kind { area, colour, label, .. } = list.kind;
        for first in some.clone().step_by(MOST) {
            let constants = [
                ("WIDE", area.size().x),
                ("HIGH", area.size().y),
                ("LEFT", area.min.x),
                ("TOP", area.min.y),
                ("COLOUR", colour.into()),
                ("LINE", bitmap.shape.line_bytes() as i32),
                ("HEIGHT", bitmap.shape.height),
                ("FIRST", list.kind.first()),
                ("ENTRY", list.kind.entry() as i32),
            ];
            let routine = worker.routines.get(worker.board, Optional::Dots, &constants);
            let args = [
                Arg::A(5, bitmap.record),
                Arg::A(0, list.block.address + (list.kind.entry() * first) as u32),
                Arg::A(1, words),
                Arg::A(2, list.notes[0].0.address),
                Arg::D(7, (some.end - first).min(MOST) as i32 - 1),
            ];
            bitmap.note_for(worker, label);
            worker.board.call(routine, &args);
            list.notes[0].1 = true;
        }
    }
}

impl DotList {
    /// A new dot takes the place of one that has gone, or else the last dot does.
    fn update(&mut self, worker: &mut Worker) -> Outcome {
        worker.work_for(self.kind.label);
        let Worker { board, memory, .. } = worker;
        let entry = self.kind.entry();
        self.block.fit(entry * self.wanted.len(), memory, board)?;
        let notes = &mut self.notes[0].0;
        if notes.fit_afresh(4 + 8 * self.wanted.len(), memory, board)? {
            board.load(notes.address, &long(notes.address + 4));
        }
        let at = |n: usize| self.block.address + (entry * n) as u32;
        let (mut stays, mut new) = (vec![false; self.listed.len()], Vec::new());
        for &plot in &self.wanted {
            match self.places.get(&plot.owner.entity) {
                Some(&n) if self.listed[n].record == plot.record => {
                    (stays[n], self.listed[n]) = (true, plot)
                }
                _ => new.push(plot),
            }
        }
        let gone = || (0..stays.len()).rev().filter(|&n| !stays[n]);
        gone().for_each(|n| _ = self.places.remove(&self.listed[n].owner.entity));
        let mut list = |n: usize, plot: Plot| {
            board.store(at(n), &long(plot.record)[2 - entry / 2..]);
            self.places.insert(plot.owner.entity, n);
            plot
        };
        for n in gone() {
            if let Some(plot) =
                new.pop().or_else(|| self.listed.pop().filter(|_| n < self.listed.len()))
            {
                self.listed[n] = list(n, plot);
            }
        }
        new.into_iter().for_each(|plot| self.listed.push(list(self.listed.len(), plot)));
        Ok(())
    }

    /// The most that it can take to plot one and take it out again, with `planes` displayed.
    pub fn most_to_plot(&self, bitmap: &Bitmap, planes: u8) -> Cycles {
        let (lines, colour) = (self.kind.area.size().y as u32, self.kind.colour);
        let broken =
            prices::MOST_BLIT * 2 + longest(4 * lines * u32::from(bitmap.shape.depth), planes);
        prices::MOST_DOT
            + prices::MOST_DOT_ROW * (lines * colour.count_ones())
            + broken * u32::from(lines > 1)
    }
}
