//! What the cross-crate tests and benchmarks share.

#[cfg(doctest)]
mod manual;

pub mod timing;
