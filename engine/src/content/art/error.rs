//! Why a file cannot be used.

use std::fmt;

/// A picture, map or sound that cannot be used: which one, why, and what to do about it.
///
/// ```
/// # use beamtime::prelude::*;
/// let error = Image::load("art/no-such-ship.png").unwrap_err();
/// assert!(error.to_string().starts_with("art/no-such-ship.png: cannot be read"));
/// ```
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{name}: {reason}")]
pub struct ArtError {
    name: String,
    reason: String,
}

impl ArtError {
    /// An error about the file or picture called `name`.
    pub fn new(name: impl fmt::Display, reason: impl fmt::Display) -> Self {
        Self { name: name.to_string(), reason: reason.to_string() }
    }
}

/// The reason to give for a file that a decoder cannot make sense of.
pub(crate) fn damaged(cause: impl std::fmt::Display) -> String {
    format!("is damaged ({cause}); save it again")
}

/// The same as `Display`, since this is what `unwrap` and a failing `main` print.
impl fmt::Debug for ArtError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
