//! Megablast under Weston, with no display behind it.

use super::{PANEL, Process, SOFTWARE_NOTE, game, wait_for};
use std::io::Read;
use std::process::{Command, Stdio};
use tempfile::TempDir;

const SOCKET: &str = "wayland-test";

fn weston(program: &str, folder: &TempDir) -> Command {
    let mut command = Command::new(program);
    command.env("XDG_RUNTIME_DIR", folder.path()).env("XDG_PICTURES_DIR", folder.path());
    command.current_dir(folder).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

/// The pixels of the whole desktop.
fn screenshot(folder: &TempDir) -> Option<Vec<[u8; 3]>> {
    weston("weston-screenshooter", folder).env("WAYLAND_DISPLAY", SOCKET).status().unwrap();
    let mut paths = folder.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
    let path = paths.find(|path| path.extension().is_some_and(|it| it == "png"))?;
    let file = std::fs::read(&path).unwrap();
    std::fs::remove_file(path).unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let samples = reader.next_frame(&mut bytes).unwrap().color_type.samples();
    Some(bytes.chunks(samples).map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect())
}

/// Sees three different frames, and returns what the game wrote to standard error.
fn watch(environment: &[(&str, &str)]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let mut server = weston("weston", &folder);
    // `--debug` allows screenshots.
    server.args(["--backend=headless-backend.so", "--width=1600", "--height=1200", "--use-pixman"]);
    server.args(["--no-config", "--debug", "--idle-time=0", &format!("--socket={SOCKET}")]);
    let _server = Process(server.spawn().expect("Weston is installed"));
    wait_for("Weston", || folder.path().join(SOCKET).exists().then_some(()));

    let mut game = game(&folder);
    game.args(["--scene=stress", "--overlay"]).env("WAYLAND_DISPLAY", SOCKET);
    let game = game.envs(environment.iter().copied()).stderr(Stdio::piped());
    let mut game = Process(game.spawn().unwrap());
    // The desktop has a clock, so the rest of the screenshot may change by itself.
    let panel = || Some(screenshot(&folder)?.iter().map(|it| *it == PANEL).collect::<Vec<_>>());
    let is_new =
        |now: &[bool], last: &[bool]| now.iter().filter(|it| **it).count() > 50_000 && now != last;
    let mut last = Vec::new();
    for _ in 0..3 {
        last = wait_for("a new frame", || panel().filter(|now| is_new(now, &last)));
    }

    game.0.kill().unwrap();
    let mut errors = String::new();
    game.0.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
    errors
}

#[test]
#[ignore = "needs Weston"]
fn megablast_moves_through_a_graphics_adapter() {
    let errors = watch(&[("WGPU_BACKEND", "vulkan")]);
    assert!(!errors.contains(SOFTWARE_NOTE), "{errors}");
}

#[test]
#[ignore = "needs Weston"]
fn megablast_moves_in_a_software_window() {
    watch(&[]);
}
