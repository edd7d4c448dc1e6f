//! The `beamtime-demos` binary, run as its users run it.

#[cfg(unix)]
mod accidents;
mod profiling;
mod usage;

use serde_json::Value;
use std::process::{Command, Output};
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_beamtime-demos");
const FILE_OPTIONS: [&str; 9] = [
    "report",
    "trace",
    "perfetto",
    "screenshot",
    "gif",
    "record",
    "wav",
    "export-cart",
    "export-asm",
];

/// An empty folder to run the binary in.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.current_dir(&self.0).args(args.split_whitespace());
        command
    }

    /// Runs the binary, which must exit with `status`, and gives all that it said.
    #[track_caller]
    fn run(&self, args: &str, status: i32) -> String {
        said(&self.command(args).output().unwrap(), status)
    }

    #[track_caller]
    fn report(&self, args: &str) -> Value {
        self.run(&format!("{args} --headless --report report.json"), 0);
        serde_json::from_slice(&self.read("report.json")).unwrap()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn files(&self) -> Vec<String> {
        let entries = self.0.path().read_dir().unwrap();
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
    }
}

#[track_caller]
fn said(output: &Output, status: i32) -> String {
    let text = String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned();
    assert_eq!(output.status.code(), Some(status), "{text}");
    text
}
