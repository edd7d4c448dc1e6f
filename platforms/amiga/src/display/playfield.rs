//! The scenery behind the bobs.

use beamtime::art::{ArtError, Reload};
use beamtime::prelude::*;
use glam::BVec2;

/// One of the two playfields. Where there is only one, both names mean it.
///
/// ```
/// # use beamtime_amiga::prelude::*;
/// # let bat = Image::from_rows("bat", &["#.#", ".#."])?;
/// assert_eq!(Bob::new(&bat).field, Field::Front);
/// assert_eq!(Bob::new(&bat).in_field(Field::Back).field, Field::Back);
/// # Ok::<(), ArtError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    /// The odd planes, through whose colour 0 the other shows.
    Front,
    /// The even planes.
    Back,
}

/// The scenery of a playfield, which scrolls with the [`Camera`].
///
/// Its top left corner is at the entity's [`Position`], or at (0, 0). It may be far larger than the
/// screen: it is kept as 16 x 16 tiles, which the blitter draws as they come near.
///
/// ```
/// # use beamtime_amiga::prelude::*;
/// # let hills = Image::from_fn("hills", ivec2(64, 64), |x, y| Some(u8::from(y > x)))?;
/// let far = Playfield::new(&hills).in_field(Field::Back).with_parallax(Fixed::ONE / 2).repeat_x();
/// assert!(far.repeats.x && !far.repeats.y);
/// # Ok::<(), ArtError>(())
/// ```
#[derive(Component, Clone, Debug)]
pub struct Playfield {
    /// The picture, or `None` to show the entity's `TileMap`.
    pub image: Option<Image>,
    /// The playfield that shows it.
    pub field: Field,
    /// How far it scrolls for each pixel that the camera moves, across and down. With `None`,
    /// a map's layers keep the speeds that its file gives them, and a picture keeps up.
    pub parallax: Option<FixedVec2>,
    /// Whether it repeats across, and down.
    pub repeats: BVec2,
}

impl Playfield {
    /// Shows the first frame of `image`, in the back playfield.
    pub fn new(image: &Image) -> Self {
        Self { image: Some(image.clone()), ..Self::of_map() }
    }

    /// Shows the `TileMap` of the same entity, in the back playfield. A map whose layers scroll at
    /// two speeds takes both playfields, if there are two and it has them to itself.
    pub fn of_map() -> Self {
        Self { image: None, field: Field::Back, parallax: None, repeats: BVec2::FALSE }
    }

    /// Shows it in this playfield.
    pub fn in_field(self, field: Field) -> Self {
        Self { field, ..self }
    }

    /// Scrolls it by this share of the camera's movement; 0 holds it still.
    pub fn with_parallax(self, share: impl Into<Fixed>) -> Self {
        let share = share.into();
        self.with_parallax_xy(share, share)
    }

    /// The same, with one share for movement across and another for movement down.
    pub fn with_parallax_xy(self, x: impl Into<Fixed>, y: impl Into<Fixed>) -> Self {
        Self { parallax: Some(FixedVec2::new(x, y)), ..self }
    }

    /// Repeats it without end to the left and right. Its width must be a multiple of 16.
    pub fn repeat_x(mut self) -> Self {
        self.repeats.x = true;
        self
    }

    /// Repeats it without end upwards and downwards. Its height must be a multiple of 16.
    pub fn repeat_y(mut self) -> Self {
        self.repeats.y = true;
        self
    }
}

impl Reload for Playfield {
    fn reloaded(&self) -> Result<Option<Self>, ArtError> {
        let newer = self.image.as_ref().map_or(Ok(None), Image::newer)?;
        Ok(newer.map(|image| Self { image: Some(image), ..*self }))
    }
}
