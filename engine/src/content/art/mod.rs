//! Pictures from files or from code, and their reloading while a game runs.

mod asset;
pub(crate) mod bitmap;
pub(crate) mod blend;
mod embedded;
mod error;
mod hit_boxes;
mod iff;
pub(crate) mod image;
mod kind;
mod mask;
mod notes;
mod palette;
pub(crate) mod read;
pub(crate) mod reduce;
mod reload;
mod rows;
pub(crate) mod true_colour;
mod xml;

pub use asset::{Asset, Files, MAX_FILE_BYTES};
pub use embedded::embed;
pub use error::ArtError;
pub use hit_boxes::HitBoxes;
pub use iff::iff_chunks;
pub use image::{ColourCycle, Frame, HitBox, Image, Rgb, Tag};
pub use kind::wrong_kind;
pub use notes::{note, take_notes};
pub use read::Conversion;
pub use reduce::Dither;
pub use reload::{AddReload, Reload, Reloading};
pub use xml::{MAX_NESTING, parse_xml};

pub(crate) fn plugin(app: &mut bevy_app::App) {
    app.add_plugins((hit_boxes::plugin, notes::plugin, reload::plugin));
}
