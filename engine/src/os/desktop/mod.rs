//! Linux, Windows and macOS.

mod game_files;
mod interrupt;
mod output_file;
mod saves;

pub(crate) use game_files::{game_file_stamp, open_game_file};
pub(crate) use interrupt::{catch_interrupts, is_interrupted};
pub use output_file::OutputFile;
pub(crate) use output_file::unused_name;
pub(crate) use saves::Saves;

use std::ffi::OsString;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::LazyLock;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// The game's title, if `beamtime-ship` has made this build for players.
pub(crate) const PLAYER_TITLE: Option<&str> = option_env!("BEAMTIME_PLAYER_TITLE");

/// Whether others add arguments of their own, which the game must pass over.
pub(crate) const HAS_STRAY_ARGUMENTS: bool = false;

/// The words that started the program, its own name first.
pub(crate) fn arguments() -> impl Iterator<Item = OsString> {
    std::env::args_os()
}

pub(crate) fn program_name() -> Option<String> {
    let program = std::env::current_exe().ok()?;
    // Linux says this of a program that has been rebuilt since it started.
    Some(program.file_stem()?.to_string_lossy().trim_end_matches(" (deleted)").into())
}

/// Opens a file that the user has named. `-` is standard input.
pub(crate) fn open_input(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub(crate) fn complain(message: impl Display) {
    writeln!(io::stderr(), "{message}").ok();
}

/// The same, for a line that only the game's author should see.
pub(crate) fn tell_author(message: impl Display) {
    if PLAYER_TITLE.is_none() {
        complain(message);
    }
}

/// The time since it was first asked for.
pub(crate) fn clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

/// Work that is done on another thread.
pub(crate) struct Job<T>(JoinHandle<T>);

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(thread::spawn(work))
    }

    pub fn is_done(&self) -> bool {
        self.0.is_finished()
    }

    /// Its result, unless it panicked.
    pub fn wait(self) -> Option<T> {
        self.0.join().ok()
    }
}

/// Tells whoever started the game why it does not run.
pub(crate) use complain as refuse_to_run;
