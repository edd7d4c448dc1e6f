//! What the cross-crate tests and benchmarks share.

#[cfg(doctest)]
mod manual;

mod asm80;
pub mod fs_uae;
pub mod mame;
pub mod port;
mod tens;
pub mod timing;

pub use asm80::asm80;
pub use tens::machine_of_tens;
