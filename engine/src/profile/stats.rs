//! The least, median, mean and greatest of a long series, in bounded memory.

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

/// One number from each tick of a run, summed up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, serde::Deserialize)]
pub struct Stats {
    /// The least.
    pub min: u32,
    /// The middle one, or the mean of the two in the middle.
    #[serde(serialize_with = "whole_if_possible")]
    pub median: f64,
    /// The mean.
    #[serde(serialize_with = "whole_if_possible")]
    pub mean: f64,
    /// The greatest.
    pub max: u32,
}

fn whole_if_possible<S: Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    match number.fract() {
        0.0 => serializer.serialize_u64(*number as u64),
        _ => serializer.serialize_f64(*number),
    }
}

/// How often each value has come up.
#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    /// By value, less its `dropped_bits` low bits.
    counts: FxHashMap<u32, u64>,
    dropped_bits: u32,
    /// The latest value, and how many times in a row it has come up. These are not in `counts` yet.
    streak: (u32, u64),
    range: Option<(u32, u32)>,
    sum: u128,
    added: u64,
}

impl Tally {
    /// Past this many distinct values, neighbours are merged and the median is rounded down.
    const MOST_VALUES: usize = 100_000;

    pub(super) fn add(&mut self, value: u32) {
        let (min, max) = self.range.unwrap_or((value, value));
        self.range = Some((min.min(value), max.max(value)));
        self.sum += u128::from(value);
        self.added += 1;
        if value != self.streak.0 {
            self.end_streak(value);
        }
        self.streak.1 += 1;
    }

    fn end_streak(&mut self, next: u32) {
        let (value, count) = std::mem::replace(&mut self.streak, (next, 0));
        *self.counts.entry(value >> self.dropped_bits).or_default() += count;
        while self.counts.len() > Self::MOST_VALUES {
            self.dropped_bits += 1;
            for (value, count) in std::mem::take(&mut self.counts) {
                *self.counts.entry(value >> 1).or_default() += count;
            }
        }
    }

    /// The figures over `ticks` ticks, with 0 for each tick that added no value.
    pub(super) fn stats(&self, ticks: u64) -> Stats {
        let Some((min, max)) = self.range else { return Stats::default() };
        let zeros = ticks - self.added;
        let values = self.counts.iter().map(|(value, count)| (value << self.dropped_bits, *count));
        let mut sorted: Vec<_> = values.map(|(value, count)| (value.max(min), count)).collect();
        sorted.extend([(0, zeros), self.streak]);
        sorted.sort_unstable();
        let nth = |place: u64| {
            let mut passed = 0;
            let found = sorted.iter().find(|(_, count)| {
                passed += count;
                passed > place
            });
            found.map_or(0.0, |&(value, _)| f64::from(value))
        };
        Stats {
            min: if zeros > 0 { 0 } else { min },
            median: (nth((ticks - 1) / 2) + nth(ticks / 2)) / 2.0,
            mean: self.sum as f64 / ticks as f64,
            max,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Rng;

    #[test]
    fn the_figures_match_those_of_a_sorted_list() {
        let mut rng = Rng::new(1);
        for ticks in 1..60 {
            let mut tally = Tally::default();
            let mut all: Vec<u32> = (0..ticks).map(|_| rng.range(-3..=20).max(0) as u32).collect();
            all.iter().filter(|value| **value > 0).for_each(|value| tally.add(*value));
            all.sort_unstable();
            let expected = Stats {
                min: all[0],
                median: f64::from(all[(ticks - 1) / 2] + all[ticks / 2]) / 2.0,
                mean: f64::from(all.iter().sum::<u32>()) / ticks as f64,
                max: all[ticks - 1],
            };
            assert_eq!(tally.stats(ticks as u64), expected);
        }
    }

    #[test]
    fn a_million_distinct_values_take_bounded_memory_and_keep_their_extremes() {
        let mut tally = Tally::default();
        (5..1_000_006).for_each(|value| tally.add(value));
        let stats = tally.stats(1_000_001);
        assert!(tally.counts.len() <= Tally::MOST_VALUES);
        assert_eq!((stats.min, stats.mean, stats.max), (5, 500_005.0, 1_000_005));
        assert_eq!(stats.median, 500_000.0);
    }
}
