//! A picture as its file has it, and what must change for a machine to show it.

use super::{damaged, true_colour};
use crate::art::bitmap::{Bitmap, Pixel};
use crate::art::blend::Rgba;
use crate::art::image::{ImageData, complete};
use crate::art::reduce::reduce;
use crate::art::{ColourCycle, Dither, Frame, HitBox, Rgb, Tag, note};
use crate::math::IVec2;

/// How to read a picture that has more than a machine can show. For what is left as `None`, the
/// loader chooses, and says so if that changes anything.
///
/// ```
/// # use beamtime::prelude::*;
/// # let file = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/files/tiles.jpg"));
/// let few = Conversion { colours: Some(3), dither: Dither::Diffused, ..Default::default() };
/// let sky = Image::from_bytes_with("sky", file, few)?;
/// assert!(sky.used_indices().len() <= 3);
/// # Ok::<(), ArtError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conversion {
    /// The least alpha that shows; the rest is transparent. The loader's choice is 128.
    pub least_alpha: Option<u8>,
    /// The most colours, transparent aside. The loader's choice is all that a palette holds.
    pub colours: Option<u8>,
    /// How the colours that are lost are shown.
    pub dither: Dither,
}

#[derive(Default)]
pub(crate) struct Decoded {
    pub size: IVec2,
    /// Every frame, one after another.
    pub pixels: Vec<Pixel>,
    /// What the pixels' indices refer to. It is empty if the file has none.
    pub palette: Vec<Rgb>,
    /// Each frame's duration in milliseconds and its hit boxes, if the file gives them.
    pub frames: Vec<(u32, Vec<HitBox>)>,
    pub tags: Vec<Tag>,
    pub cycles: Vec<ColourCycle>,
}

impl Decoded {
    pub fn true_colour(size: IVec2, pixels: impl Iterator<Item = Rgba>) -> Self {
        Self { size, pixels: pixels.map(Into::into).collect(), ..Self::default() }
    }

    /// From grey or from red, green and blue, with or without alpha, as the length of `data` tells.
    pub fn from_channels(size: IVec2, data: &[u8]) -> Result<Self, String> {
        let count = size.element_product() as usize;
        let channels = data.len() / count;
        if !(1..=4).contains(&channels) {
            return Err(damaged("its pixels are of an unknown kind"));
        }
        let rgba = |pixel: &[u8]| match *pixel {
            [grey] => [grey, grey, grey, 255],
            [grey, alpha] => [grey, grey, grey, alpha],
            _ => [pixel[0], pixel[1], pixel[2], *pixel.get(3).unwrap_or(&255)],
        };
        Ok(Self::true_colour(size, data.chunks(channels).take(count).map(rgba)))
    }

    /// From each pixel's index and alpha.
    pub fn indexed(size: IVec2, mut palette: Vec<Rgb>, pixels: &[(u8, u8)]) -> Self {
        complete(&mut palette, pixels.iter().map(|pixel| pixel.0));
        let pixel = |&(index, alpha): &_| Pixel::indexed(index, palette[usize::from(index)], alpha);
        Self { size, pixels: pixels.iter().map(pixel).collect(), palette, ..Self::default() }
    }

    pub fn into_picture(mut self, name: &str, conversion: Conversion) -> Result<ImageData, String> {
        if conversion.least_alpha.is_none() && self.pixels.iter().any(|pixel| pixel.is_soft()) {
            note(
                name,
                "is partly see-through, and the machine either draws a pixel or leaves it, so \
                 those of at least half alpha are drawn; choose with `Conversion::least_alpha`",
            );
        }
        let least = conversion.least_alpha.unwrap_or(Pixel::HALF).max(1);
        self.pixels.iter_mut().for_each(|it| it.rgba[3] = if it.alpha() < least { 0 } else { 255 });
        let fits = |picture: &ImageData| {
            conversion.colours.is_none_or(|most| picture.used_indices().len() <= most.into())
        };
        let exact = self.exact().map(|(palette, frames)| ImageData::new(name, palette, frames));
        let mut picture = match exact.filter(fits) {
            Some(picture) => picture,
            None => self.reduced(name, conversion)?,
        };
        if picture.palette == self.palette {
            picture.cycles = self.cycles;
        }
        for (frame, (millis, hit_boxes)) in picture.frames.iter_mut().zip(self.frames) {
            (frame.millis, frame.hit_boxes) = (millis, hit_boxes);
        }
        Ok(ImageData { tags: self.tags, ..picture })
    }

    /// The first frame, with the indices that it would have as an image if it fits a palette.
    pub fn into_bitmap(mut self) -> Bitmap {
        self.pixels.truncate(self.size.element_product() as usize);
        let (palette, frames) = self.exact().unwrap_or_default();
        let mut indices = frames.iter().flat_map(Frame::pixels);
        self.pixels.iter_mut().for_each(|pixel| pixel.index = indices.next().flatten());
        Bitmap { size: self.size, pixels: self.pixels, palette: palette.into() }
    }

    /// The palette and the frames, if they can be had with no change of colour.
    fn exact(&self) -> Option<(Vec<Rgb>, Vec<Frame>)> {
        let is_indexed = |pixel: &Pixel| {
            let listed = |index| self.palette.get(usize::from(index));
            let is_listed = |index| listed(index).is_none_or(|&colour| colour == pixel.rgb());
            pixel.alpha() == 0 || pixel.index.is_some_and(is_listed)
        };
        if !self.pixels.iter().all(is_indexed) {
            return true_colour::index(self.size, &self.pixels);
        }
        let frame = |pixels: &[Pixel]| {
            let (indices, opaque) =
                pixels.iter().map(|it| (it.index.unwrap_or(0), it.alpha() > 0)).unzip();
            Frame::masked(self.size, indices, opaque)
        };
        let frames = self.pixels.chunks(self.size.element_product() as usize).map(frame);
        Some((self.palette.clone(), frames.collect()))
    }

    fn reduced(&mut self, name: &str, conversion: Conversion) -> Result<ImageData, String> {
        if conversion.colours.is_none() {
            note(
                name,
                "has more colours than a palette holds, so they are reduced to 255; choose how \
                 many, and whether to dither, with `Conversion::colours`",
            );
        }
        let colours = conversion.colours.unwrap_or(u8::MAX);
        reduce(self.size, &mut self.pixels, colours, conversion.dither)?;
        let (palette, frames) = true_colour::index(self.size, &self.pixels).unwrap_or_default();
        Ok(ImageData::new(name, palette, frames))
    }
}
