//! Megablast with a PulseAudio server that comes and goes.

use super::x11::Desktop;
use super::{Process, wait_for};
use std::process::{Command, Stdio};
use tempfile::TempDir;

/// Where a server of the test's own keeps its socket.
struct Pulse(TempDir);

impl Pulse {
    fn address(&self) -> String {
        format!("unix:{}/socket", self.0.path().display())
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("PULSE_SERVER", self.address()).env_remove("DISPLAY").stderr(Stdio::null());
        command
            .envs(["HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"].map(|name| (name, self.0.path())));
        command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        command
    }

    fn start(&self) -> Process {
        let socket = self.0.path().join("socket");
        let mut server = self.command("pulseaudio");
        server.args(["-n", "--use-pid-file=no", "--exit-idle-time=-1", "--load=module-null-sink"]);
        let options = format!("auth-anonymous=1 socket={}", socket.display());
        server.arg(format!("--load=module-native-protocol-unix {options}"));
        Process(server.spawn().expect("PulseAudio is installed"))
    }

    fn control(&self, words: &str) -> Vec<u8> {
        self.command("pactl").args(words.split(' ')).output().unwrap().stdout
    }

    fn wait_for_the_game(&self, when: &str) {
        wait_for(when, || self.control("list short sink-inputs").first().copied());
    }
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn sound_returns_with_its_server_or_its_sink_and_the_game_exits_without_them() {
    let pulse = Pulse(tempfile::tempdir().unwrap());
    let server = pulse.start();
    let desktop = Desktop::open(&[], &[("PULSE_SERVER", &pulse.address())]);
    pulse.wait_for_the_game("sound");

    drop(server);
    let server = pulse.start();
    pulse.wait_for_the_game("sound from a new server");

    pulse.control("unload-module module-null-sink");
    pulse.control("load-module module-null-sink");
    pulse.wait_for_the_game("sound from a new sink");

    drop(server);
    desktop.quit();
}
