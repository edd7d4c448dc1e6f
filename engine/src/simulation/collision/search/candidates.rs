//! The host's fast way to find the pairs of a rule that may touch. No target machine could afford it.

use super::Sorter;
use crate::collision::{Body, Groups, Search};
use crate::math::Rect;

/// The most pairs that the host will work through for one rule in one tick.
pub(crate) const MAX_PAIRS: usize = 1 << 22;

/// With no more pairs than this, looking at each is quicker than a search and a sort.
const FEW_PAIRS: usize = 256;

/// So many bodies are piled up that their contacts would use up the host's memory.
#[derive(Debug, thiserror::Error)]
#[error(
    "over {MAX_PAIRS} of its pairs are close enough to touch in one tick. Spread its bodies out; \
     one that is given no `Position` stands at (0, 0)."
)]
pub(crate) struct Crowded;

pub(crate) struct Candidates {
    search: Search,
    boxes: [Vec<Rect>; 2],
    /// A body that wraps has a second box, after all the first ones. These are those bodies' places.
    leavers: [Vec<u32>; 2],
    pairs: Vec<[u32; 2]>,
    sorter: Sorter<[u32; 2]>,
}

impl Default for Candidates {
    fn default() -> Self {
        let (boxes, leavers, pairs, sorter) = Default::default();
        Self { search: Search::stopping_after(MAX_PAIRS), boxes, leavers, pairs, sorter }
    }
}

impl Candidates {
    /// The pairs of `groups` whose swept boxes overlap, in the order of their ids.
    ///
    /// `sides` are the two groups' bodies. The same slice twice is searched in half the time.
    pub(crate) fn of(
        &mut self,
        groups: &Groups,
        sides: [&[Body]; 2],
    ) -> Result<&mut Vec<[u32; 2]>, Crowded> {
        self.pairs.clear();
        if groups.pair_count() == 0 {
            return Ok(&mut self.pairs);
        }
        let [a, b] = &mut self.boxes;
        let fill = |boxes: &mut Vec<Rect>, group: &[Body]| {
            boxes.clear();
            let mut all_go_straight = true;
            boxes.extend(group.iter().map(|body| {
                all_go_straight &= body.goes_straight();
                body.swept_bounds()
            }));
            all_go_straight
        };
        let is_one_slice = std::ptr::eq(sides[0], sides[1]);
        let all_go_straight = fill(a, sides[0]) & (is_one_slice || fill(b, sides[1]));
        if groups.pair_count() <= FEW_PAIRS {
            for (i, first) in a.iter().enumerate() {
                for (j, &second) in if is_one_slice { &*a } else { &*b }.iter().enumerate() {
                    let is_level = first.min.y < second.max.y && second.min.y < first.max.y;
                    if is_level && first.overlaps(second) && groups.is_pair(i, j) {
                        self.pairs.push([i as u32, j as u32]);
                    }
                }
            }
            return Ok(&mut self.pairs);
        }
        let wraps = !all_go_straight
            && split_wraps(a, sides[0], &mut self.leavers[0])
                | (!is_one_slice && split_wraps(b, sides[1], &mut self.leavers[1]));
        let found = if is_one_slice { self.search.within(a) } else { self.search.between(a, b) };
        if found.len() > MAX_PAIRS {
            return Err(Crowded);
        }
        self.pairs.extend(found);
        if wraps {
            for pair in &mut self.pairs {
                let [i, j] = [0, 1].map(|side| {
                    let leavers = &self.leavers[if is_one_slice { 0 } else { side }];
                    (pair[side] as usize)
                        .checked_sub(sides[side].len())
                        .map_or(pair[side], |n| leavers[n])
                });
                *pair = if is_one_slice { [i.min(j), i.max(j)] } else { [i, j] };
            }
        }
        if wraps || !is_one_slice && groups.share_a_body() {
            self.pairs.retain(|&[i, j]| groups.is_pair(i as usize, j as usize));
        }
        self.sorter.sort(&mut self.pairs, groups.b.len(), |&[_, j]| j as usize);
        self.sorter.sort(&mut self.pairs, groups.a.len(), |&[i, _]| i as usize);
        if wraps {
            self.pairs.dedup();
        }
        Ok(&mut self.pairs)
    }
}

/// Gives each body that wraps a box at each edge, in place of one across the screen. Says whether any does.
fn split_wraps(boxes: &mut Vec<Rect>, group: &[Body], leavers: &mut Vec<u32>) -> bool {
    leavers.clear();
    for (index, body) in group.iter().enumerate().filter(|(_, body)| !body.goes_straight()) {
        let mut sides = body.side_bounds();
        if let (Some(leaving), Some(arriving)) = (sides.next(), sides.next()) {
            boxes[index] = arriving;
            boxes.push(leaving);
            leavers.push(index as u32);
        }
    }
    !leavers.is_empty()
}
