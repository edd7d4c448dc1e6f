//! Finds room in RAM, from the lowest address up.
//!
//! The console does none of this. It stands for the programmer, who lays out the variables and each
//! screen's pools before the game runs.

use super::core::RETURN;
use super::{HITS, RAM_START, STACK_ROOM};
use std::collections::BTreeMap;
use std::ops::Range;

/// The console's RAM, and then more, for a game that does not fit. The VIA lies in the last gap.
const AREAS: [Range<u16>; 3] = [RAM_START..HITS, HITS + 1..0xD000, 0xD010..RETURN - STACK_ROOM];

pub(super) struct Heap {
    /// The end of each free stretch, by its start.
    free: BTreeMap<u16, u16>,
    /// The end of each block, by its start.
    taken: BTreeMap<u16, u16>,
}

impl Default for Heap {
    fn default() -> Self {
        Self {
            free: AREAS.into_iter().map(|area| (area.start, area.end)).collect(),
            taken: BTreeMap::new(),
        }
    }
}

impl Heap {
    /// The lowest block of `bytes` that is free and leaves `spare` bytes behind the last.
    pub fn take(&mut self, bytes: usize, spare: u16) -> Option<u16> {
        let (bytes, limit) = (u16::try_from(bytes.max(1)).ok()?, AREAS[2].end - spare);
        let fits = |&(&start, &end): &(&u16, &u16)| end.min(limit).saturating_sub(start) >= bytes;
        let (&start, &end) = self.free.iter().find(fits)?;
        self.free.remove(&start);
        if start + bytes < end {
            self.free.insert(start + bytes, end);
        }
        self.taken.insert(start, start + bytes);
        Some(start)
    }

    pub fn give_back(&mut self, start: u16) {
        let Some(end) = self.taken.remove(&start) else { return };
        let end = self.free.remove(&end).unwrap_or(end);
        let before = self.free.range(..start).next_back().filter(|(_, end)| **end == start);
        self.free.insert(before.map_or(start, |(start, _)| *start), end);
    }

    /// The bytes from the start of RAM to the end of the last block.
    pub fn extent(&self) -> usize {
        self.taken.last_key_value().map_or(0, |(_, end)| usize::from(end - RAM_START))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_that_are_given_back_make_one_block() {
        let mut heap = Heap::default();
        let blocks = [10, 10, 10, 10].map(|bytes| heap.take(bytes, 0).unwrap());
        [0, 2, 1].into_iter().for_each(|index| heap.give_back(blocks[index]));
        assert_eq!((heap.take(30, 0), heap.extent()), (Some(RAM_START), 40));
    }
}
