//! What a strategy has found in one tick.

use crate::collision::search::Crowded;
use crate::collision::{Body, BodyId, Touch};
use bevy_ecs::entity::Entity;

/// A strategy either reports the pairs that it has tested, or lists the near ones.
#[derive(Default)]
pub(crate) struct Findings {
    pub(crate) reports: Vec<Report>,
    /// Pairs in order, whose true shapes contact memory tests only as far as it needs to.
    pub(crate) near: Vec<[u32; 2]>,
    /// Why there are no findings, if the search gave up.
    pub(crate) failure: Option<Crowded>,
}

/// The result of testing one pair.
#[derive(Clone, Copy)]
pub(crate) struct Report {
    pub(crate) pair: [u32; 2],
    pub(crate) touch: Option<Touch>,
}

/// The pairs that may be touching, in order.
pub(super) trait Suspects {
    fn count(&self) -> usize;
    /// The bodies of the pair at `place`.
    fn who(&self, place: usize) -> ([BodyId; 2], [Entity; 2]);
    /// Its lowest parts that overlap at the end of the tick, if any do.
    fn at_end(&self, place: usize) -> Option<[u16; 2]>;
    /// A quick look, which says `false` only if it does not [`touch`](Self::touch).
    fn may_touch(&self, place: usize) -> bool;
    /// How it first touches in the tick, if it does.
    fn touch(&self, place: usize) -> Option<Touch>;
}

/// Pairs that a strategy has tested.
pub(super) struct Tested<'a> {
    pub sides: [&'a [Body]; 2],
    pub reports: &'a [Report],
}

impl Suspects for Tested<'_> {
    fn count(&self) -> usize {
        self.reports.len()
    }

    fn who(&self, place: usize) -> ([BodyId; 2], [Entity; 2]) {
        let [a, b] = pick(self.sides, self.reports[place].pair);
        ([a.id, b.id], [a.entity, b.entity])
    }

    fn at_end(&self, place: usize) -> Option<[u16; 2]> {
        self.touch(place)?.at_end
    }

    fn may_touch(&self, place: usize) -> bool {
        self.touch(place).is_some()
    }

    fn touch(&self, place: usize) -> Option<Touch> {
        self.reports[place].touch
    }
}

/// The two items that `pair` names.
#[inline(always)]
pub(super) fn pick<T>([a, b]: [&[T]; 2], [i, j]: [u32; 2]) -> [&T; 2] {
    [&a[i as usize], &b[j as usize]]
}
