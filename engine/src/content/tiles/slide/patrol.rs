//! Going along a line of points, over and over.

use crate::Chores;
use crate::budget::Ledger;
use crate::math::{Fixed, FixedVec2, IVec2};
use crate::motion::Position;
use bevy_ecs::prelude::*;
use std::sync::Arc;

/// Moves an entity, such as a [`Platform`](super::Platform), from point to point and back again.
/// A line that ends where it began is followed round and round.
///
/// The entity starts at the first point. A line drawn in Tiled is in its object's `points`.
///
/// ```
/// # use beamtime::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// let guard = app.world_mut().spawn(Patrol::new([ivec2(0, 0), ivec2(10, 0)], 2)).id();
/// (0..8).for_each(|_| app.update());
/// assert_eq!(app.world().get(guard), Some(&Position::new(6, 0))); // It is on its way back.
/// ```
#[derive(Component, Clone, Debug, PartialEq, Eq, Hash)]
#[require(Position)]
pub struct Patrol {
    /// Units a tick. At 0 it waits.
    pub speed: Fixed,
    /// One round.
    points: Arc<[IVec2]>,
    /// The point that it is heading for, once it has started.
    next: Option<usize>,
}

impl Patrol {
    /// Goes through `points` at `speed` units a tick.
    pub fn new(points: impl IntoIterator<Item = IVec2>, speed: impl Into<Fixed>) -> Self {
        let mut round: Vec<_> = points.into_iter().collect();
        if round.first() != round.last() {
            round.extend(round.clone().into_iter().rev().skip(1));
        }
        round.truncate(round.len().saturating_sub(1).max(1));
        Self { speed: speed.into(), points: round.into(), next: None }
    }

    fn advance(&mut self, position: &mut Position) {
        let Some(&goal) = self.points.get(self.next.unwrap_or(0)) else { return };
        let (way, speed) = (FixedVec2::from(goal) - **position, self.speed.abs());
        match self.next {
            Some(_) if way.length() > speed => return **position += way.with_length(speed),
            Some(_) => **position = goal.into(),
            None => position.teleport(goal),
        }
        self.next = Some((self.next.unwrap_or(0) + 1) % self.points.len());
    }
}

/// The target keeps each leg as a velocity and a count of ticks.
pub(super) fn patrol(
    mut patrols: Query<(&mut Patrol, &mut Position)>,
    chores: Res<Chores>,
    mut ledger: ResMut<Ledger>,
) {
    patrols.iter_mut().for_each(|(mut patrol, mut position)| patrol.advance(&mut position));
    ledger.charge_floating(chores.velocity, patrols.count());
    ledger.charge_floating(chores.timer, patrols.count());
}
