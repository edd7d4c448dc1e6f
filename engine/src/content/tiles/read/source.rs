//! The files that a map refers to, and the limit on what all of them unpack to.

use crate::art::bitmap::Bitmap;
use crate::art::read::{Allowance, decode};
use crate::art::{ArtError, note};
use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub type ReadFile<'a> = &'a mut dyn FnMut(&Path) -> Result<Vec<u8>, ArtError>;

pub struct Source<'a> {
    /// The map's own file.
    pub path: &'a Path,
    pub allowance: Allowance,
    read: ReadFile<'a>,
    pictures: BTreeMap<PathBuf, Result<Arc<Bitmap>, String>>,
}

impl<'a> Source<'a> {
    pub fn new(path: &'a Path, read: ReadFile<'a>) -> Self {
        Self { path, allowance: Allowance::default(), read, pictures: BTreeMap::new() }
    }

    pub fn note(&self, change: impl Display) {
        note(self.path.display(), change);
    }

    /// The bytes of the file that `link` names in the file `from`, and where it was found.
    pub fn read(&mut self, from: &Path, link: &str) -> Result<(PathBuf, Vec<u8>), String> {
        let link = link.replace('\\', "/");
        let is_absolute = matches!(link.as_bytes(), [b'/', ..] | [_, b':', b'/', ..]);
        let mut path = if is_absolute { PathBuf::from(&link) } else { from.with_file_name(&link) };
        let mut bytes = (self.read)(&path);
        if is_absolute && bytes.is_err() {
            path = from.with_file_name(path.file_name().unwrap_or_default());
            if let Ok(found) = (self.read)(&path) {
                let path = path.display();
                self.note(format!(
                    "refers to {link}, which is not on this computer, so {path} stands in; locate \
                     it again in the editor"
                ));
                bytes = Ok(found);
            }
        }
        let bytes = bytes.map_err(|error| error.to_string())?;
        self.allowance.spend(bytes.len())?;
        Ok((path, bytes))
    }

    /// The picture that `link` names in the file `from`. Each is read once.
    pub fn picture(&mut self, from: &Path, link: &str) -> Result<Arc<Bitmap>, String> {
        let key = from.with_file_name(link);
        if let Some(known) = self.pictures.get(&key) {
            return known.clone();
        }
        let file = self.read(from, link);
        let picture = file.and_then(|(path, bytes)| self.decode(&path.to_string_lossy(), &bytes));
        self.pictures.entry(key).or_insert(picture).clone()
    }

    pub fn decode(&mut self, name: &str, bytes: &[u8]) -> Result<Arc<Bitmap>, String> {
        let decoded = decode(name, bytes).map_err(|reason| format!("{name}: {reason}"))?;
        self.allowance.spend(decoded.pixels.len())?;
        Ok(Arc::new(decoded.into_bitmap()))
    }
}

/// The first of `files` whose name ends most like `path`. Capitals count only to break a tie, as
/// they make no difference on Windows.
pub fn find_among(files: &[(&str, &[u8])], path: &Path) -> Result<Vec<u8>, ArtError> {
    let wanted = path.to_string_lossy();
    let likeness = |name: &str, same: fn(&str, &str) -> bool| {
        let parts = name.rsplit(['/', '\\']).zip(wanted.rsplit(['/', '\\']));
        parts.take_while(|(one, other)| same(one, other)).count()
    };
    let ranked = files.iter().rev().map(|(name, bytes)| {
        ((likeness(name, str::eq_ignore_ascii_case), likeness(name, |a, b| a == b)), bytes)
    });
    let best = ranked.filter(|(rank, _)| rank.0 > 0).max_by_key(|(rank, _)| *rank);
    let missing = || ArtError::new(path.display(), "is not in the list of files; add it");
    best.map(|(_, bytes)| bytes.to_vec()).ok_or_else(missing)
}
