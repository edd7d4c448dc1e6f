//! Building and running a game's schedules.

use crate::budget::PriceList;
use crate::collision::{Rules, watch_state_gates};
use crate::{Machine, Problems, WhilePaused};
use bevy_app::MainScheduleOrder;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel, SingleThreadedExecutor};

/// Runs the start-up schedules, and then builds the rest. As in bevy, a system's `Local`s can
/// therefore be made from what start-up has left in the world.
pub(super) fn start_up(world: &mut World) {
    world.resource_mut::<Schedules>().iter_mut().for_each(|(_, schedule)| use_one_thread(schedule));
    for label in world.resource::<MainScheduleOrder>().startup_labels.clone() {
        // A schedule that nobody added a system to does not exist.
        _ = world.try_schedule_scope(label, |world, schedule| {
            if build(world, schedule) {
                schedule.run(world);
            }
        });
    }
    prepare(world, |_| true);
}

/// Builds the schedules that are `wanted`, and reads their prices. Start-up and a pause are not
/// part of any tick.
pub(super) fn prepare(world: &mut World, wanted: fn(&Schedule) -> bool) {
    let schedules = world.resource::<Schedules>().iter().map(|(_, schedule)| schedule);
    let mut labels: Vec<_> = schedules.filter(|it| wanted(it)).map(Schedule::label).collect();
    labels.retain(|label| !world.resource::<MainScheduleOrder>().startup_labels.contains(label));
    for label in labels {
        if [FixedPreUpdate.intern(), FixedUpdate.intern(), FixedPostUpdate.intern()]
            .contains(&label)
        {
            world.resource_mut::<Problems>().warn(format_args!(
                "the systems in {label:?} never run. Each tick is a fixed step, so put them in Update."
            ));
        }
        world.schedule_scope(label, |world, schedule| {
            use_one_thread(schedule);
            if build(world, schedule) && label != WhilePaused.intern() {
                let platform = world.resource::<Machine>().module;
                world.resource_mut::<PriceList>().read(schedule, platform);
                warn_of_prices_with_no_rule(world, schedule);
            }
        });
    }
}

fn warn_of_prices_with_no_rule(world: &mut World, schedule: &Schedule) {
    for (system, message) in PriceList::by_message(schedule) {
        if world.resource::<Rules>().sending(message).is_none() {
            world.resource_mut::<Problems>().warn(format_args!(
                "the system `{system}` is charged nothing, as no rule has the groups of its \
                 `per_hit` or `per_contact`. Name them as the rule does, in the same order."
            ));
        }
    }
}

/// Observers are in no schedule, and can have no price.
pub(super) fn list_observers(
    observers: Query<&Observer, Added<Observer>>,
    machine: Res<Machine>,
    mut prices: ResMut<PriceList>,
) {
    observers.iter().for_each(|it| prices.add_unpriced(&it.system_name(), machine.module));
}

/// Runs a schedule, if anybody has added a system to it. Changing places with `stand_in` is much
/// cheaper than `World::run_schedule`, which takes it out of two hash tables and puts it back.
pub(super) fn run(world: &mut World, label: InternedScheduleLabel, stand_in: &mut Schedule) {
    let change_places = |world: &mut World, held: &mut Schedule| {
        world.resource_mut::<Schedules>().get_mut(label).map(|own| std::mem::swap(own, held))
    };
    if change_places(world, stand_in).is_some() {
        stand_in.run(world);
        change_places(world, stand_in);
    }
}

/// Any crate in the build can turn on bevy's threads, under which no run would repeat.
fn use_one_thread(schedule: &mut Schedule) {
    schedule.set_executor(SingleThreadedExecutor::new());
}

/// Whether the schedule can run. If not, the run fails.
fn build(world: &mut World, schedule: &mut Schedule) -> bool {
    watch_state_gates(world, schedule);
    let Err(error) = schedule.initialize(world) else { return true };
    let (label, cause) = (schedule.label(), error.to_string(schedule.graph(), world));
    let remedy = "Order its systems with `.chain()`, `.before(…)` or `.after(…)`.";
    let message = format_args!("the schedule {label:?} cannot run: {cause}\n{remedy}");
    world.resource_mut::<Problems>().fail(message);
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Unbudgeted;

    #[test]
    fn systems_in_fixed_update_are_sent_to_update() {
        let mut app = App::new();
        app.add_plugins(Unbudgeted).add_systems(FixedUpdate, || {}).update();
        let [warning] = app.world().resource::<Problems>().warnings() else { panic!("not one") };
        assert!(warning.contains("FixedUpdate never run"), "{warning}");
    }

    #[test]
    fn a_local_can_be_made_from_what_start_up_inserted() {
        #[derive(Resource)]
        struct Level(u8);
        struct Copy(u8);
        impl FromWorld for Copy {
            fn from_world(world: &mut World) -> Self {
                Self(world.resource::<Level>().0)
            }
        }
        let mut app = App::new();
        app.add_plugins(Unbudgeted)
            .add_systems(Startup, |mut commands: Commands| commands.insert_resource(Level(3)))
            .add_systems(Update, |copy: Local<Copy>, mut level: ResMut<Level>| level.0 += copy.0)
            .update();
        assert_eq!(app.world().resource::<Level>().0, 6);
    }

    #[test]
    fn a_circle_in_start_up_is_an_error() {
        fn first() {}
        fn second() {}
        let mut app = App::new();
        app.add_plugins(Unbudgeted)
            .add_systems(Startup, (first.after(second), second.after(first)));
        app.update();
        let failure = app.world().resource::<Problems>().failure().unwrap();
        assert!(failure.contains("the schedule Startup cannot run"), "{failure}");
    }
}
