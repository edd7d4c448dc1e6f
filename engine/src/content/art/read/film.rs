//! The frames of an animated PNG or GIF, each of which is a patch on the one before.

use super::Decoded;
use crate::art::bitmap::Pixel;
use crate::art::blend::Blend;
use crate::art::image::{check_size, points};
use crate::art::{Rgb, Tag};
use crate::math::{IVec2, Rect};

pub struct Patch {
    pub area: Rect,
    pub pixels: Vec<Pixel>,
    pub millis: u32,
    /// Whether its transparent pixels erase what is under them.
    pub replaces: bool,
    pub afterwards: Afterwards,
}

/// What becomes of a patch before the next is drawn.
pub enum Afterwards {
    Kept,
    Cleared,
    Undone,
}

pub struct Film {
    decoded: Decoded,
    screen: Vec<Pixel>,
}

impl Film {
    pub fn new(size: IVec2, palette: Vec<Rgb>) -> Self {
        let screen = vec![Pixel::default(); size.element_product() as usize];
        Self { decoded: Decoded { size, palette, ..Decoded::default() }, screen }
    }

    pub fn add(&mut self, patch: Patch) -> Result<(), String> {
        let Decoded { size, pixels, frames, .. } = &mut self.decoded;
        check_size(size.x as usize, size.y as usize, frames.len() + 1)?;
        let start = pixels.len();
        pixels.extend(&self.screen);
        for (at, pixel) in points(patch.area.size()).zip(patch.pixels) {
            let at = at + patch.area.min;
            if at.cmplt(*size).all() {
                let at = (at.y * size.x + at.x) as usize;
                let shown = &mut pixels[start + at];
                match patch.replaces {
                    true => *shown = pixel,
                    false => shown.paint(pixel, Blend::Normal),
                }
                match patch.afterwards {
                    Afterwards::Kept => self.screen[at] = *shown,
                    Afterwards::Cleared => self.screen[at] = Pixel::default(),
                    Afterwards::Undone => {}
                }
            }
        }
        // Browsers show a frame of next to no time for a tenth of a second.
        frames.push((if patch.millis <= 10 { 100 } else { patch.millis }, Vec::new()));
        Ok(())
    }

    pub fn finish(mut self) -> Result<Decoded, String> {
        let count = self.decoded.frames.len();
        check_size(1, 1, count)?;
        if count > 1 {
            self.decoded.tags.push(Tag { name: "all".into(), frames: (0..count).collect() });
        }
        Ok(self.decoded)
    }
}
