//! What a game says about its picture: components, colours and the display mode.

mod colours;
mod error;
mod index_zero;
mod layout;
mod objects;
mod playfield;
mod text;

pub use colours::{Copper, Palette, Rgb12};
pub use objects::{Bob, Dot, Sprite};
pub use playfield::{Field, Playfield};
pub use text::Text;

pub(crate) use colours::{ColourChange, REGISTERS};
pub(crate) use error::DisplayError;
pub(crate) use index_zero::warn_of_index_zero;
pub(crate) use layout::Layout;
