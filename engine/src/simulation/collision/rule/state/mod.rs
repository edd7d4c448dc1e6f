//! A rule while the game runs: its stored paths, its contacts and its counts.

mod steps;

pub(super) use steps::{Context, Most};

use super::selection::Selection;
use super::{Choice, RuleSchedule, Tier};
use crate::budget::{Cycles, Ticks, intern};
use crate::collision::audit::Audit;
use crate::collision::contact::{Contacts, Findings, Mailbox, Outcome};
use crate::collision::{
    AuditCounts, BodyId, Contact, GroupSet, Groups, Hit, Miss, Risk, SkipAnalysis, Start, Strategy,
    Test,
};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use std::any::TypeId;
use std::collections::VecDeque;

/// Every rule of the game, in the order in which they were added.
///
/// ```
/// # use beamtime::prelude::*;
/// # #[derive(Component)] struct Hero;
/// # #[derive(Component)] struct Lava;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// app.add_collision_rule(Rule::<Hero, Lava>::new());
/// app.world_mut().spawn((Hero, Collider::new(Shape::point())));
/// app.world_mut().spawn((Lava, Collider::new(Rect::centred(8, 8))));
/// (0..10).for_each(|_| app.update());
///
/// // There was one hit, and its contact still goes on.
/// let rules = app.world().resource::<Rules>();
/// assert_eq!(rules.of::<Hero, Lava>().unwrap().totals().hits, 1);
/// assert_eq!(rules.contacts::<Hero, Lava>().len(), 1);
/// ```
#[derive(Resource, Default)]
pub struct Rules(pub(super) Vec<RuleState>);

impl Rules {
    /// All the rules.
    pub fn iter(&self) -> std::slice::Iter<'_, RuleState> {
        self.0.iter()
    }

    /// The rule called `name`.
    pub fn named(&self, name: &str) -> Option<&RuleState> {
        self.iter().find(|rule| rule.name == name)
    }

    /// The rule for `A` and `B`.
    pub fn of<A: Component, B: Component>(&self) -> Option<&RuleState> {
        self.iter().find(|rule| rule.is::<A, B>())
    }

    /// The rule for `A` and `B`, to change its strategy or its test in play.
    pub fn of_mut<A: Component, B: Component>(&mut self) -> Option<&mut RuleState> {
        self.0.iter_mut().find(|rule| rule.is::<A, B>())
    }

    /// The contacts that are going on under the rule for `A` and `B`, in the order of their ids.
    pub fn contacts<A: Component, B: Component>(&self) -> &[Contact] {
        self.of::<A, B>().map_or(&[], RuleState::contacts)
    }

    /// The rule whose hits, or whose contacts that go on, are counted as `message`.
    pub(crate) fn sending(&self, message: TypeId) -> Option<&RuleState> {
        self.iter()
            .find(|rule| [rule.mailbox.hit_type, rule.mailbox.contact_type].contains(&message))
    }

    /// Counts `hits` against the rule that sends `message`.
    pub(crate) fn count_unread(&mut self, message: TypeId, hits: usize) {
        let sender = self.0.iter_mut().filter(|rule| rule.mailbox.hit_type == message);
        sender.for_each(|rule| rule.totals.unread += hits as u64);
    }

    pub(crate) fn schedules(&self) -> impl Iterator<Item = InternedScheduleLabel> {
        self.iter().map(|rule| rule.schedule)
    }

    pub(super) fn add(&mut self, rule: RuleState) -> usize {
        self.0.push(rule);
        self.0.len() - 1
    }
}

/// What the gate did with a rule in the last tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    /// It ran, and caught up on this many earlier ticks.
    Ran {
        /// The earlier ticks.
        caught_up: Ticks,
    },
    /// It was held back: a deferrable rule waits, and a cosmetic one is skipped.
    Held {
        /// The most that it could have cost, with the reactions to its hits.
        bound: Cycles,
        /// The cycles that were left for it.
        room: Cycles,
    },
}

/// What a rule has done since the game began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    /// Pairs tested.
    pub tests: u64,
    /// Hits delivered.
    pub hits: u64,
    /// Hits that were lost because every system that reads them was skipped.
    pub unread: u64,
    /// Ticks in which it waited.
    pub deferred_ticks: u64,
    /// Ticks in which it was skipped.
    pub skipped_ticks: u64,
    /// The most paths, each one body's in one tick, that it has had to keep in RAM while it waited.
    pub most_stored_paths: usize,
}

