//! One playfield's two buffers, as `code/bitmap.s` has them, and what is drawn in them.

use super::cutout::Cutout;
use super::inks::Bank;
use super::memory::{Block, Memory};
use super::routines::long;
use super::scenery::Scenery;
use super::scroller::Scroller;
use super::shape::{PITCH, Shape};
use super::worker::Worker;
use super::{Outcome, prices};
use crate::board::{Arg, Board};
use crate::chips::{Blit, ChipRam, Minterm, Slot};
use crate::display::{DisplayError, Layout};
use beamtime::prelude::*;

const NOTE_BYTES: usize = 8;

struct Buffer {
    address: u32,
    record: u32,
    notes: Block,
    /// The notes from which on they are for another label.
    labels: Vec<(u32, Option<Label>)>,
}

pub(super) struct Bitmap {
    pub bank: Bank,
    pub shape: Shape,
    /// `None` for a playfield with no scenery, which has no need to scroll.
    pub scroller: Option<Scroller>,
    /// The playfield's pixels that show.
    pub view: Rect,
    pub record: u32,
    /// The first is being drawn.
    buffers: [Buffer; 2],
}

impl Buffer {
    fn new(shape: Shape, memory: &mut Memory, board: &mut Board) -> Result<Self, DisplayError> {
        let address = memory.take(board, "a screen buffer", shape.bytes().into())?;
        let (table, mut notes) =
            (shape.table(address, 2 * shape.lines, memory, board)?, Block::default());
        notes.fit(Self::bytes_for(0, board), memory, board)?;
        let fields = [address, table, notes.address, notes.address].map(long);
        let record = memory.load_table(board, fields.as_flattened())?;
        Ok(Self { address, record, notes, labels: Vec::new() })
    }

    /// The room for so many notes, and for those of three ticks' tiles and one that ends them.
    fn bytes_for(notes: usize, board: &Board) -> usize {
        NOTE_BYTES * (notes + 1 + 3 * board.address("TILE_NOTES") as usize)
    }

    fn note_for(&mut self, label: Option<Label>, note: impl FnOnce(u32) -> u32) {
        if self.labels.last().and_then(|last| last.1) != label {
            self.labels.push((note(self.record), label));
        }
    }
}

fn next_note(board: &Board) -> impl FnOnce(u32) -> u32 {
    |record| board.long(record + board.address("bf_noted"))
}

impl Bitmap {
    pub fn new(
        bank: Bank,
        window: Rect,
        scenery: Option<Scenery>,
        memory: &mut Memory,
        board: &mut Board,
    ) -> Result<Self, DisplayError> {
        let shape = Shape::of_playfield(bank.planes, window.size().y);
        let buffers = [Buffer::new(shape, memory, board)?, Buffer::new(shape, memory, board)?];
        let clean =
            scenery.as_ref().map(|_| memory.take(board, "a screen buffer", shape.bytes().into()));
        let record =
            shape.record("PLAYFIELD_BYTES", clean.transpose()?.unwrap_or(0), memory, board)?;
        board.load(record, buffers.each_ref().map(|it| long(it.record)).as_flattened());
        let scroller = scenery.map(|scenery| Scroller::new(scenery, shape, record, board));
        Ok(Self { bank, shape, scroller, view: window, record, buffers })
    }

    /// The chip RAM of its buffers.
    pub fn bytes(&self) -> u64 {
        u64::from(self.shape.bytes()) * (2 + u64::from(self.scroller.is_some()))
    }

    /// Draws the first screen in the clean copy, and copies that to both buffers.
    pub fn load(&mut self, worker: &mut Worker) {
        if self.scroller.is_some() {
            worker.call("load_screen", &[Arg::A(5, self.record)]);
        }
    }

    /// Turns to the other buffer, and brings the clean copy up to date with the view.
    pub fn scroll(&mut self, worker: &mut Worker) {
        self.buffers.swap(0, 1);
        self.note_for_scenery(worker);
        if let Some(scroller) = &mut self.scroller {
            scroller.mark_changes(worker);
        }
        worker.call("scroll", &[Arg::A(5, self.record)]);
    }

    /// Draws some of the tiles that are about to come into view, as far as they cannot make the tick
    /// last another frame. `planes` are displayed.
    pub fn draw_ahead(&mut self, planes: u8, worker: &mut Worker) {
        if self.scroller.is_none() {
            return;
        }
        self.note_for_scenery(worker);
        worker.estimate(prices::TIME_LEFT, 1);
        let (now, frame) = (worker.board.now().0, worker.ledger.budget().0.max(1));
        // Four planes take an eighth longer at most, and each further one a quarter more.
        let slowed =
            |work: Cycles| Cycles(work.0 * (9 + 2 * u32::from(planes.saturating_sub(4))) / 8);
        let room = (frame - now % frame).saturating_sub(slowed(prices::MOST_AHEAD).0);
        let each =
            slowed(prices::MOST_TILE) + longest(2 * 16 * u32::from(self.shape.depth), planes);
        if let tiles @ 1.. = (room / each.0).min(i16::MAX as u32) {
            worker.call("draw_ahead", &[Arg::A(5, self.record), Arg::D(5, tiles as i32)]);
        }
    }

