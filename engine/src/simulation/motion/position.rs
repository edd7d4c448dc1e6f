//! Positions, velocities and wrapping.

use super::Trail;
use crate::Chores;
use crate::budget::Ledger;
use crate::math::{Fixed, FixedVec2, IVec2, Rect};
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};

/// Where an entity is. Change it in any way you like: collision sweeps the straight line from its
/// last place. Only a new entity and [`teleport`](Self::teleport) skip the sweep.
///
/// The position of an entity that is `ChildOf` another is measured from that parent, and flips,
/// zooms and turns with it. [`Poses`](super::Poses) gives its place in the world.
///
/// ```
/// # use beamtime::prelude::*;
/// let mut position = Position::new(10, 20);
/// position.x += 5;
/// assert_eq!(position.floor(), ivec2(15, 20));
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[component(on_add = place)]
#[require(SpawnOrder, Trail)]
pub struct Position {
    at: FixedVec2,
    arrival: Arrival,
}

/// How an entity came to its position, since the bodies were last read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Arrival {
    #[default]
    Moved,
    Wrapped,
    /// It was spawned or teleported there.
    Jumped,
}

impl Position {
    /// A position from whole units or [`Fixed`] numbers.
    pub fn new(x: impl Into<Fixed>, y: impl Into<Fixed>) -> Self {
        FixedVec2::new(x, y).into()
    }

    /// Jumps to `to` without touching anything on the way. The entity stands there for one tick,
    /// and its [`Velocity`] applies from the next.
    pub fn teleport(&mut self, to: impl Into<FixedVec2>) {
        *self = Self { at: to.into(), arrival: Arrival::Jumped };
    }

    /// Whether it was spawned, teleported or wrapped since the bodies were last read.
    pub fn is_placed(&self) -> bool {
        self.arrival != Arrival::Moved
    }

    /// Whether it was spawned or teleported since the bodies were last read, and so has no path.
    #[inline]
    pub(crate) fn has_jumped(&self) -> bool {
        self.arrival == Arrival::Jumped
    }

    pub(super) fn settle(&mut self) {
        self.arrival = Arrival::Moved;
    }
}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.at, self.is_placed()).hash(hasher);
    }
}

impl From<FixedVec2> for Position {
    fn from(at: FixedVec2) -> Self {
        Self { at, arrival: Arrival::Moved }
    }
}

impl From<IVec2> for Position {
    fn from(at: IVec2) -> Self {
        FixedVec2::from(at).into()
    }
}

impl Deref for Position {
    type Target = FixedVec2;
    #[inline]
    fn deref(&self) -> &FixedVec2 {
        &self.at
    }
}

impl DerefMut for Position {
    fn deref_mut(&mut self) -> &mut FixedVec2 {
        &mut self.at
    }
}

/// Orders entities by when they got their [`Position`], which adds it. Queries come in no stable
/// order, so sort by this wherever order matters, such as when drawing random numbers.
/// A query can be sorted only by what it fetches:
///
/// ```
/// # use beamtime::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// fn oldest_first(rocks: Query<(&SpawnOrder, &Position)>) -> Vec<i32> {
///     rocks.iter().sort::<&SpawnOrder>().map(|(_, position)| position.floor().x).collect()
/// }
///
/// app.world_mut().spawn(Position::new(30, 0));
/// app.world_mut().spawn((Position::new(10, 0), Hidden));
/// app.world_mut().spawn(Position::new(20, 0));
/// assert_eq!(app.world_mut().run_system_cached(oldest_first).unwrap(), [30, 10, 20]);
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct SpawnOrder(u64);

#[derive(Resource, Default)]
pub(super) struct Spawned(u64);

fn place(mut world: DeferredWorld, context: HookContext) {
    let Some(mut spawned) = world.get_resource_mut::<Spawned>() else { return };
    spawned.0 += 1;
    let order = SpawnOrder(spawned.0);
    if let Some(mut slot) = world.get_mut::<SpawnOrder>(context.entity) {
        *slot = order;
    }
    if let Some(mut position) = world.get_mut::<Position>(context.entity) {
        position.arrival = Arrival::Jumped;
    }
}

/// Units a tick, added to the [`Position`] after `Update`. A new entity first stands for one tick
/// where it was spawned, so that no stretch of its path goes untested.
///
/// ```
/// # use beamtime::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// let shot = app.world_mut().spawn((Position::new(10, 0), Velocity::new(0, 4))).id();
/// (0..3).for_each(|_| app.update());
/// assert_eq!(app.world().get(shot), Some(&Position::new(10, 8)));
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[require(Position)]
pub struct Velocity(pub FixedVec2);

impl Velocity {
    /// A velocity from whole units or [`Fixed`] numbers.
    pub fn new(x: impl Into<Fixed>, y: impl Into<Fixed>) -> Self {
        Self(FixedVec2::new(x, y))
    }
}

impl Deref for Velocity {
    type Target = FixedVec2;
    fn deref(&self) -> &FixedVec2 {
        &self.0
    }
}

impl DerefMut for Velocity {
    fn deref_mut(&mut self) -> &mut FixedVec2 {
        &mut self.0
    }
}

/// Brings an entity that leaves this area back in at the opposite edge. Its step is swept twice,
/// leaving from where it was and arriving where it is, and not across the area.
/// An axis on which the area has no size does not wrap.
///
/// ```
/// # use beamtime::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// let rock = (Position::new(98, 50), Velocity::new(5, 0), Wrap(rect(0, 0, 100, 100)));
/// let rock = app.world_mut().spawn(rock).id();
/// (0..2).for_each(|_| app.update());
/// assert_eq!(app.world().get(rock), Some(&Position::new(3, 50)));
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[require(Position)]
pub struct Wrap(pub Rect);

pub(super) fn apply_velocity(
    mut movers: Query<(&mut Position, &Velocity, &Trail)>,
    chores: Res<Chores>,
    mut ledger: ResMut<Ledger>,
) {
    movers.iter_mut().for_each(|(mut position, velocity, trail)| {
        if !position.is_placed() {
            position.at += trail.step_at(velocity.0);
        }
    });
    ledger.charge_floating(chores.velocity, movers.count());
}

pub(super) fn wrap(
    mut wrappers: Query<(&mut Position, &mut Trail, &Wrap)>,
    chores: Res<Chores>,
    mut ledger: ResMut<Ledger>,
) {
    for (mut position, mut trail, Wrap(area)) in &mut wrappers {
        let x = wrapped(position.x, area.min.x, area.max.x);
        let y = wrapped(position.y, area.min.y, area.max.y);
        let at = FixedVec2 { x, y };
        if at != position.at {
            trail.wrap_by(at - position.at);
            let arrival = if position.has_jumped() { Arrival::Jumped } else { Arrival::Wrapped };
            *position = Position { at, arrival };
        }
    }
    ledger.charge_floating(chores.wrap, wrappers.count());
}

fn wrapped(value: Fixed, min: i32, max: i32) -> Fixed {
    let [bits, min, max] = [value, min.into(), max.into()].map(|n| i64::from(n.to_bits()));
    if max <= min {
        return value;
    }
    Fixed::from_bits((min + (bits - min).rem_euclid(max - min)) as i32)
}
