//! The folder for players who have this operating system.

use crate::folder::Folder;
use crate::game::Game;
use crate::{Options, cargo};
use anyhow::{Context, Result};
use std::collections::BTreeSet;
use std::env::consts::{EXE_SUFFIX, OS};
use std::fs;

/// The engine reads this as it is compiled. With it, the build is a player's.
const TITLE: &str = "BEAMTIME_PLAYER_TITLE";

/// What keeps Windows from opening a console beside the game.
const NO_CONSOLE: &[&str] = match (cfg!(windows), cfg!(target_env = "msvc")) {
    (true, true) => &["-Clink-arg=/SUBSYSTEM:WINDOWS", "-Clink-arg=/ENTRY:mainCRTStartup"],
    (true, false) => &["-Clink-arg=-Wl,--subsystem,windows"],
    (false, _) => &[],
};

pub fn ship(game: &Game, art: &BTreeSet<String>, options: &Options) -> Result<()> {
    let name = format!("{}-{OS}", game.program);
    let folder = Folder::new(&options.out, &name)?;
    let mut build = cargo::command(game, options, "release");
    build.env(TITLE, &game.title).args(["--", "-Cstrip=symbols"]).args(NO_CONSOLE);
    let program = cargo::build(&mut build)?;

    fs::copy(program, folder.file(&format!("{}{EXE_SUFFIX}", game.program))?)?;
    for file in art {
        let copy = || anyhow::Ok(fs::copy(game.root.join(file), folder.file(file)?)?);
        copy().with_context(|| format!("cannot copy {file}"))?;
    }
    folder.finish(&name)
}
