//! What the overlay adds to a frame at 1920x1080, beside the same frame without it.
//!
//! Both tables are from a 2-core AMD EPYC virtual machine with no graphics card, while it was busy
//! with other work.
//!
//! `cargo bench -p beamtime-tests --bench overlay` gives the thread CPU time that the overlay adds
//! to a frame at 1920x1080, with a full history and the shapes on.
//!
//! | Scene | Picture alone | Budget | Collision | The machine's pages |
//! |---|--:|--:|--:|--:|
//! | `megablast --scene stress` | 1.3 ms | +0.4 ms | +0.1 ms | +0.3 ms |
//! | `cavern --scene stress` | 0.4 ms | +0.9 ms | +0.5 ms | Amiga +1.3 ms, Pixels +0.4 ms |
//!
//! These are from 13 seconds of `--autoplay --overlay` in the `dev` profile, under Xvfb, in the
//! default window, read from `/proc`. Paused, each used under 1% of a core.
//!
//! | Game | Shown through | Ticks a second | Share of one core | Peak resident memory |
//! |---|---|--:|--:|--:|
//! | `megablast --scene stress` | A plain copy (the default there) | 50 | 44% | 92 MB |
//! | | Mesa's software Vulkan driver | 50 | 49% | 137 MB |
//! | `cavern` | A plain copy | 50 | 21% | 106 MB |
//! | | Mesa's software Vulkan driver | 50 | 50% | 146 MB |
//!
//! Memory grows with the window, so through the software driver a larger one passes 150 MB.

use beamtime::host::Run;
use beamtime::profile::overlay::{Command, Overlay};
use beamtime::screen::Canvas;
use beamtime_demos::DEMOS;
use beamtime_tests::timing::{is_wanted, seconds, show};

const TARGET_SECONDS: f64 = 0.002;

fn main() {
    if is_wanted("overlay") {
        println!("\n| Scene | Page | Picture alone | With the overlay | Added | Under 2 ms |");
        println!("|---|---|--:|--:|--:|---|");
        measure("megablast", &["--scene", "stress"]);
        measure("megablast", &["--scene", "dive", "--strategy", "all-pairs"]);
        measure("cavern", &["--scene", "stress"]);
    }
}

/// Times each page with a full history and the shapes on. Keeping a tick counts as the overlay's.
fn measure(name: &str, args: &[&str]) {
    let demo = DEMOS.iter().find(|demo| demo.name == name).expect("the demo exists");
    let mut run = Run::with_args(demo.app(), args.iter().chain(&["--autoplay"])).unwrap();
    let [mut overlay, mut keeper] = [(); 2].map(|()| Overlay::new(run.world_mut()));
    for _ in 0..600 {
        assert!(run.step().is_continue());
        overlay.record(run.world());
    }
    let keeping = seconds(|| keeper.record(run.world()));
    let mut canvas = Canvas::new(1920, 1080);
    let alone = seconds(|| overlay.paint(&mut canvas));
    overlay.apply(Command::ToggleShapes, run.world_mut());
    for page in overlay.pages().to_vec() {
        overlay.open(page).unwrap();
        let with = keeping + seconds(|| overlay.paint(&mut canvas));
        let verdict = if with - alone < TARGET_SECONDS { "met" } else { "**not met**" };
        let figures = [alone, with, (with - alone).max(0.0)].map(show).join(" | ");
        println!("| `{name} {}` | {page} | {figures} | {verdict} |", args.join(" "));
    }
}
