//! The pools, and the blocks of records that they share.

use super::state::Kind;
use super::{OWNER, field};
use crate::board::Board;
use std::collections::VecDeque;

/// The records in a block.
const BLOCK: usize = 32;
/// The most that there is room for where a word can point. The search's lists hold as many.
const MOST_BLOCKS: usize = 12;
/// With more pools than this, an empty one is given to the next new kind.
const MANY_POOLS: usize = 48;

const HEADERS: usize = 16;

pub(super) struct Pool {
    pub kind: Kind,
    pub address: u16,
    pub count: usize,
    /// Whether it has had a record in this tick.
    pub is_used: bool,
}

/// What the host knows of the runtime's pools and of its queue of free records.
#[derive(Default)]
pub(super) struct Pools {
    pub all: Vec<Pool>,
    pub blocks: Vec<u16>,
    /// The blocks that have yet to join the queue on the board.
    pub new_blocks: Vec<u16>,
    pub free: VecDeque<u16>,
    spare_headers: Vec<u16>,
}

impl Pools {
    /// The number of the pool for `kind`, unless there is no room for one more.
    pub fn of(&mut self, kind: &Kind, board: &mut Board) -> Option<usize> {
        let number = match self.all.iter().position(|pool| pool.kind == *kind) {
            Some(number) => number,
            None => self.add(kind, board)?,
        };
        self.all[number].is_used = true;
        Some(number)
    }

    fn add(&mut self, kind: &Kind, board: &mut Board) -> Option<usize> {
        let idle = self.all.iter().position(|pool| !pool.is_used);
        let number = match idle.filter(|_| self.all.len() >= MANY_POOLS) {
            Some(number) => number,
            None => {
                let address = self.spare_header(board)?;
                self.all.push(Pool { kind: *kind, address, count: 0, is_used: true });
                self.all.len() - 1
            }
        };
        self.all[number].kind = *kind;
        if let Some(area) = kind.wrap {
            // An axis with no size does not wrap: adding 0 leaves a position where it is.
            let size = area.size().max(Default::default());
            let words = [area.min.x, size.x, area.min.y, size.y].map(|word| word as u16);
            board.decide(u32::from(self.all[number].address) + field::POOL_WRAP, &words);
        }
        Some(number)
    }

    /// Headers are set aside many at a time, so that they do not come between two blocks.
    fn spare_header(&mut self, board: &mut Board) -> Option<u16> {
        if self.spare_headers.is_empty() {
            let first = board.allocate_low(OWNER, HEADERS * field::POOL)? as usize;
            self.spare_headers.extend((0..HEADERS).rev().map(|n| (first + n * field::POOL) as u16));
        }
        self.spare_headers.pop()
    }

    /// The first record of each run of blocks that lie end to end, and its number of records.
    pub fn runs(&self) -> impl Iterator<Item = (u16, usize)> {
        let runs = self.blocks.chunk_by(|&one, &next| last_of(one) + field::RECORD == next);
        runs.map(|run| (run[0], run.len() * BLOCK))
    }

    /// Whether there is a record to spawn. One always stays in the queue.
    pub fn has_room(&mut self, board: &mut Board) -> bool {
        if self.free.len() < 2 && self.blocks.len() < MOST_BLOCKS {
            self.add_block(board);
        }
        self.free.len() > 1
    }

    pub fn add_block(&mut self, board: &mut Board) {
        let header = self.spare_header(board);
        self.spare_headers.extend(header);
        let Some(first) = board.allocate_low(OWNER, BLOCK * usize::from(field::RECORD)) else {
            return;
        };
        let records = (0..BLOCK as u16).map(|n| first as u16 + n * field::RECORD);
        for record in records.clone() {
            board.load(u32::from(record) + field::NEXT, &[record + field::RECORD]);
        }
        self.free.extend(records);
        self.blocks.push(first as u16);
        self.new_blocks.push(first as u16);
    }
}

/// The last record of the block that starts at `first`.
pub(super) fn last_of(first: u16) -> u16 {
    first + (BLOCK as u16 - 1) * field::RECORD
}
