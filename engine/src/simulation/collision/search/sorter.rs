//! Sorting by a small whole number, in linear time.

/// A counting sort that keeps its memory between uses.
#[derive(Debug)]
pub(crate) struct Sorter<T> {
    starts: Vec<u32>,
    spare: Vec<T>,
}

impl<T> Default for Sorter<T> {
    fn default() -> Self {
        Self { starts: Vec::new(), spare: Vec::new() }
    }
}

impl<T: Copy> Sorter<T> {
    /// Sorts `items` by `key`, which is below `limit`. Items with equal keys keep their order.
    pub(crate) fn sort(&mut self, items: &mut Vec<T>, limit: usize, key: impl Fn(&T) -> usize) {
        let Some(&filler) = items.first() else { return };
        self.starts.clear();
        self.starts.resize(limit, 0);
        self.spare.resize(items.len(), filler);
        let (starts, sorted) = (&mut self.starts[..], &mut self.spare[..]);
        items.iter().for_each(|item| starts[key(item)] += 1);
        starts.iter_mut().fold(0, |total, start| total + std::mem::replace(start, total));
        for item in items.iter() {
            let start = &mut starts[key(item)];
            sorted[*start as usize] = *item;
            *start += 1;
        }
        std::mem::swap(items, &mut self.spare);
    }
}
