//! Charging a game's systems what they declare, and asking the gate whether that fits.

use super::cost::{Per, Priced};
use super::{Basis, Category, Cost, Cycles, Gate, Ledger, Population, Price, intern};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleConfigs;
use bevy_ecs::system::{PipeSystem, ScheduleSystem};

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

/// A run condition for systems in [`Spare`](crate::Spare): true if the frame still has room for `cost`.
///
/// ```
/// # use beamtime::prelude::*;
/// # fn sparkle() {}
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// const SPARKLE: Cycles = Cycles(400);
/// app.add_systems(Spare, sparkle.costs(SPARKLE).run_if(fits(SPARKLE))).update();
/// assert_eq!(app.world().resource::<Ledger>().total(), SPARKLE);
/// ```
pub fn fits(cost: impl Into<Cost>) -> impl ReadOnlySystem<In = (), Out = bool> {
    let cost = cost.into();
    IntoSystem::into_system(move |population: Population, gate: Res<Gate>, ledger: Res<Ledger>| {
        gate.admits(&ledger, cost.bound(population, &gate))
    })
}

impl Cost {
    /// The most that it would come to now.
    pub(crate) fn bound(self, population: Population, gate: &Gate) -> Cycles {
        (self.each + self.lookups).times(self.pieces(population, gate, || gate.last_paid(self)))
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
