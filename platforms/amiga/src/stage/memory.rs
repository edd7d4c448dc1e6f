//! Sharing out chip RAM, and counting what a scene needs of it.
//!
//! All that a scene has shown or played stays counted until the next scene, since the machine would
//! have had to load it beforehand. A scene that needs too much still plays, in memory that the
//! machine does not have.

use crate::board::{Board, UNCOUNTED};
use crate::chips::ChipRam;
use crate::display::DisplayError;
use beamtime::budget::intern;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use std::hash::{BuildHasher, Hash};

/// Room for a list that may grow. A real game would have had the largest size from the start.
#[derive(Default)]
pub(super) struct Block {
    pub address: u32,
    bytes: usize,
}

impl Block {
    /// Makes sure of `bytes`, and says whether it has had to move. Its contents go with it.
    pub fn fit(
        &mut self,
        bytes: usize,
        memory: &mut Memory,
        board: &mut Board,
    ) -> Result<bool, DisplayError> {
        let (old, words) = (self.address, self.bytes / 2);
        let has_moved = self.fit_afresh(bytes, memory, board)?;
        if has_moved {
            board.load(self.address, &board.ram().read(old).take(words).collect::<Vec<_>>());
        }
        Ok(has_moved)
    }

    /// The same, for a list that is empty.
    pub fn fit_afresh(
        &mut self,
        bytes: usize,
        memory: &mut Memory,
        board: &mut Board,
    ) -> Result<bool, DisplayError> {
        if bytes <= self.bytes {
            return Ok(false);
        }
        memory.outgrown.extend((self.bytes > 0).then_some(self.address));
        self.bytes = bytes.max(self.bytes + self.bytes / 2).next_multiple_of(4);
        self.address = memory.work(board, self.bytes)?;
        Ok(true)
    }
}

#[derive(Default)]
pub(crate) struct Memory {
    /// How many scenes there have been before this one.
    pub scenes: u64,
    /// The blocks that it has from the board, and the bytes of those that hold art and buffers.
    blocks: Vec<u32>,
    taken: u32,
    /// The blocks that were outgrown in the last tick.
    outgrown: Vec<u32>,
    /// The address of each piece of art, by its key.
    addresses: FxHashMap<u64, u32>,
    /// The bytes that the scene needs under each name.
    shares: BTreeMap<&'static str, u64>,
    /// The bytes of each piece of the scene's art and sound, by its key.
    art: FxHashMap<u64, u64>,
    /// The keys of the scene before.
    kept: FxHashSet<u64>,
    /// The same as `art`, for all the scenes so far.
    all_art: FxHashMap<u64, u64>,
}

impl Memory {
    /// The most that a scene can be played in.
    const MOST: u32 = 6 << 20;

    pub fn used(&self) -> u64 {
        self.shares.values().sum()
    }

    pub fn shares(&self) -> impl Iterator<Item = (&'static str, u64)> {
        self.shares.iter().map(|(&name, &bytes)| (name, bytes))
    }

    /// Counts a piece of art or sound, unless the scene has one with the same name and `key`.
    pub fn keep(&mut self, name: &str, key: impl Hash, bytes: u64) -> u64 {
        let key = FxBuildHasher.hash_one((name, key));
        if self.art.insert(key, bytes).is_none() {
            self.all_art.insert(key, bytes);
            *self.shares.entry(intern(name)).or_default() += bytes;
        }
        key
    }

    /// Counts room to work in, which is as large as the most that was needed of it at once.
    pub(super) fn need(&mut self, name: &'static str, bytes: u64) {
        let share = self.shares.entry(name).or_default();
        *share = bytes.max(*share);
    }

    /// Stores and counts a piece of art, and returns its address. Equal pieces are stored once.
    pub(super) fn load(
        &mut self,
        board: &mut Board,
        name: &str,
        words: &[u16],
    ) -> Result<u32, DisplayError> {
        let bytes = 2 * words.len() as u64;
        let key = self.keep(name, words, bytes);
        if let Some(&address) = self.addresses.get(&key) {
            return Ok(address);
        }
        let address = self.take(board, name, bytes)?;
        board.load(address, words);
        self.addresses.insert(key, address);
        Ok(address)
    }

    /// The address of `bytes` of zeros, which the caller has to count.
    pub(super) fn take(
        &mut self,
        board: &mut Board,
        name: &str,
        bytes: u64,
    ) -> Result<u32, DisplayError> {
        let bytes = self.fit(name, bytes)?;
        self.taken += bytes;
        self.allocate(board, UNCOUNTED, name, bytes as usize)
    }

    /// The address of `bytes` of zeros for the routines to work in, which the board counts.
    pub(super) fn work(&mut self, board: &mut Board, bytes: usize) -> Result<u32, DisplayError> {
        self.allocate(board, "runtime/lists and tables", "the list of what is drawn", bytes)
    }

    /// The same, with `words` in it.
    pub(super) fn load_table(
        &mut self,
        board: &mut Board,
        words: &[u16],
    ) -> Result<u32, DisplayError> {
        self.work(board, 2 * words.len()).inspect(|&address| board.load(address, words))
    }

    fn allocate(
        &mut self,
        board: &mut Board,
        owner: &'static str,
        name: &str,
        bytes: usize,
    ) -> Result<u32, DisplayError> {
        let too_much = || DisplayError::ChipRam { name: name.into(), bytes: bytes as u64 };
        board.allocate(owner, bytes).ok_or_else(too_much).inspect(|&block| self.blocks.push(block))
    }

    /// Frees the blocks that were outgrown. The routines of their own tick may still have read them.
    pub(super) fn begin_tick(&mut self, board: &mut Board) {
        for block in self.outgrown.drain(..) {
            self.blocks.retain(|&kept| kept != block);
            board.release(block);
        }
    }

    /// `bytes` rounded up to whole words, if the scene could still be played with them.
    pub(super) fn fit(&self, name: &str, bytes: u64) -> Result<u32, DisplayError> {
        let words = u32::try_from(bytes.next_multiple_of(2)).ok();
        let fitting = words.filter(|&bytes| bytes <= Self::MOST - self.taken);
        fitting.ok_or_else(|| DisplayError::ChipRam { name: name.into(), bytes })
    }

    /// Frees every address, for a scene that is laid out afresh. What was counted stays counted.
    pub(super) fn empty(&mut self, board: &mut Board) {
        self.blocks.drain(..).for_each(|block| board.release(block));
        self.taken = 0;
        self.outgrown.clear();
        self.addresses.clear();
    }

    pub(super) fn begin_scene(&mut self) {
        self.scenes += 1;
        self.kept = self.art.drain().map(|(key, _)| key).collect();
        self.shares.values_mut().for_each(|bytes| *bytes = 0);
    }

    /// The bytes of this scene that come from the disk. None do for as long as the whole game so
    /// far fits beside the scene's buffers and `reserved` bytes, and so was loaded at the start.
    pub(super) fn to_be_read(&self, reserved: u64) -> u64 {
        let buffers = self.used() - self.art.values().sum::<u64>();
        if reserved + buffers + self.all_art.values().sum::<u64>() <= ChipRam::BYTES.into() {
            return 0;
        }
        let new = self.art.iter().filter(|(key, _)| !self.kept.contains(key));
        new.map(|(_, bytes)| bytes).sum::<u64>().min(ChipRam::BYTES.into())
    }
}
