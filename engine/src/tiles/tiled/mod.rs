//! Maps from the Tiled editor.
//!
//! This reads the XML itself, as the `tiled` crate panics on short layers and unpacks without limit.

mod layers;
mod objects;
mod stacks;
#[cfg(test)]
mod tests;
mod tilesets;
mod xml;

use super::TileMap;
use super::map::Level;
use crate::art::image::check_size;
use crate::art::read::Allowance;
use crate::art::{ArtError, Asset};
use std::path::{Path, PathBuf};
use tilesets::Tilesets;
use xml::Element;

/// The files that a map refers to, and the limit on what all of them unpack to.
struct Source<'a> {
    read: &'a mut dyn FnMut(&Path) -> Result<Vec<u8>, ArtError>,
    allowance: Allowance,
}

impl Source<'_> {
    fn read(&mut self, path: &Path) -> Result<Vec<u8>, String> {
        let bytes = (self.read)(path).map_err(|error| error.to_string())?;
        self.allowance.spend(bytes.len())?;
        Ok(bytes)
    }
}

impl TileMap {
    /// Reads a Tiled map (`.tmx`), with its tilesets and their pictures. In a window it is read
    /// again when any of them changes.
    ///
    /// The visible tile layers are flattened. A cell is solid if its tile or its layer, visible or
    /// not, has the custom property `solid` turned on.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ArtError> {
        Self::load_layers(path, &[])
    }

    /// The same, from only the layers and groups with these names. With no names, from all.
    pub fn load_layers(path: impl AsRef<Path>, names: &[&str]) -> Result<Self, ArtError> {
        let path = path.as_ref().to_owned();
        let names: Vec<String> = names.iter().map(|&name| name.into()).collect();
        Asset::load(move |files| level(&path, &names, &mut |path| files.read(path))).map(Self::new)
    }

    /// The same as [`load`](Self::load), for `include_bytes!`: the map first, and then each file
    /// that it needs, all by their file names.
    pub fn from_bytes(files: &[(&str, &[u8])]) -> Result<Self, ArtError> {
        let mut read = |path: &Path| {
            let same_name =
                |(name, _): &&(&str, _)| Path::new(name).file_name() == path.file_name();
            let found = files.iter().find(same_name).map(|(_, bytes)| bytes.to_vec());
            found
                .ok_or_else(|| ArtError::new(path.display(), "is not in the list of files; add it"))
        };
        let path = Path::new(files.first().map_or("the map", |(name, _)| name));
        Ok(Self::new(Asset::fixed(level(path, &[], &mut read)?)))
    }
}

fn level(
    path: &Path,
    names: &[String],
    read: &mut dyn FnMut(&Path) -> Result<Vec<u8>, ArtError>,
) -> Result<Level, ArtError> {
    let bytes = read(path)?;
    let mut source = Source { read, allowance: Allowance::default() };
    parse(path, &bytes, names, &mut source).map_err(|reason| ArtError::new(path.display(), reason))
}

fn parse(
    path: &Path,
    bytes: &[u8],
    names: &[String],
    source: &mut Source,
) -> Result<Level, String> {
    let document = xml::parse(bytes, "map")?;
    let map = Element(document.root_element());
    let orientation = map.text("orientation");
    if !matches!(orientation, "" | "orthogonal") {
        return Err(format!("is {orientation}, and tiles must be boxes; make an orthogonal map"));
    }
    let tile_size = check_size(map.require("tilewidth")?, map.require("tileheight")?, 1)
        .map_err(|reason| format!("each tile {reason}"))?;
    let mut tilesets = Tilesets::read(map, path, tile_size, source)?;
    let layers = layers::select(map, names)?;
    let cells = layers::extent(map, &layers, tile_size)?;
    let stacks = stacks::Stacks::read(&layers, cells, source)?;
    let (tiles, kinds, indices) = stacks.flatten(&path.to_string_lossy(), &mut tilesets, source)?;
    let origin = cells.min.saturating_mul(tile_size);
    let objects = objects::read(&layers, origin, path, &tilesets, source)?;
    Ok(Level { size: cells.size(), tiles, kinds, cells: indices, objects })
}

/// Where `relative` leads from the folder that holds `file`.
fn beside(file: &Path, relative: &str) -> PathBuf {
    file.with_file_name(relative)
}
