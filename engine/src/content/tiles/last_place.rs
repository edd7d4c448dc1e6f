//! Where a map or a platform was, so that sliding bodies can be moved with it.

use crate::math::IVec2;
use crate::motion::Poses;
use bevy_ecs::prelude::*;

/// Its place in the world when bodies last slid, or where it has jumped to since.
#[derive(Component, Default)]
pub(super) struct LastPlace(pub Option<IVec2>);

impl LastPlace {
    /// Where its move in this tick began and ended. A teleport is no move.
    pub fn ends(&self, entity: Entity, poses: &Poses) -> [IVec2; 2] {
        let at = poses.of(entity).at.floor();
        [self.0.filter(|_| !poses.is_placed(entity)).unwrap_or(at), at]
    }
}

/// A wrap comes after sliding, and must not be taken for a move in the next tick.
pub(super) fn note_jumps(mut places: Query<(Entity, &mut LastPlace)>, poses: Poses) {
    for (entity, mut last) in &mut places {
        if last.0.is_some() && poses.is_placed(entity) {
            last.0 = Some(poses.of(entity).at.floor());
        }
    }
}
