//! What runs a game on this computer: its options, its window and its files.

mod output;

pub use output::{OutputError, OutputFile};
