//! Where a game's art, maps and sound are found.

use super::PLAYER_TITLE;
use std::env;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Opens `path` in the first of the [`folders`] that has it.
pub(crate) fn open_game_file(path: &Path) -> io::Result<File> {
    File::open(find(path)).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound if path.is_relative() => {
            let folders: Vec<_> = folders().iter().map(|it| it.display().to_string()).collect();
            let hint = format!("{error}; relative paths start at {}", folders.join(" or "));
            io::Error::new(error.kind(), hint)
        }
        _ => error,
    })
}

/// Something that changes when the file does.
pub(crate) fn game_file_stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = find(path).metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

fn find(path: &Path) -> PathBuf {
    let places: Vec<_> = folders().iter().map(|folder| folder.join(path)).collect();
    places.iter().find(|place| place.exists()).or(places.first()).map_or(path, |it| it).into()
}

/// The current folder, the crate that Cargo is running, and the program's own folder. A player's
/// build has only the last, so that it cannot work for its author alone.
fn folders() -> Vec<PathBuf> {
    let authors = [env::current_dir().ok(), env::var_os("CARGO_MANIFEST_DIR").map(Into::into)];
    let authors = authors.into_iter().flatten().filter(|_| PLAYER_TITLE.is_none());
    let program = env::current_exe().map(|path| path.canonicalize().unwrap_or(path));
    let mut folders: Vec<_> = authors.chain(program.map(|path| path.with_file_name(""))).collect();
    folders.dedup();
    folders
}
