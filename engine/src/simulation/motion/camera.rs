//! The scrolling camera.

use crate::math::{FixedVec2, IVec2, Rect};
use bevy_ecs::prelude::*;

/// Scrolls the picture. Collision is in the world's units, wherever the camera is.
///
/// ```
/// # use beamtime::prelude::*;
/// let mut camera = Camera::default();
/// camera.follow(FixedVec2::new(-100, 0), Rect::centred(80, 80));
/// assert_eq!(camera.scroll(), ivec2(-60, 0)); // The target is now at the edge of that window.
/// ```
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Camera {
    /// The point of the world that is drawn at the screen's origin.
    pub at: FixedVec2,
}

impl Camera {
    /// What is taken from a world position to give its place on the screen.
    pub fn scroll(&self) -> IVec2 {
        self.at.floor()
    }

    /// The same for something that scrolls by `share` of the camera's movement on each axis.
    pub fn scroll_at(&self, share: FixedVec2) -> IVec2 {
        FixedVec2 { x: self.at.x * share.x, y: self.at.y * share.y }.floor()
    }

    /// Scrolls just far enough to show `target` inside `window`, an area of the screen.
    pub fn follow(&mut self, target: FixedVec2, window: Rect) {
        let target = target.floor();
        let lowest = target.saturating_sub(window.max).saturating_add(IVec2::ONE);
        self.at = self.scroll().max(lowest).min(target.saturating_sub(window.min)).into();
    }

    /// Scrolls just far enough that `screen` shows nothing outside `world`.
    pub fn confine(&mut self, screen: Rect, world: Rect) {
        let highest = FixedVec2::from(world.max.saturating_sub(screen.max));
        let lowest = FixedVec2::from(world.min.saturating_sub(screen.min));
        self.at.x = self.at.x.min(highest.x).max(lowest.x);
        self.at.y = self.at.y.min(highest.y).max(lowest.y);
    }
}

/// Marks an entity, such as a score, that is drawn at its position whatever the [`Camera`] does.
///
/// Its collider and its children stay with it, so the camera carries them through the world. When
/// the camera cuts to another place, teleport the entity to where it already is.
///
/// ```
/// # use beamtime::prelude::*;
/// # use bevy_ecs::system::RunSystemOnce;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// let score = app.world_mut().spawn((OnScreen, Position::new(8, 8))).id();
/// app.world_mut().resource_mut::<Camera>().at = FixedVec2::new(500, 0);
/// let pose = app.world_mut().run_system_once(move |poses: Poses| poses.of(score)).unwrap();
/// assert_eq!((pose.on_screen, pose.at.floor()), (ivec2(8, 8), ivec2(508, 8)));
/// ```
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct OnScreen;

/// Scrolls an entity and its children by this share of the [`Camera`]'s movement on each axis.
/// A platform gives it to scenery, so that the scenery collides where it is seen.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parallax(pub FixedVec2);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{ivec2, rect};

    #[test]
    fn the_camera_follows_a_target_as_far_as_the_edge_of_the_world() {
        let (window, screen) = (rect(100, 0, 100, 256), rect(0, 0, 320, 256));
        let mut camera = Camera::default();
        camera.follow(FixedVec2::new(150, 10), window);
        assert_eq!(camera.scroll(), ivec2(0, 0));
        camera.follow(FixedVec2::new(599, 10), window);
        assert_eq!(camera.scroll(), ivec2(400, 0));
        camera.confine(screen, rect(0, 0, 640, 256));
        assert_eq!(camera.scroll(), ivec2(320, 0));
    }
}
