//! The host's search for overlapping boxes.
//!
//! Boxes of like size go into a hashed grid whose cells fit the largest, so the size of the world
//! does not matter. Boxes far larger than the rest are split off, and get a grid of their own.

mod candidates;
mod columns;
mod grid;
mod scan;
mod sorter;

pub(super) use candidates::{Candidates, Crowded, MAX_PAIRS};
pub(super) use sorter::Sorter;

use crate::math::{Rect, UVec2, uvec2};
use columns::Columns;
use fearless_simd::{Level, dispatch};
use grid::Grid;
use scan::{Found, Scan};

/// A group of at most this many is tested against everything: a grid would cost more than it saves.
const FEW: usize = 24;
/// The same for one group against itself.
const FEW_WITHIN: usize = 160;

/// Finds the overlapping pairs among boxes. Keep one: it allocates only when a search outgrows the last.
///
/// ```
/// use beamtime::collision::Search;
/// use beamtime::math::rect;
///
/// let boxes = [rect(0, 0, 8, 8), rect(8, 0, 8, 8), rect(15, 7, 1, 1)];
/// assert_eq!(Search::default().within(&boxes), [[1, 2]]);
/// ```
#[derive(Debug, Default)]
pub struct Search {
    groups: [Vec<Item>; 2],
    finder: Finder,
}

impl Search {
    /// A search that gives up once it has found more than `most` pairs.
    fn stopping_after(most: usize) -> Self {
        let mut search = Self::default();
        search.finder.found.most = most;
        search
    }

    /// Each `[i, j]` for which `a[i]` overlaps `b[j]`, once, in no particular order.
    pub fn between(&mut self, a: &[Rect], b: &[Rect]) -> &[[u32; 2]] {
        let [first, second] = &mut self.groups;
        self.finder.found.pairs.clear();
        self.finder.between(load(first, a), load(second, b), Order::QueryFirst);
        &self.finder.found.pairs
    }

    /// Each `[i, j]` with `i < j` whose boxes overlap, once, in no particular order.
    pub fn within(&mut self, boxes: &[Rect]) -> &[[u32; 2]] {
        self.finder.found.pairs.clear();
        self.finder.within(load(&mut self.groups[0], boxes));
        &self.finder.found.pairs
    }
}

/// A box that is not empty, and its place in the caller's list.
#[derive(Clone, Copy, Debug)]
struct Item {
    area: Rect,
    id: u32,
}

impl Item {
    #[inline]
    fn size(&self) -> UVec2 {
        self.area.max.wrapping_sub(self.area.min).as_uvec2()
    }
}

fn load<'a>(items: &'a mut Vec<Item>, boxes: &[Rect]) -> &'a mut [Item] {
    items.clear();
    let mut any_empty = false;
    items.extend(boxes.iter().enumerate().map(|(id, &area)| {
        any_empty |= area.is_empty();
        Item { area, id: id as u32 }
    }));
    if any_empty {
        items.retain(|item| !item.area.is_empty());
    }
    items
}

/// Which way round a query and the box that it finds are reported.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    QueryFirst,
    QueryLast,
    Rising,
}

impl Order {
    #[inline(always)]
    fn arrange(self, query: u32, found: u32) -> [u32; 2] {
        match self {
            Self::QueryFirst => [query, found],
            Self::QueryLast => [found, query],
            Self::Rising => [query.min(found), query.max(found)],
        }
    }

    fn reversed(self) -> Self {
        match self {
            Self::QueryFirst => Self::QueryLast,
            Self::QueryLast => Self::QueryFirst,
            Self::Rising => Self::Rising,
        }
    }
}

/// How large the boxes of a group are.
struct Sizes {
    largest: UVec2,
    mean: UVec2,
}

impl Sizes {
    /// How many times the mean a box may be, and still share a grid with the rest.
    const SPREAD: u32 = 4;

    fn of(items: &[Item]) -> Self {
        let (mut largest, mut total) = (UVec2::ZERO, [0; 2]);
        for size in items.iter().map(Item::size) {
            largest = largest.max(size);
            total = [total[0] + u64::from(size.x), total[1] + u64::from(size.y)];
        }
        let [x, y] = total.map(|total| total.div_ceil(items.len() as u64) as u32);
        Self { largest, mean: uvec2(x, y) }
    }

    /// Splits off the few boxes, if any, that would make cells larger than `needed` anyway.
    fn split<'a>(&self, items: &'a mut [Item], needed: UVec2) -> Option<[&'a mut [Item]; 2]> {
        let limit = self.largest / Self::SPREAD;
        let axis = (0..2)
            .find(|&axis| limit[axis] > self.mean[axis] && self.largest[axis] >= needed[axis])?;
        let mut large = 0;
        for index in 0..items.len() {
            if items[index].size()[axis] > limit[axis] {
                items.swap(index, large);
                large += 1;
            }
        }
        Some(items.split_at_mut(large).into())
    }
}

#[derive(Debug, Default)]
struct Finder {
    columns: Columns,
    grid: Grid,
    found: Found,
}

