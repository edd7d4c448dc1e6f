//! Turns a Beamtime game into a web page, and into a folder for players.

mod art;
mod cargo;
mod desktop;
mod folder;
mod game;
mod web;

use clap::Parser;
use game::Game;
use std::path::PathBuf;
use std::process::ExitCode;

/// Turns a Beamtime game into a web page, and into a folder for players. Run it in the game's crate.
#[derive(Parser)]
#[command(version)]
struct Options {
    /// Make only this. The default is both
    #[arg(value_enum)]
    only: Option<Edition>,

    /// Where to put the folders and their zips
    #[arg(long, value_name = "DIR", default_value = "dist")]
    out: PathBuf,

    /// The game's Cargo.toml, if it is not that of the current folder
    #[arg(long, value_name = "PATH")]
    manifest_path: Option<PathBuf>,

    /// The program, if the crate has several
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,

    /// An example of the crate, in place of its program
    #[arg(long, value_name = "NAME", conflicts_with = "bin")]
    example: Option<String>,

    /// Cargo features to turn on
    #[arg(long, value_name = "LIST")]
    features: Option<String>,

    /// Build with Cargo's dev profile, to try it out. The result is larger and slower
    #[arg(long)]
    debug: bool,

    /// For a program with several games: make NAME.html, which starts that one
    #[arg(long, value_name = "NAME")]
    subcommand: Vec<String>,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq, Eq)]
enum Edition {
    /// A static site, and a zip for itch.io
    Web,
    /// A folder and a zip for players who have this operating system
    Desktop,
}

fn main() -> ExitCode {
    match ship(&Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn ship(options: &Options) -> anyhow::Result<()> {
    let game = Game::find(options)?;
    let art = art::find(&game)?;
    eprintln!("Shipping {} with {} files", game.title, art.len());
    art.iter().for_each(|file| eprintln!("  {file}"));
    if options.only != Some(Edition::Desktop) {
        web::ship(&game, &art, options)?;
    }
    if options.only != Some(Edition::Web) {
        desktop::ship(&game, &art, options)?;
    }
    Ok(())
}
