//! Maps from editors.
//!
//! Each format is read into a `Sketch`: layers of pictures and shapes that may lie anywhere. That is
//! then cut along the map's grid, so a machine only ever sees cells.

mod flatten;
mod grids;
mod ldtk;
mod sheet;
mod sketch;
mod source;
mod stacks;
mod tiled;
mod unplaced;

use super::TileMap;
use super::figure::whole;
use super::level::Level;
use crate::art::read::damaged;
use crate::art::{ArtError, Asset};
use serde_json::Value;
use source::{ReadFile, Source};
use std::path::Path;

/// The part of a file that the game wants.
#[derive(Default)]
struct Wanted {
    level: Option<String>,
    /// With no names, all of them.
    layers: Vec<String>,
}

impl Wanted {
    fn level(name: &str) -> Self {
        Self { level: Some(name.into()), ..Self::default() }
    }

    fn layers(names: &[&str]) -> Self {
        Self { layers: names.iter().map(|&name| name.into()).collect(), level: None }
    }

    fn has_layer(&self, name: &str) -> bool {
        self.layers.is_empty() || self.layers.iter().any(|wanted| wanted == name)
    }

    fn check_layers(&self, known: &[&str]) -> Result<(), String> {
        let missing = self.layers.iter().find(|name| !known.contains(&name.as_str()));
        missing.map_or(Ok(()), |it| Err(format!("has no layer {it:?}; its layers are {known:?}")))
    }
}

impl TileMap {
    /// Reads a Tiled map (`.tmx` or `.tmj`) or the first level of an LDtk project, with its tilesets
    /// and their pictures. In a window it is read again when any of them changes.
    ///
    /// The visible layers are flattened. A tile is solid where it has collision shapes, or if it,
    /// its tileset or its layer, visible or not, has the custom property `solid` turned on.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ArtError> {
        Self::watch(path.as_ref(), Wanted::default())
    }

    /// The same, from only the layers and groups with these names. With no names, from all.
    pub fn load_layers(path: impl AsRef<Path>, names: &[&str]) -> Result<Self, ArtError> {
        Self::watch(path.as_ref(), Wanted::layers(names))
    }

    /// The level called `name` in an LDtk project.
    pub fn load_level(path: impl AsRef<Path>, name: &str) -> Result<Self, ArtError> {
        Self::watch(path.as_ref(), Wanted::level(name))
    }

    /// The same as [`load`](Self::load), for `include_bytes!`: the map first, and then each file
    /// that it needs, all by their file names. Where two share a name, add their folders.
    pub fn from_bytes(files: &[(&str, &[u8])]) -> Result<Self, ArtError> {
        Self::among(files, Wanted::default())
    }

    fn watch(path: &Path, wanted: Wanted) -> Result<Self, ArtError> {
        let path = path.to_owned();
        Asset::load(move |files| level(&path, &wanted, &mut |path| files.read(path))).map(Self::new)
    }

    fn among(files: &[(&str, &[u8])], wanted: Wanted) -> Result<Self, ArtError> {
        let path = Path::new(files.first().map_or("the map", |(name, _)| name));
        let level = level(path, &wanted, &mut |path| source::find_among(files, path));
        Ok(Self::new(Asset::fixed(level?)))
    }
}

fn level(path: &Path, wanted: &Wanted, read: ReadFile) -> Result<Level, ArtError> {
    let bytes = read(path)?;
    let source = &mut Source::new(path, read);
    let level = parse_json(&bytes).and_then(|json| match json {
        Some(json) if ldtk::is_ldtk(&json) => ldtk::read(json, wanted, source),
        _ => tiled::read(&bytes, json, wanted, source),
    });
    level.map_err(|reason| ArtError::new(path.display(), reason))
}

/// The file as JSON, unless it is something else.
fn parse_json(bytes: &[u8]) -> Result<Option<Value>, String> {
    let text = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes).trim_ascii_start();
    text.starts_with(b"{").then(|| serde_json::from_slice(text).map_err(damaged)).transpose()
}

/// `#RRGGBB` or `#AARRGGBB`, with or without the `#`, as red, green, blue and alpha.
fn colour(text: &str) -> Option<[u8; 4]> {
    let digits = text.trim_start_matches('#');
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some([red, green, blue, if digits.len() > 6 { alpha } else { 255 }])
}
