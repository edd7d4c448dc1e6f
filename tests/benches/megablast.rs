//! Headless ticks of Megablast's `stress`, beside MAME running the same scene's cartridge.

use beamtime::host::Run;
use beamtime::prelude::*;
use beamtime_demos::megablast::Megablast;
use beamtime_tests::mame;
use beamtime_tests::timing::{heading, row, seconds};
use std::path::Path;

fn stress(options: &[&str]) -> Run {
    let mut app = App::new();
    app.add_plugins(Megablast);
    Run::with_args(app, ["--scene", "stress"].iter().chain(options)).expect("the options are valid")
}

/// Times a minute of the console's, once MAME has started up. A busy machine lengthens the time by
/// the clock, and MAME's idle threads the processor time, so the lesser counts. MAME's own shutdown
/// can crash, so the script ends it.
const STOPWATCH: &str = r#"
local function now() return { os.clock(), emu.osd_ticks() / emu.osd_ticks_per_second() } end
local start
emu.register_frame_done(function()
  local seconds = manager.machine.time.seconds
  if seconds >= 2 then start = start or now() end
  if seconds >= 62 then
    io.open("minute.txt", "w"):write(math.min(now()[1] - start[1], now()[2] - start[2])):close()
    os.exit(0)
  end
end)
"#;

/// MAME's seconds for one 50 Hz frame of `folder/cart.bin`, with no probe attached.
fn mame_frame(folder: &Path) -> f64 {
    mame::play(folder, 63, STOPWATCH);
    let minute = std::fs::read_to_string(folder.join("minute.txt")).expect("the script has run");
    minute.parse::<f64>().expect("the script writes a number") / (60.0 * 50.0)
}

fn main() {
    if !mame::is_installed() {
        return println!("Megablast beside MAME: skipped, because MAME is not installed");
    }
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let cart = folder.path().join("cart.bin").display().to_string();
    stress(&["--ticks", "100", "--export-cart", &cart]).finish().expect("100 ticks fit");
    let mut run = stress(&["--check"]);
    let (mut tick, mut frame) = (f64::MAX, f64::MAX);
    for _ in 0..3 {
        let thousand = seconds(|| (0..1000).for_each(|_| assert!(run.step().is_continue())));
        (tick, frame) = (tick.min(thousand / 1000.0), frame.min(mame_frame(folder.path())));
    }
    heading("One frame of `stress`", "MAME");
    row("Headless, with the audit", tick, frame, 25.0);
}
