//! The two groups of a rule in one tick.

use super::bodies::find;
use super::{Bodies, Body, BodyId, GroupSet, Search};
use crate::Tick;
use crate::math::Rect;

/// A rule's own copy of its two groups in one tick, each in the order of ids. A deferred rule keeps
/// these as its stored paths.
#[derive(Clone, Debug, Default)]
pub struct Groups {
    /// The tick that they describe.
    pub tick: Tick,
    /// The first group.
    pub a: Vec<Body>,
    /// The second group. For a group against itself, the same bodies again.
    pub b: Vec<Body>,
    sets: [GroupSet; 2],
}

impl Groups {
    /// Whether the rule tests one group against itself.
    pub fn is_one_group(&self) -> bool {
        self.sets[0] == self.sets[1]
    }

    /// How many pairs there are to test, at most.
    pub fn pair_count(&self) -> usize {
        match self.is_one_group() {
            true => self.a.len() * self.a.len().saturating_sub(1) / 2,
            false => self.a.len().saturating_mul(self.b.len()),
        }
    }

    /// Whether `a[i]` and `b[j]` are a pair of the rule. A body does not meet itself, and two bodies
    /// that are each in both groups meet once, with the older as `a`.
    #[inline]
    pub fn is_pair(&self, i: usize, j: usize) -> bool {
        let (a, b) = (&self.a[i], &self.b[j]);
        a.id < b.id || !(a.groups.meets(self.sets[1]) && b.groups.meets(self.sets[0]))
    }

    /// Whether both of these bodies are still in their groups.
    pub(super) fn holds(&self, [a, b]: [BodyId; 2]) -> bool {
        find(&self.a, a).is_some() && find(&self.b, b).is_some()
    }

    pub(super) fn gather(&mut self, bodies: &Bodies, sets: [GroupSet; 2], tick: Tick) {
        (self.tick, self.sets) = (tick, sets);
        for (group, set) in [&mut self.a, &mut self.b].into_iter().zip(sets) {
            group.clear();
            group.extend(bodies.iter().filter(|body| body.groups.meets(set)).cloned());
        }
    }
}

/// The host's fast way to find the pairs that may touch. No target machine could afford it.
#[derive(Default)]
pub(super) struct Candidates {
    search: Search,
    boxes: [Vec<Rect>; 2],
}

impl Candidates {
    /// The pairs of `groups` whose swept boxes overlap, in no particular order.
    pub(super) fn of<'a>(&'a mut self, groups: &'a Groups) -> impl Iterator<Item = [usize; 2]> {
        let [a, b] = &mut self.boxes;
        let fill = |boxes: &mut Vec<Rect>, group: &[Body]| {
            boxes.clear();
            boxes.extend(group.iter().map(Body::swept_bounds));
        };
        fill(a, &groups.a);
        let one_group = groups.is_one_group();
        let found = if one_group {
            self.search.within(a)
        } else {
            fill(b, &groups.b);
            self.search.between(a, b)
        };
        let ordered = move |&[i, j]: &[u32; 2]| if one_group && i > j { [j, i] } else { [i, j] };
        let pairs = found.iter().map(ordered).map(|pair| pair.map(|index| index as usize));
        pairs.filter(|&[i, j]| groups.is_pair(i, j))
    }
}
