//! The two groups of a rule in one tick.

use super::{Bodies, Body, BodyId, GroupSet, find};
use crate::Tick;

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
    /// How many bodies the game has said that each is meant to hold, or 0.
    pub capacity: [usize; 2],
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

    /// Both groups, for as long as no test has changed their shapes: one group is then the same slice twice.
    pub(crate) fn true_sides(&self) -> [&[Body]; 2] {
        [&self.a, if self.is_one_group() { &self.a } else { &self.b }]
    }

    /// Whether some body is in both groups.
    pub(crate) fn share_a_body(&self) -> bool {
        self.b.iter().any(|body| body.groups.meets(self.sets[0]))
    }

    /// Whether both of these bodies are still in their groups.
    pub(crate) fn holds(&self, [a, b]: [BodyId; 2]) -> bool {
        find(&self.a, a).is_some() && find(&self.b, b).is_some()
    }

    pub(crate) fn gather(&mut self, bodies: &Bodies, sets: [GroupSet; 2], tick: Tick) {
        (self.tick, self.sets) = (tick, sets);
        for (group, set) in [&mut self.a, &mut self.b].into_iter().zip(sets) {
            let mut count = 0;
            for body in bodies.iter().filter(|body| body.groups.meets(set)) {
                match group.get_mut(count) {
                    Some(slot) => slot.copy_from(body),
                    None => group.push(body.clone()),
                }
                count += 1;
            }
            group.truncate(count);
        }
    }
}
