//! The DMA that happens whatever the blitter and the CPU do.

use super::Slot;
use std::ops::Range;

/// The user of a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// Memory refresh.
    Refresh,
    /// One of the four sound channels.
    Audio,
    /// One of the eight sprites.
    Sprite,
    /// A bitplane.
    Bitplane,
    /// The copper.
    Copper,
    /// The blitter.
    Blitter,
    /// The 68000.
    Cpu,
}

/// What is fetched on one line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Line {
    planes: u8,
    scrolls: bool,
    /// A bit for each channel.
    sprites: u8,
    /// A bit for each channel.
    audio: u8,
    /// Slots.
    copper: u8,
}

impl Line {
    const MAX_COPPER: usize = Slot::PER_LINE / 2;

    pub(super) fn owners(self) -> [Option<Owner>; Slot::PER_LINE] {
        let mut owners = std::array::from_fn(|h| self.owner_before_copper(h));
        let free_even = owners.iter_mut().step_by(2).filter(|owner| owner.is_none());
        free_even.take(self.copper.into()).for_each(|owner| *owner = Some(Owner::Copper));
        owners
    }

    fn owner_before_copper(self, h: usize) -> Option<Owner> {
        const PLANE_IN_SLOT: [u8; 8] = [u8::MAX, 4, 6, 2, u8::MAX, 3, 5, 1];
        let fetch = if self.scrolls { 48..216 } else { 56..216 };
        match h {
            1 | 3 | 5 | 226 => Some(Owner::Refresh),
            _ if fetch.contains(&h) && PLANE_IN_SLOT[h % 8] <= self.planes => Some(Owner::Bitplane),
            _ if h.is_multiple_of(2) => None,
            13..=19 if self.audio & 1 << ((h - 13) / 2) != 0 => Some(Owner::Audio),
            21..=51 if self.sprites & 1 << ((h - 21) / 4) != 0 => Some(Owner::Sprite),
            _ => None,
        }
    }
}

/// One frame's refresh, bitplane, sprite, audio and copper DMA. The default is refresh alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FixedDma {
    pub(super) lines: [Line; Slot::LINES],
}

impl FixedDma {
    /// The first line of the standard display window.
    pub const WINDOW_TOP: usize = 44;
    /// The line on which every sprite fetches its first control words.
    const SPRITE_START: usize = 25;

    /// Fetches `planes` low-resolution planes on `lines`. Scrolling takes one more word of each.
    pub fn add_planes(&mut self, lines: Range<usize>, planes: u8, scrolls: bool) {
        for line in self.lines.iter_mut().take(lines.end).skip(lines.start) {
            (line.planes, line.scrolls) = (planes, scrolls);
        }
    }

    /// Shows a sprite on `lines`, and fetches its next control words on the line after.
    pub fn add_sprite(&mut self, channel: u8, lines: Range<usize>) {
        self.lines[Self::SPRITE_START].sprites = 0xff;
        for line in self.lines.iter_mut().take(lines.end + 1).skip(lines.start) {
            line.sprites |= 1 << channel;
        }
    }

    /// Fetches `words` of sound for a channel, evenly over the frame and at most one a line.
    pub fn add_audio(&mut self, channel: u8, words: usize) {
        let words = words.min(Slot::LINES);
        for word in 0..words {
            self.lines[word * Slot::LINES / words].audio |= 1 << channel;
        }
    }

    /// Has the copper wait for `line` and then write `moves` registers. What does not fit in that
    /// line runs on into the next.
    pub fn add_copper(&mut self, line: usize, moves: usize) {
        // Both instructions are two words long, and a wait takes one more slot to wake up.
        let mut slots = 3 + 2 * moves;
        for line in self.lines.iter_mut().skip(line) {
            let taken = slots.min(Line::MAX_COPPER - usize::from(line.copper));
            line.copper += taken as u8;
            slots -= taken;
            if slots == 0 {
                break;
            }
        }
    }

    /// Who has each slot of the frame, line by line.
    pub fn owners(&self) -> Vec<Option<Owner>> {
        let runs = self.lines.chunk_by(PartialEq::eq);
        runs.flat_map(|run| std::iter::repeat_n(run[0].owners(), run.len()))
            .collect::<Vec<_>>()
            .into_flattened()
    }
}

impl Default for FixedDma {
    fn default() -> Self {
        Self { lines: [Line::default(); Slot::LINES] }
    }
}
