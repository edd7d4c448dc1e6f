//! One tick: the fixed order of its schedules, and the opening and closing of its ledger.

use super::{errors, pause, schedules};
use crate::budget::{Gate, Ledger, gate};
use crate::collision::{run_rules, warn_of_unread_hits};
use crate::math::Rng;
use crate::{
    Counters, Decorate, Draw, Machine, Observe, Pause, Problems, React, Settings, Spare, Tick,
};
use bevy_app::MainScheduleOrder;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};

pub(super) fn plugin(app: &mut App) {
    let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
    order.labels = vec![
        First.intern(),
        PreUpdate.intern(),
        Update.intern(),
        PostUpdate.intern(),
        Draw.intern(),
        Spare.intern(),
        Decorate.intern(),
        React.intern(),
        Last.intern(),
    ];
    app.init_resource::<Tick>()
        .init_resource::<Pause>()
        .add_systems(RunTick, run_tick)
        .add_systems(Last, schedules::list_observers.before(Observe));
    app.main_mut().update_schedule = Some(RunTick.intern());
}

/// Takes the place of `Main`, to do the engine's bookkeeping between the schedules.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct RunTick;

fn run_tick(world: &mut World, mut started: Local<bool>, mut order: Local<Order>) {
    let is_sound = |world: &World| world.resource::<Problems>().failure().is_none();
    let is_paused = Pause::holds_next_frame(world);
    if is_sound(world) {
        if std::mem::replace(&mut *started, true) {
            world.resource_mut::<Tick>().0 += u64::from(!is_paused);
            schedules::prepare(world, Schedule::is_changed);
        } else {
            schedules::start_up(world);
            errors::report(world);
        }
    }
    if is_sound(world) {
        open_ledger(world);
        if is_paused {
            pause::run_frame(world, &mut order.stand_in);
        } else {
            order.labels.clone_from(&world.resource::<MainScheduleOrder>().labels);
            run_frame(world, &mut order);
        }
        pause::end_frame(world);
    }
    if !is_sound(world) {
        world.write_message(AppExit::from_code(2));
    }
}

/// The schedules of a frame, and the two that the engine has work after.
struct Order {
    labels: Vec<InternedScheduleLabel>,
    draw: InternedScheduleLabel,
    decorate: InternedScheduleLabel,
    /// Keeps the place in [`Schedules`] of the one that is running.
    stand_in: Schedule,
}

impl Default for Order {
    fn default() -> Self {
        let (labels, stand_in) = Default::default();
        Self { labels, draw: Draw.intern(), decorate: Decorate.intern(), stand_in }
    }
}

fn open_ledger(world: &mut World) {
    let budget = world.resource::<Settings>().budget.unwrap_or(world.resource::<Machine>().budget);
    world.resource_mut::<Ledger>().open(budget);
    world.resource_mut::<Gate>().begin_tick();
    world.resource_mut::<Counters>().reset();
}

fn run_frame(world: &mut World, order: &mut Order) {
    for &label in &order.labels {
        let start = world.resource::<Ledger>().total();
        schedules::run(world, label, &mut order.stand_in);
        if label == order.draw {
            world.resource_mut::<Ledger>().finish_picture();
            world.resource_mut::<Gate>().begin_rules();
            run_rules(world);
        } else if label == order.decorate {
            world.resource_mut::<Ledger>().note_decoration(start);
            world.resource_mut::<Gate>().shut();
        }
    }
    errors::report(world);
    gate::end_tick(world);
    warn_of_unread_hits(world);
    warn_of_empty_range(world);
}

fn warn_of_empty_range(world: &mut World) {
    if let Some(place) = world.resource_mut::<Rng>().bypass_change_detection().take_empty_range() {
        world.resource_mut::<Problems>().warn(format_args!(
            "the `Rng::range` at {place} was given a range that ends below its start, so it gave \
             the start. Put the lower number first."
        ));
    }
}
