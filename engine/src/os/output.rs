//! What it takes to write a file about a run, whole or not at all.

use super::OutputFile;
use bevy_ecs::prelude::*;
use std::error::Error;

/// The result of an [`Output`]'s work. After an error its file is not saved, and the run's status
/// is 2. The other files are still saved.
pub type OutputResult<T = ()> = Result<T, Box<dyn Error + Send + Sync>>;

/// A file that a run writes when an option asks for it. It must not change the game.
///
/// The engine checks the path before the run, and puts the file in place after it. Register one
/// with [`add_output`](crate::host::AddOptions::add_output).
pub trait Output: Sized + 'static {
    /// The option, without its dashes.
    const OPTION: &'static str;
    /// What `--help` calls the file, such as `F.bin`.
    const FILE: &'static str;
    /// The option's line in `--help`.
    const HELP: &'static str;
    /// Whether it also takes in the frames in which the game is [paused](crate::Pause). Those are
    /// not ticks: the world's tick and its hits are still those of the last one.
    const WHILE_PAUSED: bool = false;
    /// Whether the file plays the run on the machine, from the tick that `--export-from` gives.
    /// `--search` then says how to export the worst tick that it has found.
    const PLAYS_RUN: bool = false;
    /// If the option also takes a folder, the name of its file in there. See [`OutputFile::folder`].
    const IN_FOLDER: Option<&'static str> = None;

    /// Starts the file. The game's options are in the world, but `Startup` has yet to run.
    fn start(file: OutputFile, world: &mut World) -> OutputResult<Self>;

    /// Looks at the world just before a tick.
    fn before_tick(&mut self, _world: &mut World) {}

    /// Takes in the tick that has just run.
    fn tick(&mut self, _world: &mut World) -> OutputResult {
        Ok(())
    }

    /// Completes the file after the last tick, and gives it back.
    fn finish(self, world: &mut World) -> OutputResult<OutputFile>;

    /// Takes the place of `finish` when the game has failed or panicked, for a file that is still
    /// worth having. The world may be halfway through a tick, and this must not panic.
    fn rescue(self, _world: &World) -> Option<OutputResult<OutputFile>> {
        None
    }
}
