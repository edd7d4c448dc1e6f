//! What a strategy has found in one tick.

use crate::collision::search::Crowded;
use crate::collision::{Body, Touch};

/// A strategy either reports the pairs that it has tested, or lists the near ones.
#[derive(Default)]
pub(crate) struct Findings {
    pub(crate) reports: Vec<Report>,
    /// Pairs in order, whose true shapes contact memory tests only as far as it needs to.
    pub(crate) near: Vec<[u32; 2]>,
    /// Why there are no findings, if the search gave up.
    pub(crate) failure: Option<Crowded>,
}

/// A pair that may be touching.
pub(crate) trait Finding {
    /// Its places in the two groups.
    fn pair(&self) -> [u32; 2];
    /// The lowest parts that overlap at the end of the tick, if any do.
    fn at_end(&self, a: &Body, b: &Body) -> Option<[u16; 2]>;
    /// How they first touch in the tick, if they do.
    fn touch(&self, a: &Body, b: &Body) -> Option<Touch>;
}

/// The result of testing one pair.
#[derive(Clone, Copy)]
pub(crate) struct Report {
    pub(crate) pair: [u32; 2],
    pub(crate) touch: Option<Touch>,
}

impl Finding for Report {
    fn pair(&self) -> [u32; 2] {
        self.pair
    }

    fn at_end(&self, _: &Body, _: &Body) -> Option<[u16; 2]> {
        self.touch?.at_end
    }

    fn touch(&self, _: &Body, _: &Body) -> Option<Touch> {
        self.touch
    }
}

impl Finding for [u32; 2] {
    #[inline(always)]
    fn pair(&self) -> [u32; 2] {
        *self
    }

    #[inline(always)]
    fn at_end(&self, a: &Body, b: &Body) -> Option<[u16; 2]> {
        a.overlap(b)
    }

    #[inline(always)]
    fn touch(&self, a: &Body, b: &Body) -> Option<Touch> {
        a.sweep(b)
    }
}
