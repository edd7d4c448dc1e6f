//! Missiles, pickups and debris, which fly straight until they leave the field.
//!
//! They move as the enemies do, by a heading and a speed. Without the four bytes of a `Velocity`,
//! their records are the size of the enemies' and the shots', so all share one pool.

use super::FIELD;
use crate::megablast::{Enemy, MAX_ENEMIES};
use beamtime_vectrex::prelude::*;

/// The pool has room for the shots, and for so many enemies and loose things together.
pub(super) const MOST_THINGS: usize = MAX_ENEMIES + 2;

#[derive(Component, Clone, Copy)]
pub(super) struct Loose {
    heading: Angle,
    speed: Fixed,
    /// The ticks that it has left, if it fades.
    life: Option<u8>,
    /// Whether it has glanced off the fighter, and now goes up.
    pub has_glanced: bool,
}

impl Loose {
    pub(super) fn new(heading: Angle, speed: impl Into<Fixed>) -> Self {
        Self { heading, speed: speed.into(), life: None, has_glanced: false }
    }

    pub(super) fn lasting(self, ticks: u8) -> Self {
        Self { life: Some(ticks), ..self }
    }

    /// How far it goes in a tick.
    pub(super) fn step(self) -> FixedVec2 {
        let step = self.heading.vector(self.speed);
        FixedVec2::new(step.x, if self.has_glanced { step.y.abs() } else { step.y })
    }
}

/// The records that are free for enemies and loose things.
#[derive(Resource, Default)]
pub(super) struct Room(usize);

impl Room {
    /// Takes `count` records, if there are so many.
    pub(super) fn take(&mut self, count: usize) -> bool {
        self.0.checked_sub(count).inspect(|&left| self.0 = left).is_some()
    }

    pub(super) fn has(&self, count: usize) -> bool {
        self.0 >= count
    }
}

pub(super) fn count_room(
    things: Query<(), Or<(With<Enemy>, With<Loose>)>>,
    mut room: ResMut<Room>,
) {
    room.0 = MOST_THINGS.saturating_sub(things.count());
}

pub(super) fn fly(mut commands: Commands, mut things: Query<(Entity, &mut Position, &mut Loose)>) {
    for (entity, mut position, mut loose) in &mut things {
        let next = **position + loose.step();
        let has_faded = loose.life == Some(0);
        loose.life = loose.life.map(|ticks| ticks.saturating_sub(1));
        if has_faded || !FIELD.contains(next.floor()) {
            commands.entity(entity).despawn();
        } else if !position.is_placed() {
            **position = next;
        }
    }
}
