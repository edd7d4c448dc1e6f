//! Recording.

use super::format::{Setup, TickRecord, Writer};
use crate::Settings;
use crate::budget::Gate;
use crate::input::{Input, InputState};
use crate::os::{Output, OutputFile, OutputResult};
use bevy_ecs::prelude::*;
use std::io::{self, Write};

/// `--record`.
pub(crate) type ReplayFile = Recorder<OutputFile>;

/// Writes a replay.
#[derive(Clone)]
pub(crate) struct Recorder<W> {
    writer: Writer<W>,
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

impl<W: Write> Recorder<W> {
    pub(crate) fn new(file: W, world: &World) -> io::Result<Self> {
        Ok(Self {
            writer: Writer::new(file, world.resource::<Setup>())?,
            new_settings: None,
            is_in_tick: false,
            last_settings: None,
            last_input: None,
            last_decisions: None,
        })
    }

    pub(crate) fn begin_tick(&mut self, world: &World) {
        self.is_in_tick = true;
        self.new_settings = if_changed(&mut self.last_settings, world.resource());
    }

    pub(crate) fn end_tick(&mut self, world: &World) -> io::Result<()> {
        self.add_tick(world.resource(), world.resource(), super::short_hash(world))
    }

    pub(crate) fn close(self) -> io::Result<W> {
        self.writer.finish()
    }

    fn add_tick(&mut self, input: &Input, gate: &Gate, hash: [u8; 4]) -> io::Result<()> {
        self.is_in_tick = false;
        self.writer.add(&TickRecord {
            settings: self.new_settings.take(),
            input: if_changed(&mut self.last_input, &input.state()),
            decisions: if_changed(&mut self.last_decisions, &gate.decisions()),
            hash,
        })
    }
}

impl Output for ReplayFile {
    const OPTION: &str = "record";
    const FILE: &str = "F";
    const HELP: &str = "Save a replay of the run";
    const WHILE_PAUSED: bool = true;

    fn start(file: OutputFile, world: &mut World) -> OutputResult<Self> {
        Ok(Self::new(file, world)?)
    }

    fn before_tick(&mut self, world: &mut World) {
        self.begin_tick(world);
    }

    fn tick(&mut self, world: &mut World) -> OutputResult {
        Ok(self.end_tick(world)?)
    }

    fn finish(self, _: &mut World) -> OutputResult<OutputFile> {
        Ok(self.close()?)
    }

    fn rescue(mut self, world: &World) -> Option<OutputResult<OutputFile>> {
        let added = match (world.get_resource(), world.get_resource()) {
            (Some(input), Some(gate)) if self.is_in_tick => {
                self.add_tick(input, gate, TickRecord::UNFINISHED)
            }
            _ => Ok(()),
        };
        Some(added.and_then(|()| self.close()).map_err(Into::into))
    }
}
