//! What `Rebound` has done, which the rules need to know in the next tick.

use super::body::Strike;
use super::{BodyId, Moment};
use crate::Tick;
use crate::math::FixedVec2;
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use std::any::TypeId;

/// The hits that have lately been answered, and the first that turned each body.
#[derive(Resource, Default)]
pub(crate) struct Answers {
    pub(super) firsts: EntityHashMap<Answer>,
    /// The hits that were answered after the bodies of `tick` were read, by their type and ids.
    pub latest: Vec<(TypeId, [BodyId; 2])>,
    pub tick: Tick,
}

impl Answers {
    /// The pairs of the rule with these `hits` that were answered just before `tick`.
    pub(super) fn before(&self, tick: Tick, hits: TypeId) -> impl Iterator<Item = [BodyId; 2]> {
        let latest = if self.tick.0 + 1 == tick.0 { &self.latest[..] } else { &[] };
        latest.iter().filter(move |(rule, _)| *rule == hits).map(|&(_, ids)| ids)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Answer {
    pub when: (Tick, Moment),
    /// The last tick that the body had moved in. Until then its path was not the true one.
    pub given_in: Tick,
    /// The entity that was hit, which is the body itself or one of its children.
    pub part: Entity,
    /// The body that it struck.
    pub other: Entity,
    pub strike: Strike,
    /// Its velocity before the answer changed it.
    pub velocity: Option<FixedVec2>,
}
