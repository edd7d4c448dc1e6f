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
    /// Whether a tick has started that is not written yet.
    is_in_tick: bool,
    last_settings: Option<Settings>,
    last_input: Option<InputState>,
    last_decisions: Option<Vec<bool>>,
}

/// `now`, unless it is the same as `last`, which it then becomes.
fn if_changed<T: Clone + PartialEq>(last: &mut Option<T>, now: &T) -> Option<T> {
    (last.as_ref() != Some(now)).then(|| last.insert(now.clone()).clone())
}

impl ReplayFile {
    fn add_tick(&mut self, input: &Input, gate: &Gate, hash: [u8; 4]) -> OutputResult {
        self.is_in_tick = false;
        Ok(self.writer.add(&Step {
            settings: self.new_settings.take(),
            input: if_changed(&mut self.last_input, &input.state()),
            decisions: if_changed(&mut self.last_decisions, &gate.decisions()),
            hash,
        })?)
    }
}

impl Output for ReplayFile {
    const OPTION: &str = "record";
    const FILE: &str = "F";
    const HELP: &str = "Save a replay of the run";

    fn start(file: OutputFile, world: &mut World) -> OutputResult<Self> {
        Ok(Self {
            writer: Writer::new(file, world.resource::<Setup>())?,
            new_settings: None,
            is_in_tick: false,
            last_settings: None,
            last_input: None,
            last_decisions: None,
        })
    }

    fn before_tick(&mut self, world: &mut World) {
        self.is_in_tick = true;
        self.new_settings = if_changed(&mut self.last_settings, world.resource());
    }

    fn tick(&mut self, world: &mut World) -> OutputResult {
        self.add_tick(world.resource(), world.resource(), super::short_hash(world))
    }

    fn finish(self, _: &mut World) -> OutputResult<OutputFile> {
        Ok(self.writer.finish()?)
    }

    fn rescue(mut self, world: &World) -> Option<OutputResult<OutputFile>> {
        let added = match (world.get_resource(), world.get_resource()) {
            (Some(input), Some(gate)) if self.is_in_tick => {
                self.add_tick(input, gate, Step::UNFINISHED)
            }
            _ => Ok(()),
        };
        Some(added.and_then(|()| Ok(self.writer.finish()?)))
    }
}
