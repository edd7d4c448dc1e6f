//! The samples that a game has played. Paula can fetch them only from chip RAM.

use super::Sample;
use crate::chips::ChipRam;
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::hash::BuildHasher;

#[derive(Default)]
pub struct Bank {
    /// By their contents, since a game may load one anew each time.
    known: FxHashSet<u64>,
    bytes: usize,
}

impl Bank {
    pub fn add(&mut self, sample: &Sample) {
        if self.fits_beside(0) && self.known.insert(FxBuildHasher.hash_one(&sample.data)) {
            self.bytes += sample.data.len();
        }
    }

    /// Whether chip RAM could hold them all, and `others` bytes more.
    pub fn fits_beside(&self, others: usize) -> bool {
        self.bytes == 0 || self.bytes + others <= ChipRam::BYTES as usize
    }
}
