//! The component that gives an entity a shape.

use crate::collision::Shape;
use crate::math::Angle;
use crate::motion::{Flip, Position};
use bevy_ecs::prelude::*;
use glam::BVec2;
use std::sync::Arc;

/// An entity's true shape, around its [`Position`]. It follows the entity's `Flip`, `Rotation` and
/// `Animation` in the same tick. Replace it to change shape; the new one holds for the whole tick.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
#[require(Position)]
pub struct Collider(Frames);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Frames {
    One(Shape),
    Many(Arc<[Shape]>),
}

/// All that decides which shape a collider has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pose {
    pub(crate) flip: Flip,
    pub(crate) angle: Angle,
    pub(crate) frame: usize,
}

impl Collider {
    /// A collider with one shape, or one box.
    pub fn new(shape: impl Into<Shape>) -> Self {
        Self(Frames::One(shape.into()))
    }

    /// A collider with a shape for each frame of the entity's `Animation`.
    pub fn frames(shapes: impl IntoIterator<Item = impl Into<Shape>>) -> Self {
        let shapes: Arc<[Shape]> = shapes.into_iter().map(Into::into).collect();
        if shapes.is_empty() { Self::new(Shape::default()) } else { Self(Frames::Many(shapes)) }
    }

    /// The shape of one frame, before any flip or rotation.
    pub fn shape(&self, frame: usize) -> &Shape {
        match &self.0 {
            Frames::One(shape) => shape,
            Frames::Many(shapes) => &shapes[frame % shapes.len()],
        }
    }

    pub(crate) fn posed(&self, pose: Pose) -> Shape {
        self.shape(pose.frame).transformed(BVec2::new(pose.flip.x, pose.flip.y), pose.angle)
    }
}
