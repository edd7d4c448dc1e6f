//! The components that flip, zoom and turn an entity, in that order.

use crate::math::{Angle, Fixed};
use bevy_ecs::prelude::*;
use std::ops::{Deref, DerefMut};

/// Turns an entity's picture and collider about its position, after any [`Flip`] and [`Zoom`].
/// A change of less than a quarter turn in one tick is swept through the angles between.
///
/// ```
/// # use beamtime::prelude::*;
/// # use bevy_ecs::system::RunSystemOnce;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// let ship = app.world_mut().spawn((Position::new(0, 0), Rotation(Angle::degrees(90)))).id();
/// let pose = app.world_mut().run_system_once(move |poses: Poses| poses.of(ship)).unwrap();
/// assert_eq!(pose.place(FixedVec2::new(8, 0)), FixedVec2::new(0, 8));
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[require(super::Trail)]
pub struct Rotation(pub Angle);

impl Deref for Rotation {
    type Target = Angle;
    fn deref(&self) -> &Angle {
        &self.0
    }
}

impl DerefMut for Rotation {
    fn deref_mut(&mut self) -> &mut Angle {
        &mut self.0
    }
}

/// Mirrors an entity's picture and collider about its position.
///
/// ```
/// # use beamtime::prelude::*;
/// # use bevy_ecs::system::RunSystemOnce;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// let hero = app.world_mut().spawn((Position::new(100, 0), Flip { x: true, y: false })).id();
/// let pose = app.world_mut().run_system_once(move |poses: Poses| poses.of(hero)).unwrap();
/// assert_eq!(pose.place(FixedVec2::new(8, 2)), FixedVec2::new(92, 2));
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flip {
    /// Left becomes right.
    pub x: bool,
    /// Top becomes bottom.
    pub y: bool,
}

/// Makes an entity's picture and collider this many times their size, about its position.
///
/// ```
/// # use beamtime::prelude::*;
/// # use bevy_ecs::system::RunSystemOnce;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// let boss = app.world_mut().spawn((Position::new(0, 0), Zoom(Fixed::new(3)))).id();
/// let pose = app.world_mut().run_system_once(move |poses: Poses| poses.of(boss)).unwrap();
/// assert_eq!(pose.place(FixedVec2::new(8, 2)), FixedVec2::new(24, 6));
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Zoom(pub Fixed);

impl Default for Zoom {
    fn default() -> Self {
        Self(Fixed::ONE)
    }
}
