//! Declared prices of a game's systems.

use super::{Basis, Bytes, Category, Cycles, Gate, Ledger, Population, Price, intern};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleConfigs;
use bevy_ecs::system::{PipeSystem, ScheduleSystem};
use std::any::TypeId;

/// What a system would cost the target machine: so many cycles a call, an entity or a hit.
///
/// ```
/// # use beamtime::prelude::*;
/// # #[derive(Component)] struct Enemy;
/// # fn steer() {}
/// # fn think() {}
/// # let mut app = App::new();
/// app.add_systems(Update, steer.costs(Cycles(180).with_code(Bytes(70))));
/// app.add_systems(Update, think.costs(Cycles(100).per::<Enemy>().during_waits()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cost {
    pub(crate) each: Cycles,
    lookups: Cycles,
    pub(crate) per: Per,
    pub(crate) during_waits: bool,
    pub(crate) code: Bytes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Per {
    Call,
    /// Each entity with this component.
    Entity(TypeId),
    /// Each hit of this type that the system has yet to read.
    Hit(TypeId),
    /// Each contact that goes on, which the gate is told of under this type.
    Contact(TypeId),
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

    /// This many cycles a call, [with lookups](Cost::with_lookups) of at most `most` more.
    pub fn with_lookups(self, most: Cycles) -> Cost {
        Cost::from(self).with_lookups(most)
    }

    /// This many cycles a call, from so many [bytes of code](Cost::with_code).
    pub fn with_code(self, code: Bytes) -> Cost {
        Cost::from(self).with_code(code)
    }
}

impl Cost {
    pub(crate) fn new(each: Cycles, per: Per) -> Self {
        Self { each, lookups: Cycles::ZERO, per, during_waits: false, code: Bytes(0) }
    }

    /// Lets the work run while the CPU waits for the picture, where it does not lengthen the frame.
    pub fn during_waits(self) -> Self {
        Self { during_waits: true, ..self }
    }

    /// Says that its [`Lookup`](crate::collision::Lookup)s take at most `most` cycles a call, an
    /// entity or a hit. The gate keeps that much back; the frame is charged only what they do take.
    pub fn with_lookups(self, most: Cycles) -> Self {
        Self { lookups: most, ..self }
    }

    /// Says how long the system's machine code would be. It takes that room whether or not it runs.
    pub fn with_code(self, code: Bytes) -> Self {
        Self { code, ..self }
    }

    /// The most that it would come to now.
    pub(crate) fn bound(self, population: Population, gate: &Gate) -> Cycles {
        (self.each + self.lookups).times(self.pieces(population, gate, || gate.last_paid(self)))
    }

    /// What one more message of this type would add to its [`bound`](Self::bound).
    pub(crate) fn for_each(self, message: TypeId) -> Cycles {
        if self.message() == Some(message) { self.each + self.lookups } else { Cycles::ZERO }
    }

    /// The type of message that it is charged by, if it is.
    pub(crate) fn message(self) -> Option<TypeId> {
        if let Per::Hit(message) | Per::Contact(message) = self.per { Some(message) } else { None }
    }

    /// `ran` gives the gate's round in which the system last ran.
    fn pieces(self, population: Population, gate: &Gate, ran: impl FnOnce() -> u64) -> usize {
        match self.per {
            Per::Call => 1,
            Per::Hit(hit) => gate.messages(hit) + gate.backlog(hit, ran),
            Per::Contact(contact) => gate.messages(contact),
            Per::Entity(component) => population.count(component),
        }
    }
}

/// The systems that declared this cost.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Priced(pub(crate) Cost);

/// Adds `.costs(…)` to systems.
///
/// ```
/// # use beamtime::prelude::*;
/// # #[derive(Component)] struct Rock;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// fn tumble() {}
///
/// app.add_systems(Update, tumble.costs(Cycles(60).per::<Rock>()));
/// app.world_mut().spawn_batch([Rock, Rock, Rock]);
/// app.update();
/// assert_eq!(app.world().resource::<Ledger>().total(), Cycles(180));
/// ```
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

fn charger(
    system: &str,
    cost: Cost,
) -> impl Fn(Population, Res<Gate>, ResMut<Ledger>, Local<u64>) + use<> {
    let name = intern(&format!("game/{system}"));
    let each = Price { name, cycles: cost.each, basis: Basis::Declared };
    move |population, gate, mut ledger, mut ran| {
        let pieces = cost.pieces(population, &gate, || *ran);
        if let Per::Hit(_) = cost.per {
            *ran = gate.note_paid(cost);
        }
        gate.note_declared(cost.lookups.times(pieces));
        if cost.during_waits {
            ledger.charge_floating(each, pieces);
        } else {
            ledger.charge(Category::Game, Price { cycles: cost.each.times(pieces), ..each });
        }
    }
}
