//! What the overlay adds to a frame at 1920x1080, beside the same frame without it.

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
