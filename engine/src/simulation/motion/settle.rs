//! The end of a tick's motion.

use super::{Position, Rotation, Trail};
use crate::math::Angle;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;

/// Marks every position as read. Nothing may come between the reading and this.
pub(crate) fn settle(
    mut entities: Query<(Option<&mut Position>, &mut Trail, Option<&Rotation>, Has<Disabled>)>,
) {
    entities.iter_mut().for_each(|(position, mut trail, rotation, is_disabled)| {
        let own = position.as_deref().copied().unwrap_or_default();
        let (at, trail) = (*own, trail.bypass_change_detection());
        trail.begin_at(at, own.has_jumped(), rotation.map_or(Angle(0), |rotation| rotation.0));
        if let Some(mut position) = position.filter(|_| !is_disabled) {
            position.bypass_change_detection().settle();
        }
    });
}
