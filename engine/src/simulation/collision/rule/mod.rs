//! Rules: which groups meet, how they are tested, and what gives when the frame is full.

mod gate;
mod register;
mod selection;
mod state;

pub(super) use gate::bill_impacts;
pub(crate) use gate::run_rules;
pub use register::AddCollisionRule;
pub use state::{Activity, RuleState, Rules, Totals};

use super::{Strategy, StrategyKind, Test, TrueShapes};
use crate::budget::Ticks;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleConfigs, ScheduleLabel};
use bevy_ecs::system::ScheduleSystem;
use std::fmt;
use std::marker::PhantomData;

/// Says that entities with the component `A` hit entities with `B`. The two may be the same.
///
/// With no further choice the rule is required and exact: it loses no hit, and none is late.
///
/// ```
/// # use beamtime::prelude::*;
/// # #[derive(Component)] struct Shot;
/// # #[derive(Component)] struct Rock;
/// # #[derive(Component)] struct Ship;
/// # #[derive(Component)] struct Coin;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// app.add_collision_rule(Rule::<Shot, Rock>::new())
///     .add_collision_rule(Rule::<Ship, Coin>::new().deferrable(Ticks(4)).named("pickups"));
/// let rules = app.world().resource::<Rules>();
/// assert!(rules.iter().map(|rule| rule.name()).eq(["shot-rock", "pickups"]));
/// ```
pub struct Rule<A, B> {
    name: Option<String>,
    tier: Tier,
    capacity: [usize; 2],
    strategy: Choice,
    test: Box<dyn Test>,
    systems: Vec<ScheduleConfigs<ScheduleSystem>>,
    groups: PhantomData<fn(A, B)>,
}

/// What gives when a rule does not fit the frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tier {
    /// The budget: the rule runs anyway, and the frame overruns.
    Required,
    /// Time: the rule waits up to this long, then catches up. Its hits come late, but none is lost.
    Deferrable(Ticks),
    /// Hits: the rule is skipped for the tick.
    Cosmetic,
}

impl fmt::Display for Tier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Required => "required",
            Self::Deferrable(_) => "deferrable",
            Self::Cosmetic => "cosmetic",
        })
    }
}

/// A rule's own strategy: a [`StrategyKind`], or any [`Strategy`] put together by the game.
///
/// ```
/// # use beamtime::prelude::*;
/// assert!(matches!(Choice::from(StrategyKind::AllPairs), Choice::Kind(_)));
/// assert!(matches!(Choice::from(RoundRobin::default().picks(3)), Choice::Custom(_)));
/// ```
pub enum Choice {
    /// The machine's strategy of this kind.
    Kind(StrategyKind),
    /// This very strategy.
    Custom(Box<dyn Strategy>),
}

impl From<StrategyKind> for Choice {
    fn from(kind: StrategyKind) -> Self {
        Self::Kind(kind)
    }
}

impl<S: Strategy> From<S> for Choice {
    fn from(strategy: S) -> Self {
        Self::Custom(Box::new(strategy))
    }
}

/// The label of a rule's own `Schedule`, by the rule's name. The gate runs it or holds it back as a
/// whole. Its systems must be ordered, among themselves and against [`Detect`], wherever they conflict.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RuleSchedule(pub &'static str);

/// The set, in a [`RuleSchedule`], that tests the pairs and sends the messages.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Detect;

impl<A: Component, B: Component> Rule<A, B> {
    /// The longest that a rule may be deferred.
    pub const MAX_DEFERRAL: Ticks = Ticks(255);

    /// A required, exact rule, named after its groups: `Rule::<Shot, BigRock>` is `shot-big-rock`.
    pub fn new() -> Self {
        Self {
            name: None,
            tier: Tier::Required,
            capacity: [0; 2],
            strategy: StrategyKind::Auto.into(),
            test: Box::new(TrueShapes),
            systems: Vec::new(),
            groups: PhantomData,
        }
    }

    /// Gives it another name in reports and the overlay.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Lets it wait up to `limit` ticks for a frame with room. See [`Tier::Deferrable`].
    pub fn deferrable(self, limit: Ticks) -> Self {
        Self { tier: Tier::Deferrable(limit), ..self }
    }

    /// Lets it be skipped in a frame with no room. See [`Tier::Cosmetic`].
    pub fn cosmetic(self) -> Self {
        Self { tier: Tier::Cosmetic, ..self }
    }

    /// Says how many bodies each group is meant to hold, so that even the first ticks are priced by a
    /// routine for that many. More are still tested.
    pub fn capacity(self, a: usize, b: usize) -> Self {
        Self { capacity: [a, b], ..self }
    }

    /// Chooses which pairs it tests, in place of `auto`.
    pub fn strategy(self, strategy: impl Into<Choice>) -> Self {
        Self { strategy: strategy.into(), ..self }
    }

    /// Chooses how it tests a pair, in place of the true shapes.
    pub fn test(self, test: impl Into<Box<dyn Test>>) -> Self {
        Self { test: test.into(), ..self }
    }

    /// Adds systems to its schedule, after its tests and any systems added before. They run only
    /// when it does, once for each catch-up, and the gate counts their costs as the rule's.
    pub fn then<M>(mut self, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> Self {
        self.systems.push(systems.chain());
        self
    }
}

impl<A: Component, B: Component> Default for Rule<A, B> {
    fn default() -> Self {
        Self::new()
    }
}
