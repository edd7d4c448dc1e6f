//! Colliders made from the boxes drawn on an image.

use super::{AddReload, ArtError, Image, Reload};
use crate::collision::{Collider, Part, Shape};
use crate::math::IVec2;
use crate::motion::Motion;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

/// Gives an entity a [`Collider`] of an image's hit boxes, one part for each, frame by frame.
/// The collider is made again when the image's file changes.
///
/// ```
/// # use beamtime::prelude::*;
/// # let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/files/one-slice.aseprite");
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// let hero = app.world_mut().spawn((HitBoxes::new(&Image::load(file)?)?, Position::new(0, 0))).id();
/// app.update();
/// assert_eq!(app.world().get::<Collider>(hero).unwrap().shape(0).bounds(), Rect::centred(4, 8));
/// # Ok::<(), ArtError>(())
/// ```
#[derive(Component, Clone, Debug)]
pub struct HitBoxes {
    image: Image,
    origin: Option<IVec2>,
}

impl HitBoxes {
    /// The boxes of `image`, whose centre is at the entity's position.
    pub fn new(image: &Image) -> Result<Self, ArtError> {
        if image.frames().iter().all(|frame| frame.hit_boxes().is_empty()) {
            return Err(ArtError::new(image.name(), "has no hit boxes; draw slices in Aseprite"));
        }
        Ok(Self { image: image.clone(), origin: None })
    }

    /// Puts this pixel of the image at the entity's position, in place of its centre.
    pub fn with_origin(self, x: i32, y: i32) -> Self {
        Self { origin: Some(IVec2::new(x, y)), ..self }
    }

    fn collider(&self) -> Collider {
        let origin = self.origin.unwrap_or(self.image.size() / 2);
        Collider::frames(self.image.frames().iter().map(|frame| {
            Shape::compound(frame.hit_boxes().iter().map(|hit| Part::Box(hit.area.moved(-origin))))
        }))
    }
}

impl Reload for HitBoxes {
    fn reloaded(&self) -> Result<Option<Self>, ArtError> {
        let rebuilt = |image| Ok(Self { origin: self.origin, ..Self::new(&image)? });
        self.image.newer()?.map(rebuilt).transpose()
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_reload::<HitBoxes>().add_systems(PostUpdate, make_colliders.in_set(Motion::Follow));
}

fn make_colliders(changed: Query<(Entity, &HitBoxes), Changed<HitBoxes>>, mut commands: Commands) {
    for (entity, boxes) in &changed {
        commands.entity(entity).try_insert(boxes.collider());
    }
}
