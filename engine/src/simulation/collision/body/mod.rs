//! Bodies: entities with colliders, as the rules see them.

mod cells;
mod collider;
mod groups;
mod legs;
mod most;
mod path;
mod route;
mod shapeless;
mod strike;
mod table;
mod track;

pub(crate) use cells::{CellCollider, Cells};
pub use collider::Collider;
pub use groups::Groups;
pub(super) use legs::{Tester, meet, meeting};
pub(super) use most::Most;
pub(super) use shapeless::warn_of_shapeless;
pub(super) use strike::{Obstacle, Strike};
pub use table::Bodies;
pub(super) use track::track;

use super::{Moment, Shape, Touch, overlap, sweep};
use crate::math::{IVec2, Rect};
use crate::motion::{Side, TICK};
use bevy_ecs::prelude::*;
use route::Route;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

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
    /// The step that brought it there, which is straight if it [is plain](Self::is_plain).
    pub step: IVec2,
    /// Its shape around that position. Unless it turns, that holds for the whole tick.
    pub shape: Shape,
    /// The groups that it is in.
    pub groups: GroupSet,
    /// Whether its step starts anywhere but where it ended the tick before, as when it is new,
    /// teleported, wrapped or put back.
    pub placed: bool,
    /// Whether its shape differs from that of the tick before.
    pub reshaped: bool,
    /// Whether a reaction moved it back along its last step, which may have broken its contacts.
    pub(super) put_back: bool,
    /// What a wrap added to a path that is otherwise straight.
    wrapped_by: IVec2,
    extra: Option<Arc<Extra>>,
}

/// What few bodies have.
#[derive(Debug)]
struct Extra {
    route: Option<Arc<Route>>,
    cells: Option<Arc<dyn Cells>>,
}

impl Extra {
    #[inline]
    fn of(route: Option<Arc<Route>>, cells: Option<Arc<dyn Cells>>) -> Option<Arc<Self>> {
        (route.is_some() || cells.is_some()).then(|| Arc::new(Self { route, cells }))
    }
}

impl Body {
    /// A body that has just appeared, and has no id or group yet.
    pub(super) fn new(entity: Entity, at: IVec2, shape: Shape) -> Self {
        let (id, step, groups) = (BodyId(0), IVec2::ZERO, GroupSet::default());
        Self {
            id,
            entity,
            at,
            step,
            shape,
            groups,
            placed: true,
            reshaped: false,
            put_back: false,
            wrapped_by: IVec2::ZERO,
            extra: None,
        }
    }

    /// A shape that is cast from one place to another, and is no entity's.
    pub(super) fn probe(shape: Shape, [from, to]: [IVec2; 2]) -> Self {
        Self {
            id: BodyId(u64::MAX >> 1),
            step: to - from,
            ..Self::new(Entity::PLACEHOLDER, to, shape)
        }
    }

    /// Whether `at`, `step` and `shape` say all that there is: it does not wrap, bend or turn, and
    /// is not a tile map. [`each_leg`](super::each_leg) cuts any other body into plain ones.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.extra.is_none() && self.wrapped_by == IVec2::ZERO
    }

    /// Several times faster than `clone`, when the old shape is the same or both are boxes.
    #[inline]
    pub(super) fn copy_from(&mut self, other: &Self) {
        let Self {
            id,
            entity,
            at,
            step,
            ref shape,
            groups,
            placed,
            reshaped,
            put_back,
            wrapped_by,
            ref extra,
        } = *other;
        (self.id, self.entity, self.at, self.step) = (id, entity, at, step);
        (self.groups, self.placed, self.reshaped, self.put_back) =
            (groups, placed, reshaped, put_back);
        self.wrapped_by = wrapped_by;
        self.extra.clone_from(extra);
        self.shape.copy_from(shape);
    }

    /// Its position at `time`, in whole units from its start.
    pub fn position_at(&self, time: Moment) -> IVec2 {
        match self.route() {
            Some(_) => self.place(time.of(TICK.into()) as u32, Side::Arriving).round(),
            None => self.start() + self.step.map(|side| time.of(side.into()) as i32),
        }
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
    #[inline(always)]
    pub fn swept_bounds(&self) -> Rect {
        #[inline(never)]
        fn of_path(body: &Body) -> Rect {
            body.side_bounds().fold(Rect::EMPTY, Rect::union)
        }
        if !self.goes_straight() {
            return of_path(self);
        }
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
        if !self.is_plain() || !other.is_plain() {
            return Some(meeting(self, other)?.touch);
        }
        sweep(&self.shape, &other.shape, self.start() - other.start(), self.step - other.step)
    }

    /// The lowest parts of it and `other` that overlap at the end of the tick, if any do.
    #[inline(always)]
    pub(super) fn overlap(&self, other: &Self) -> Option<[u16; 2]> {
        if self.is_map() || other.is_map() {
            return self.standing().sweep(&other.standing())?.at_end;
        }
        overlap(&self.shape, &other.shape, self.at - other.at)
    }

    /// The same body, standing at its final position for the whole tick.
    pub fn standing(&self) -> Self {
        self.moving([self.at; 2])
    }

    /// The same body with its final shape, going straight from one position to another.
    pub fn moving(&self, ends: [IVec2; 2]) -> Self {
        self.leg(ends, self.shape.clone())
    }
}

/// The body with this id, in a list that is in the order of ids.
fn find(bodies: &[Body], id: BodyId) -> Option<&Body> {
    bodies.binary_search_by_key(&id, |body| body.id).ok().map(|index| &bodies[index])
}
