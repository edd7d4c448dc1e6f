//! A game's own systems and components, for a platform that writes them out as the start of a port.

use crate::budget::cost::{Per, Priced};
use crate::budget::{Bytes, Cost, Declarations, is_built_in};
use crate::collision::Rules;
use crate::{Machine, Observe};
use bevy_app::MainScheduleOrder;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, InternedSystemSet};
use std::any::Any;

/// One of the systems that a game has added.
#[derive(Clone, Debug)]
pub struct GameSystem {
    /// Its name, without its module.
    pub name: String,
    /// The schedule that it is in.
    pub schedule: InternedScheduleLabel,
    /// What it declares, in words such as `150 cycles for each hit of shot-rock`.
    pub price: Option<String>,
    /// The rule whose hits it is charged by.
    pub reads_hits_of: Option<&'static str>,
}

impl GameSystem {
    /// All but those in the set [`Observe`], once the game has started. They are in the order in
    /// which they run, and those of any other schedule, such as a state's, come last.
    pub fn all(world: &World) -> Vec<Self> {
        let order = world.resource::<MainScheduleOrder>();
        let order = [&order.startup_labels[..], &order.labels].concat();
        let mut schedules: Vec<_> = world.resource::<Schedules>().iter().map(|it| it.1).collect();
        schedules.sort_by_cached_key(|schedule| {
            let place = order.iter().position(|label| *label == schedule.label());
            (place.unwrap_or(order.len()), format!("{:?}", schedule.label()))
        });
        schedules.into_iter().flat_map(|schedule| Self::of(schedule, world)).collect()
    }

    fn of(schedule: &Schedule, world: &World) -> Vec<Self> {
        let (graph, platform) = (schedule.graph(), world.resource::<Machine>().module);
        let is_in = |set: InternedSystemSet, key| {
            graph.systems_in_set(set).is_ok_and(|it| it.contains(&key))
        };
        let sets = || graph.system_sets.iter().map(|(_, set, _)| set as &dyn Any);
        let prices: Vec<_> = sets().filter_map(|set| set.downcast_ref::<Priced>()).collect();
        let describe = |(key, system): (_, &bevy_ecs::system::ScheduleSystem)| {
            let cost = prices.iter().find(|it| is_in(it.intern(), key)).map(|priced| priced.0);
            let is_games = !is_built_in(&system.name(), platform) && !is_in(Observe.intern(), key);
            (is_games || cost.is_some()).then(|| Self {
                name: system.name().shortname().to_string(),
                schedule: schedule.label(),
                price: cost.map(|cost| in_words(cost, world)),
                reads_hits_of: cost.and_then(|cost| match cost.per {
                    Per::Hit(_) => rule(cost, world),
                    _ => None,
                }),
            })
        };
        schedule.systems().into_iter().flatten().filter_map(describe).collect()
    }
}

fn rule(cost: Cost, world: &World) -> Option<&'static str> {
    Some(world.resource::<Rules>().sending(cost.message()?)?.name())
}

fn in_words(cost: Cost, world: &World) -> String {
    let rule = || rule(cost, world).unwrap_or("no rule");
    let each = match cost.per {
        Per::Call => String::new(),
        Per::Hit(_) => format!(" for each hit of {}", rule()),
        Per::Contact(_) => format!(" for each contact of {}", rule()),
        Per::Entity(component) => {
            let components = world.components();
            let name = components.get_id(component).and_then(|id| components.get_name(id));
            format!(" for each {}", name.map_or("entity".into(), |it| it.shortname().to_string()))
        }
    };
    let waits = if cost.during_waits { ", during waits" } else { "" };
    let code = match cost.code {
        Bytes(0) => String::new(),
        Bytes(code) => format!(", and {code} bytes"),
    };
    format!("{} cycles{each}{waits}{code}", cost.each)
}

/// One of the components that a game has defined.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameComponent {
    /// Its name, without its module.
    pub name: String,
    /// What the game [declares](crate::budget::DeclareBytes::declare_component) for it.
    pub bytes: Bytes,
}

impl GameComponent {
    /// Those that `entity` has, by name. Any other that the game declares bytes for counts too.
    pub fn of(entity: Entity, world: &World) -> Vec<Self> {
        let (platform, declared) =
            (world.resource::<Machine>().module, world.resource::<Declarations>());
        let describe = |id| {
            let info = world.components().get_info(id)?;
            let bytes = info.type_id().map_or(Bytes(0), |component| declared.each(component));
            (bytes > Bytes(0) || !is_built_in(&info.name(), platform))
                .then(|| Self { name: info.name().shortname().to_string(), bytes })
        };
        let Ok(entity) = world.get_entity(entity) else { return Vec::new() };
        let mut all: Vec<_> = entity.archetype().iter_components().filter_map(describe).collect();
        all.sort_by(|a, b| a.name.cmp(&b.name));
        all
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prelude::*;

    #[test]
    fn systems_are_listed_in_the_order_of_a_tick_with_their_prices() {
        #[derive(Component)]
        struct Rock;
        fn set_up() {}
        fn tumble() {}
        fn count() {}
        let mut app = App::new();
        app.add_plugins(Unbudgeted)
            .add_systems(React, count.costs(Cycles(9).with_code(Bytes(4))))
            .add_systems(Update, tumble.costs(Cycles(60).per::<Rock>().during_waits()))
            .add_systems(Update, set_up.in_set(Observe));
        app.world_mut().spawn(Rock);
        app.update();
        let systems = GameSystem::all(app.world()).into_iter();
        let lines: Vec<_> =
            systems.map(|it| format!("{}: {}", it.name, it.price.unwrap())).collect();
        assert_eq!(
            lines,
            ["tumble: 60 cycles for each Rock, during waits", "count: 9 cycles, and 4 bytes"]
        );
    }
}