impl Finder {
    fn within(&mut self, items: &mut [Item]) {
        if items.len() <= FEW_WITHIN {
            self.columns.fill(items);
            return self.run(Job::EveryPair(items), Order::Rising);
        }
        let sizes = Sizes::of(items);
        if let Some([large, small]) = sizes.split(items, UVec2::ZERO) {
            self.within(large);
            self.between(large, small, Order::Rising);
            return self.within(small);
        }
        self.grid.fill(&mut self.columns, items, sizes.largest, None);
        self.run(Job::NearPairs, Order::Rising);
    }

    /// `order` takes the boxes of `a` as the queries.
    fn between(&mut self, a: &mut [Item], b: &mut [Item], order: Order) {
        if a.len() < b.len() {
            return self.between(b, a, order.reversed());
        } else if b.is_empty() {
            return;
        } else if b.len() <= FEW {
            self.columns.fill(a);
            return self.run(Job::EveryBox(b, a.len()), order.reversed());
        }
        let (a_sizes, b_sizes) = (Sizes::of(a), Sizes::of(b));
        if let Some(halves) = a_sizes.split(a, b_sizes.largest) {
            return halves.into_iter().for_each(|half| self.between(half, b, order));
        } else if let Some(halves) = b_sizes.split(b, a_sizes.largest) {
            return halves.into_iter().for_each(|half| self.between(a, half, order));
        }
        self.grid.fill(&mut self.columns, b, b_sizes.largest, Some(a_sizes.largest));
        self.run(Job::NearBoxes(a), order);
    }

    fn run(&mut self, job: Job, order: Order) {
        dispatch!(Level::new(), simd => {
            let mut scan = Scan::new(simd, &self.columns, &mut self.found);
            match job {
                Job::EveryPair(items) => {
                    for (at, item) in items.iter().enumerate() {
                        scan.test(*item, 0..at);
                    }
                }
                Job::EveryBox(queries, count) => {
                    for query in queries {
                        scan.test(*query, 0..count);
                    }
                }
                Job::NearPairs => self.grid.pair_up(&mut scan),
                Job::NearBoxes(queries) => self.grid.answer(&mut scan, queries),
            }
            scan.finish(order);
        });
    }
}

/// What to test, once the columns are filled.
#[derive(Clone, Copy)]
enum Job<'a> {
    /// These boxes, which the columns hold in order, against each other.
    EveryPair(&'a [Item]),
    /// These queries against the given number of boxes.
    EveryBox(&'a [Item], usize),
    /// The grid's boxes against each other.
    NearPairs,
    /// These queries against the grid.
    NearBoxes(&'a [Item]),
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{IVec2, Rng, rect};

    /// Mostly small boxes, with some that are empty, long, huge or at the ends of the coordinates.
    fn scene(rng: &mut Rng, world: i32) -> Vec<Rect> {
        let (count, odd) = (*rng.pick(&[0, 5, 40, 400]).unwrap(), *rng.pick(&[0, 3, 50]).unwrap());
        let side = *rng.pick(&[1, 8, 32, 33]).unwrap();
        let span = |rng: &mut Rng| match rng.one_in(odd) {
            true if rng.one_in(20) => (i32::MIN, i32::MAX),
            true if rng.one_in(20) => (i32::MAX - rng.range(0..=9), i32::MAX),
            is_odd => {
                let low = rng.range(-world..=world);
                let longest = if is_odd { 1 << rng.range(0..=24) } else { side };
                (low, low + rng.range(0..=longest))
            }
        };
        let area = |_| {
            let (x, y) = (span(rng), span(rng));
            Rect { min: IVec2::new(x.0, y.0), max: IVec2::new(x.1, y.1) }
        };
        (0..count).map(area).collect()
    }

    fn every_pair(a: &[Rect], b: &[Rect]) -> Vec<[u32; 2]> {
        let pairs = (0..a.len()).flat_map(|i| (0..b.len()).map(move |j| [i, j]));
        pairs.filter(|&[i, j]| a[i].overlaps(b[j])).map(|pair| pair.map(|id| id as u32)).collect()
    }

    fn sorted(pairs: &[[u32; 2]]) -> Vec<[u32; 2]> {
        let mut pairs = pairs.to_vec();
        pairs.sort_unstable();
        pairs
    }

    #[test]
    fn finds_the_same_pairs_as_testing_every_one() {
        let (mut search, mut total) = (Search::default(), 0);
        for seed in 0..600 {
            let rng = &mut Rng::new(seed);
            let world = *rng.pick(&[0, 40, 300, 2_000, 1 << 29]).unwrap();
            let (a, b) = (scene(rng, world), scene(rng, world));
            assert_eq!(sorted(search.between(&a, &b)), every_pair(&a, &b), "seed {seed}");
            let mut inside = every_pair(&a, &a);
            inside.retain(|[i, j]| i < j);
            assert_eq!(sorted(search.within(&a)), inside, "seed {seed}");
            total += inside.len();
        }
        assert!(total > 100_000);
    }

    #[test]
    fn tiles_that_only_touch_do_not_pair() {
        let tiles: Vec<_> = (0..400).map(|at| rect(at % 20 * 16, at / 20 * 16, 16, 16)).collect();
        assert!(Search::default().within(&tiles).is_empty());
    }
}
