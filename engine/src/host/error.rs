//! The ways in which a run can go wrong.

use std::fmt::Display;
use std::path::Path;

/// Why a run did not end well.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    /// The command line is wrong, or asks for `--help`.
    #[error(transparent)]
    Usage(#[from] clap::Error),
    /// A file or the game is at fault. The message names any file that was saved.
    #[error("error: {0}")]
    Failed(String),
    /// `--check` found a fault. The files were saved.
    #[error("check failed: {0}")]
    Check(String),
    /// Ctrl-C was pressed.
    #[error("interrupted; no file was saved")]
    Interrupted,
}

impl RunError {
    /// The process's exit status.
    pub fn status(&self) -> u8 {
        match self {
            Self::Usage(error) if !error.use_stderr() => 0,
            Self::Check(_) => 1,
            Self::Usage(_) | Self::Failed(_) => 2,
            Self::Interrupted => 130,
        }
    }

    /// Fails once somebody has asked the program to stop.
    pub(super) fn unless_interrupted() -> Result<(), Self> {
        if crate::os::is_interrupted() { Err(Self::Interrupted) } else { Ok(()) }
    }

    /// Blames the file that `option` names.
    pub(super) fn of_file(option: &str, path: &Path, cause: impl Display) -> Self {
        Self::Failed(format!("--{option} {}: {cause}", path.display()))
    }
}
