//! Bodies: entities with colliders, as the rules see them.

mod collider;
mod groups;
mod shapeless;
mod table;

pub use collider::Collider;
pub use groups::Groups;
pub(super) use shapeless::warn_of_shapeless;
pub use table::Bodies;
pub(super) use table::track;

use super::{Moment, Shape, Touch, overlap, sweep};
use crate::math::{IVec2, Rect};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

/// A body's own number, which is never reused. Older bodies have lower ones. Bodies that appear in
/// the same tick are numbered by position, so the order of a game's queries cannot affect it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct BodyId(pub u64);

/// A set of the groups that rules name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct GroupSet(u64);

impl GroupSet {
    /// The most groups that a game's rules may name.
    pub const LIMIT: usize = 64;

    /// Whether the two sets share a group.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// An entity with a [`Collider`], as the rules see it in one tick.
#[derive(Clone, Debug)]
pub struct Body {
    /// Its number.
    pub id: BodyId,
    /// Its entity, which may be gone by the time a deferred rule runs.
    pub entity: Entity,
    /// Its position at the end of the tick, rounded down.
    pub at: IVec2,
    /// The straight step that brought it there.
    pub step: IVec2,
    /// Its shape around that position, for the whole tick.
    pub shape: Shape,
    /// The groups that it is in.
    pub groups: GroupSet,
    /// Whether it is new, teleported or wrapped. Its step is then zero.
    pub placed: bool,
    /// Whether its shape differs from that of the tick before.
    pub reshaped: bool,
}

impl Body {
    /// A body that has just appeared, and has no id or group yet.
    pub(super) fn new(entity: Entity, at: IVec2, shape: Shape) -> Self {
        let (id, step, groups) = (BodyId(0), IVec2::ZERO, GroupSet::default());
        Self { id, entity, at, step, shape, groups, placed: true, reshaped: false }
    }

    /// Several times faster than `clone`, when the old shape is the same or both are boxes.
    #[inline]
    pub(super) fn copy_from(&mut self, other: &Self) {
        let Self { id, entity, at, step, ref shape, groups, placed, reshaped } = *other;
        (self.id, self.entity, self.at, self.step) = (id, entity, at, step);
        (self.groups, self.placed, self.reshaped) = (groups, placed, reshaped);
        self.shape.copy_from(shape);
    }

    /// Its position at `time`, in whole units from its start.
    pub fn position_at(&self, time: Moment) -> IVec2 {
        self.start() + self.step.map(|side| time.of(side.into()) as i32)
    }

    /// Its position at the start of the tick.
    #[inline]
    pub fn start(&self) -> IVec2 {
        self.at - self.step
    }

    /// The box around it at the end of the tick.
    #[inline]
    pub fn bounds(&self) -> Rect {
        self.shape.bounds().moved(self.at)
    }

    /// The box around all that it passes over in the tick.
    #[inline]
    pub fn swept_bounds(&self) -> Rect {
        let (Rect { min, max }, start) = (self.shape.bounds(), self.start());
        if min.cmpge(max).any() {
            return Rect::EMPTY;
        }
        Rect {
            min: min.saturating_add(start.min(self.at)),
            max: max.saturating_add(start.max(self.at)),
        }
    }

    /// The exact test: how it first touches `other` in the tick, if it does.
    #[inline(always)]
    pub fn sweep(&self, other: &Self) -> Option<Touch> {
        sweep(&self.shape, &other.shape, self.start() - other.start(), self.step - other.step)
    }

    /// The lowest parts of it and `other` that overlap at the end of the tick, if any do.
    #[inline(always)]
    pub(super) fn overlap(&self, other: &Self) -> Option<[u16; 2]> {
        overlap(&self.shape, &other.shape, self.at - other.at)
    }

    /// The same body, standing at its final position for the whole tick.
    pub fn standing(&self) -> Self {
        Self { step: IVec2::ZERO, ..self.clone() }
    }
}

/// The body with this id, in a list that is in the order of ids.
fn find(bodies: &[Body], id: BodyId) -> Option<&Body> {
    bodies.binary_search_by_key(&id, |body| body.id).ok().map(|index| &bodies[index])
}