    fn note_for_scenery(&mut self, worker: &mut Worker) {
        let label = self.scroller.as_ref().and_then(|scroller| scroller.label);
        worker.work_for(label);
        self.buffers.iter_mut().for_each(|it| it.note_for(label, next_note(worker.board)));
    }

    /// Whether the layout has it cleared whole.
    pub fn is_wiped(&self, layout: Layout) -> bool {
        layout.clearing && self.scroller.is_none()
    }

    pub fn wipe(&mut self, worker: &mut Worker) {
        let Shape { depth, height, .. } = self.shape;
        self.buffers[0].labels.clear();
        worker.work_for(None);
        for line in (0..height).step_by(self.shape.tallest() as usize) {
            let rows = (height - line).min(self.shape.tallest()) * i32::from(depth);
            worker.call("wipe", &[Arg::A(5, self.record), Arg::D(0, rows), Arg::D(1, line)]);
            worker.think_beside(&Blit::new(Blit::USED, Minterm::ZERO, 20, rows as u32));
            worker.call("finish_blit", &[]);
        }
    }

    /// Takes out the bobs that were drawn in this buffer, and copies in the new tiles.
    pub fn restore(&mut self, worker: &mut Worker) {
        let (labels, args) = (&mut self.buffers[0].labels, [Arg::A(5, self.record)]);
        worker.work_for(None);
        if labels.is_empty() {
            return worker.call("restore", &args);
        }
        worker.call_for_each(["restore", "next_note"], &args, |board| {
            labels[..labels.partition_point(|(note, _)| *note <= board.a(4))].last()?.1
        });
        labels.clear();
    }

    /// Gives the buffer, which has just been restored, room for so many notes.
    pub fn make_room(&mut self, notes: usize, worker: &mut Worker) -> Outcome {
        let (buffer, Worker { board, memory, .. }) = (&mut self.buffers[0], worker);
        if buffer.notes.fit_afresh(Buffer::bytes_for(notes, board), memory, board)? {
            let ends = [long(buffer.notes.address); 2];
            board.store(buffer.record + board.address("bf_notes"), ends.as_flattened());
        }
        Ok(())
    }

    /// Draws the bobs whose entries start at the address `first`, and have these labels.
    pub fn stamp(&mut self, worker: &mut Worker, first: u32, labels: &[Option<Label>]) {
        // `dbra` counts in a word.
        const MOST: usize = 1 << 15;
        for (first, labels) in (first..).step_by(8 * MOST).zip(labels.chunks(MOST)) {
            let args =
                [Arg::A(5, self.record), Arg::A(0, first), Arg::D(7, labels.len() as i32 - 1)];
            self.note_for(worker, labels[0]);
            if labels.iter().all(|label| *label == labels[0]) {
                worker.call("draw_bobs", &args);
                continue;
            }
            worker.call_for_each(["draw_bobs", "next_bob"], &args, |board| {
                let label = labels[(board.a(0) - first) as usize / 8];
                self.buffers[0].note_for(label, |_| board.a(4));
                label
            });
        }
    }

    /// Puts the work from here on, and taking it out again, down to `label`.
    pub fn note_for(&mut self, worker: &mut Worker, label: Option<Label>) {
        worker.work_for(label);
        self.buffers[0].note_for(label, next_note(worker.board));
    }

    /// The most blits that a shape can take.
    pub fn most_blits(&self, cutout: Cutout) -> usize {
        let is_whole = !cutout.is_plain() && cutout.planes == self.shape.depth;
        let pieces = 2 + cutout.area.size().y.min(self.shape.height) / self.shape.tallest();
        pieces as usize * if is_whole { 1 } else { cutout.planes.into() }
    }

    /// The most that it can take to cut `cutout` in and take it out again, with `planes` displayed.
    pub fn most_to_stamp(&self, cutout: Cutout, planes: u8) -> Cycles {
        let lines = cutout.area.intersection(rect(0, 0, Layout::WIDTH, self.shape.height)).size().y;
        let words = (cutout.across + 1).min(PITCH) * lines * i32::from(cutout.planes);
        // Four slots a word to cut it in, and two to restore it.
        prices::MOST_BOB
            + prices::MOST_BLIT.times(self.most_blits(cutout))
            + longest(6 * words as u32, planes)
    }

    /// Copies the buffer that has just been drawn to the same place in `ram`.
    pub fn copy_to(&self, ram: &mut ChipRam, board: &Board) {
        ram.copy_from(board.ram(), self.buffers[0].address, self.shape.bytes());
    }
}

/// The most time that so many of the blitter's slots take, with `planes` displayed.
pub(super) fn longest(slots: u32, planes: u8) -> Cycles {
    // On the busiest line, each plane has 21 slots, and refresh, sound and sprites 24.
    let free = Slot::PER_LINE as u32 - 21 * u32::from(planes) - 24;
    Cycles(2 * slots * Slot::PER_LINE as u32 / free)
}
