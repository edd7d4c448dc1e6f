//! From entities to a priced display list, in one of three ways.

mod components;
mod library;
mod list;
mod page;
mod planner;
mod systems;
#[cfg(test)]
mod tests;
mod tube;

pub use beamtime::prelude::{Decoration, Hidden, Label, Zoom};
pub use components::{Frames, Intensity, Text};
pub(crate) use library::Library;
pub(crate) use list::{DisplayList, Entry};
pub(crate) use planner::Planner;
pub(crate) use systems::{Libraries, plugin};

use crate::VectorShape;
use crate::beam::Console;
use beamtime::budget::{Basis, Cycles};
use bevy_ecs::prelude::*;
use glam::IVec2;

/// How the 6809 draws the picture. It is a resource, which a game may change at any time.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum DrawMethod {
    /// The console's own routines. No game logic runs during their waits.
    Bios,
    /// As Vectorblade does: tables at scale 7, [unrolled](VectorShape::unrolled) shapes at scale 10,
    /// lines in the order written, time for Y to settle, and raster text.
    Classic,
    /// The cheapest code that the shape compiler finds.
    #[default]
    Tuned,
}

impl DrawMethod {
    /// Every method, the slowest first.
    pub const ALL: [Self; 3] = [Self::Bios, Self::Classic, Self::Tuned];

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bios => "bios",
            Self::Classic => "classic",
            Self::Tuned => "tuned",
        }
    }

    /// Where its prices come from.
    pub fn basis(self) -> Basis {
        if self == Self::Bios { Basis::Derived } else { Basis::Measured }
    }
}

/// Why something cannot be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DrawError {
    /// A shape is far larger than the screen.
    #[error(
        "its shape reaches {0} units from its origin, and the limit is {REACH}, twice the screen's \
         half width. Make it smaller, or split it among several entities"
    )]
    TooLarge(u32),
    /// A shape could never be drawn in a frame.
    #[error(
        "its shape has {0} points, and the limit is {MOST_POINTS}; even that takes more than two \
         frames to draw. Simplify it"
    )]
    TooManyPoints(usize),
    /// An intensity is out of range.
    #[error("its intensity is {0}, and the beam is dark above 127. Use 0 to 127")]
    TooBright(u8),
    /// The fonts lack a character.
    #[error(
        "its text has {0:?}, and the fonts have only the ASCII letters, digits and signs up to `_`. Use one of those"
    )]
    NoGlyph(char),
    /// Text is too small or too large.
    #[error("its text is {0} units high. Use a size from 3 to 64")]
    TextSize(u8),
}

/// How far a shape may reach from its origin, in game units.
const REACH: u32 = 270;
/// The most points in a shape.
const MOST_POINTS: usize = 4_000;

impl VectorShape {
    /// The cycles of placing and drawing it once, on the default [`Console`]. About 100 of them are
    /// a wait, in which game logic can run unless the method is `Bios`.
    ///
    /// ```
    /// use beamtime_vectrex::prelude::*;
    ///
    /// let rock = VectorShape::polygon(12, 9);
    /// assert!(rock.price(DrawMethod::Tuned)? < rock.price(DrawMethod::Bios)?);
    /// # Ok::<(), DrawError>(())
    /// ```
    pub fn price(&self, method: DrawMethod) -> Result<Cycles, DrawError> {
        let mut library = Library::new(method, Console::default());
        let mut planner = Planner::new(method, Console::default());
        let (drawing, library) = library.drawing("shape", self, Default::default())?;
        planner.shape(drawing, IVec2::ZERO, library);
        Ok(planner.now())
    }
}
