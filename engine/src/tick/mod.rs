//! What every other part shares: the number of a tick, its schedules, and the run's problems.

mod problems;

pub use problems::Problems;

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use serde::{Deserialize, Serialize};

/// The number of a tick, from 0. As a resource: the tick that is running, or that has just run.
#[derive(
    Resource,
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
)]
pub struct Tick(pub u64);

/// The schedule in which the platform freezes the picture and prices it, after all motion.
/// The collision rules follow it.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Draw;

/// The schedule for optional systems, gated by [`fits`](crate::budget::fits). It follows the rules.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Spare;

/// The schedule in which the platform offers the gate its decoration, last of all optional work.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Decorate;

/// The schedule for systems that answer hits. What they change shows in the next picture.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct React;

/// The set, in `Last`, for systems that only watch the finished tick. They need no price.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Observe;
