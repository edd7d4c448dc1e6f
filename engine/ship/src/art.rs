//! Which of a crate's files the game takes with it.

use crate::folder::MARKER;
use crate::game::Game;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use std::path::{Component, Path};
use walkdir::{DirEntry, WalkDir};

/// The extensions of the pictures, maps and sounds that the engine reads.
const KINDS: &str = "png apng gif bmp jpg jpeg ase aseprite iff ilbm lbm acbm brush svg svgz \
    tmx tsx tx tmj tsj tj ldtk ldtkl wav wave 8svx svx 16sv aif aiff aifc mp3 mod stk nst";
/// Everything in this folder is shipped, whatever its kind.
const ASSETS: &str = "assets";
/// The folders of a crate that are not about playing it.
const NOT_FOR_PLAYERS: [&str; 5] = ["target", "tests", "benches", "examples", "docs"];

/// The files' paths from the crate's folder, with `/` between their parts.
pub fn find(game: &Game) -> Result<BTreeSet<String>> {
    let Some(listed) = &game.files else {
        let mut files = files_under(&game.root, &game.root)?;
        files.retain(|file| {
            is_art(&game.root, file.as_ref()) && !is_screenshot(file, &game.program)
        });
        return Ok(files);
    };
    let mut files = BTreeSet::new();
    for path in listed {
        let is_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        ensure!(
            path.components().all(is_inside),
            "`files` in Cargo.toml names {}, which is outside the crate; move it in",
            path.display()
        );
        files.extend(
            files_under(&game.root, &game.root.join(path)).context("`files` in Cargo.toml")?,
        );
    }
    Ok(files)
}

fn files_under(root: &Path, start: &Path) -> Result<BTreeSet<String>> {
    let walk = WalkDir::new(start).follow_links(true).into_iter();
    let mut files = BTreeSet::new();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_passed_over(entry, root)) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let parts = entry.path().strip_prefix(root)?.iter().map(|part| part.to_string_lossy());
            files.insert(parts.collect::<Vec<_>>().join("/"));
        }
    }
    Ok(files)
}

/// Hidden files, other crates, Cargo's output and what has been shipped before.
fn is_passed_over(entry: &DirEntry, root: &Path) -> bool {
    entry.file_name().to_string_lossy().starts_with('.')
        || NOT_FOR_PLAYERS.iter().any(|name| entry.path() == root.join(name))
        || ["Cargo.toml", "CACHEDIR.TAG", MARKER]
            .iter()
            .any(|name| entry.path().join(name).exists())
}

fn is_art(root: &Path, file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match &*extension {
        _ if file.starts_with(ASSETS) => true,
        // Tiled writes these too, but any other may be private.
        "json" | "xml" => {
            std::fs::read_to_string(root.join(file)).is_ok_and(|it| it.contains("tilewidth"))
        }
        "rs" => false,
        // On the Amiga, a module's kind comes first: `mod.title`.
        _ => {
            KINDS.split(' ').any(|kind| kind == extension)
                || file.file_stem().is_some_and(|it| it == "mod")
        }
    }
}

/// F12 saves `GAME-TICK.png`, and then `GAME-TICK-2.png`.
fn is_screenshot(file: &str, program: &str) -> bool {
    let stem = format!("{}-", program.replace('_', "-"));
    let tick = file.strip_prefix(&stem).and_then(|rest| rest.strip_suffix(".png"));
    tick.is_some_and(|tick| tick.split('-').all(|number| number.parse::<u64>().is_ok()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shipped(files: &[&str], listed: Option<&[&str]>) -> Result<Vec<String>> {
        let root = tempfile::tempdir()?;
        for file in files.iter().map(|file| root.path().join(file)) {
            std::fs::create_dir_all(file.parent().unwrap())?;
            std::fs::write(file, "")?;
        }
        let files = listed.map(|paths| paths.iter().map(Into::into).collect());
        let game =
            Game { program: "rocks".into(), title: "".into(), root: root.path().into(), files };
        Ok(find(&game)?.into_iter().collect())
    }

    #[test]
    fn art_is_shipped_wherever_it_lies_and_nothing_else_is() {
        let art =
            ["assets/level.txt", "maps/docs/one.tmx", "mod.title", "rocks-logo.png", "ship.PNG"];
        let rest = [
            "Cargo.toml",
            "keys.json",
            "src/mod.rs",
            "rocks-120.png",
            ".git/a.png",
            "target/a.png",
            "docs/a.png",
            "dist/rocks-linux/ship.png",
            &format!("dist/rocks-linux/{MARKER}"),
        ];
        assert_eq!(shipped(&[&art[..], &rest].concat(), None).unwrap(), art);
    }

    #[test]
    fn a_list_takes_the_place_of_the_search() {
        let files = ["data/a.txt", "ship.png", "sketch.png"];
        assert_eq!(shipped(&files, Some(&["./data", "ship.png"])).unwrap(), files[..2]);
    }

    #[test]
    fn a_listed_path_that_is_missing_or_outside_the_crate_is_named() {
        for path in ["missing", "../art"] {
            let error = shipped(&[], Some(&[path])).unwrap_err();
            assert!(format!("{error:#}").contains(path), "{error:#}");
        }
    }
}
