//! Collision through the public API: every shape, every platform's `auto`, lookups and extremes.

mod extremes;
mod hits;
mod lookups;
mod oracle;
mod paths;
mod rebounds;
mod scene;
mod shapes;
mod skip_lab;
mod tiles;
mod world;
