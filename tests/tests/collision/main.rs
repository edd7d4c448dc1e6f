//! Collision through the public API: every shape, every platform's `auto`, lookups and extremes.

mod extremes;
mod lookups;
mod oracle;
mod scene;
mod shapes;
mod skip_lab;
mod world;
