//! Collision through the public API: every shape, every platform's `auto`, lookups and extremes.
//!
//! Seeded random games hold each machine's `auto`, deferral and the audit to a slow oracle, with
//! spawns, despawns, teleports, changes of shape, bursts of speed and random budgets. A second
//! oracle works out every pose and path for itself, in floating point, for games with wraps, turns,
//! zooms, parents, cameras, slides, bounces, thin masks and tile maps. For a longer run of each:
//!
//! ```text
//! BEAMTIME_ORACLE_TICKS=500000 cargo test --release -p beamtime-tests --test collision -- oracle paths
//! ```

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
