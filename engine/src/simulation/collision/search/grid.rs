//! A grid without edges, wound around a ring of buckets.
//!
//! A box belongs to the cell of its lowest corner. The next cell along a row is a little under one
//! bucket further round the ring, so neighbours in a row are one range of the columns. The next row
//! is 0.618 of a turn further, which spreads rows evenly and keeps the ranges of two rows apart.

use super::Item;
use super::columns::Columns;
use super::scan::Scan;
use crate::math::{IVec2, UVec2};
use fearless_simd::Simd;
use std::ops::Range;

/// The golden section of a turn.
const ROW_TURN: u64 = 0x9e37_79b9_7f4a_7c15;
/// The share of a bucket between two cells. An irregular one keeps regular layouts from piling up.
const CELL_SHARE: u64 = 0xf135_7aea_2e62_a9c5;
/// The most buckets in one range. The first ones are repeated after the last, so no range wraps.
const WIDEST: usize = 3;

#[derive(Debug, Default)]
pub(super) struct Grid {
    ring: Ring,
    /// The largest width and height of its boxes.
    reach: UVec2,
    /// Where each bucket starts in the columns.
    starts: Vec<u32>,
    buckets: Vec<u32>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Ring {
    /// The logarithms of a cell's width and height.
    cell_bits: [u32; 2],
    /// The logarithm of the number of buckets.
    bits: u32,
}

impl Ring {
    #[inline(always)]
    fn cell_turn(self) -> u64 {
        CELL_SHARE >> self.bits
    }

    /// How far round the ring the cell at `corner - back` is.
    #[inline(always)]
    fn place(self, corner: IVec2, back: UVec2) -> u64 {
        let column = (i64::from(corner.x) - i64::from(back.x)) >> self.cell_bits[0];
        let row = (i64::from(corner.y) - i64::from(back.y)) >> self.cell_bits[1];
        (row as u64)
            .wrapping_mul(ROW_TURN)
            .wrapping_add((column as u64).wrapping_mul(self.cell_turn()))
    }

    #[inline(always)]
    fn bucket(self, place: u64) -> usize {
        (place >> (64 - self.bits)) as usize
    }
}

impl Grid {
    /// Sorts `items`, none larger than `reach`, into `columns`.
    ///
    /// Given the largest `query`, it files each box under the row above as well, so that a query needs one range.
    pub fn fill(
        &mut self,
        columns: &mut Columns,
        items: &[Item],
        reach: UVec2,
        query: Option<UVec2>,
    ) {
        let cell =
            |axis: usize| u64::from(reach[axis]) + u64::from(query.unwrap_or_default()[axis]);
        let copies = if query.is_some() { items } else { &[] };
        let count = (items.len() + copies.len()).next_power_of_two().max(32);
        let ring = Ring {
            cell_bits: [0, 1].map(|axis| cell(axis).next_power_of_two().ilog2()),
            bits: count.ilog2(),
        };
        (self.ring, self.reach) = (ring, reach);

        let bucket = |item: &Item, back: u64| {
            ring.bucket(ring.place(item.area.min, UVec2::ZERO).wrapping_sub(back)) as u32
        };
        self.buckets.clear();
        self.buckets.extend(items.iter().map(|item| bucket(item, 0)));
        self.buckets.extend(copies.iter().map(|item| bucket(item, ROW_TURN)));
        self.starts.clear();
        self.starts.resize(count + WIDEST, 0);
        let starts = &mut self.starts[..];
        self.buckets.iter().for_each(|&bucket| starts[bucket as usize] += 1);
        starts.iter_mut().fold(0, |total, start| {
            *start += total;
            *start
        });
        let indices = self.buckets.iter().map(|&bucket| {
            starts[bucket as usize] -= 1;
            starts[bucket as usize] as usize
        });
        columns.scatter(self.buckets.len(), indices.zip(items.iter().chain(copies)));

        columns.repeat_start(starts[WIDEST - 1] as usize);
        (1..WIDEST).for_each(|bucket| starts[count + bucket] += starts[bucket]);
    }

    /// The boxes of `cells` neighbours in a row, from `place` on.
    #[inline(always)]
    fn range(ring: Ring, starts: &[u32], place: u64, cells: usize) -> Range<usize> {
        let first = ring.bucket(place);
        starts[first] as usize..starts[first + cells] as usize
    }

    /// Tests each box against the rest of its cell, the next cell, and the three nearest of the next row.
    #[inline(always)]
    pub fn pair_up<S: Simd>(&self, scan: &mut Scan<S>) {
        let (ring, starts) = (self.ring, &self.starts[..]);
        for at in 0..self.buckets.len() {
            let item = scan.item(at);
            let place = ring.place(item.area.min, UVec2::ZERO);
            let below = place.wrapping_add(ROW_TURN - ring.cell_turn());
            scan.test(item, at + 1..Self::range(ring, starts, place, 2).end);
            scan.test(item, Self::range(ring, starts, below, WIDEST));
        }
    }

    /// Tests each query against the two by two cells from which a box could reach it.
    #[inline(always)]
    pub fn answer<S: Simd>(&self, scan: &mut Scan<S>, queries: &[Item]) {
        let (ring, reach, starts) = (self.ring, self.reach, &self.starts[..]);
        for &query in queries {
            let place = ring.place(query.area.min, reach);
            scan.test(query, Self::range(ring, starts, place, 2));
        }
    }
}
