//! The static site: a page, and a folder with the game's code and art.

use crate::folder::Folder;
use crate::game::Game;
use crate::{Options, cargo};
use anyhow::{Context, Result, ensure};
use heck::ToTitleCase;
use serde::Serialize;
use std::collections::BTreeSet;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

/// Cargo's settings for a small download that still paints quickly.
const SETTINGS: [&str; 5] = [
    "profile.web.inherits='release'",
    "profile.web.opt-level='z'",
    "profile.web.lto=true",
    "profile.web.codegen-units=1",
    "target.wasm32-unknown-unknown.rustflags=['-Ctarget-feature=+simd128']",
];

/// What `page.html` needs to know.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
struct Page<'a> {
    program: &'a str,
    subcommand: Option<&'a str>,
    /// It is named after its contents, so that no cache mixes two versions of the game.
    folder: &'a str,
    code_bytes: u64,
    /// The name and the length of each file in `art.bin`, in order.
    files: &'a [(&'a str, usize)],
}

pub fn ship(game: &Game, art: &BTreeSet<String>, options: &Options) -> Result<()> {
    for name in &options.subcommand {
        let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter));
        ensure!(is_plain, "--subcommand {name} names a page, so use only letters, digits, - and _");
    }
    cargo::require_target(game, TARGET)?;
    let site = Folder::new(&options.out, &format!("{}-web", game.program))?;
    let program = build(game, options)?;

    let (mut packed, mut files) = (Vec::new(), Vec::new());
    for file in art {
        let bytes =
            fs::read(game.root.join(file)).with_context(|| format!("cannot read {file}"))?;
        files.push((file.as_str(), bytes.len()));
        packed.extend(bytes);
    }
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    let folder = format!("game-{:08x}", hasher.hash_one((fs::read(&program)?, &packed)) as u32);
    fs::write(site.file(&format!("{folder}/art.bin"))?, packed)?;
    let code_bytes = bind(&program, &site.file(&folder)?, options.debug)?;

    let subcommand = options.subcommand.first().map(String::as_str);
    let page =
        Page { program: &game.program, subcommand, folder: &folder, code_bytes, files: &files };
    fs::write(site.file("index.html")?, page.html(&game.title)?)?;
    for name in &options.subcommand {
        let html = Page { subcommand: Some(name), ..page }.html(&name.to_title_case())?;
        fs::write(site.file(&format!("{name}.html"))?, html)?;
    }
    // itch.io wants index.html at the top of the zip.
    site.finish("")
}

fn build(game: &Game, options: &Options) -> Result<PathBuf> {
    let mut build = cargo::command(game, options, "web");
    build.args(["--target", TARGET]).args(SETTINGS.iter().flat_map(|line| ["--config", line]));
    cargo::build(&mut build)
}

/// Writes `game.js` and `game_bg.wasm` into `folder`, and gives the size of the second.
fn bind(program: &Path, folder: &Path, keep_names: bool) -> Result<u64> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(program).out_name("game").web(true)?.typescript(false);
    bindgen.remove_name_section(!keep_names).remove_producers_section(true);
    bindgen
        .generate(folder)
        .context("install the beamtime-ship of the game's version of Beamtime")?;
    Ok(folder.join("game_bg.wasm").metadata()?.len())
}

impl Page<'_> {
    fn html(&self, title: &str) -> Result<String> {
        let (head, body) = include_str!("page.html").split_once("{{game}}").expect("it has one");
        let head = head.replace("{{title}}", &html_escape::encode_text(title));
        // A `<` could end the script that holds it.
        Ok(head + &serde_json::to_string(self)?.replace('<', r"\u003c") + body)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn titles_and_file_names_stay_text() {
        let files = &[("</script>{{title}}.png", 1)];
        let page = Page { program: "rocks", subcommand: None, folder: "", code_bytes: 0, files };
        let html = page.html("<b>R&D {{game}}").unwrap();
        assert!(html.contains("<title>&lt;b&gt;R&amp;D {{game}}</title>"));
        assert!(html.contains(r#"["\u003c/script>{{title}}.png",1]"#));
    }
}
