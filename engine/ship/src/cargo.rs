//! Running Cargo and the compiler.

use crate::Options;
use crate::game::Game;
use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::Message;
use std::io::BufReader;
use std::path::PathBuf;
use std::process::{Command, Stdio};

const NO_RUST: &str = "cannot run Cargo and rustc; install Rust from rustup.rs";

/// The Cargo.toml of the current folder, or of the nearest one above it.
pub fn nearest_manifest() -> Result<PathBuf> {
    let found = printed(Command::new("cargo").args(["locate-project", "--message-format=plain"]));
    Ok(found.context("run this in the game's crate")?.into())
}

/// Fails, with the remedy, unless the standard library for `target` is installed.
pub fn require_target(game: &Game, target: &str) -> Result<()> {
    let mut rustc = Command::new("rustc");
    rustc.current_dir(&game.root).args(["--print", "target-libdir", "--target", target]);
    ensure!(
        PathBuf::from(printed(&mut rustc)?).exists(),
        "Rust's target for the web is missing. Add it with `rustup target add {target}`"
    );
    Ok(())
}

/// The command that builds the game with `profile`, or with `dev` under `--debug`.
pub fn command(game: &Game, options: &Options, profile: &str) -> Command {
    let mut cargo = Command::new("cargo");
    cargo.current_dir(&game.root).args(["rustc", "--message-format=json-render-diagnostics"]);
    cargo.args([if options.example.is_some() { "--example" } else { "--bin" }, &game.program]);
    cargo.args(["--profile", if options.debug { "dev" } else { profile }]);
    cargo.args(options.features.iter().flat_map(|features| ["--features", features]));
    cargo
}

/// Runs a [`command`], and gives the program that it made.
pub fn build(cargo: &mut Command) -> Result<PathBuf> {
    let mut child = cargo.stdout(Stdio::piped()).spawn().context(NO_RUST)?;
    let mut program = None;
    for message in Message::parse_stream(BufReader::new(child.stdout.take().expect("it is piped")))
    {
        if let Message::CompilerArtifact(artifact) = message? {
            program = artifact.executable.or(program);
        }
    }
    match (child.wait()?.success(), program) {
        (true, Some(program)) => Ok(program.into()),
        _ => bail!("the game did not build; Cargo's messages are above"),
    }
}

fn printed(command: &mut Command) -> Result<String> {
    let output = command.output().context(NO_RUST)?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{}", complaint.trim().trim_start_matches("error: "));
    Ok(String::from_utf8(output.stdout)?.trim().into())
}
