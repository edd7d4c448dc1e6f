//! Collision on the host, beside broccoli, parry2d and pygame. Each benchmark first checks that the answers agree.

mod lines;
mod masks;
mod pairs;
mod scenes;
mod sweeps;
mod ticks;

use beamtime_tests::timing::is_wanted;

fn main() {
    let benchmarks: [(&str, fn()); _] = [
        ("collision/pairs", pairs::ordinary),
        ("collision/awkward", pairs::awkward),
        ("collision/ticks", ticks::run),
        ("collision/sweeps", sweeps::run),
        ("collision/lines", lines::run),
        ("collision/masks", masks::run),
    ];
    benchmarks.iter().filter(|(name, _)| is_wanted(name)).for_each(|(_, run)| run());
}
