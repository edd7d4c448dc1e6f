//! Runs a cartridge in MAME, with no BIOS and no display.

use beamtime_vectrex::boot::{BOOT_FILE, boot_rom};
use std::fs;
use std::path::Path;
use std::process::Command;

/// As each frame ends, logs its cycles up to its closing wait on the VIA's flags, and its hits.
const PROBE: &str = r#"
local machine = manager.machine
local bus = machine.devices[":maincpu"].spaces["program"]
local log = io.open("frames.txt", "w")
local started, waiting_since, hits, frames = nil, nil, 0, 0
local function now() return math.floor(machine.time:as_double() * 1500000 + 0.5) end
flag_tap = bus:install_read_tap(0xD00D, 0xD00D, "flags", function()
  if not waiting_since then waiting_since, hits = now(), bus:read_u8(0xC880) end
end)
store_tap = bus:install_write_tap(0xD000, 0xD00F, "stores", function(address)
  if address == 0xD008 then return end
  if address == 0xD009 then
    if started then
      log:write(string.format("%d %d\n", waiting_since - started, hits))
      frames = frames + 1
    end
    started = now()
  end
  waiting_since = nil
end)
emu.register_frame_done(function()
  -- MAME's own shutdown can crash while taps are installed.
  if frames >= WANTED then machine.video:snapshot(); log:close(); os.exit(0) end
end)
"#;

const NO_CROSSHAIR: &str = r#"<mameconfig version="10"><system name="vectrex"><crosshairs>
    <crosshair player="0" mode="0"/></crosshairs></system></mameconfig>"#;

/// The picture's size.
pub const PICTURE: [usize; 2] = [1200, 1600];
/// The picture's pixels for each game unit.
pub const PIXELS_PER_UNIT: f32 = 1200.0 / 280.0;

/// What MAME saw of one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    /// From the reload of timer 2 to the closing wait.
    pub cycles: u32,
    /// The byte at `$C880`.
    pub hits: u32,
}

fn mame() -> Command {
    // Debian keeps MAME in a folder that is often not on the path.
    let path = format!("{}:/usr/games", std::env::var("PATH").unwrap_or_default());
    let mut mame = Command::new("mame");
    mame.envs([("PATH", &*path), ("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")]);
    mame
}

/// Whether MAME can be started.
pub fn is_installed() -> bool {
    mame().arg("-version").output().is_ok()
}

/// Plays `folder/cart.bin` flat out for `seconds` of the console's time, under a Lua `script`.
pub fn play(folder: &Path, seconds: usize, script: &str) {
    for (file, bytes) in [
        (BOOT_FILE, boot_rom()),
        ("cfg/vectrex.cfg", NO_CROSSHAIR.into()),
        ("probe.lua", script.into()),
    ] {
        fs::create_dir_all(folder.join(file).parent().unwrap()).unwrap();
        fs::write(folder.join(file), bytes).unwrap();
    }
    let [width, height] = PICTURE;
    let arguments = format!(
        "vectrex -noreadconfig -rompath . -cart cart.bin -video none -sound none -nothrottle \
         -skip_gameinfo -autoboot_delay 0 -autoboot_script probe.lua -cfg_directory cfg \
         -snapshot_directory snap -snapname frame -snapsize {width}x{height} -seconds_to_run {seconds}"
    );
    let output = mame().args(arguments.split_whitespace()).current_dir(folder).output();
    let output = output.expect("MAME is installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// Runs `folder/cart.bin` for `frames` frames, and saves the last as `folder/snap/frame.png`.
pub fn run(folder: &Path, frames: usize) -> Vec<Frame> {
    play(folder, frames / 10 + 2, &PROBE.replace("WANTED", &frames.to_string()));
    let frame = |line: &str| {
        let (cycles, hits) = line.split_once(' ').unwrap();
        Frame { cycles: cycles.parse().unwrap(), hits: hits.parse().unwrap() }
    };
    let log = fs::read_to_string(folder.join("frames.txt")).unwrap();
    let seen: Vec<_> = log.lines().take(frames).map(frame).collect();
    assert_eq!(seen.len(), frames, "the cartridge stopped reloading timer 2");
    seen
}
