//! Records for the positions of entities whose own record is missing, or is not where they are seen.

use super::Owner;
use super::memory::Memory;
use crate::board::Board;
use crate::display::DisplayError;
use beamtime::prelude::*;
use rustc_hash::FxHashMap;

const RECORD_BYTES: usize = 4;
const RECORDS_AT_ONCE: usize = 32;

#[derive(Default)]
pub(super) struct Places {
    camera: IVec2,
    /// Each record, and whether it has been asked for in this tick.
    records: FxHashMap<Entity, (u32, bool)>,
    free: Vec<u32>,
}

impl Places {
    pub fn begin_tick(&mut self, camera: IVec2, board: &mut Board) {
        self.camera = camera;
        board.decide(board.address("camera"), &camera.to_array().map(|it| it as u16));
        let unused = self.records.extract_if(|_, (_, is_used)| !std::mem::take(is_used));
        let before = self.free.len();
        self.free.extend(unused.map(|(_, (record, _))| record));
        self.free[before..].sort_unstable();
    }

    /// The address of the words that hold the entity's x and y in the world.
    pub fn of(
        &mut self,
        owner: Owner,
        memory: &mut Memory,
        board: &mut Board,
    ) -> Result<u32, DisplayError> {
        let at = owner.at.wrapping_add(self.camera).to_array().map(|it| it as u16);
        if let Some(record) = owner.record.filter(|&it| [it, it + 2].map(|it| board.word(it)) == at)
        {
            return Ok(record);
        } else if self.free.is_empty() {
            let more = memory.work(board, RECORDS_AT_ONCE * RECORD_BYTES)?;
            self.free.extend((more..).step_by(RECORD_BYTES).take(RECORDS_AT_ONCE));
        }
        let new = || (self.free.pop().unwrap_or_default(), true);
        let (record, is_used) = self.records.entry(owner.entity).or_insert_with(new);
        *is_used = true;
        board.decide(*record, &at);
        Ok(*record)
    }
}

/// Whether a box on the screen is near enough for words to hold its place. Others are not listed.
pub(super) fn is_near(area: Rect) -> bool {
    !area.is_empty() && rect(-16_000, -16_000, 32_000, 32_000).contains(area.min)
}
