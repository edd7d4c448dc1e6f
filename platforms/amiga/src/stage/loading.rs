//! Changing from one scene to the next, and what that takes.

use super::Stage;
use super::scene::Scene;
use crate::board::Board;
use crate::display::DisplayError;
use beamtime::budget::{Category, Price};
use beamtime::prelude::*;

/// Loading more than `LOADS` times in `SPELL` is part of the play, and no change of scene.
const LOADS: usize = 3;
const SPELL: u64 = 100;
const FREQUENT: &str = "the screen was loaded more than 3 times in 100 ticks, so it is charged to \
    the frame, and all its pictures count towards chip RAM together. It is loaded when a \
    `Playfield` gets another picture, when the display mode changes, and when old pictures must \
    give up their colours. Move bobs or change tiles instead.";

/// The floppy turns five times a second, with 11 sectors of 512 bytes on a track.
const CYCLES_A_BYTE: u64 = crate::Amiga::CLOCK_HZ as u64 / (5 * 11 * 512);

/// When the screen was loaded.
#[derive(Default)]
pub(crate) struct Loader {
    /// Whether the game has asked for a new scene.
    pub is_asked: bool,
    has_started: bool,
    /// The ticks of the latest loads.
    recent: Vec<u64>,
}

/// The occasion on which the screen is drawn from nothing.
pub(crate) enum Load {
    /// Before the game's first frame.
    Start,
    /// Between scenes, with so many bytes to read from the disk.
    Pause(u64),
    InPlay,
}

impl Load {
    /// `drawing` is the time that the first screen has taken.
    pub fn account(self, drawing: Cycles, ledger: &mut Ledger, problems: &mut Problems) {
        match self {
            Self::Start => {}
            Self::Pause(bytes) => ledger.load(drawing + Cycles((bytes * CYCLES_A_BYTE) as u32)),
            Self::InPlay => {
                ledger.charge_elapsed(Category::Draw, Price::estimated("draw/loading", drawing.0));
                problems.warn(FREQUENT);
            }
        }
    }
}

impl Loader {
    /// Lists the picture, and lays the stage out afresh if the scene is new or has run out of colours.
    /// `reserved` is the chip RAM that is not the stage's.
    pub fn prepare(
        &mut self,
        stage: &mut Stage,
        scene: &Scene,
        reserved: u64,
        board: &mut Board,
    ) -> Result<Option<Load>, DisplayError> {
        let layout = scene.amiga.layout().checked()?;
        let backdrops = scene.backdrops(layout)?;
        let is_first = !std::mem::replace(&mut self.has_started, true);
        let is_new = std::mem::take(&mut self.is_asked)
            || stage.layout != layout
            || stage.is_stale(&backdrops);
        if !is_first && !is_new && stage.prepare(scene, &backdrops, board).is_ok() {
            return Ok(None);
        }

        // An empty screen between two scenes is no scene of its own.
        let is_interlude = is_new && stage.has_scenery() && backdrops.iter().all(Option::is_none);
        self.recent.retain(|&tick| scene.tick.0 < tick + SPELL);
        self.recent.extend((!is_first && !is_interlude).then_some(scene.tick.0));
        let is_play = self.recent.len() > LOADS;
        if is_new && !is_first && !is_play {
            stage.memory.begin_scene();
        }
        let mut lay_out = |approximates| {
            stage.start_again(layout);
            stage.memory.empty(board);
            stage.inks.approximates = approximates;
            stage.prepare(scene, &backdrops, board)
        };
        lay_out(false).or_else(|_| lay_out(true))?;
        Ok(Some(match (is_first, is_play) {
            (true, _) => Load::Start,
            (_, true) => Load::InPlay,
            _ => Load::Pause(if is_new { stage.memory.to_be_read(reserved) } else { 0 }),
        }))
    }
}
