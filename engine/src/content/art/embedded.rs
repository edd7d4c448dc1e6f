//! Files that are built into the program.

use crate::os::plain_path;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

static FILES: Mutex<BTreeMap<String, &[u8]>> = Mutex::new(BTreeMap::new());

/// Builds files into the program, so that every `load` finds them wherever it runs.
///
/// The paths start at the crate's folder. Call it before the files are loaded, as in `main` or a
/// plugin. A file on disk comes first, so art is still reloaded when it changes.
///
/// ```
/// # use beamtime::prelude::*;
/// embed_files!["Cargo.toml"];
/// ```
#[macro_export]
macro_rules! embed_files {
    ($($path:literal),* $(,)?) => {{
        $($crate::art::embed($path, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $path)));)*
    }};
}

/// Makes every `load` of `path` give `bytes`, unless there is such a file on disk.
/// [`embed_files!`](crate::embed_files) calls this.
pub fn embed(path: impl AsRef<Path>, bytes: &'static [u8]) {
    FILES.lock().unwrap_or_else(PoisonError::into_inner).insert(plain_path(path.as_ref()), bytes);
}

pub(super) fn find(path: &Path) -> Option<&'static [u8]> {
    FILES.lock().unwrap_or_else(PoisonError::into_inner).get(&plain_path(path)).copied()
}

#[cfg(test)]
mod tests {
    use crate::art::Files;

    #[test]
    fn an_embedded_file_is_found_by_any_spelling_unless_it_is_on_disk() {
        super::embed("built-in/tiles.png", b"inside");
        super::embed("Cargo.toml", b"inside");
        let read = |path: &str| Files::default().read(path.as_ref()).unwrap();
        assert_eq!(read("./built-in/maps/../tiles.png"), b"inside");
        assert!(read("Cargo.toml").starts_with(b"[package]"));
    }
}
