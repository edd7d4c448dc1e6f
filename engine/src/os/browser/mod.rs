//! A web page. `desktop` documents the names that the two share.

mod output_file;
mod page;
mod saves;

pub use output_file::OutputFile;
pub(crate) use saves::Saves;

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// The page has the title, and keeps the overlay.
pub(crate) const PLAYER_TITLE: Option<&str> = None;

/// Sites add to the addresses that they link to: itch.io adds `?v=…`.
pub(crate) const HAS_STRAY_ARGUMENTS: bool = true;

pub(crate) fn arguments() -> impl Iterator<Item = OsString> {
    page::words().into_iter().map(Into::into)
}

pub(crate) fn program_name() -> Option<String> {
    page::words().into_iter().next()
}

/// The page has fetched all of the game's files before it starts.
pub(crate) fn open_game_file(path: &Path) -> io::Result<Cursor<Vec<u8>>> {
    let remedy = "it was not shipped with the game. Keep it in the crate's `assets` folder, and \
        load it by its path from the crate";
    let bytes = page::game_file(&super::plain_path(path));
    bytes.map(Cursor::new).ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, remedy))
}

pub(crate) fn game_file_stamp(_: &Path) -> Option<(SystemTime, u64)> {
    None
}

/// The only input is the replay in the address, which the page has fetched.
pub(crate) fn open_input(_: &Path) -> io::Result<Box<dyn Read>> {
    Ok(Box::new(Cursor::new(page::replay().ok_or(io::ErrorKind::NotFound)?)))
}

/// The browser itself keeps a download from replacing another.
pub(crate) fn unused_name(stem: &Path, extension: &str) -> PathBuf {
    stem.with_added_extension(extension)
}

pub(crate) fn complain(message: impl Display) {
    page::log(&message.to_string());
}

pub(crate) use complain as tell_author;

pub(crate) fn clock() -> Duration {
    Duration::from_secs_f64(page::milliseconds() / 1000.0)
}

pub(crate) fn is_interrupted() -> bool {
    false
}

/// Work that is done at once, as a page has one thread.
pub(crate) struct Job<T>(T);

impl<T> Job<T> {
    pub fn start(work: impl FnOnce() -> T) -> Self {
        Self(work())
    }

    pub fn is_done(&self) -> bool {
        true
    }

    pub fn wait(self) -> Option<T> {
        Some(self.0)
    }
}

/// Tells the player why the game does not run.
pub(crate) use page::show_end as refuse_to_run;
