//! The game's crate, as its Cargo.toml describes it.

use crate::Options;
use anyhow::{Context, Result, bail};
use cargo_metadata::{MetadataCommand, Package};
use heck::ToTitleCase;
use serde::Deserialize;
use std::path::PathBuf;

pub struct Game {
    /// The name of the program, which is also the game's name in replays.
    pub program: String,
    /// What players see.
    pub title: String,
    /// The folder of its Cargo.toml.
    pub root: PathBuf,
    /// The files and folders to ship, if it lists them.
    pub files: Option<Vec<PathBuf>>,
}

/// `[package.metadata.beamtime]`
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Settings {
    title: Option<String>,
    files: Option<Vec<PathBuf>>,
}

impl Game {
    pub fn find(options: &Options) -> Result<Self> {
        let manifest = match &options.manifest_path {
            Some(path) => path.clone(),
            None => crate::cargo::nearest_manifest()?,
        };
        let metadata = MetadataCommand::new().no_deps().manifest_path(&manifest).exec()?;
        let manifest = manifest.canonicalize()?;
        let is_ours =
            |it: &&Package| it.manifest_path.canonicalize().is_ok_and(|it| it == manifest);
        let package = metadata.packages.iter().find(is_ours).with_context(|| {
            format!("{} is a workspace; run this in the game's own crate", manifest.display())
        })?;
        let settings = Option::<Settings>::deserialize(&package.metadata["beamtime"])
            .context("[package.metadata.beamtime] in Cargo.toml")?
            .unwrap_or_default();
        let program =
            options.example.clone().map_or_else(|| program(package, options.bin.as_ref()), Ok)?;
        Ok(Self {
            title: settings.title.unwrap_or_else(|| program.to_title_case()),
            program,
            root: package.manifest_path.as_std_path().with_file_name(""),
            files: settings.files,
        })
    }
}

fn program(package: &Package, wanted: Option<&String>) -> Result<String> {
    let programs = package.targets.iter().filter(|target| target.is_bin());
    let names: Vec<_> = programs.map(|target| target.name.as_str()).collect();
    match (wanted.or(package.default_run.as_ref()), &names[..]) {
        (_, []) => bail!("the crate {} has no program; a game needs a src/main.rs", package.name),
        (Some(name), _) if names.contains(&name.as_str()) => Ok(name.clone()),
        (None, [only]) => Ok(only.to_string()),
        _ => bail!("choose the program with --bin: {}", names.join(", ")),
    }
}
