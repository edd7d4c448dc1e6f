//! Playing back.

use super::format::{Replay, TickRecord};
use crate::budget::Gate;
use crate::input::{Controls, InputState};
use crate::{Problems, Settings, Tick};
use bevy_ecs::prelude::*;

/// Steers a game from a replay, and checks that it goes the same way.
pub(crate) struct Playback {
    replay: Replay,
    /// Whether to leave the gate alone and let the game go its own way.
    input_only: bool,
    /// The options that it was not recorded with, as words of a command line.
    changes: Vec<String>,
    settings: Settings,
    input: InputState,
    decisions: Vec<bool>,
    hash: [u8; 4],
}

impl Playback {
    pub(crate) fn new(replay: Replay, input_only: bool, changes: Vec<String>) -> Self {
        let (settings, input, decisions, hash) = Default::default();
        Self { replay, input_only, changes, settings, input, decisions, hash }
    }

    /// Sets the world up for the replay's next tick, of which there must be one.
    pub(crate) fn before_tick(&mut self, world: &mut World) {
        let step = self.replay.step();
        // Only the recording may change the settings, unless the game is free to go its own way.
        if step.settings.is_some() || !self.input_only {
            self.settings = step.settings.unwrap_or_else(|| std::mem::take(&mut self.settings));
            if *world.resource::<Settings>() != self.settings {
                world.insert_resource(self.settings.clone());
            }
        }
        self.input = step.input.unwrap_or(self.input);
        world.resource_mut::<Controls>().force(self.input);
        if let Some(decisions) = step.decisions {
            self.decisions = decisions;
        }
        if !self.input_only {
            world.resource_mut::<Gate>().force(self.decisions.clone());
        }
        self.hash = step.hash;
    }

    /// Checks the tick that has just run. An older replay that goes another way plays on from its input.
    pub(crate) fn check(&mut self, world: &mut World) -> Result<(), String> {
        if self.input_only
            || self.hash == TickRecord::UNFINISHED
            || super::short_hash(world) == self.hash
        {
            return Ok(());
        }
        let tick = world.resource::<Tick>().0;
        if !self.replay.has_todays_contacts() && self.changes.is_empty() {
            self.input_only = true;
            world.resource_mut::<Problems>().warn(format_args!(
                "the replay goes another way at tick {tick}. It is of format 1, and contacts have \
                 been corrected since it was recorded, so it plays on from its input alone. Record \
                 it again to have it checked."
            ));
            return Ok(());
        }
        let cause = match self.changes.join(" ") {
            none if none.is_empty() => {
                "If the game or its strategy has changed, record it again".into()
            }
            changes => format!("It was not recorded with {changes}; leave that out"),
        };
        Err(format!(
            "it diverges at tick {tick}: the game's state is not what was recorded. {cause}, or add \
             --input-only."
        ))
    }
}
