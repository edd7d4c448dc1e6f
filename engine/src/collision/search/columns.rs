//! Boxes stored side by side, so that one query is tested against sixteen at a time.

use super::{Item, Order};
use crate::math::{Rect, ivec2};
use fearless_simd::{i32x16, prelude::*, u32x16};
use std::ops::Range;

const LANES: usize = 16;

/// The pairs found so far, with room after them for a whole vector.
#[derive(Debug, Default)]
pub(super) struct Pairs {
    room: Vec<[u32; 2]>,
    count: usize,
}

impl Pairs {
    pub fn clear(&mut self) {
        self.count = 0;
    }

    pub fn found(&self) -> &[[u32; 2]] {
        &self.room[..self.count]
    }

    /// Adds the first `count` lanes.
    #[inline(always)]
    fn add<S: Simd>(&mut self, firsts: u32x16<S>, seconds: u32x16<S>, count: usize) {
        if self.room.len() < self.count + LANES {
            self.grow();
        }
        let room = self.room[self.count..][..LANES].as_flattened_mut();
        let (low, high) = firsts.interleave(seconds);
        low.store_slice(&mut room[..LANES]);
        high.store_slice(&mut room[LANES..]);
        self.count += count;
    }

    #[cold]
    fn grow(&mut self) {
        self.room.resize((self.count + LANES).next_power_of_two(), [0; 2]);
    }
}

/// The four edges and the id of each box, as five columns. Each has a spare vector at its end.
#[derive(Debug, Default)]
pub(super) struct Columns {
    columns: [Vec<i32>; 5],
    count: usize,
}

/// The columns, cut to one length so that one check of an index serves them all.
#[derive(Clone, Copy)]
pub(super) struct View<'a>([&'a [i32]; 5]);

impl Columns {
    /// Holds `items`, in their order.
    pub fn fill(&mut self, items: &[Item]) {
        self.scatter(items.len(), items.iter().enumerate());
    }

    /// Holds `count` items, each at the index given with it.
    #[inline]
    pub fn scatter<'a>(&mut self, count: usize, items: impl Iterator<Item = (usize, &'a Item)>) {
        self.count = count;
        self.columns.iter_mut().for_each(|column| column.resize(count + LANES, 0));
        let [left, top, right, bottom, ids] =
            self.columns.each_mut().map(|column| &mut column[..count]);
        for (at, &Item { area: Rect { min, max }, id }) in items {
            (left[at], top[at], right[at], bottom[at], ids[at]) =
                (min.x, min.y, max.x, max.y, id.cast_signed());
        }
    }

    /// Repeats the first `count` items after the last.
    pub fn repeat_start(&mut self, count: usize) {
        for column in &mut self.columns {
            column.resize(self.count + count + LANES, 0);
            column.copy_within(..count, self.count);
        }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    #[inline(always)]
    pub fn view(&self) -> View<'_> {
        let [left, top, right, bottom, ids] = &self.columns;
        let length = ids.len();
        View([&left[..length], &top[..length], &right[..length], &bottom[..length], ids])
    }

    /// Tests each box against every later one.
    #[inline(always)]
    pub fn pair_up<S: Simd>(&self, simd: S, pairs: &mut Pairs) {
        let view = self.view();
        for at in 0..self.count {
            view.scan(simd, view.item(at), at + 1..self.count, Order::Rising, pairs);
        }
    }

    /// Tests each query against every box.
    #[inline(always)]
    pub fn answer<S: Simd>(&self, simd: S, queries: &[Item], order: Order, pairs: &mut Pairs) {
        let view = self.view();
        for query in queries {
            view.scan(simd, *query, 0..self.count, order, pairs);
        }
    }
}

impl View<'_> {
    #[inline(always)]
    pub fn item(self, at: usize) -> Item {
        let [left, top, right, bottom, ids] = self.0;
        let area = Rect { min: ivec2(left[at], top[at]), max: ivec2(right[at], bottom[at]) };
        Item { area, id: ids[at].cast_unsigned() }
    }

    /// Pairs `query` with each box in `range` that it overlaps.
    ///
    /// Most ranges fit one vector. So that branches are predictable, that vector is always tested and stored.
    #[inline(always)]
    pub fn scan<S: Simd>(
        self,
        simd: S,
        query: Item,
        range: Range<usize>,
        order: Order,
        pairs: &mut Pairs,
    ) {
        let [left, top, right, bottom, ids] = self.0;
        let (Rect { min, max }, id) = (query.area, u32x16::splat(simd, query.id));
        let lanes =
            i32x16::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
        let mut at = range.start;
        loop {
            let hits = lanes.simd_lt((range.end - at) as i32)
                & load(simd, left, at).simd_lt(max.x)
                & load(simd, top, at).simd_lt(max.y)
                & load(simd, right, at).simd_gt(min.x)
                & load(simd, bottom, at).simd_gt(min.y);
            let found = load(simd, ids, at).compress(hits).cast_unsigned();
            let (firsts, seconds) = match order {
                Order::QueryFirst => (id, found),
                Order::QueryLast => (found, id),
                Order::Rising => (found.min(id), found.max(id)),
            };
            pairs.add(firsts, seconds, hits.to_bitmask().count_ones() as usize);
            at += LANES;
            if at >= range.end {
                break;
            }
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, column: &[i32], at: usize) -> i32x16<S> {
    i32x16::from_slice(simd, &column[at..at + LANES])
}
