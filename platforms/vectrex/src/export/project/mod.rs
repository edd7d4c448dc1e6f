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
mod steps;
mod survey;
#[cfg(test)]
mod tests;

pub(super) use survey::{Survey, plugin};

use super::boot::{BOOT_FILE, boot_rom};
use super::header::{header, settling_advice};
use crate::limits::ROM_BYTES;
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
/// The script with which MAME shows the port's measures.
const WATCH: &str = "watch.lua";

const RUNTIME: &str = "\
; The runtime, with the game's pictures, shapes, sounds, rules and kinds of entity.
; Each export writes this file again. A game uses it through names.a09.
";

/// Writes the project, whose [`MAIN`] is `file`, and returns what to tell the user.
pub(super) fn write(file: &mut OutputFile, world: &World, title: &str) -> OutputResult<String> {
    let mut port = Port::link(world)?;
    let (main, game) = (file.path().to_owned(), file.path().with_file_name(GAME));
    let written = game.symlink_metadata().is_ok().then(|| std::fs::read(&game).unwrap_or_default());
    let written = written.as_deref().map(String::from_utf8_lossy);
    let systems = Systems::of(world, &port.calls, &mut port.names, written.as_deref());
    let header = header(&port.board, title, port.board.rom_end() as u16).listing;
    let runtime = format!("{RUNTIME}        org   0\n{header}{}", port.board.listing);
    let mut files =
        vec![("runtime.a09", runtime), ("names.a09", port.names.source()), (WATCH, watch(&port))];
    let mut report = room(&port) + &settling_advice(world);
    port.notes.iter().for_each(|note| _ = writeln!(report, "{note}"));
    if written.is_some() {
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
    let watch = main.with_file_name(WATCH);
    let [main, folder, cartridge, watch] = [&main, folder, &cartridge, &watch].map(Path::display);
    Ok(format!(
        "{report}Build it with: asm80 -t bin {main}\n\
         Play it with:  mame vectrex -window -rompath {folder} -cart {cartridge}\n\
         To see its longest frame, add: -autoboot_script {watch}\n"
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

fn watch(port: &Port) -> String {
    let place = |script: String, name: &str| {
        script.replace(&name.to_uppercase(), &format!("0x{:04X}", port.board.address(name)))
    };
    let script = include_str!("watch.lua").to_owned();
    ["longest_frame", "overruns", "shortages"].into_iter().fold(script, place)
}

/// Says that the game's own file stays, and gives the routines that it lacks.
fn kept(game: &Path, systems: &Systems) -> String {
    let (kept, stubs) = (format!("{} is kept as it is.", game.display()), systems.missing_stubs());
    match stubs.is_empty() {
        true => kept + "\n",
        false => {
            format!("{kept} These systems do nothing until you paste them at its end:\n{stubs}\n")
        }
    }
}
