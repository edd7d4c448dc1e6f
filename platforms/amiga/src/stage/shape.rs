//! How a bitmap lies in memory.

use super::memory::Memory;
use super::routines::long;
use crate::board::Board;
use crate::chips::Blit;
use crate::display::DisplayError;

/// The words in a row of one plane: 21 that can show, and a hidden one at each side.
pub(super) const PITCH: i32 = 23;

/// The shape of a bitmap's buffers.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shape {
    pub depth: u8,
    /// The lines that show, and all that there are.
    pub height: i32,
    pub lines: i32,
}

impl Shape {
    /// A playfield has a row of hidden tiles above and below.
    pub fn of_playfield(depth: u8, height: i32) -> Self {
        Self { depth, height, lines: ((height + 15) / 16 + 3) * 16 }
    }

    pub fn line_bytes(self) -> u32 {
        2 * PITCH as u32 * u32::from(self.depth)
    }

    /// The size of a buffer, which has one more line for the pointers to walk into.
    pub fn bytes(self) -> u32 {
        (self.lines as u32 + 1) * self.line_bytes()
    }

    /// The most lines that one blit covers.
    pub fn tallest(self) -> i32 {
        Blit::MAX_HEIGHT as i32 / i32::from(self.depth)
    }

    /// Loads the addresses of so many `lines` of a buffer, round and round, and returns the table's.
    pub fn table(
        self,
        buffer: u32,
        lines: i32,
        memory: &mut Memory,
        board: &mut Board,
    ) -> Result<u32, DisplayError> {
        let line = |n: i32| long(buffer + (n % self.lines) as u32 * self.line_bytes());
        memory.load_table(board, &(0..lines).flat_map(line).collect::<Vec<_>>())
    }

    /// Makes the record that the routines find in a5, with the size that is named.
    pub fn record(
        self,
        size: &str,
        clean: u32,
        memory: &mut Memory,
        board: &mut Board,
    ) -> Result<u32, DisplayError> {
        let record = memory.work(board, board.address(size) as usize)?;
        let Self { depth, height, lines } = self;
        let sizes = [self.line_bytes() as i32, depth.into(), lines, height, self.tallest()];
        board.load(record + board.address("bm_clean"), &long(clean));
        board.load(record + board.address("bm_line"), &sizes.map(|it| it as u16));
        board.load(record + board.address("bm_clip_top"), &[0, height as u16, 0, PITCH as u16]);
        Ok(record)
    }
}
