//! The files that a run has been asked for, from their opening to their saving.

use super::RunError;
use crate::os::complain;
use crate::os::{Output, OutputFile, OutputResult};
use bevy_ecs::prelude::*;
use std::fmt::Display;
use std::path::{Path, PathBuf};

/// An [`Output`] that has started, with its type erased.
trait Started {
    fn before_tick(&mut self, world: &mut World);
    fn tick(&mut self, world: &mut World) -> OutputResult;
    fn finish(self: Box<Self>, world: &mut World) -> OutputResult<OutputFile>;
    fn rescue(self: Box<Self>, world: &World) -> Option<OutputResult<OutputFile>>;
}

impl<O: Output> Started for O {
    fn before_tick(&mut self, world: &mut World) {
        Output::before_tick(self, world);
    }

    fn tick(&mut self, world: &mut World) -> OutputResult {
        Output::tick(self, world)
    }

    fn finish(self: Box<Self>, world: &mut World) -> OutputResult<OutputFile> {
        Output::finish(*self, world)
    }

    fn rescue(self: Box<Self>, world: &World) -> Option<OutputResult<OutputFile>> {
        Output::rescue(*self, world)
    }
}

/// An [`Output`] that can be asked for.
#[derive(Clone, Copy)]
pub(crate) struct OutputKind {
    pub(super) option: &'static str,
    pub(super) file: &'static str,
    pub(super) help: &'static str,
    /// Whether the user chose the path, and so meant to replace what is there.
    is_named: bool,
    while_paused: bool,
    pub(super) plays_run: bool,
    in_folder: Option<&'static str>,
    start: fn(OutputFile, &mut World) -> OutputResult<Box<dyn Started>>,
}

impl OutputKind {
    pub(super) fn of<O: Output>() -> Self {
        let start = |file, world: &mut World| Ok(Box::new(O::start(file, world)?) as _);
        Self {
            option: O::OPTION,
            file: O::FILE,
            help: O::HELP,
            is_named: true,
            while_paused: O::WHILE_PAUSED,
            plays_run: O::PLAYS_RUN,
            in_folder: O::IN_FOLDER,
            start,
        }
    }

    /// The same, at a path that the engine chose. A file that is there already will be kept.
    pub(super) fn unnamed(self) -> Self {
        Self { is_named: false, ..self }
    }

    /// Refuses a path such as `shot.jpg` for a PNG, which other programs would then misread.
    fn check_extension(&self, path: &Path) -> Result<(), String> {
        const MEDIA: &str = "png apng gif jpg jpeg bmp webp avif tif tiff tga svg pdf iff ilbm \
            mp4 webm mkv mov avi wav mp3 ogg opus flac m4a aiff";
        let media = |path: &Path| {
            let extension = path.extension()?;
            MEDIA.split(' ').find(|known| extension.eq_ignore_ascii_case(known))
        };
        match (media(self.file.as_ref()), media(path)) {
            (Some(ours @ ("png" | "gif" | "wav")), Some(theirs)) if ours != theirs => Err(format!(
                "it writes only {}, not {}; call the file {}",
                ours.to_uppercase(),
                theirs.to_uppercase(),
                path.with_extension(ours).display()
            )),
            _ => Ok(()),
        }
    }
}

/// The files that were asked for, open but still empty.
#[derive(Default)]
pub(super) struct Opened(Vec<(OutputKind, OutputFile)>);

impl Opened {
    /// Opens one more, which must not be one of the others.
    pub(super) fn add(&mut self, kind: OutputKind, path: &Path) -> Result<(), RunError> {
        let refuse = |cause: String| RunError::of_file(kind.option, path, cause);
        kind.check_extension(path).map_err(refuse)?;
        let is_folder = path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
        let file = match kind.in_folder.filter(|_| is_folder) {
            Some(name) => OutputFile::create_in(path, name),
            None => OutputFile::create(path),
        };
        let file = file.map_err(|cause| refuse(format!("cannot write it: {cause}")))?;
        if let Some((other, _)) = self.0.iter().find(|(_, other)| other.clashes_with(&file)) {
            let other = other.option;
            return Err(refuse(format!("--{other} writes that file too; give each its own")));
        }
        self.0.push((kind, file));
        Ok(())
    }

