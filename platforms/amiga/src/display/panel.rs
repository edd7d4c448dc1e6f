//! What the panel shows besides text. Each costs nothing until it changes.

use super::Rgb12;
use beamtime::art::Reload;
use beamtime::prelude::*;

/// A picture in the [panel](crate::Amiga::panel), with its top left corner at the entity's position.
///
/// It follows [`Animation`] and [`Flip`]. Whatever is spawned later is in front.
///
/// ```
/// # use beamtime_amiga::prelude::*;
/// let mut app = App::new();
/// app.add_plugins(Amiga::default().panel(16));
/// let heart = Image::from_rows("heart", &["#.#", "###", ".#."])?;
/// app.world_mut().spawn((PanelPicture::new(&heart), Position::new(8, 4)));
/// (0..5).for_each(|_| app.update());
///
/// // It costs nothing while it does not change.
/// assert!(app.world().resource::<Ledger>().spans().iter().all(|span| span.name != "draw/panel"));
/// # Ok::<(), ArtError>(())
/// ```
#[derive(Component, Clone, Debug)]
#[require(Position)]
pub struct PanelPicture {
    /// The picture.
    pub image: Image,
}

impl PanelPicture {
    /// Shows `image`.
    pub fn new(image: &Image) -> Self {
        Self { image: image.clone() }
    }
}

impl Reload for PanelPicture {
    fn reloaded(&self) -> Result<Option<Self>, ArtError> {
        Ok(self.image.newer()?.map(|image| Self { image }))
    }
}

/// A gauge in the [panel](crate::Amiga::panel) that fills from the left, with its top left corner
/// at the entity's position.
///
/// ```
/// # use beamtime_amiga::prelude::*;
/// let mut health = Bar::new(64, 6, Rgb12(0xf40));
/// health.set(3, 4);
/// assert_eq!(health.filled, 48);
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[require(Position)]
pub struct Bar {
    /// Its width when it is full, and its height.
    pub size: IVec2,
    /// The pixels of its width that are filled. What is behind shows through the rest.
    pub filled: i32,
    /// The colour of those pixels.
    pub colour: Rgb12,
}

impl Bar {
    /// A full bar.
    pub fn new(width: i32, height: i32, colour: Rgb12) -> Self {
        Self { size: ivec2(width, height), filled: width, colour }
    }

    /// Fills it by `value` out of `most`. Any value above 0 shows at least one pixel.
    pub fn set(&mut self, value: i32, most: i32) {
        let (value, most) = (value.min(most).max(0) as u64, most.max(1) as u64);
        self.filled = (value * self.size.x.max(0) as u64).div_ceil(most) as i32;
    }
}