/// One rule of a running game.
pub struct RuleState {
    name: &'static str,
    span: &'static str,
    groups: [&'static str; 2],
    sets: [GroupSet; 2],
    tier: Tier,
    pub(super) capacity: [usize; 2],
    pub(super) mailbox: Mailbox,
    pub(super) schedule: InternedScheduleLabel,
    /// Whether the gate has yet to run or hold it in this tick.
    pub(super) is_undecided: bool,
    selection: Selection,
    test: Box<dyn Test>,
    /// The longest that the strategy in use has left between two tests of a pair.
    period: Option<Ticks>,
    /// The ticks still to be tested, oldest first.
    waiting: VecDeque<Groups>,
    /// The ticks that are tested but cannot be read yet, oldest first.
    undelivered: VecDeque<Outcome>,
    contacts: Contacts,
    audit: Option<Audit>,
    totals: Totals,
    activity: Activity,
    hits: Vec<Start>,
    tested: Vec<[BodyId; 2]>,
    spare: Buffers,
}

/// Buffers that are kept between ticks, so that a steady tick allocates nothing.
#[derive(Default)]
struct Buffers {
    groups: Vec<Groups>,
    outcomes: Vec<Outcome>,
    findings: Findings,
}

impl RuleState {
    /// Its name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The name of its span in the ledger.
    pub fn span(&self) -> &'static str {
        self.span
    }

    /// The names of its two groups.
    pub fn groups(&self) -> [&'static str; 2] {
        self.groups
    }

    /// Its tier.
    pub fn tier(&self) -> Tier {
        self.tier
    }

    /// The strategy in use; `None` before the first tick.
    pub fn strategy(&self) -> Option<&dyn Strategy> {
        self.selection.in_use.as_deref()
    }

    /// Its test.
    pub fn test(&self) -> &dyn Test {
        &*self.test
    }

    /// Changes its own strategy from the next tick. Contacts carry over.
    /// [`Settings`](crate::Settings) still win.
    pub fn set_strategy(&mut self, strategy: impl Into<Choice>) {
        self.selection.set_own(strategy.into());
    }

    /// Changes its test. Contacts carry over.
    pub fn set_test(&mut self, test: impl Into<Box<dyn Test>>) {
        self.test = test.into();
        self.selection.restart();
    }

    /// The contacts that were going on at the end of the last tick that it tested.
    pub fn contacts(&self) -> &[Contact] {
        self.contacts.ongoing()
    }

    /// The hits that it delivered in the last tick.
    pub fn hits(&self) -> &[Start] {
        &self.hits
    }

    /// The pairs that it tested in the last tick, if [`Watch::tested_pairs`](crate::Watch) is on.
    pub fn tested_pairs(&self) -> &[[BodyId; 2]] {
        &self.tested
    }

    /// What the gate did with it in the last tick.
    pub fn activity(&self) -> Activity {
        self.activity
    }

    /// Its counts since the game began.
    pub fn totals(&self) -> Totals {
        self.totals
    }

    /// What the audit has found since [`Watch::audit`](crate::Watch) was turned on; `None` while it is off.
    pub fn audit(&self) -> Option<AuditCounts> {
        self.audit.as_ref().map(Audit::counts)
    }

    /// The misses that the audit became sure of in the last tick.
    pub fn misses(&self) -> &[Miss] {
        self.audit.as_ref().map_or(&[], Audit::misses)
    }

    /// The smallest sizes and greatest speeds that the audit has seen; `None` until it has seen a pair.
    pub fn skip_analysis(&self) -> Option<SkipAnalysis> {
        self.audit.as_ref()?.skips()
    }

    /// How its strategy or test can lose hits, at the sizes and speeds that the audit has seen.
    /// `None` for an exact rule.
    pub fn risk(&self) -> Option<Risk> {
        let coarse = (!self.test.is_exact()).then_some(Risk::Inexact);
        match (self.strategy(), self.period, self.skip_analysis()) {
            (Some(strategy), ..) if strategy.is_exact() => coarse,
            (_, Some(period), Some(seen)) => seen.risk(period).or(coarse),
            (strategy, ..) => strategy.map(|_| Risk::Inexact),
        }
    }

    pub(super) fn new(
        name: &'static str,
        groups: [&'static str; 2],
        sets: [GroupSet; 2],
        tier: Tier,
        own: Choice,
        test: Box<dyn Test>,
        mailbox: Mailbox,
    ) -> Self {
        Self {
            name,
            span: intern(&format!("collision/{name}")),
            groups,
            sets,
            tier,
            capacity: [0; 2],
            mailbox,
            schedule: RuleSchedule(name).intern(),
            is_undecided: false,
            selection: Selection::new(own),
            test,
            period: None,
            waiting: VecDeque::new(),
            undelivered: VecDeque::new(),
            contacts: Contacts::default(),
            audit: None,
            totals: Totals::default(),
            activity: Activity::Ran { caught_up: Ticks(0) },
            hits: Vec::new(),
            tested: Vec::new(),
            spare: Buffers::default(),
        }
    }

    fn is<A: Component, B: Component>(&self) -> bool {
        self.mailbox.hit_type == TypeId::of::<Hit<A, B>>()
    }
}