    /// The option that will replace the file at `path`, if any.
    pub(super) fn option_for(&self, path: &Path) -> Option<&'static str> {
        self.0.iter().find(|(_, file)| file.replaces(path)).map(|(kind, _)| kind.option)
    }

    /// The path that `option` was given.
    pub(super) fn path_of(&self, option: &str) -> Option<&Path> {
        self.0.iter().find(|(kind, _)| kind.option == option).map(|(_, file)| file.path())
    }

    pub(super) fn include_standard_output(&self) -> bool {
        self.0.iter().any(|(_, file)| file.is_standard_output())
    }

    pub(super) fn start(self, world: &mut World) -> Result<Outputs, RunError> {
        let started = self.0.into_iter().map(|(kind, file)| {
            let name = Name { kind, path: file.path().into() };
            let output = (kind.start)(file, world);
            output.map_err(|cause| RunError::Failed(name.blame(cause))).map(|output| (name, output))
        });
        Ok(Outputs { live: started.collect::<Result<_, _>>()?, failures: Vec::new() })
    }
}

/// An option and its path.
struct Name {
    kind: OutputKind,
    path: PathBuf,
}

impl Name {
    fn blame(&self, cause: impl Display) -> String {
        format!("--{} {}: {cause}", self.kind.option, self.path.display())
    }

    fn save(&self, mut file: OutputFile) -> OutputResult {
        if !self.kind.is_named
            && let Some(kept) = file.keep_old()?
        {
            let (path, kept) = (self.path.display(), kept.display());
            complain(format_args!("The earlier {path} is kept as {kept}."));
        }
        Ok(file.commit()?)
    }
}

/// The files that are being written. One that fails leaves the rest alone. If they are dropped,
/// none is saved.
#[derive(Default)]
pub(super) struct Outputs {
    live: Vec<(Name, Box<dyn Started>)>,
    failures: Vec<String>,
}

impl Outputs {
    pub(super) fn includes(&self, option: &str) -> bool {
        self.live.iter().any(|(name, _)| name.kind.option == option)
    }

    /// Why files have been given up, oldest first.
    pub(super) fn failures(&self) -> &[String] {
        &self.failures
    }

    pub(super) fn is_empty(&self) -> bool {
        self.live.is_empty()
    }

    /// Whether there were files, and every one has been given up.
    pub(super) fn have_all_failed(&self) -> bool {
        self.live.is_empty() && !self.failures.is_empty()
    }

    pub(super) fn before_tick(&mut self, world: &mut World, is_paused: bool) {
        let due = self.live.iter_mut().filter(|(name, _)| name.kind.while_paused || !is_paused);
        due.for_each(|(_, output)| output.before_tick(world));
    }

    pub(super) fn tick(&mut self, world: &mut World, is_paused: bool) {
        self.live.retain_mut(|(name, output)| {
            if is_paused && !name.kind.while_paused {
                return true;
            }
            output.tick(world).map_err(|cause| self.failures.push(name.blame(cause))).is_ok()
        });
    }

    /// Saves every file that can be completed. The error tells of the others.
    pub(super) fn finish(&mut self, world: &mut World) -> Result<(), RunError> {
        let mut saved = Vec::new();
        // One at a time, so that the rest can still be rescued if one panics.
        while !self.live.is_empty() {
            let (name, output) = self.live.remove(0);
            match output.finish(world).and_then(|file| name.save(file)) {
                Ok(()) => saved.push(name.path.display().to_string()),
                Err(cause) => self.failures.push(name.blame(cause)),
            }
        }
        let failures = std::mem::take(&mut self.failures).join("\nerror: ");
        match (failures.is_empty(), saved.is_empty()) {
            (true, _) => Ok(()),
            (false, true) => Err(RunError::Failed(failures)),
            (false, false) => Err(RunError::Failed(format!(
                "{failures}\nSaved all the same: {}",
                saved.join(", ")
            ))),
        }
    }

    /// Saves the files that outlast a failure of the game, and gives a line about each.
    pub(super) fn rescue(self, world: &World) -> Vec<String> {
        let rescued = self.live.into_iter().filter_map(|(name, output)| {
            Some(match output.rescue(world)?.and_then(|file| name.save(file)) {
                Ok(()) => format!("The run up to here is saved in {}.", name.path.display()),
                Err(cause) => format!("error: {}", name.blame(cause)),
            })
        });
        rescued.collect()
    }
}
