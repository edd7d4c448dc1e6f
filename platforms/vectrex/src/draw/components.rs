//! The components that say what an entity looks like.

use crate::VectorShape;
use beamtime::math::{IVec2, ivec2};
use bevy_ecs::prelude::*;

/// The frames of a picture. The entity's `Animation` chooses one; without that, the first is drawn.
///
/// ```
/// # use beamtime_vectrex::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Vectrex::default());
/// let growing = Frames(vec![VectorShape::polygon(3, 10), VectorShape::polygon(5, 10)]);
/// app.world_mut().spawn((growing, Animation::still(1), Position::new(0, 0)));
/// app.update();
/// assert_eq!(app.world().resource::<Counters>().get("lit_strokes"), 5);
/// ```
#[derive(Component, Clone, Debug, Default)]
pub struct Frames(pub Vec<VectorShape>);

/// The beam's brightness for an entity, from 0 (dark) to 127. Without this component it is 96.
///
/// ```
/// # use beamtime_vectrex::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Vectrex::default());
/// app.world_mut().spawn((VectorShape::dot(), Intensity(200), Position::new(0, 0)));
/// app.update();
/// assert!(app.world().resource::<Problems>().failure().unwrap().contains("127"));
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Intensity(pub u8);

impl Default for Intensity {
    fn default() -> Self {
        Self(96)
    }
}

/// Keeps a compiled copy of an entity's picture for each of this many angles, and draws the nearest.
/// That is over twice as fast as turning it in play, and takes ROM for every copy. The collider
/// turns by the true angle, so turn in those steps.
///
/// ```
/// # use beamtime_vectrex::prelude::*;
/// let drawing = |angles: Option<Angles>| {
///     let mut app = App::new();
///     app.add_plugins(Vectrex::default());
///     let mut rock = app.world_mut().spawn((VectorShape::polygon(9, 20), Rotation(Angle(8))));
///     rock.insert(Position::new(0, 0));
///     angles.map(|angles| _ = rock.insert(angles));
///     app.update();
///     app.world().resource::<Ledger>().total()
/// };
/// assert!(drawing(Some(Angles(32))) < drawing(None));
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Angles(pub u8);

/// Text, with the bottom left corner of its first line at the entity's position.
/// Small letters are drawn as capitals. It flips, zooms and turns about that position, in strokes.
///
/// ```
/// # use beamtime_vectrex::prelude::*;
/// let mut score = Text::new("0000000").size(8).centred();
/// score.set(format!("{:07}", 1250));
/// assert_eq!(score.as_str(), "0001250");
/// ```
#[derive(Component, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Text {
    text: String,
    pub(super) size: u8,
    centred: bool,
    pub(super) raster: bool,
}

impl Text {
    /// Text that is 6 units high. `\n` starts a new line.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), size: 6, centred: false, raster: false }
    }

    /// Sets the height of a capital, from 3 to 64 units. Each character is as wide, with its gap.
    pub fn size(self, size: u8) -> Self {
        Self { size, ..self }
    }

    /// Centres each line on the entity's x.
    pub fn centred(self) -> Self {
        Self { centred: true, ..self }
    }

    /// Uses the raster font, as the `Bios` and `Classic` methods always do. Text over 17 units high
    /// is drawn in strokes by every method, since the beam cannot sweep fast enough for it.
    pub fn raster(self) -> Self {
        Self { raster: true, ..self }
    }

    /// Changes what it says.
    pub fn set(&mut self, text: impl Into<String>) {
        self.text = text.into();
    }

    /// What it says.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Each line, with its bottom left corner. The text must be ASCII.
    pub(super) fn lines(&self) -> impl Iterator<Item = (&str, IVec2)> {
        let size = i32::from(self.size);
        (0..).zip(self.text.lines()).map(move |(row, line)| {
            let indent = if self.centred { (line.len() as i32 * size - size / 3) / 2 } else { 0 };
            (line, ivec2(-indent, -row * (size + size * 2 / 3)))
        })
    }
}
