//! Reading each body's pose and path from the world.

use super::route::Route;
use super::table::Sighting;
use super::{Bodies, Body, CellCollider, Collider, Extra};
use crate::collision::{MaskTooLarge, Shape};
use crate::math::IVec2;
use crate::motion::{Journey, Placing, PlacingItem, Pose, Poses, Position, Side, SpawnOrder};
use crate::{Problems, Tick};
use bevy_ecs::archetype::Archetype;
use bevy_ecs::component::Components;
use bevy_ecs::prelude::*;
use std::cmp::Reverse;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub(crate) fn track(
    (mut table, tick, mut problems): (ResMut<Bodies>, Res<Tick>, ResMut<Problems>),
    entities: Query<
        ((Entity, &SpawnOrder, &Archetype), (Ref<Collider>, Option<Ref<CellCollider>>), Placing),
        With<Position>,
    >,
    (poses, components): (Poses, &Components),
    mut newcomers: Local<Vec<(SpawnOrder, Body, Sighting)>>,
    mut journey: Local<Journey>,
) {
    let (table, tick) = (&mut *table, *tick);
    entities.iter().for_each(|((entity, &order, archetype), (collider, cells), placing)| {
        let groups = table.groups_of(archetype, components);
        if let Some((body, sighting)) = table.known(entity)
            && sighting.is_bare
            && placing.is_bare()
            && placing.goes_straight()
            && !collider.is_changed()
            && cells.is_none()
        {
            let at = placing.at().floor();
            (body.groups, body.reshaped, body.extra) = (groups, false, None);
            return Path::straight(&placing, at, IVec2::ZERO).follow(body, sighting, at, tick);
        }
        let pose = poses.of_placing(&placing);
        let lineage = if placing.parent.is_some() { lineage(&placing, &poses) } else { 0 };
        let mut reshape = |body: &mut Body, sighting: &mut Sighting| {
            if let Err(error) = reshape(body, sighting, &collider, &pose) {
                problems.fail(format_args!("a `Zoom` has made a collider too large: {error}."));
            }
        };
        let Some((body, sighting)) = table.known(entity) else {
            let (shift, upright) = Default::default();
            let mut sighting =
                Sighting { tick, shift, is_bare: placing.is_bare(), pose, upright, lineage };
            let mut body = Body::new(entity, pose.at.floor(), Shape::default());
            reshape(&mut body, &mut sighting);
            (body.groups, body.reshaped) = (groups, false);
            body.extra = Extra::of(None, cells.map(|cells| cells.0.clone()));
            return newcomers.push((order, body, sighting));
        };
        (body.groups, body.reshaped) = (groups, false);
        if collider.is_changed() || !sighting.pose.looks_like(&pose) {
            reshape(body, sighting);
        }
        body.reshaped |= cells.as_ref().is_some_and(Ref::is_changed);

        let (before, at) = (body.at, pose.at.floor());
        let path = match lineage | sighting.lineage == 0 && placing.goes_straight() {
            true => Path::straight(&placing, at, sighting.pose.carried),
            false if lineage != sighting.lineage && !placing.has_jumped() => Path::from(before),
            false => Path::traced(&placing, &poses, &pose, (body, sighting), &mut journey),
        };
        path.follow(body, sighting, at, tick);
        body.extra = Extra::of(path.route, cells.map(|cells| cells.0.clone()));
        (sighting.pose, sighting.lineage, sighting.is_bare) = (pose, lineage, placing.is_bare());
    });
    newcomers.sort_unstable_by_key(|(order, body, _)| (Reverse(body.at.y), body.at.x, *order));
    table.close(tick, newcomers.drain(..).map(|(_, body, sighting)| (body, sighting)));
}

fn reshape(
    body: &mut Body,
    sighting: &mut Sighting,
    collider: &Collider,
    pose: &Pose,
) -> Result<(), MaskTooLarge> {
    sighting.upright = collider.shape(pose.frame).zoomed(pose.zoom)?;
    let shape = sighting.upright.posed(pose);
    body.reshaped = shape != body.shape;
    body.shape = shape;
    Ok(())
}

fn lineage(placing: &PlacingItem, poses: &Poses) -> u64 {
    let mut hasher = rustc_hash::FxHasher::default();
    poses.ancestors(placing.parent).for_each(|(entity, _)| entity.hash(&mut hasher));
    hasher.finish() | 1
}

/// How a body came to where it is.
struct Path {
    start: IVec2,
    /// What a wrap added, unless there is a route to say so.
    wrapped_by: IVec2,
    route: Option<Arc<Route>>,
    /// Whether it, or an ancestor, was teleported or wrapped.
    has_jumped: bool,
    is_put_back: bool,
}

impl From<IVec2> for Path {
    #[inline]
    fn from(start: IVec2) -> Self {
        Self { start, wrapped_by: IVec2::ZERO, route: None, has_jumped: false, is_put_back: false }
    }
}

impl Path {
    /// Brings `body` along it to `at`.
    #[inline(always)]
    fn follow(&self, body: &mut Body, sighting: &mut Sighting, at: IVec2, tick: Tick) {
        let before = std::mem::replace(&mut body.at, at);
        (body.step, body.put_back, body.wrapped_by) =
            (at - self.start, self.is_put_back, self.wrapped_by);
        body.placed = self.has_jumped || self.start != before;
        sighting.shift = if self.has_jumped { IVec2::ZERO } else { at - before };
        sighting.tick = tick;
    }

    #[inline]
    fn jump(to: IVec2) -> Self {
        Self { has_jumped: true, ..to.into() }
    }

    /// The usual case, which [`traced`](Self::traced) would also give.
    #[inline]
    fn straight(placing: &PlacingItem, at: IVec2, carried_before: IVec2) -> Self {
        if placing.has_jumped() {
            return Self::jump(at);
        }
        let start = placing.start().floor() + carried_before;
        Self { is_put_back: placing.is_put_back(), ..start.into() }
    }

    fn traced(
        placing: &PlacingItem,
        poses: &Poses,
        pose: &Pose,
        (body, sighting): (&Body, &Sighting),
        journey: &mut Journey,
    ) -> Self {
        let any = |has: fn(&PlacingItem) -> bool| {
            has(placing) || poses.ancestors(placing.parent).any(|(_, ancestor)| has(&ancestor))
        };
        if any(|it| it.has_jumped()) {
            return Self::jump(pose.at.floor());
        }
        journey.trace(placing, poses, [sighting.pose.carried, pose.carried]);
        let [left, start] =
            [Side::Leaving, Side::Arriving].map(|side| journey.pose(0, side).at.floor());
        let (has_jumped, is_put_back) = (journey.wraps(), any(|it| it.is_put_back()));
        let route =
            Route::new(journey, &sighting.upright, &body.shape, pose.at.floor()).map(Arc::new);
        let wrapped_by = if route.is_some() { IVec2::ZERO } else { start - left };
        Self { start, wrapped_by, route, has_jumped, is_put_back }
    }
}
