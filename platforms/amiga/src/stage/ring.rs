//! Where each word of an endless playfield lies in a buffer that is little larger than the screen.
//!
//! The planes are interleaved, so one blit covers them all. To scroll sideways the pointers simply
//! walk on: a new column of words takes the place of the old column, one plane row down. To scroll
//! vertically the lines form a ring, which the copper closes. Once the pointers have walked a whole
//! line's worth of words, that counts as one line of the ring instead, and the walk starts again.

use crate::chips::{Bitplane, Blit, Channel};
use beamtime::prelude::*;
use std::num::NonZero;

/// The words in a row of one plane: 21 that can show, and a hidden one at each side.
pub(super) const PITCH: i32 = 23;

#[derive(Clone, Copy)]
pub(super) struct Ring {
    pub depth: u8,
    pub lines: i32,
    /// The whole lines that the pointers have walked.
    laps: i32,
}

/// Some planes of a box, whose x is in words and y in lines.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub words: Rect,
    /// A bit for each plane.
    pub planes: u8,
}

/// As much of a patch as one blit can cover.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    /// Bytes from the start of the buffer.
    offset: u32,
    /// Its first line, and its first plane.
    pub line: i32,
    pub plane: u8,
    pub width: u32,
    pub rows: u32,
    /// Whether its rows are one plane's, or every plane's in turn.
    pub one_plane: bool,
    modulo: i16,
}

impl Piece {
    /// A blitter channel for this piece of the buffer at `buffer`.
    pub fn channel(self, buffer: u32) -> Channel {
        Channel::new(buffer + self.offset, self.modulo)
    }
}

impl Ring {
    pub fn new(depth: u8, height: i32) -> Self {
        Self { depth, lines: Self::lines_for(height), laps: 0 }
    }

    /// The lines for a window of `height`, and a row of hidden tiles above and below.
    pub fn lines_for(height: i32) -> i32 {
        ((height + 15) / 16 + 3) * 16
    }

    /// The size of a buffer, which has one more line for the pointers to walk into.
    pub fn bytes(self) -> u32 {
        (self.lines as u32 + 1) * self.line_bytes()
    }

    pub fn line_bytes(self) -> u32 {
        2 * PITCH as u32 * u32::from(self.depth)
    }

    pub fn all_planes(self) -> u8 {
        (1 << self.depth) - 1
    }

    /// Makes `word` the leftmost that shows, and returns the laps that this adds.
    pub fn walk_to(&mut self, word: i32) -> i32 {
        let laps = word.div_euclid(self.line_bytes() as i32 / 2);
        laps - std::mem::replace(&mut self.laps, laps)
    }

    /// The place of line `y` in the ring.
    pub fn row(self, y: i32) -> i32 {
        (y + 16 + self.laps).rem_euclid(self.lines)
    }

    /// The bytes from the start of a buffer to one word of plane 1.
    pub fn offset(self, word: IVec2) -> u32 {
        self.row_offset(self.row(word.y), word.x)
    }

    /// The same for the first word of each line of a box.
    #[inline]
    pub fn offsets(self, words: Rect) -> impl Iterator<Item = u32> {
        let first = self.row(words.min.y);
        let offset = move |row| {
            self.row_offset(if row < self.lines { row } else { row - self.lines }, words.min.x)
        };
        (first..first + words.size().y).map(offset)
    }

    fn row_offset(self, row: i32, x: i32) -> u32 {
        ((row - self.laps) * self.line_bytes() as i32 + 2 * (x + 1)) as u32
    }

    /// The bytes from a word of plane 1 to the same word of another plane.
    pub fn plane_offset(plane: u8) -> u32 {
        2 * PITCH as u32 * u32::from(plane)
    }

    /// Splits `patch` where the ring closes and where it is too tall for the blitter. Unless
    /// `by_plane`, a patch of all the planes keeps them together.
    pub fn pieces(self, patch: Patch, by_plane: bool, mut each: impl FnMut(Piece)) {
        let Patch { words, planes } = patch;
        let one_plane = by_plane || planes != self.all_planes();
        let (planes, rows_a_line) =
            if one_plane { (planes, 1) } else { (1, i32::from(self.depth)) };
        let width = words.size().x;
        let modulo = (self.line_bytes() as i32 / rows_a_line - 2 * width) as i16;
        let mut line = words.min.y;
        while line < words.max.y && width > 0 {
            let most = (self.lines - self.row(line)).min(Blit::MAX_HEIGHT as i32 / rows_a_line);
            let lines = most.min(words.max.y - line);
            let (width, rows) = (width as u32, (lines * rows_a_line) as u32);
            for plane in set_bits(planes) {
                let offset = self.offset(ivec2(words.min.x, line)) + Self::plane_offset(plane);
                each(Piece { offset, line, plane, width, rows, one_plane, modulo });
            }
            line += lines;
        }
    }

    /// How one plane of `buffer` is fetched to show the pixels of `view`.
    pub fn bitplane(self, buffer: u32, plane: u8, view: Rect) -> Bitplane {
        let pointer =
            |y| buffer + self.offset(ivec2(view.min.x >> 4, y)) + Self::plane_offset(plane);
        let until_closed = self.lines - self.row(view.min.y);
        Bitplane {
            pointer: pointer(view.min.y),
            row_bytes: self.line_bytes(),
            scroll: (view.min.x & 15) as u8,
            split: (until_closed < view.size().y)
                .then(|| (until_closed as u32, pointer(view.min.y + until_closed))),
        }
    }
}

/// The numbers of the set bits, from the lowest.
#[inline]
pub(super) fn set_bits(mut bits: u8) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = NonZero::new(bits)?.trailing_zeros();
        bits &= bits - 1;
        Some(lowest as u8)
    })
}
