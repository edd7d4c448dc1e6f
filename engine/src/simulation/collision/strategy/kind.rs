//! The strategies that can be asked for by name.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::num::NonZeroU16;
use std::str::FromStr;

/// A strategy by name, as `--strategy` takes it.
///
/// ```
/// # use beamtime::prelude::*;
/// assert_eq!("all-pairs".parse::<StrategyKind>().unwrap(), StrategyKind::AllPairs);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum StrategyKind {
    /// `auto`: exact, and as cheap as the machine allows.
    #[default]
    Auto,
    /// `all-pairs`: exact, by brute force.
    AllPairs,
    /// `every-nth:N`: all pairs, but only at the end of every Nth tick. It can miss.
    EveryNth(NonZeroU16),
    /// `round-robin`: two bodies of the first group a tick. It can miss.
    RoundRobin,
}

impl fmt::Display for StrategyKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Auto => f.pad("auto"),
            Self::AllPairs => f.pad("all-pairs"),
            Self::EveryNth(n) => f.pad(&format!("every-nth:{n}")),
            Self::RoundRobin => f.pad("round-robin"),
        }
    }
}

/// A name that is not a [`StrategyKind`].
#[derive(Debug, thiserror::Error)]
#[error(
    "`{0}` is not a strategy; use auto, all-pairs, round-robin, or every-nth:N with N from 1 to 65535"
)]
pub struct UnknownStrategy(String);

impl FromStr for StrategyKind {
    type Err = UnknownStrategy;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let every_nth = || name.strip_prefix("every-nth:")?.parse().ok().map(Self::EveryNth);
        let mut plain = [Self::Auto, Self::AllPairs, Self::RoundRobin].into_iter();
        let found = plain.find(|kind| kind.to_string() == name).or_else(every_nth);
        found.ok_or_else(|| UnknownStrategy(name.into()))
    }
}
