//! The components that flip, zoom and turn an entity, in that order.

use crate::math::{Angle, Fixed};
use bevy_ecs::prelude::*;
use std::ops::{Deref, DerefMut};

/// Turns an entity's picture and collider about its position, after any [`Flip`] and [`Zoom`].
/// A change of less than a quarter turn in one tick is swept through the angles between.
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
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flip {
    /// Left becomes right.
    pub x: bool,
    /// Top becomes bottom.
    pub y: bool,
}

/// Makes an entity's picture and collider this many times their size, about its position.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Zoom(pub Fixed);

impl Default for Zoom {
    fn default() -> Self {
        Self(Fixed::ONE)
    }
}
