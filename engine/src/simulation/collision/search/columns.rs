//! Boxes stored side by side, for vector instructions to load.

use super::Item;
use crate::math::Rect;

/// The boxes in one vector.
pub(super) const LANES: usize = 16;

/// The four edges and the id of each box, as five columns. Each has a spare vector at its end.
#[derive(Debug, Default)]
pub(super) struct Columns {
    columns: [Vec<i32>; 5],
    count: usize,
}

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

    /// Left, top, right, bottom and id.
    #[inline(always)]
    pub fn slices(&self) -> [&[i32]; 5] {
        let [left, top, right, bottom, ids] = &self.columns;
        let length = ids.len();
        [&left[..length], &top[..length], &right[..length], &bottom[..length], ids]
    }
}
