//! Positions, velocities, wrapping and poses.

use crate::Chores;
use crate::budget::Ledger;
use crate::math::{Angle, Fixed, FixedVec2, IVec2, Rect};
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use std::ops::{Deref, DerefMut};

/// Where an entity is. Change it in any way you like: collision sweeps the straight line from its
/// last place. Only a new entity, [`teleport`](Self::teleport) and [`Wrap`] skip the sweep.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[component(on_add = place)]
#[require(SpawnOrder)]
pub struct Position {
    at: FixedVec2,
    placed: bool,
}

impl Position {
    /// A position from whole units or [`Fixed`] numbers.
    pub fn new(x: impl Into<Fixed>, y: impl Into<Fixed>) -> Self {
        FixedVec2::new(x, y).into()
    }

    /// Jumps to `to` without touching anything on the way. The entity stands there for one tick,
    /// and its [`Velocity`] applies from the next.
    pub fn teleport(&mut self, to: impl Into<FixedVec2>) {
        *self = Self { at: to.into(), placed: true };
    }

    /// Whether it was spawned, teleported or wrapped since the bodies were last read.
    pub fn is_placed(&self) -> bool {
        self.placed
    }
}

impl From<FixedVec2> for Position {
    fn from(at: FixedVec2) -> Self {
        Self { at, placed: false }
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
/// order, so sort by this wherever order matters, such as when drawing random numbers:
/// `query.iter().sort::<&SpawnOrder>()`.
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
        position.placed = true;
    }
}

/// Units a tick, added to the [`Position`] after `Update`. A new entity first stands for one tick
/// where it was spawned, so that no stretch of its path goes untested.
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

/// Teleports an entity that leaves this area back in at the opposite edge.
/// An axis on which the area has no size does not wrap.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[require(Position)]
pub struct Wrap(pub Rect);

/// Turns an entity's picture and collider about its position, after any [`Flip`].
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rotation(pub Angle);

impl Deref for Rotation {
    type Target = Angle;
    fn deref(&self) -> &Angle {
        &self.0
    }
}

impl DerefMut for Rotation {
    fn deref_mut(&mut self) -> &mut Angle {
        &mut self.0
    }
}

/// Mirrors an entity's picture and collider about its position.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flip {
    /// Left becomes right.
    pub x: bool,
    /// Top becomes bottom.
    pub y: bool,
}

pub(super) fn apply_velocity(
    mut movers: Query<(&mut Position, &Velocity)>,
    chores: Res<Chores>,
    mut ledger: ResMut<Ledger>,
) {
    movers.iter_mut().for_each(|(mut position, velocity)| {
        if !position.placed {
            position.at += velocity.0;
        }
    });
    ledger.charge_floating(chores.velocity, movers.count());
}

pub(super) fn wrap(
    mut wrappers: Query<(&mut Position, &Wrap)>,
    chores: Res<Chores>,
    mut ledger: ResMut<Ledger>,
) {
    for (mut position, Wrap(area)) in &mut wrappers {
        let x = wrapped(position.x, area.min.x, area.max.x);
        let y = wrapped(position.y, area.min.y, area.max.y);
        if (FixedVec2 { x, y }) != position.at {
            position.teleport(FixedVec2 { x, y });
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

/// Marks every position as read. Nothing may come between the reading and this.
pub(crate) fn settle(mut positions: Query<&mut Position>) {
    positions.iter_mut().for_each(|mut position| position.bypass_change_detection().placed = false);
}
