//! The start of a port: a project that `asm80` builds into a cartridge, once its systems are written.
//!
//! ```text
//!  each tick ─► survey ─► link, on a board of its own ─► runtime.a09   the code, pictures and sounds
//!               what the  by the code that priced        names.a09     what the game calls them
//!               game has  the run                        main.a09      the order of a tick
//!                                                        game.a09      a routine for each system
//! ```
//!
//! The run's own board is of no use here. It has grown as the game went on, with the host at hand
//! to move records and to make tables.

mod calls;
mod kinds;
mod link;
mod main_loop;
mod names;
mod random;
mod survey;
#[cfg(test)]
mod tests;

pub(super) use survey::{Survey, plugin};

use super::boot::{BOOT_FILE, boot_rom};
use super::header::{header, settling_advice};
use crate::machine::ROM_BYTES;
use beamtime::host::{OutputFile, OutputResult};
use bevy_ecs::prelude::*;
use link::Port;
use main_loop::Systems;
use std::fmt::Write as _;
use std::io::Write as _;
use std::path::Path;

/// The file to assemble, and the one that is the game's own.
pub(super) const MAIN: &str = "main.a09";
const GAME: &str = "game.a09";

const RUNTIME: &str = "\
; The runtime, with the game's pictures, shapes, sounds, rules and kinds of entity.
; Each export writes this file again. A game uses it through names.a09.
";

/// Writes the project, whose [`MAIN`] is `file`, and returns what to tell the user.
pub(super) fn write(file: &mut OutputFile, world: &World, title: &str) -> OutputResult<String> {
    let mut port = Port::link(world)?;
    let systems = Systems::of(world, &port.calls, &mut port.names);
    let header = header(&port.board, title, port.board.rom_end() as u16).listing;
    let runtime = format!("{RUNTIME}        org   0\n{header}{}", port.board.listing);
    let mut files = vec![("runtime.a09", runtime), ("names.a09", port.names.source())];
    let (main, game) = (file.path().to_owned(), file.path().with_file_name(GAME));
    let mut report = room(&port) + &settling_advice(world);
    port.notes.iter().for_each(|note| _ = writeln!(report, "{note}"));
    if game.symlink_metadata().is_ok() {
        report += &kept(&game, &systems);
    } else {
        files.push((GAME, systems.skeleton(title)));
        _ = writeln!(report, "Write the game's systems in {}.", game.display());
    }
    file.write_all(systems.main_loop(title, &port).as_bytes())?;
    file.write_beside(&files)?;
    // The user may have put the real BIOS there.
    let boot = main.with_file_name(BOOT_FILE);
    if let (Some(folder), false) = (boot.parent(), boot.exists()) {
        std::fs::create_dir_all(folder).and_then(|()| std::fs::write(&boot, boot_rom()))?;
    }
    let (folder, cartridge) = (file.folder().unwrap_or(&main), main.with_extension("bin"));
    let [main, folder, cartridge] = [&main, folder, &cartridge].map(Path::display);
    Ok(format!(
        "{report}Build it with: asm80 -t bin {main}\n\
         Play it with:  mame vectrex -window -rompath {folder} -cart {cartridge}\n"
    ))
}

/// Says how much of the console is left.
fn room(port: &Port) -> String {
    let ram = match port.spare_ram {
        [spare, _] if spare >= 0 => {
            format!("and {spare} of RAM for its variables and for more entities")
        }
        [_, spare] if spare >= 0 => {
            format!("and {spare} of RAM, but only if it calls `despawn_all` between its screens")
        }
        [_, spare] => format!(
            "but lacks {} of RAM for the run's fullest tick, so some spawns will fail",
            -spare
        ),
    };
    let rom = ROM_BYTES - port.board.rom_end();
    format!("The project leaves {rom} bytes of ROM for the game's code, {ram}.\n")
}

/// Says that the game's own file stays, and which routines it lacks.
fn kept(game: &Path, systems: &Systems) -> String {
    let source = String::from_utf8_lossy(&std::fs::read(game).unwrap_or_default()).to_lowercase();
    let is_defined = |label: &str| {
        source.lines().any(|line| line.trim_start().split([':', ' ', '\t']).next() == Some(label))
    };
    let missing: Vec<_> = systems.labels().filter(|label| !is_defined(label)).collect();
    let kept = format!("{} is kept as it is.", game.display());
    match missing.is_empty() {
        true => kept + "\n",
        false => format!("{kept} Add a routine to it for each of: {}.\n", missing.join(", ")),
    }
}
