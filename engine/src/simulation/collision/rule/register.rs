//! Adding a rule to an app.

use super::{Detect, Rule, RuleSchedule, RuleState, Rules, Tier, gate};
use crate::Problems;
use crate::budget::{Ledger, intern};
use crate::collision::contact::Mailbox;
use crate::collision::{Bodies, GroupSet, Hit, Parted};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{LogLevel, ScheduleBuildSettings};
use bevy_ecs::utils::prelude::DebugName;
use heck::ToKebabCase;

/// Adds `add_collision_rule` to an [`App`].
///
/// ```
/// # use beamtime::prelude::*;
/// # #[derive(Component)] struct Shot;
/// # #[derive(Component)] struct Rock;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// app.add_collision_rule(Rule::<Shot, Rock>::new());
/// assert!(app.world().resource::<Rules>().named("shot-rock").is_some());
/// ```
pub trait AddCollisionRule {
    /// Adds `rule`, and its [`Hit`] and [`Parted`] messages. Within a tier, rules run in the order
    /// in which they were added. A second rule with the same groups or name ends the run with an error.
    fn add_collision_rule<A: Component, B: Component>(&mut self, rule: Rule<A, B>) -> &mut Self;
}

impl AddCollisionRule for App {
    fn add_collision_rule<A: Component, B: Component>(&mut self, rule: Rule<A, B>) -> &mut Self {
        crate::tick::require_platform(self);
        if let Err(message) = add(self, rule) {
            self.world_mut().get_resource_or_init::<Problems>().fail(message);
        }
        self
    }
}

fn add<A: Component, B: Component>(app: &mut App, rule: Rule<A, B>) -> Result<(), String> {
    let groups = [group_name::<A>(), group_name::<B>()];
    let name = intern(&rule.name.unwrap_or_else(|| groups.join("-")));
    let limit = Rule::<A, B>::MAX_DEFERRAL;
    if matches!(rule.tier, Tier::Deferrable(ticks) if ticks > limit) {
        let limit = limit.0;
        return Err(format!("the rule `{name}` may be deferred for at most {limit} ticks"));
    }
    let sets = [group::<A>(app, groups[0])?, group::<B>(app, groups[1])?];
    let mut rules = app.world_mut().get_resource_or_init::<Rules>();
    if let Some(twin) = rules.of::<A, B>().or(rules.named(name)) {
        return Err(format!(
            "the rule `{name}` has the groups or the name of the earlier rule `{}`. Add each rule \
             once; for a second rule, use another marker component and another name.",
            twin.name()
        ));
    }
    let mailbox = Mailbox::of::<A, B>();
    let mut state =
        RuleState::new(name, groups, sets, rule.tier, rule.strategy, rule.test, mailbox);
    state.capacity = rule.capacity;
    let index = rules.add(state);

    let detect = (move |world: &mut World| gate::detect(world, index)).in_set(Detect);
    let systems = rule.systems.into_iter().fold(detect, |before, next| (before, next).chain());
    let strict =
        ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..Default::default() };
    app.add_message::<Hit<A, B>>()
        .add_message::<Parted<A, B>>()
        .allow_ambiguous_resource::<Ledger>()
        .add_systems(RuleSchedule(name), systems)
        .edit_schedule(RuleSchedule(name), |schedule| {
            schedule.set_build_settings(strict.clone());
        });
    Ok(())
}

fn group_name<G>() -> &'static str {
    intern(&DebugName::type_name::<G>().shortname().to_string().to_kebab_case())
}

fn group<G: Component>(app: &mut App, name: &'static str) -> Result<GroupSet, String> {
    let mut bodies = app.world_mut().get_resource_or_init::<Bodies>();
    bodies.add_group::<G>(name).ok_or_else(|| {
        let limit = GroupSet::LIMIT;
        format!("the group `{name}` is one more than the {limit} that rules may name. Merge some.")
    })
}
