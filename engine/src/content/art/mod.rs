//! Pictures from files or from code, and their reloading while a game runs.
//!
//! # What is read
//!
//! | Format | What is read | What is transparent |
//! |---|---|---|
//! | PNG with a palette | Every depth. Indices are kept. | What the file says; if it says nothing, index 0 if that is black or magenta (`#FF00FF`) |
//! | Other PNG, BMP, JPEG, and 24-bit or hold-and-modify ILBM | The colours are numbered from the darkest: from 1, or from 0 if there is black and nothing is transparent. 16-bit channels keep their high byte. | What the file says, as index 0 |
//! | IFF ILBM, PBM and ACBM | 1 to 8 planes, compressed or not, half-brite, and `colour_cycles()`. Indices are kept. | The mask plane or the transparent colour; otherwise index 0 |
//! | Aseprite | Visible layers, groups and tilemaps, flattened with their opacity and blend modes; frames, durations, tags and slices. An indexed file keeps its indices, unless its layers mix or its palette changes. | What the file says |
//! | GIF and animated PNG | Every frame with its duration, under the tag `"all"`. Indices are kept if the frames share a palette. | What the file says |
//! | Rows in code | `0` to `9` and `a` to `z` are indices, `#` is 1, and `\|` separates frames | `.` and a space |
//!
//! Gamma and colour profiles are ignored. A picture of over 256 colours is reduced to 255, by Wu's
//! method in Oklab. Art that fits keeps its exact colours and indices. Some tools, such as
//! ImageMagick, give a PNG of few colours a palette unasked. If black comes first there and must be
//! solid, save the file as RGB: `convert in.png PNG24:out.png`.
//!
//! Each change that the machine forces is told in one warning. A tool or a test that runs no game
//! gets the same words from [`take_notes`].
//!
//! In a window, files are looked at five times a second, and steps such as [`Image::split`] are
//! applied again to one that has changed.
//!
//! # Limits
//!
//! | What | Limit |
//! |---|---|
//! | A file | 16 MiB |
//! | A picture | 8,192 pixels a side, and 16,777,216 in all its frames |
//! | All that an Aseprite file, a GIF or a map unpacks to | 67,108,864 pixels and bytes |
//! | XML | UTF-8, or for an SVG any 8-bit encoding; 64 levels deep, 2,097,152 nodes, entities that refer to no others and expand to 16 MiB |
//! | An SVG | 10,000 points before those that are not needed are dropped, within 4,096 units of the centre; CSS selectors of 3 parts; 100,000,000 tests of a line against the edge of a clip; 32 MiB and 128 levels once its clones, markers and styles are counted |
//!
//! The tests damage each format at random, and require a whole picture or an error.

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
