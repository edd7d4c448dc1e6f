//! The demos in a real window, worked from outside as a player would.
//!
//! The ignored tests need the programs that `.ci/install` names. Each starts its own servers.
#![cfg(target_os = "linux")]

mod sound;
mod wayland;
mod x11;

use std::process::{Child, Command};
use std::time::{Duration, Instant};
use tempfile::TempDir;

const PANEL: [u8; 3] = [0x12, 0x15, 0x1C];
const SOFTWARE_NOTE: &str = "drawing in software";

/// The demo, with no display, and with its files and its sound server inside `folder`.
fn game(folder: &TempDir) -> Command {
    let mut game = Command::new(env!("CARGO_BIN_EXE_beamtime-demos"));
    game.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    game.env("XDG_DATA_HOME", folder.path()).env("XDG_RUNTIME_DIR", folder.path());
    game.env("PULSE_SERVER", format!("unix:{}/none", folder.path().display())).current_dir(folder);
    game
}

/// A process that does not outlive its test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(60), "waited a minute for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

#[test]
fn with_no_display_the_message_points_to_headless() {
    let folder = tempfile::tempdir().unwrap();
    let output = game(&folder).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("add --headless"));
}
