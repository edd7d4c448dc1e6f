//! From entities to a picture, drawn by the runtime.
//!
//! ```text
//!  shape, text ─► artist ─► library ─► look ─► pass ─► display list ─► tube
//!                 ROM or    compiled,  in the  runs    what the beam
//!                 RAM?      or a list  record  it      did
//! ```
//!
//! A *look* is a subroutine that draws one picture. `beam.a09` says how it is called.
//!
//! Each object is placed by a move from the centre, during which the game's logic runs. Within a
//! shape or a text the moves are relative, and the beam is zeroed about every 2,000 cycles. Objects
//! are not chained like that, since working out the step to the next takes nearly what it saves.
//!
//! A picture that reaches over 127 units from its origin is cut into pieces of up to 96, which
//! form a tree. Those that may reach the screen are drawn, and the tube's edge clips them.

mod artist;
mod components;
mod entities;
mod library;
mod list;
mod look;
mod page;
mod pass;
mod pieces;
pub(crate) mod port;
mod routines;
mod strokes;
mod style;
mod systems;
#[cfg(test)]
mod tests;
mod text;
mod tube;
mod waits;

pub(crate) use artist::Artist;
pub use beamtime::prelude::{Decoration, Hidden, Label, Zoom};
pub use components::{Angles, Frames, Intensity, Text};
pub(crate) use systems::plugin;

use crate::VectorShape;
use crate::beam::Console;
use crate::runtime::Runtime;
use beamtime::budget::{Basis, Cycles};
use bevy_ecs::prelude::*;

/// How the 6809 draws the picture. It is a resource, which a game may change at any time.
///
/// ```
/// # use beamtime_vectrex::prelude::*;
/// let rock = VectorShape::polygon(7, 10);
/// assert!(rock.price(DrawMethod::Tuned)? < rock.price(DrawMethod::Bios)?);
/// # Ok::<(), DrawError>(())
/// ```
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
///
/// ```
/// # use beamtime_vectrex::prelude::*;
/// let too_long = VectorShape::line([(0, 0), (40_000, 0)]);
/// assert!(matches!(too_long.price(DrawMethod::Tuned), Err(DrawError::TooLarge(_))));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DrawError {
    /// A picture reaches beyond the runtime's 16-bit positions.
    #[error(
        "its picture reaches {0} units from its origin, and the limit is {REACH}. Make it smaller, or \
         split it among several entities"
    )]
    TooLarge(u32),
    /// A shape would not fit a cartridge.
    #[error(
        "its shape has {0} points, counting one more for each {LONGEST_STROKE} units of a long line, \
         and the limit is {MOST_POINTS}. Simplify it, or split it among several entities"
    )]
    TooManyPoints(usize),
    /// A zoom is too large.
    #[error("its zoom is {0}, and the limit is {MOST_ZOOM}. Make its shape larger instead")]
    TooZoomed(u32),
    /// An entity has `Angles(0)`.
    #[error("it has `Angles(0)`. Give it 1 or more, or leave that out to turn it in play")]
    NoAngles,
    /// An intensity is out of range.
    #[error("its intensity is {0}, and the beam is dark above 127. Use 0 to 127")]
    TooBright(u8),
    /// The fonts lack a character.
    #[error(
        "its text has {0:?}, and the fonts have only the ASCII letters, digits and signs up to `_`. Use one of those"
    )]
    NoGlyph(char),
    /// A text would not fit a cartridge.
    #[error(
        "its text has {0} characters, and the limit is {1}. Give it only the part that is on the screen"
    )]
    TooManyCharacters(usize, usize),
    /// Text is too small or too large.
    #[error("its text is {0} units high. Use a size from 3 to 64")]
    TextSize(u8),
}

/// How far a shape may reach from its origin, in game units.
const REACH: u32 = 30_000;
/// In a shape that is larger than the screen, longer strokes than this are cut.
const LONGEST_STROKE: i32 = 96;
const MOST_ZOOM: u32 = 64;
/// The most points in a shape.
const MOST_POINTS: usize = 4_500;

impl VectorShape {
    /// The cycles of placing and drawing it once, upright, on the default [`Console`]. About 100 of them are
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
        let board = &mut Runtime::default().board;
        let mut library = library::Library::new(board, method, Console::default());
        let look = library.shape(board, "shape", self, style::Style::UPRIGHT, look::Home::Rom)?;
        let address = look.link(board, "shape", "look_shape").address;
        let (list, waits) = (&mut Default::default(), &mut Default::default());
        let mut pass = pass::Pass::new(&library.routines, list, waits);
        Ok(pass.call(board, "shape", address, &[crate::board::Arg::D(0)]))
    }
}
