//! What a game says about its picture: components, colours and the display mode.

mod colours;
mod error;
mod font;
mod index_zero;
mod layout;
mod objects;
mod palette;
mod panel;
mod playfield;
mod text;

pub use colours::{Copper, Rgb12};
pub use font::Font;
pub use objects::{Bob, Dot, Sprite};
pub use palette::Palette;
pub use panel::{Bar, PanelPicture};
pub use playfield::{Field, Playfield};
pub use text::Text;

pub(crate) use colours::{ColourChange, REGISTERS, checked_register};
pub(crate) use error::{DisplayError, Shortage};
pub(crate) use index_zero::warn_of_index_zero;
pub(crate) use layout::Layout;
pub(crate) use palette::Tint;
pub(crate) use text::Letter;
