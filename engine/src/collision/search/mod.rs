//! The host's search for overlapping boxes.

use crate::math::Rect;

/// Finds the overlapping pairs among boxes. Keep one, so that its memory is reused.
#[derive(Debug, Default)]
pub struct Search {
    pairs: Vec<[u32; 2]>,
}

impl Search {
    /// Each `[i, j]` for which `a[i]` overlaps `b[j]`, once, in no particular order.
    pub fn between(&mut self, a: &[Rect], b: &[Rect]) -> &[[u32; 2]] {
        self.pairs.clear();
        for (i, a) in (0..).zip(a) {
            self.pairs.extend((0..).zip(b).filter(|(_, b)| a.overlaps(**b)).map(|(j, _)| [i, j]));
        }
        &self.pairs
    }

    /// Each `[i, j]` with `i < j` whose boxes overlap, once, in no particular order.
    pub fn within(&mut self, boxes: &[Rect]) -> &[[u32; 2]] {
        self.between(boxes, boxes);
        self.pairs.retain(|[i, j]| i < j);
        &self.pairs
    }
}
