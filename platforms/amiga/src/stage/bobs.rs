//! A list of bobs on the board, which is kept in the order in which they are drawn.

use super::bitmap::Bitmap;
use super::memory::Block;
use super::routines::long;
use super::worker::Worker;
use super::{Outcome, Stamp};
use crate::board::Arg;
use beamtime::prelude::*;
use std::ops::Range;

const ENTRY_BYTES: u32 = 8;

#[derive(Default)]
pub(super) struct BobList {
    /// What this tick wants drawn.
    pub stamps: Vec<Stamp>,
    block: Block,
    /// The rank of each entry on the board.
    listed: Vec<(i8, SpawnOrder, u32)>,
}

impl BobList {
    /// Makes the board's list that of this tick. A new frame is the game's decision, but adding
    /// and removing entries is charged.
    pub fn update(&mut self, worker: &mut Worker) -> Outcome {
        self.stamps.sort_unstable_by_key(Stamp::rank);
        let bytes = ENTRY_BYTES as usize * self.stamps.len();
        self.block.fit(bytes, worker.memory, worker.board)?;
        let at = |n: usize| self.block.address + ENTRY_BYTES * n as u32;
        let (mut wanted, mut gone) = (self.stamps.iter().peekable(), Vec::new());
        for (n, &rank) in self.listed.iter().enumerate() {
            while wanted.next_if(|stamp| stamp.rank() < rank).is_some() {}
            match wanted.next_if(|stamp| stamp.rank() == rank) {
                Some(it) => {
                    worker.board.decide(at(n), [long(it.record), long(it.frame)].as_flattened())
                }
                None => gone.push(n),
            }
        }
        worker.work_for(None);
        for n in gone.into_iter().rev() {
            self.listed.remove(n);
            let following = Arg::D(7, (self.listed.len() - n) as i32);
            worker.call("remove_entry", &[Arg::A(0, at(n)), following]);
        }
        for (n, stamp) in self.stamps.iter().enumerate() {
            if self.listed.get(n) != Some(&stamp.rank()) {
                let (end, following) = (at(self.listed.len()), (self.listed.len() - n) as i32);
                let [record, frame] = [stamp.record, stamp.frame].map(|it| it as i32);
                let args =
                    [Arg::A(0, end), Arg::D(7, following), Arg::D(0, record), Arg::D(1, frame)];
                worker.call("insert_entry", &args);
                self.listed.insert(n, stamp.rank());
            }
        }
        Ok(())
    }

    /// Those that are on the screen.
    pub fn seen(&self) -> impl Iterator<Item = (usize, &Stamp)> {
        self.stamps.iter().enumerate().filter(|(_, stamp)| stamp.is_seen)
    }

    /// The most notes that drawing them all can leave.
    pub fn most_notes(&self, bitmap: &Bitmap) -> usize {
        // What is just off the screen may still be drawn in the hidden words.
        let near = rect(0, 0, 0, bitmap.shape.height).grown(ivec2(400, 0));
        let near = self.stamps.iter().filter(|stamp| stamp.cutout.area.overlaps(near));
        near.map(|stamp| bitmap.most_blits(stamp.cutout)).sum()
    }

    pub fn draw(&self, some: Range<usize>, bitmap: &mut Bitmap, worker: &mut Worker) {
        let first = self.block.address + ENTRY_BYTES * some.start as u32;
        let labels: Vec<_> = self.stamps[some].iter().map(|stamp| stamp.owner.label).collect();
        bitmap.stamp(worker, first, &labels);
    }
}
