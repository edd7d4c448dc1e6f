//! What the cross-crate tests and benchmarks share.

#[cfg(doctest)]
mod manual;

mod asm80;
pub mod mame;
pub mod timing;

pub use asm80::asm80;
