//! Declared prices of a game's systems.

use super::{Basis, Category, Cycles, Gate, Ledger, Price, intern};
use bevy_ecs::archetype::Archetypes;
use bevy_ecs::component::Components;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleConfigs;
use bevy_ecs::system::{PipeSystem, ScheduleSystem, SystemParam};
use std::any::TypeId;

/// What a system would cost the target machine: so many cycles a call, an entity or a hit.
///
/// ```
/// # use beamtime::prelude::*;
/// # #[derive(Component)] struct Enemy;
/// # fn steer() {}
/// # fn think() {}
/// # let mut app = App::new();
/// app.add_systems(Update, steer.costs(Cycles(180)));
/// app.add_systems(Update, think.costs(Cycles(100).per::<Enemy>().during_waits()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cost {
    each: Cycles,
    per: Per,
    during_waits: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Per {
    Call,
    /// Each entity with this component.
    Entity(TypeId),
    /// Each message of this type that the gate was told of.
    Message(TypeId),
}

impl From<Cycles> for Cost {
    fn from(each: Cycles) -> Self {
        Self::new(each, Per::Call)
    }
}

impl Cycles {
    /// This many cycles for each entity that has the component `C`.
    pub fn per<C: Component>(self) -> Cost {
        Cost::new(self, Per::Entity(TypeId::of::<C>()))
    }

    /// This many cycles a call, [during waits](Cost::during_waits) where there are any.
    pub fn during_waits(self) -> Cost {
        Cost::from(self).during_waits()
    }
}

impl Cost {
    pub(crate) fn new(each: Cycles, per: Per) -> Self {
        Self { each, per, during_waits: false }
    }

    /// Lets the work run while the CPU waits for the picture, where it does not lengthen the frame.
    pub fn during_waits(self) -> Self {
        Self { during_waits: true, ..self }
    }

    /// What one more message of this type would add.
    pub(crate) fn for_each(self, message: TypeId) -> Cycles {
        if self.per == Per::Message(message) { self.each } else { Cycles::ZERO }
    }
}

/// Counts what a [`Cost`] is multiplied by.
#[derive(SystemParam)]
pub(crate) struct Census<'w> {
    archetypes: &'w Archetypes,
    components: &'w Components,
    pub(super) gate: Res<'w, Gate>,
}

impl Census<'_> {
    fn pieces(&self, cost: Cost) -> usize {
        match cost.per {
            Per::Call => 1,
            Per::Message(message) => self.gate.messages(message),
            Per::Entity(component) => self.components.get_id(component).map_or(0, |id| {
                let holders = self.archetypes.iter().filter(|archetype| archetype.contains(id));
                holders.map(|archetype| archetype.len() as usize).sum()
            }),
        }
    }

    /// What `cost` comes to now.
    pub(crate) fn cycles(&self, cost: Cost) -> Cycles {
        cost.each.times(self.pieces(cost))
    }
}

/// The systems that declared this cost.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Priced(pub(super) Cost);

/// Adds `.costs(…)` to systems.
pub trait Costs<Marker>: IntoSystem<(), (), Marker> {
    /// Charges `cost` to the frame each time the system runs, as the span `game/` plus its name.
    fn costs(self, cost: impl Into<Cost>) -> ScheduleConfigs<ScheduleSystem> {
        let cost = cost.into();
        let system = IntoSystem::into_system(self);
        let name = system.name();
        let charge = IntoSystem::into_system(charger(&name.shortname().to_string(), cost));
        PipeSystem::new(system, charge, name).in_set(Priced(cost))
    }
}

impl<Marker, S: IntoSystem<(), (), Marker>> Costs<Marker> for S {}

fn charger(system: &str, cost: Cost) -> impl Fn(Census, ResMut<Ledger>) + use<> {
    let name = intern(&format!("game/{system}"));
    let each = Price { name, cycles: cost.each, basis: Basis::Declared };
    move |census, mut ledger| {
        if cost.during_waits {
            ledger.charge_floating(each, census.pieces(cost));
        } else {
            ledger.charge(Category::Game, Price { cycles: census.cycles(cost), ..each });
        }
    }
}
