//! The two groups of a rule in one tick.

use super::{Bodies, Body, BodyId, GroupSet, find};
use crate::Tick;

/// A rule's own copy of its two groups in one tick, each in the order of ids. A deferred rule keeps
/// these as its stored paths. Tiles that are chosen by class are here as a body for each cell that
/// something passes over, so an id may come and go, and need not be the highest when it comes.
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
    /// Whether some body is a tile map, or one of its cells.
    pub(crate) has_map: bool,
    /// Whether some body was put back.
    pub(crate) has_put_back: bool,
    /// The pairs whose hit a `Rebound` has just answered, in order.
    pub(crate) answered: Vec<[BodyId; 2]>,
    /// The cells that were read to find those with contacts of their own.
    pub(crate) cells_read: usize,
}

impl Groups {
    /// Whether the rule tests one group against itself.
    pub fn is_one_group(&self) -> bool {
        self.sets[0] == self.sets[1]
    }

    /// The groups that the rule names. A body is in one if its own `groups` meet it.
    pub fn sets(&self) -> [GroupSet; 2] {
        self.sets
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
        self.pair([a, b]).is_some()
    }

    /// Whether a reaction has ended any contact of these two before the tick began. A `Rebound` always
    /// does, so that a body that has since grown into the wall, or is pressed into it, hits it again.
    pub(crate) fn were_parted(&self, a: &Body, b: &Body) -> bool {
        self.answered.binary_search(&[a.id, b.id]).is_ok()
            || (a.put_back || b.put_back) && a.at_start().overlap(&b.at_start()).is_none()
    }

    pub(crate) fn pair(&self, [a, b]: [BodyId; 2]) -> Option<[&Body; 2]> {
        Some([find(&self.a, a)?, find(&self.b, b)?])
    }

    pub(crate) fn gather(&mut self, bodies: &Bodies, sets: [GroupSet; 2], tick: Tick) {
        (self.tick, self.sets) = (tick, sets);
        (self.has_map, self.has_put_back, self.cells_read) = (false, false, 0);
        for (group, set) in [&mut self.a, &mut self.b].into_iter().zip(sets) {
            let mut count = 0;
            for body in bodies.iter().filter(|body| body.groups.meets(set)) {
                match group.get_mut(count) {
                    Some(slot) => slot.copy_from(body),
                    None => group.push(body.clone()),
                }
                self.has_map |= body.is_map();
                self.has_put_back |= body.put_back;
                count += 1;
            }
            group.truncate(count);
        }
        if self.has_map {
            self.separate_cells();
        }
    }

    /// Replaces each map whose cells have their own contacts by the cells that may be touched.
    fn separate_cells(&mut self) {
        let cells = [(&self.a, &self.b), (&self.b, &self.a)].map(|(group, others)| {
            let mut cells = Vec::new();
            for map in group.iter().filter(|body| body.has_separate_cells()) {
                self.cells_read += map.separate_near(others, &mut cells);
            }
            cells
        });
        for (group, cells) in [&mut self.a, &mut self.b].into_iter().zip(cells) {
            group.retain(|body| !body.has_separate_cells());
            group.extend(cells);
        }
    }
}
