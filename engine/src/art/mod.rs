//! Pictures from files or from code, and their reloading while a game runs.

mod asset;
mod embedded;
mod error;
mod hit_boxes;
pub(crate) mod image;
mod mask;
mod palette;
pub(crate) mod read;
mod reload;
mod rows;
mod xml;

pub use asset::{Asset, Files, MAX_FILE_BYTES};
pub use embedded::embed;
pub use error::ArtError;
pub use hit_boxes::HitBoxes;
pub use image::{Frame, HitBox, Image, Rgb, Tag};
pub use reload::{AddReload, Reload, Reloading};
pub use xml::{MAX_NESTING, parse_xml};

pub(crate) fn plugin(app: &mut bevy_app::App) {
    app.add_plugins((hit_boxes::plugin, reload::plugin));
}
