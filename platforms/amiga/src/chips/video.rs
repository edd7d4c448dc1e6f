//! What the display chip is given for one frame: bitplanes, sprites and the window.
//!
//! Coordinates are low-resolution pixels from the top left of the standard 320 x 256 window.
//! High resolution, interlace and hold-and-modify are left out.

use super::ChipRam;
use beamtime::math::{IVec2, Rect, rect};
use std::sync::Arc;

/// Where one bitplane is fetched from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bitplane {
    /// The address of the word that holds x = 0 on the window's top line.
    pub pointer: u32,
    /// The bytes from one line to the next.
    pub row_bytes: u32,
    /// The pixels of that word that are scrolled out of sight, from 0 to 15.
    pub scroll: u8,
    /// A line of the window, counted from its top, at which the copper loads another pointer.
    pub split: Option<(u32, u32)>,
}

impl Bitplane {
    /// The `WORDS` x 16 pixels from `x` rightwards, on a line counted from the window's top.
    #[inline]
    pub fn fetch<const WORDS: usize>(&self, ram: &ChipRam, x: i32, line: u32) -> [u16; WORDS] {
        let (top, pointer) = self.split.filter(|&(at, _)| line >= at).unwrap_or((0, self.pointer));
        let x = x + i32::from(self.scroll);
        let address = (pointer + (line - top) * self.row_bytes).wrapping_add_signed(2 * (x >> 4));
        let (left, right) =
            (ram.array::<WORDS>(address), ram.array::<WORDS>(address.wrapping_add(2)));
        std::array::from_fn(|n| left[n] << (x & 15) | right[n] >> 1 >> (15 - (x & 15)))
    }
}

/// One use of a sprite channel.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HardwareSprite {
    /// The channel, from 0 to 7. Lower channels are in front.
    pub channel: u8,
    /// Its top left pixel.
    pub position: IVec2,
    /// Set on the odd sprite of a pair that shows fifteen colours.
    pub attached: bool,
    /// SPRxDATA and SPRxDATB for each line. Bit 15 is the leftmost pixel.
    pub rows: Arc<[[u16; 2]]>,
}

impl HardwareSprite {
    /// The pixels that it can cover.
    pub fn area(&self) -> Rect {
        rect(self.position.x, self.position.y, 16, self.rows.len() as i32)
    }

    /// Its two words on screen line `y`, which it must cover.
    pub(crate) fn row(&self, y: i32) -> [u16; 2] {
        self.rows[(y - self.position.y) as usize]
    }
}

/// The display's registers for one frame.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Video {
    /// The display window. Everything else is border.
    pub window: Rect,
    /// Whether the odd and the even planes are separate playfields.
    pub dual: bool,
    /// Planes 1 and upwards, at most six.
    pub planes: Vec<Bitplane>,
    /// Every use of the eight sprite channels.
    pub sprites: Vec<HardwareSprite>,
}

impl Video {
    /// The 16 pixels of a plane from `at` rightwards; `at.y` must be a line of the window.
    /// Plane 1 has the index 0, and planes that are not displayed read as zero.
    #[inline]
    pub fn pixels(&self, ram: &ChipRam, plane: usize, at: IVec2) -> u16 {
        let line = (at.y - self.window.min.y) as u32;
        self.planes.get(plane).map_or(0, |plane| plane.fetch::<1>(ram, at.x, line)[0])
    }

    /// The bits that the planes have at one pixel of the window, with plane 1 in bit 0.
    pub fn pixel(&self, ram: &ChipRam, at: IVec2) -> Option<u8> {
        let bit = |plane| ((self.pixels(ram, plane, at) >> 15) as u8) << plane;
        self.window.contains(at).then(|| (0..self.planes.len()).map(bit).sum())
    }

    /// Which of the 16 pixels from `x` rightwards lie between the window's sides.
    pub(super) fn inside(&self, x: i32) -> u16 {
        let from = |edge: i32| (0xffff_u32 >> (edge - x).clamp(0, 16)) as u16;
        from(self.window.min.x) & !from(self.window.max.x)
    }
}
