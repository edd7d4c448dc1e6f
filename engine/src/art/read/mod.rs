//! Picture files. The format is told by a file's first bytes, never by its name.

mod aseprite;
mod ilbm;
mod png;
#[cfg(test)]
pub(crate) mod tests;
mod true_colour;

use super::image::Picture;
use super::{ArtError, Asset, Image};
use std::io::Read;
use std::path::Path;

impl Image {
    /// Reads a PNG, IFF ILBM or Aseprite file. In a window it is read again when it changes.
    ///
    /// Palette indices and the file's own transparency survive. If it has none, index 0 is
    /// transparent in an ILBM, and in a PNG where that is black or magenta.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ArtError> {
        let path = path.as_ref().to_owned();
        Asset::load(move |files| picture(&path.to_string_lossy(), &files.read(&path)?)).map(Self)
    }

    /// The same as [`load`](Self::load), for `include_bytes!`. Errors call the image `name`.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, ArtError> {
        Ok(Self(Asset::fixed(picture(name, bytes)?)))
    }
}

fn picture(name: &str, bytes: &[u8]) -> Result<Picture, ArtError> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => png::read(name, bytes),
        [b'F', b'O', b'R', b'M', ..] => ilbm::read(name, bytes),
        [_, _, _, _, 0xE0, 0xA5, ..] => aseprite::read(name, bytes),
        [] => Err("is empty; save it again".into()),
        _ => Err("is not a PNG, IFF ILBM or Aseprite file; export it as one of those".into()),
    }
    .map_err(|reason| ArtError::new(name, reason))
}

/// The reason for refusing a file that breaks its own format.
pub(crate) fn damaged(cause: impl std::fmt::Display) -> String {
    format!("is damaged ({cause}); save it again")
}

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
