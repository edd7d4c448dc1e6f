//! What every other part shares: the number of a tick, its schedules, the pause and the run's problems.

mod pause;
mod problems;

pub use pause::{Pause, WhilePaused};
pub use problems::Problems;

use bevy_app::{App, AppExit};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use serde::{Deserialize, Serialize};

/// The number of a tick, from 0. As a resource: the tick that is running, or that has just run.
///
/// ```
/// # use beamtime::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// (0..3).for_each(|_| app.update());
/// assert_eq!(*app.world().resource::<Tick>(), Tick(2));
/// ```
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
///
/// ```
/// # use beamtime::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// fn sparkle() {}
///
/// app.add_systems(Spare, sparkle.costs(Cycles(400)).run_if(fits(Cycles(400))));
/// app.world_mut().resource_mut::<beamtime::Settings>().budget = Some(Cycles(399));
/// app.update();
/// assert_eq!(app.world().resource::<Ledger>().total(), Cycles(0)); // There was no room.
/// ```
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Spare;

/// The schedule in which the platform offers the gate its decoration, last of all optional work.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Decorate;

/// The schedule for systems that answer hits. What they change shows in the next picture.
///
/// ```
/// # use beamtime::prelude::*;
/// # #[derive(Component)] struct Ship;
/// # #[derive(Component)] struct Rock;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// fn crash(mut hits: MessageReader<Hit<Ship, Rock>>, mut commands: Commands) {
///     hits.read().for_each(|hit| commands.entity(hit.a).try_despawn());
/// }
///
/// app.add_collision_rule(Rule::<Ship, Rock>::new()).add_systems(React, crash);
/// app.world_mut().spawn((Rock, Collider::new(Shape::circle(10))));
/// let ship = app.world_mut().spawn((Ship, Collider::new(Shape::circle(4)))).id();
/// app.update();
/// assert!(app.world().get_entity(ship).is_err()); // In the very tick of the hit.
/// ```
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct React;

/// The set, in `Last`, for systems that only watch the finished tick. They need no price.
///
/// ```
/// # use beamtime::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// fn watch(ledger: Res<Ledger>, mut problems: ResMut<Problems>) {
///     problems.warn(format!("the frame took {} cycles", ledger.total()));
/// }
///
/// app.add_systems(React, (|| {}).costs(Cycles(90))).add_systems(Last, watch.in_set(Observe)).update();
/// assert_eq!(app.world().resource::<Problems>().warnings(), ["the frame took 90 cycles"]);
/// ```
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Observe;

/// Makes `App::run` say that there is no platform, unless one has been added or is added later.
pub(crate) fn require_platform(app: &mut App) {
    // Only the engine's plugin, which a platform adds, makes a `Tick`.
    if !app.world().contains_resource::<Tick>() {
        app.set_runner(|_| {
            crate::os::refuse_to_run(
                "error: the game has no platform. Add the plugin of its machine, with \
                 `.add_plugins(…)` straight after `App::new()`; `Unbudgeted` is the one for \
                 collisions alone.",
            );
            AppExit::from_code(2)
        });
    }
}
