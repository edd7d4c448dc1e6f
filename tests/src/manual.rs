//! Compiles and runs the snippets of the README and the manual as doctests.

#[doc = include_str!("../../docs/vectrex.md")]
mod vectrex {}
