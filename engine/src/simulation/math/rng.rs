//! Seeded random numbers.

use bevy_ecs::prelude::*;
use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;
use std::panic::Location;

/// The game's random numbers (PCG32). The same seed gives the same numbers on every host.
///
/// ```
/// # use beamtime::prelude::*;
/// let roll = Rng::new(7).range(1..=6); // A system takes `ResMut<Rng>`, which `--seed` has seeded.
/// assert!((1..=6).contains(&roll) && roll == Rng::new(7).range(1..=6));
/// ```
#[derive(Resource, Clone, Debug)]
pub struct Rng {
    source: oorandom::Rand32,
    /// Where an empty range was last asked for.
    empty_range: Option<&'static Location<'static>>,
}

impl Rng {
    /// The sequence for `seed`.
    pub fn new(seed: u64) -> Self {
        Self { source: oorandom::Rand32::new(seed), empty_range: None }
    }

    /// PCG32's state and increment, from which a port of the game can make the same numbers.
    pub fn state(&self) -> [u64; 2] {
        self.source.state().into()
    }

    /// 32 random bits.
    pub fn bits(&mut self) -> u32 {
        self.source.rand_u32()
    }

    /// A number from the range, both ends included. An empty range, such as `5..=1`, gives its
    /// start, and the run warns of it.
    #[track_caller]
    pub fn range(&mut self, range: RangeInclusive<i32>) -> i32 {
        let (low, high) = range.into_inner();
        if high < low {
            self.empty_range = Some(Location::caller());
        }
        let offset = match high.max(low).abs_diff(low).checked_add(1) {
            Some(count) => self.source.rand_range(0..count),
            None => self.bits(),
        };
        low.wrapping_add_unsigned(offset)
    }

    /// True once in `times` calls, on average. 0 is never true.
    pub fn one_in(&mut self, times: u32) -> bool {
        times > 0 && self.source.rand_range(0..times) == 0
    }

    /// One of `items`, or `None` if there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.source.rand_range(0..items.len().max(1) as u32) as usize)
    }

    /// Where an empty range was asked for since the last call, if anywhere.
    pub(crate) fn take_empty_range(&mut self) -> Option<&'static Location<'static>> {
        self.empty_range.take()
    }
}

impl PartialEq for Rng {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source
    }
}

impl Default for Rng {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Hash for Rng {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.source.state().hash(hasher);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn a_range_gives_both_its_ends_and_nothing_beyond() {
        let mut rng = Rng::new(1);
        let seen: BTreeSet<i32> = (0..200).map(|_| rng.range(-2..=2)).collect();
        assert_eq!(seen, BTreeSet::from([-2, -1, 0, 1, 2]));
        assert_ne!(rng.range(i32::MIN..=i32::MAX), rng.range(i32::MIN..=i32::MAX));
    }
}
