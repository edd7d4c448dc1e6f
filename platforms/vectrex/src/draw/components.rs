//! The components that say what an entity looks like.

use crate::VectorShape;
use beamtime::math::{IVec2, Rect, rect};
use bevy_ecs::prelude::*;

/// The frames of a picture. The entity's `Animation` chooses one; without that, the first is drawn.
#[derive(Component, Clone, Debug, Default)]
pub struct Frames(pub Vec<VectorShape>);

/// The beam's brightness for an entity, from 0 (dark) to 127. Without this component it is 96.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Intensity(pub u8);

impl Default for Intensity {
    fn default() -> Self {
        Self(96)
    }
}

/// Text, with the bottom left corner of its first line at the entity's position.
/// Small letters are drawn as capitals, and it takes no notice of rotation, flips and zoom.
///
/// ```
/// # use beamtime_vectrex::prelude::*;
/// let mut score = Text::new("0000000").size(8).centred();
/// score.set(format!("{:07}", 1250));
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

    /// The part of each line that reaches into `screen` when the text stands `at` a place, with
    /// the box that it takes. The text must be ASCII.
    pub(super) fn visible(&self, at: IVec2, screen: Rect) -> impl Iterator<Item = (&str, Rect)> {
        let size = i64::from(self.size);
        (0..).zip(self.text.lines()).filter_map(move |(row, line): (i64, _)| {
            let length = line.len() as i64;
            let indent = if self.centred { (length * size - size / 3) / 2 } else { 0 };
            let (x, y) = (i64::from(at.x) - indent, i64::from(at.y) - row * (size + size * 2 / 3));
            let [first, end] = [i64::from(screen.min.x), i64::from(screen.max.x) + size - 1]
                .map(|edge| (edge - x).div_euclid(size).clamp(0, length) as usize);
            let shown = line[first..end].trim_start_matches(' ');
            let x = i32::try_from(x + (end - shown.len()) as i64 * size).ok()?;
            let shown = shown.trim_end_matches(' ');
            let area = rect(x, y.try_into().ok()?, shown.len() as i32 * size as i32, size as i32);
            area.overlaps(screen).then_some((shown, area))
        })
    }
}
