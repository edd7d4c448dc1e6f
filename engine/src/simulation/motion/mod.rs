//! Where entities are, how they are posed, and how that changes from tick to tick.

mod animation;
mod camera;
mod journey;
mod pose;
mod posing;
mod position;
mod settle;
mod timer;
mod trail;

pub use animation::Animation;
pub use camera::{Camera, OnScreen, Parallax};
pub(crate) use journey::{Journey, Side, TICK, between};
pub(crate) use pose::{Placing, PlacingItem};
pub use pose::{Pose, Poses};
pub use posing::{Flip, Rotation, Zoom};
pub use position::{Position, SpawnOrder, Velocity, Wrap};
pub(crate) use settle::settle;
pub use timer::{Lifetime, Timer};
pub(crate) use trail::Trail;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

/// The steps of `PostUpdate`, in order.
///
/// ```
/// # use beamtime::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// fn follow(hero: Single<&Position>, mut camera: ResMut<Camera>) {
///     camera.at = ***hero;
/// }
///
/// app.add_systems(PostUpdate, follow.in_set(Motion::Follow)).world_mut().spawn(Velocity::new(5, 0));
/// (0..2).for_each(|_| app.update());
/// assert_eq!(app.world().resource::<Camera>().scroll(), ivec2(5, 0)); // It does not lag by a tick.
/// ```
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Motion {
    /// Walkers set their velocities, and patrols move on.
    Steer,
    /// Velocities, wrapping and animation are applied.
    Move,
    /// Within `Move`, between velocities and wrapping: solid tiles stop the bodies that slide.
    Slide,
    /// Whatever follows from the new positions: colliders made from art, attachments, the camera.
    Follow,
    /// The bodies are read, as the rules will see them.
    Track,
}

pub(crate) fn plugin(app: &mut App) {
    let moves = (position::apply_velocity, position::wrap, animation::advance).chain();
    let slide = Motion::Slide.after(position::apply_velocity).before(position::wrap);
    app.init_resource::<Camera>()
        .init_resource::<position::Spawned>()
        .configure_sets(
            PostUpdate,
            (Motion::Steer, Motion::Move, Motion::Follow, Motion::Track).chain(),
        )
        .configure_sets(PostUpdate, slide.in_set(Motion::Move))
        .add_systems(PreUpdate, timer::count_down)
        .add_systems(PostUpdate, moves.in_set(Motion::Move))
        .add_systems(PostUpdate, pose::charge_children.in_set(Motion::Track));
}
