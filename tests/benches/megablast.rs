//! Headless ticks of Megablast's `stress`, beside MAME running the same scene's cartridge.

use beamtime::host::Run;
use beamtime::prelude::*;
use beamtime_demos::megablast::Megablast;
use beamtime_tests::mame;
use beamtime_tests::timing::{heading, row, seconds};
use std::time::Instant;

fn stress(options: &[&str]) -> Run {
    let mut app = App::new();
    app.add_plugins(Megablast);
    Run::with_args(app, ["--scene", "stress"].iter().chain(options)).expect("the options are valid")
}

/// MAME's seconds for one 50 Hz frame, with no probe attached and its start-up taken out.
fn mame_frame() -> f64 {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let cart = folder.path().join("cart.bin").display().to_string();
    stress(&["--ticks", "100", "--export-cart", &cart]).finish().expect("100 ticks fit");
    let [short, long] = [2, 62].map(|emulated| {
        // MAME's own shutdown can crash, so a script ends it.
        let stop = format!("if manager.machine.time.seconds >= {emulated} then os.exit(0) end");
        let script = format!("emu.register_frame_done(function() {stop} end)");
        let start = Instant::now();
        mame::play(folder.path(), emulated + 1, &script);
        start.elapsed().as_secs_f64()
    });
    (long - short) / (60.0 * 50.0)
}

fn main() {
    if !mame::is_installed() {
        return println!("Megablast beside MAME: skipped, because MAME is not installed");
    }
    let mut run = stress(&["--check"]);
    let (mut tick, mut frame) = (f64::MAX, f64::MAX);
    for _ in 0..3 {
        let thousand = seconds(|| (0..1000).for_each(|_| assert!(run.step().is_continue())));
        (tick, frame) = (tick.min(thousand / 1000.0), frame.min(mame_frame()));
    }
    heading("One frame of `stress`", "MAME");
    row("Headless, with the audit", tick, frame, 50.0);
}
