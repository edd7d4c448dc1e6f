//! Sharing out a range of addresses.

use std::collections::BTreeMap;
use std::ops::Range;

/// The free stretches of a range, as their starts and ends.
pub(super) struct Heap(BTreeMap<u32, u32>);

impl Heap {
    pub fn new(range: Range<u32>) -> Self {
        Self(BTreeMap::from([(range.start, range.end)]))
    }

    /// The lowest free stretch of `bytes` that ends by `limit`.
    pub fn take(&mut self, bytes: u32, limit: u32) -> Option<u32> {
        let fits = |&(&start, &end): &(&u32, &u32)| end.min(limit).saturating_sub(start) >= bytes;
        let (&start, &end) = self.0.iter().find(fits)?;
        self.0.remove(&start);
        self.0.extend((start + bytes < end).then_some((start + bytes, end)));
        Some(start)
    }

    pub fn give_back(&mut self, Range { start, end }: Range<u32>) {
        let end = self.0.remove(&end).unwrap_or(end);
        let before = self.0.range(..start).next_back().filter(|(_, end)| **end == start);
        self.0.insert(before.map_or(start, |(&start, _)| start), end);
    }

    /// The address from which all is free.
    pub fn top(&self) -> Option<u32> {
        self.0.last_key_value().map(|(&start, _)| start)
    }
}
