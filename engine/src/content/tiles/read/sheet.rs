//! The pictures of a map's tiles, and the one palette that they share.

use crate::art::bitmap::Pixel;
use crate::art::image::{ImageData, check_size};
use crate::art::reduce::reduce;
use crate::art::true_colour;
use crate::art::{Asset, Dither, Frame, Image, Rgb};
use crate::math::IVec2;
use rustc_hash::FxHashMap;

pub struct Sheet {
    size: IVec2,
    /// The number of each different frame. Their pixels are opaque or transparent.
    frames: FxHashMap<Vec<Pixel>, usize>,
    placed: usize,
    palette: Vec<Rgb>,
}

pub struct Finished {
    pub image: Image,
    /// Whether the placed tiles had more colours than a palette holds.
    pub is_reduced: bool,
    /// Whether tiles that are not placed found no room for their own colours.
    pub has_stand_ins: bool,
}

impl Sheet {
    pub fn new(size: IVec2) -> Self {
        Self { size, frames: FxHashMap::default(), placed: 0, palette: Vec::new() }
    }

    /// The first palette that is offered is kept, so that its picture keeps its indices.
    pub fn offer_palette(&mut self, palette: &[Rgb]) {
        if self.palette.is_empty() {
            self.palette = palette.into();
        }
    }

    /// The number of the frame that looks like this, which is added if it is new.
    pub fn frame(&mut self, pixels: Vec<Pixel>) -> Result<usize, String> {
        let next = self.frames.len();
        if let Some(&known) = self.frames.get(&pixels) {
            return Ok(known);
        }
        check_size(self.size.x as usize, self.size.y as usize, next + 1)?;
        self.frames.insert(pixels, next);
        Ok(next)
    }

    /// The number of frames so far, which is at least 1. Later ones have no say in the palette.
    pub fn end_placed(&mut self) -> usize {
        if self.frames.is_empty() {
            self.frames.insert(vec![Pixel::default(); self.size.element_product() as usize], 0);
        }
        self.placed = self.frames.len();
        self.placed
    }

    pub fn finish(self, name: &str) -> Result<Finished, String> {
        let mut pictures: Vec<_> = self.frames.into_iter().collect();
        pictures.sort_by_key(|picture| picture.1);
        let pictures: Vec<_> = pictures.into_iter().map(|picture| picture.0).collect();
        let (placed, unplaced) = pictures.split_at(self.placed);

        let mut shared = Shared::new(self.palette);
        let frames = placed.iter().map(|pixels| shared.frame(self.size, pixels));
        let (mut frames, mut is_reduced) = (frames.collect(), false);
        if shared.is_full {
            let mut pixels = placed.concat();
            is_reduced = true_colour::index(self.size, &pixels).is_none();
            if is_reduced {
                reduce(self.size, &mut pixels, u8::MAX, Dither::None)?;
            }
            let palette;
            (palette, frames) = true_colour::index(self.size, &pixels).unwrap_or_default();
            shared = Shared::new(palette);
        }
        frames.extend(unplaced.iter().map(|pixels| shared.frame(self.size, pixels)));
        let image = Image(Asset::fixed(ImageData::new(name, shared.palette, frames)));
        Ok(Finished { image, is_reduced, has_stand_ins: shared.is_full })
    }
}

/// A palette that grows by the colours that it is asked for.
struct Shared {
    palette: Vec<Rgb>,
    known: FxHashMap<Rgb, u8>,
    /// Whether a colour has found no room, and been given the nearest.
    is_full: bool,
}

impl Shared {
    fn new(mut palette: Vec<Rgb>) -> Self {
        // Index 0 is for what is transparent, unless a picture has it so itself.
        palette.resize(palette.len().max(1), [0; 3]);
        let entries = palette.iter().enumerate().skip(1).rev();
        let known = entries.map(|(index, &colour)| (colour, index as u8)).collect();
        Self { palette, known, is_full: false }
    }

    fn frame(&mut self, size: IVec2, pixels: &[Pixel]) -> Frame {
        Frame::new(size, pixels.iter().map(|&it| (it.alpha() > 0).then(|| self.index(it))))
    }

    /// The index of the pixel's colour, which is its own if that will do.
    fn index(&mut self, pixel: Pixel) -> u8 {
        let colour = pixel.rgb();
        let own = pixel.index.filter(|&it| self.palette.get(usize::from(it)) == Some(&colour));
        own.unwrap_or_else(|| {
            *self.known.entry(colour).or_insert_with(|| {
                if let Ok(free) = self.palette.len().try_into() {
                    self.palette.push(colour);
                    return free;
                }
                self.is_full = true;
                let distance = |&index: &u8| {
                    let channels = self.palette[usize::from(index)].into_iter().zip(colour);
                    channels.map(|(one, other)| u32::from(one.abs_diff(other)).pow(2)).sum::<u32>()
                };
                (1..=u8::MAX).min_by_key(distance).unwrap_or(1)
            })
        })
    }
}
