//! Picture files. The format is told by a file's first bytes, never by its name.

mod aseprite;
mod decoded;
mod film;
mod gif;
mod ilbm;
mod photo;
mod png;
#[cfg(test)]
pub(crate) mod tests;

pub use decoded::Conversion;
pub(crate) use decoded::Decoded;

pub(crate) use super::error::damaged;
use super::image::ImageData;
use super::true_colour;
use super::{ArtError, Asset, Image, wrong_kind};
use std::io::Read;
use std::path::Path;

impl Image {
    /// Reads a PNG, Aseprite, IFF ILBM, GIF, BMP or JPEG file. In a window it is read again when it
    /// changes.
    ///
    /// Palette indices and the file's own transparency survive. If it has none, index 0 is
    /// transparent in an ILBM, and in a PNG where that is black or magenta. Soft alpha is cut at
    /// half, and more colours than a palette holds are reduced; a warning says so.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ArtError> {
        Self::load_with(path, Conversion::default())
    }

    /// The same, with your own choice of what alpha shows, how many colours, and dithering.
    pub fn load_with(path: impl AsRef<Path>, conversion: Conversion) -> Result<Self, ArtError> {
        let path = path.as_ref().to_owned();
        Asset::load(move |files| picture(&path.to_string_lossy(), &files.read(&path)?, conversion))
            .map(Self)
    }

    /// The same as [`load`](Self::load), for `include_bytes!`. Errors call the image `name`.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, ArtError> {
        Self::from_bytes_with(name, bytes, Conversion::default())
    }

    /// The same as [`load_with`](Self::load_with), for `include_bytes!`.
    pub fn from_bytes_with(
        name: &str,
        bytes: &[u8],
        conversion: Conversion,
    ) -> Result<Self, ArtError> {
        Ok(Self(Asset::fixed(picture(name, bytes, conversion)?)))
    }
}

fn picture(name: &str, bytes: &[u8], conversion: Conversion) -> Result<ImageData, ArtError> {
    let picture = decode(name, bytes).and_then(|decoded| decoded.into_picture(name, conversion));
    picture.map_err(|reason| ArtError::new(name, reason))
}

pub(crate) fn decode(name: &str, bytes: &[u8]) -> Result<Decoded, String> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => png::read(bytes),
        [b'G', b'I', b'F', b'8', ..] => gif::read(bytes),
        [0xFF, 0xD8, 0xFF, ..] => photo::read_jpeg(bytes),
        [_, _, _, _, 0xE0, 0xA5, ..] => aseprite::read(bytes),
        [b'B', b'M', ..] => photo::read_bmp(bytes),
        _ if matches!(bytes.get(8..12), Some(b"ILBM" | b"PBM " | b"ACBM")) => {
            ilbm::read(name, bytes)
        }
        _ => Err(wrong_kind(bytes, "a PNG, Aseprite, IFF ILBM, GIF, BMP or JPEG picture")),
    }
}

/// The reason for refusing a file that breaks its own format.
/// The first `length` bytes of a decompressor's output, however much more it would give.
pub(crate) fn unpack(packed: impl Read, length: usize) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    packed.take(length as u64).read_to_end(&mut bytes).map_err(damaged)?;
    if bytes.len() < length {
        return Err(damaged(format!("its data ends after {} of {length} bytes", bytes.len())));
    }
    Ok(bytes)
}

/// What a file may still make us unpack, as links and compression let a small one ask for a lot.
#[derive(Default)]
pub(crate) struct Allowance {
    spent: usize,
}

impl Allowance {
    const WHOLE: usize = 4 * Image::MAX_PIXELS;

    /// Counts `amount` pixels, or bytes of other data.
    pub fn spend(&mut self, amount: usize) -> Result<(), String> {
        self.spent = self.spent.saturating_add(amount);
        if self.spent > Self::WHOLE {
            return Err(format!("unpacks to over {} pixels and bytes; split it", Self::WHOLE));
        }
        Ok(())
    }
}
