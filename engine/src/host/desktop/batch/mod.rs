//! The options that play a game many times, each in a process of its own.

mod compare;
mod relaunch;
mod search;

pub(super) use compare::Comparison;
pub(super) use search::SeedSearch;
