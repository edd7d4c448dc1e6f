//! Boxes that stop, carry and push sliding bodies.

use crate::math::{IVec2, Rect};
use crate::motion::Position;
use crate::tiles::last_place::LastPlace;
use bevy_ecs::prelude::*;

/// A box about the entity's position that stops every [`Slide`](super::Slide) as a tile would.
///
/// However the entity is moved, it carries what stands on it and pushes what is in its way. A
/// teleport or a `Wrap`, its own or a parent's, leaves them behind.
///
/// ```
/// # use beamtime::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// let route = Patrol::new([ivec2(0, 100), ivec2(0, 0)], 1);
/// app.world_mut().spawn((Platform::one_way(rect(-16, 0, 32, 8)), route));
/// let rider = (Walker::default(), Slide(rect(-4, -20, 8, 20)), Position::new(0, 100));
/// let rider = app.world_mut().spawn(rider).id();
/// (0..31).for_each(|_| app.update());
/// assert_eq!(app.world().get::<Position>(rider).unwrap().floor(), ivec2(0, 70));
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[require(Position, LastPlace)]
pub struct Platform {
    /// Its box.
    pub area: Rect,
    /// Whether bodies pass through it from below and from the sides.
    pub is_one_way: bool,
}

impl Platform {
    /// One that is solid on every side.
    pub fn solid(area: Rect) -> Self {
        Self { area, is_one_way: false }
    }

    /// One that only holds up what comes down on it.
    pub fn one_way(area: Rect) -> Self {
        Self { area, is_one_way: true }
    }
}

/// A platform in the world, before and after this tick's move.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub entity: Entity,
    pub was: Rect,
    pub area: Rect,
    pub is_one_way: bool,
}

impl Block {
    pub fn step(self) -> IVec2 {
        self.area.min - self.was.min
    }

    /// Whether `body` stood on it.
    pub fn was_under(self, body: Rect) -> bool {
        body.max.y == self.was.min.y && body.moved(IVec2::Y).overlaps(self.was)
    }

    /// How far its move along `axis` pushes `body`. It moves across first.
    pub fn push(self, body: Rect, axis: usize) -> i32 {
        let turn = self.was.moved(self.step() * IVec2::X);
        let (from, to) = if axis == 0 { (self.was, turn) } else { (turn, self.area) };
        let way = self.step()[axis];
        let pushes = !self.is_one_way || axis == 1 && way < 0;
        match pushes && from.union(to).overlaps(body) && !from.overlaps(body) {
            true if way > 0 => to.max[axis] - body.min[axis],
            true => to.min[axis] - body.max[axis],
            false => 0,
        }
    }
}
