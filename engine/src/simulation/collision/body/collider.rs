//! The component that gives an entity a shape.

use crate::collision::Shape;
use crate::motion::Position;
use bevy_ecs::prelude::*;
use std::sync::Arc;

/// An entity's true shape, around its [`Position`]. It has the same [`Pose`](crate::motion::Pose) as the
/// entity's picture. Replace it to change shape; the new one holds for the whole tick.
///
/// ```
/// # use beamtime::prelude::*;
/// let (standing, crouching) = (rect(-4, -24, 8, 24), rect(-4, -12, 8, 12));
/// let hero = Collider::frames([standing, crouching]);
/// assert_eq!(hero.shape(1).bounds(), crouching);
/// ```
#[derive(Component, Clone, Debug, PartialEq, Eq)]
#[require(Position)]
pub struct Collider(Frames);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Frames {
    One(Shape),
    Many(Arc<[Shape]>),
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

    /// The shape of one frame, before any flip, zoom or rotation.
    pub fn shape(&self, frame: usize) -> &Shape {
        match &self.0 {
            Frames::One(shape) => shape,
            Frames::Many(shapes) => &shapes[frame % shapes.len()],
        }
    }
}
