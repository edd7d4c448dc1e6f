//! The inner loop: one query against sixteen boxes at a time, with no branch that depends on a hit.

use super::columns::{Columns, LANES};
use super::{Item, Order};
use crate::math::{Rect, ivec2};
use fearless_simd::{i32x8, prelude::*};
use std::ops::Range;

/// The boxes of one vector that a query overlaps.
#[derive(Clone, Copy, Debug, Default)]
struct Overlaps {
    query: u32,
    first: u32,
    lanes: u32,
}

/// The pairs found so far.
#[derive(Debug)]
pub(super) struct Found {
    pub pairs: Vec<[u32; 2]>,
    /// With more pairs than this, the rest may be left out.
    pub most: usize,
    vectors: Vec<Overlaps>,
}

impl Default for Found {
    fn default() -> Self {
        Self { pairs: Vec::new(), most: usize::MAX, vectors: Vec::new() }
    }
}

/// One run of queries against the same columns.
pub(super) struct Scan<'a, S> {
    simd: S,
    /// Cut to one length, so that one check of an index serves them all.
    columns: [&'a [i32]; 5],
    found: &'a mut Found,
    count: usize,
}

impl<'a, S: Simd> Scan<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, columns: &'a Columns, found: &'a mut Found) -> Self {
        Self { simd, columns: columns.slices(), found, count: 0 }
    }

    #[inline(always)]
    pub fn item(&self, at: usize) -> Item {
        let [left, top, right, bottom, ids] = self.columns;
        let area = Rect { min: ivec2(left[at], top[at]), max: ivec2(right[at], bottom[at]) };
        Item { area, id: ids[at].cast_unsigned() }
    }

    /// Notes each box in `range` that `query` overlaps.
    #[inline(always)]
    pub fn test(&mut self, query: Item, range: Range<usize>) {
        let mut at = range.start;
        if at + LANES < range.end {
            if self.count > self.found.most {
                return;
            }
            while at + 2 * LANES <= range.end {
                let lanes =
                    self.lanes(query.area, at) | self.lanes(query.area, at + LANES) << LANES;
                self.note(query.id, at, lanes);
                at += 2 * LANES;
            }
            if at + LANES < range.end {
                self.note(query.id, at, self.lanes(query.area, at));
                at += LANES;
            }
        }
        self.note(query.id, at, self.lanes(query.area, at) & ((1 << (range.end - at)) - 1));
    }

    #[inline(always)]
    fn lanes(&self, area: Rect, at: usize) -> u32 {
        let [left, top, right, bottom, _] = self.columns;
        let lanes = at..at + LANES;
        let window =
            [&left[lanes.clone()], &top[lanes.clone()], &right[lanes.clone()], &bottom[lanes]];
        self.half(area, window, 0) | self.half(area, window, 8) << 8
    }

    /// Eight lanes at a time make better AVX2 code than sixteen.
    #[inline(always)]
    fn half(&self, Rect { min, max }: Rect, window: [&[i32]; 4], at: usize) -> u32 {
        let overlaps = self.load(window[0], at).simd_lt(max.x)
            & self.load(window[1], at).simd_lt(max.y)
            & self.load(window[2], at).simd_gt(min.x)
            & self.load(window[3], at).simd_gt(min.y);
        overlaps.to_bitmask() as u32
    }

    #[inline(always)]
    fn load(&self, column: &[i32], at: usize) -> i32x8<S> {
        i32x8::from_slice(self.simd, &column[at..at + 8])
    }

    /// Always writes, but moves on only after a hit.
    #[inline(always)]
    fn note(&mut self, query: u32, first: usize, lanes: u32) {
        let overlaps = Overlaps { query, first: first as u32, lanes };
        match self.found.vectors.get_mut(self.count) {
            Some(slot) => *slot = overlaps,
            None => add_slot(&mut self.found.vectors, overlaps),
        }
        self.count += usize::from(lanes != 0);
    }

    /// Turns the notes into pairs, in rounds that each take one lane from every note.
    #[inline(always)]
    pub fn finish(self, order: Order) {
        let Found { pairs, most, vectors } = self.found;
        let (ids, mut count) = (self.columns[4], self.count);
        while count > 0 && pairs.len() <= *most {
            let (start, notes) = (pairs.len(), &mut vectors[..count]);
            pairs.resize(start + count, [0; 2]);
            count = 0;
            for (index, pair) in pairs[start..].iter_mut().enumerate() {
                let note @ Overlaps { query, first, lanes } = notes[index];
                *pair = order
                    .arrange(query, ids[(first + lanes.trailing_zeros()) as usize].cast_unsigned());
                let lanes = lanes & (lanes - 1);
                notes[count] = Overlaps { lanes, ..note };
                count += usize::from(lanes != 0);
            }
        }
    }
}

#[cold]
fn add_slot(vectors: &mut Vec<Overlaps>, overlaps: Overlaps) {
    vectors.push(overlaps);
}
