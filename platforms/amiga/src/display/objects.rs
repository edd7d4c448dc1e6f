//! The things that move: sprites, bobs and dots.

use super::Field;
use beamtime::art::{ArtError, Reload};
use beamtime::prelude::*;

/// A picture shown by the sprite hardware, in front of the playfields. It costs the blitter nothing.
///
/// It takes one of the eight channels for each 16 pixels of its width, or an attached pair if it
/// has more than three colours. Channels are reused down the screen. Index 0 is transparent.
///
/// One that finds no channel is drawn as a bob, if the playfield has its colours. Otherwise it
/// flickers, and `--check` fails.
///
/// ```
/// # use beamtime_amiga::prelude::*;
/// # use beamtime_amiga::{Chipset, Placement};
/// # let mut app = App::new();
/// # app.add_plugins(Amiga::default());
/// let ship = Image::from_rows("ship", &[".11.", "1221"])?;
/// let ship = app.world_mut().spawn((Sprite::new(&ship), Position::new(160, 100))).id();
/// app.update();
/// let placement = app.world().resource::<Chipset>().placement(ship);
/// assert!(matches!(placement, Some(Placement::Sprite { .. })));
/// # Ok::<(), ArtError>(())
/// ```
#[derive(Component, Clone, Debug)]
#[require(Position)]
pub struct Sprite {
    /// The picture. An [`Animation`] chooses its frame.
    pub image: Image,
    /// The point of the picture that lies on the entity's position, if not its middle.
    pub origin: Option<IVec2>,
    /// Bit n is set if it may use channel n.
    pub channels: u8,
    /// The playfield that it is behind, if any.
    pub behind: Option<Field>,
}

impl Sprite {
    /// A sprite centred on its position, in whichever channels are free.
    pub fn new(image: &Image) -> Self {
        Self { image: image.clone(), origin: None, channels: u8::MAX, behind: None }
    }

    /// Puts this point of the picture on the entity's position. A [`Flip`] mirrors about it.
    pub fn with_origin(self, x: i32, y: i32) -> Self {
        Self { origin: Some(ivec2(x, y)), ..self }
    }

    /// Keeps it to the channels whose bits are set. Lower channels are in front.
    pub fn in_channels(self, channels: u8) -> Self {
        Self { channels, ..self }
    }

    /// Puts it behind this playfield, where it shows through colour 0. It takes a pair of channels
    /// away from the sprites that are in front, for the whole height of the screen.
    pub fn behind(self, field: Field) -> Self {
        Self { behind: Some(field), ..self }
    }

    /// The picture's box, measured from the entity's position.
    pub fn area(&self) -> Rect {
        area(&self.image, self.origin)
    }
}

/// A picture that the blitter cuts into a playfield, and takes out again, in every tick.
///
/// ```
/// # use beamtime_amiga::prelude::*;
/// let gem = Image::from_rows("gem", &[".11.", "1221"])?;
/// assert_eq!(Bob::new(&gem).area(), Rect::centred(4, 2));
/// assert_eq!(Bob::new(&gem).with_origin(0, 0).area(), rect(0, 0, 4, 2));
/// # Ok::<(), ArtError>(())
/// ```
#[derive(Component, Clone, Debug)]
#[require(Position)]
pub struct Bob {
    /// The picture. An [`Animation`] chooses its frame.
    pub image: Image,
    /// The point of the picture that lies on the entity's position, if not its middle.
    pub origin: Option<IVec2>,
    /// The playfield that it is drawn in.
    pub field: Field,
    /// Higher layers are in front. Within a layer, later spawns are.
    pub layer: i8,
    /// How many of the playfield's planes it is drawn in, if not all.
    pub planes: Option<u8>,
}

impl Bob {
    /// A bob centred on its position, in the front playfield.
    pub fn new(image: &Image) -> Self {
        Self { image: image.clone(), origin: None, field: Field::Front, layer: 0, planes: None }
    }

    /// Puts this point of the picture on the entity's position. A [`Flip`] mirrors about it.
    pub fn with_origin(self, x: i32, y: i32) -> Self {
        Self { origin: Some(ivec2(x, y)), ..self }
    }

    /// Draws it in this playfield.
    pub fn in_field(self, field: Field) -> Self {
        Self { field, ..self }
    }

    /// Draws it in front of the bobs of lower layers.
    pub fn in_layer(self, layer: i8) -> Self {
        Self { layer, ..self }
    }

    /// Draws it in only the lowest `planes`, with a blit for each. The other planes keep what they
    /// had, and change its colours where they are set.
    pub fn planes(self, planes: u8) -> Self {
        Self { planes: Some(planes), ..self }
    }

    /// The picture's box, measured from the entity's position.
    pub fn area(&self) -> Rect {
        area(&self.image, self.origin)
    }
}

/// A small solid box, such as a bullet, that the CPU plots over the bobs.
///
/// Its colour number is ORed into the playfield, at a price for each bit that is set. So 1, 2, 4, 8
/// or 16 is cheapest, and the dot keeps its colour best in a plane that nothing else uses.
///
/// ```
/// # use beamtime_amiga::prelude::*;
/// let bullet = Dot::new(2, 2, 8);
/// assert_eq!(bullet.area(), Rect::centred(2, 2));
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[require(Position)]
pub struct Dot {
    /// Its width and height, from 1 to 16.
    pub size: IVec2,
    /// Its colour number. A register that no picture or [`Palette`](crate::Palette) sets is white.
    pub colour: u8,
    /// The playfield that it is drawn in.
    pub field: Field,
}

impl Dot {
    /// A dot centred on its position, in the front playfield.
    pub fn new(width: i32, height: i32, colour: u8) -> Self {
        Self { size: ivec2(width, height), colour, field: Field::Front }
    }

    /// Draws it in this playfield.
    pub fn in_field(self, field: Field) -> Self {
        Self { field, ..self }
    }

    /// Its box, measured from the entity's position.
    pub fn area(&self) -> Rect {
        Rect::centred(self.size.x, self.size.y)
    }
}

fn area(image: &Image, origin: Option<IVec2>) -> Rect {
    let (size, origin) = (image.size(), origin.unwrap_or(image.size() / 2));
    rect(origin.x.saturating_neg(), origin.y.saturating_neg(), size.x, size.y)
}

impl Reload for Sprite {
    fn reloaded(&self) -> Result<Option<Self>, ArtError> {
        Ok(self.image.newer()?.map(|image| Self { image, ..*self }))
    }
}

impl Reload for Bob {
    fn reloaded(&self) -> Result<Option<Self>, ArtError> {
        Ok(self.image.newer()?.map(|image| Self { image, ..*self }))
    }
}
