//! The files that a run has been asked for, from their opening to their saving.

use super::RunError;
use crate::output::{Output, OutputFile, OutputResult};
use bevy_ecs::prelude::*;
use std::path::{Path, PathBuf};

/// An [`Output`] that has started, with its type erased.
trait Started {
    fn before_tick(&mut self, world: &mut World);
    fn tick(&mut self, world: &mut World) -> OutputResult;
    fn finish(self: Box<Self>, world: &mut World) -> OutputResult<OutputFile>;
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
}

/// An [`Output`] that can be asked for.
#[derive(Clone, Copy)]
pub(super) struct OutputKind {
    pub(super) option: &'static str,
    pub(super) file: &'static str,
    pub(super) help: &'static str,
    start: fn(OutputFile, &mut World) -> OutputResult<Box<dyn Started>>,
}

impl OutputKind {
    pub(super) fn of<O: Output>() -> Self {
        let start = |file, world: &mut World| Ok(Box::new(O::start(file, world)?) as _);
        Self { option: O::OPTION, file: O::FILE, help: O::HELP, start }
    }
}

/// The files that were asked for, open but still empty.
#[derive(Default)]
pub(super) struct Opened(Vec<(OutputKind, OutputFile)>);

impl Opened {
    /// Opens one more, which must not be one of the others.
    pub(super) fn add(&mut self, kind: OutputKind, path: &Path) -> Result<(), RunError> {
        let refuse = |cause: String| RunError::of_file(kind.option, path, cause);
        let file = OutputFile::create(path);
        let file = file.map_err(|cause| refuse(format!("cannot write it: {cause}")))?;
        if let Some((other, _)) = self.0.iter().find(|(_, other)| other.clashes_with(&file)) {
            let other = other.option;
            return Err(refuse(format!("--{other} writes that file too; give each its own")));
        }
        self.0.push((kind, file));
        Ok(())
    }

    /// The option that will replace the file at the canonical path `target`, if any.
    pub(super) fn option_for(&self, target: &Path) -> Option<&'static str> {
        self.0.iter().find(|(_, file)| file.target() == Some(target)).map(|(kind, _)| kind.option)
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
            let name = Name(kind.option, file.path().into());
            (kind.start)(file, world).map_err(name.blame()).map(|output| (name, output))
        });
        Ok(Outputs(started.collect::<Result<_, _>>()?))
    }
}

/// An option and its path, for messages.
struct Name(&'static str, PathBuf);

impl Name {
    fn blame<E: ToString>(&self) -> impl Fn(E) -> RunError {
        |cause| RunError::of_file(self.0, &self.1, cause.to_string())
    }
}

/// The files that are being written. If they are dropped, none is saved.
#[derive(Default)]
pub(super) struct Outputs(Vec<(Name, Box<dyn Started>)>);

impl Outputs {
    #[cfg(feature = "window")]
    pub(super) fn includes(&self, option: &str) -> bool {
        self.0.iter().any(|(name, _)| name.0 == option)
    }

    pub(super) fn before_tick(&mut self, world: &mut World) {
        self.0.iter_mut().for_each(|(_, output)| output.before_tick(world));
    }

    pub(super) fn tick(&mut self, world: &mut World) -> Result<(), RunError> {
        self.0.iter_mut().try_for_each(|(name, output)| output.tick(world).map_err(name.blame()))
    }

    /// Completes every file, and only then puts any of them in place.
    pub(super) fn finish(self, world: &mut World) -> Result<(), RunError> {
        let mut files = Vec::new();
        for (name, output) in self.0 {
            let mut file = output.finish(world).map_err(name.blame())?;
            file.sync().map_err(name.blame())?;
            files.push((name, file));
        }
        files.into_iter().try_for_each(|(name, file)| file.commit().map_err(name.blame()))
    }
}
