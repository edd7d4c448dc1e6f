//! The stopwatch and the table that the benchmarks share.

use cpu_time::ThreadTime;
use std::hint::black_box;
use std::time::Duration;

/// The thread's CPU time for one call of `work`, in seconds: the best of several batches.
///
/// A batch repeats `work` until it has run for long enough to time. The first call warms up.
pub fn seconds<T>(mut work: impl FnMut() -> T) -> f64 {
    const BATCH: Duration = Duration::from_millis(10);
    const BATCHES: usize = 5;
    let mut batch = |calls: u32| {
        let start = ThreadTime::now();
        (0..calls).for_each(|_| drop(black_box(work())));
        start.elapsed()
    };
    let mut calls = 1;
    while batch(calls) < BATCH {
        calls *= 2;
    }
    let best = (0..BATCHES).map(|_| batch(calls)).min().unwrap_or_default();
    best.as_secs_f64() / f64::from(calls)
}

/// Whether the command line asks for the benchmark called `name`: `cargo bench -- PART_OF_NAME`.
pub fn is_wanted(name: &str) -> bool {
    let filters: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    filters.is_empty() || filters.iter().any(|filter| name.contains(filter))
}

/// Prints the head of a Markdown table for [`row`].
pub fn heading(work: &str, peer: &str) {
    println!("\n| {work} | Beamtime | {peer} | Ratio | Target |\n|---|--:|--:|--:|---|");
}

/// Prints our seconds and the peer's, how many times faster ours is, and whether that reaches `target`.
pub fn row(name: &str, ours: f64, peer: f64, target: f64) {
    let ratio = peer / ours;
    let verdict = if ratio >= target { "met" } else { "**not met**" };
    println!("| {name} | {} | {} | {ratio:.1} | {target}, {verdict} |", show(ours), show(peer));
}

/// `seconds`, in the unit that suits it.
pub fn show(seconds: f64) -> String {
    match seconds {
        ..1e-6 => format!("{:.1} ns", seconds * 1e9),
        ..1e-3 => format!("{:.1} µs", seconds * 1e6),
        _ => format!("{:.2} ms", seconds * 1e3),
    }
}
