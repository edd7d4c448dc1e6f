//! Countdowns in ticks.

use super::Position;
use crate::Chores;
use crate::budget::{Ledger, Ticks};
use bevy_ecs::prelude::*;

/// A countdown that the engine steps before each `Update`.
///
/// ```
/// # use beamtime::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// let turret = app.world_mut().spawn(Timer::every(Ticks(25))).id();
/// (0..50).for_each(|_| app.update());
/// assert!(app.world().get::<Timer>(turret).unwrap().rang());
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Timer {
    length: u32,
    left: u32,
    repeats: bool,
    rang: bool,
}

impl Timer {
    /// Rings once, after `length` ticks and no sooner than the next.
    pub fn once(length: Ticks) -> Self {
        let length = length.0.max(1);
        Self { length, left: length, repeats: false, rang: false }
    }

    /// Rings every `length` ticks.
    pub fn every(length: Ticks) -> Self {
        Self { repeats: true, ..Self::once(length) }
    }

    /// Whether it rang in this tick.
    pub fn rang(&self) -> bool {
        self.rang
    }

    /// The time until it rings; 0 if it will not ring again.
    pub fn left(&self) -> Ticks {
        Ticks(self.left)
    }

    /// The time that it counts down from.
    pub fn length(&self) -> Ticks {
        Ticks(self.length)
    }

    /// Whether it starts again when it rings.
    pub fn repeats(&self) -> bool {
        self.repeats
    }

    /// Starts the countdown again.
    pub fn restart(&mut self) {
        self.left = self.length;
    }

    fn count_down(&mut self) {
        self.rang = self.left == 1;
        self.left = self.left.saturating_sub(1);
        if self.rang && self.repeats {
            self.restart();
        }
    }
}

/// Despawns the entity this many ticks after the first one that shows it. Even with `Ticks(0)` it
/// shows, and collides, in one tick.
///
/// ```
/// # use beamtime::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// let spark = app.world_mut().spawn((Position::new(0, 0), Lifetime(Ticks(2)))).id();
/// (0..3).for_each(|_| app.update());
/// assert!(app.world().get_entity(spark).is_ok());
/// app.update();
/// assert!(app.world().get_entity(spark).is_err());
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lifetime(pub Ticks);

pub(super) fn count_down(
    mut timers: Query<&mut Timer>,
    mut lifetimes: Query<(Entity, &mut Lifetime, Option<&Position>)>,
    chores: Res<Chores>,
    mut ledger: ResMut<Ledger>,
    mut commands: Commands,
) {
    timers.iter_mut().for_each(|mut timer| timer.count_down());
    for (entity, mut lifetime, position) in &mut lifetimes {
        // What `Startup` or `React` has spawned has yet to be shown.
        if lifetime.is_added() && position.is_some_and(Position::has_jumped) {
            continue;
        }
        match lifetime.0.0.checked_sub(1) {
            Some(left) => lifetime.0 = Ticks(left),
            None => commands.entity(entity).try_despawn(),
        }
    }
    ledger.charge_floating(chores.timer, timers.count() + lifetimes.count());
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rings(mut timer: Timer) -> Vec<u32> {
        let rang = |_: &u32| {
            timer.count_down();
            timer.rang()
        };
        (1..=10).filter(rang).collect()
    }

    #[test]
    fn timers_ring_when_their_time_is_up() {
        assert_eq!(rings(Timer::once(Ticks(3))), [3]);
        assert_eq!(rings(Timer::every(Ticks(3))), [3, 6, 9]);
    }
}
