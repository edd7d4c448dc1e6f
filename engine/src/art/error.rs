//! Why a file cannot be used.

use std::fmt;

/// A picture, map or sound that cannot be used: which one, why, and what to do about it.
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

/// The same as `Display`, since this is what `unwrap` and a failing `main` print.
impl fmt::Debug for ArtError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
