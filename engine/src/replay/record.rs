//! Recording.

use super::format::{Setup, Step, Writer};
use crate::Settings;
use crate::budget::Gate;
use crate::input::{Input, InputState};
use crate::output::{Output, OutputFile, OutputResult};
use bevy_ecs::prelude::*;

/// Writes a replay.
pub(crate) struct ReplayFile {
    writer: Writer<OutputFile>,
    /// The settings that the running tick started with, if they are new.
    new_settings: Option<Settings>,
    last_settings: Option<Settings>,
    last_input: Option<InputState>,
    last_decisions: Option<Vec<bool>>,
}

/// `now`, unless it is the same as `last`, which it then becomes.
fn if_changed<T: Clone + PartialEq>(last: &mut Option<T>, now: &T) -> Option<T> {
    (last.as_ref() != Some(now)).then(|| last.insert(now.clone()).clone())
}

impl Output for ReplayFile {
    const OPTION: &str = "record";
    const FILE: &str = "F";
    const HELP: &str = "Save a replay of the run";

    fn start(file: OutputFile, world: &mut World) -> OutputResult<Self> {
        Ok(Self {
            writer: Writer::new(file, world.resource::<Setup>())?,
            new_settings: None,
            last_settings: None,
            last_input: None,
            last_decisions: None,
        })
    }

    fn before_tick(&mut self, world: &mut World) {
        self.new_settings = if_changed(&mut self.last_settings, world.resource());
    }

    fn tick(&mut self, world: &mut World) -> OutputResult {
        Ok(self.writer.add(&Step {
            settings: self.new_settings.take(),
            input: if_changed(&mut self.last_input, &world.resource::<Input>().state()),
            decisions: if_changed(&mut self.last_decisions, &world.resource::<Gate>().decisions()),
            hash: super::short_hash(world),
        })?)
    }

    fn finish(self, _: &mut World) -> OutputResult<OutputFile> {
        Ok(self.writer.finish()?)
    }
}
