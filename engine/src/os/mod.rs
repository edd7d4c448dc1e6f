//! All that the engine asks of the computer: files, the clock, threads, signals and arguments.
//!
//! `desktop` and `browser` give the same names, and nothing else in the engine knows which it has.
//! The programs that drive a game have the same two halves, in [`host`](crate::host).

mod output;
#[cfg_attr(not(target_family = "wasm"), path = "desktop/mod.rs")]
#[cfg_attr(target_family = "wasm", path = "browser/mod.rs")]
mod this;

pub use output::{Output, OutputResult};
pub use this::OutputFile;
pub(crate) use this::*;

use std::path::{Component, Path};

/// `path` with its `.` and `..` worked out, and `/` between its parts.
pub(crate) fn plain_path(path: &Path) -> String {
    let mut parts = Vec::new();
    for part in path.components() {
        match (part, parts.last()) {
            (Component::CurDir, _) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.iter().map(|part| part.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/")
}
