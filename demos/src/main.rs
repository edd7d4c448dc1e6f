//! Runs one demo.

fn main() {}
