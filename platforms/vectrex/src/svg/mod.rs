//! Vector shapes from SVG files.

mod check;
mod clip;
mod flatten;
mod lettering;
mod plain;
mod read;
mod style;
#[cfg(test)]
mod tests;
mod trace;
mod writer;

use crate::VectorShape;
use beamtime::art::{AddReload, ArtError, Asset, Reload};
use beamtime::math::Fixed;
use beamtime::motion::Motion;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use std::path::Path;

/// A drawing from an SVG file. On an entity, it sets the entity's [`VectorShape`], and does so again
/// when the file changes. It is cheap to clone.
///
/// The centre of the page is the origin. Each visible path is drawn along its middle, and one that
/// has only a fill is outlined. Clips and masks cut the lines, and text is drawn in the stroke
/// font. Colours, widths and dashes mean nothing to the beam.
///
/// ```
/// # use beamtime_vectrex::prelude::*;
/// let file = br#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">
///     <path d="M12 2 L22 22 L2 22 Z"/>
/// </svg>"#;
/// assert_eq!(Svg::from_bytes("ship", file, 24)?.shape().lit_strokes(), 3);
/// # Ok::<(), ArtError>(())
/// ```
#[derive(Component, Clone)]
#[require(VectorShape)]
pub struct Svg(Asset<VectorShape>);

/// How large and how finely to draw an [`Svg`]. A plain number converts to this.
///
/// ```
/// # use beamtime_vectrex::prelude::*;
/// # let file = br#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><circle cx="12" cy="12" r="10"/></svg>"#;
/// let coarse = SvgSize { units: 48, tolerance: Fixed::new(2) };
/// assert_eq!(Svg::from_bytes("ring", file, 48)?.shape().lit_strokes(), 16);
/// assert_eq!(Svg::from_bytes("ring", file, coarse)?.shape().lit_strokes(), 8);
/// # Ok::<(), ArtError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SvgSize {
    /// The length of the page's longer side, in game units.
    pub units: i32,
    /// How far a stroke may stray from its curve, in game units. The default is 1/2.
    pub tolerance: Fixed,
}

impl From<i32> for SvgSize {
    fn from(units: i32) -> Self {
        Self { units, tolerance: Fixed::ratio(1, 2) }
    }
}

impl Svg {
    /// The most points in a drawing, counted before those that are not needed are dropped.
    pub const MAX_POINTS: usize = 10_000;

    /// Reads a file. In a window it is read again when it changes.
    pub fn load(path: impl AsRef<Path>, size: impl Into<SvgSize>) -> Result<Self, ArtError> {
        let (path, size) = (path.as_ref().to_owned(), size.into());
        let shape = Asset::load(move |files| {
            read::shape(&path.to_string_lossy(), &files.read(&path)?, size)
        });
        shape.map(Self)
    }

    /// The same as [`load`](Self::load), for `include_bytes!`. Errors call the drawing `name`.
    pub fn from_bytes(
        name: &str,
        bytes: &[u8],
        size: impl Into<SvgSize>,
    ) -> Result<Self, ArtError> {
        Ok(Self(Asset::fixed(read::shape(name, bytes, size.into())?)))
    }

    /// Its lines.
    pub fn shape(&self) -> &VectorShape {
        &self.0
    }
}

impl Reload for Svg {
    fn reloaded(&self) -> Result<Option<Self>, ArtError> {
        Ok(self.0.newer()?.map(Self))
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.add_reload::<Svg>().add_systems(PostUpdate, show.in_set(Motion::Move));
}

fn show(mut drawings: Query<(&Svg, &mut VectorShape), Changed<Svg>>) {
    drawings.iter_mut().for_each(|(svg, mut shape)| shape.clone_from(svg.shape()));
}
