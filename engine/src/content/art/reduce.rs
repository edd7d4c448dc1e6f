//! Fewer colours, chosen by Wu's method in the Oklab colour space.

use super::bitmap::Pixel;
use super::image::ImageData;
use super::true_colour;
use super::{ArtError, Frame, Image, Rgb};
use crate::math::IVec2;
use quantette::color_map::{IndexedColorMap, NearestNeighborColorMap};
use quantette::color_space::{oklab_to_srgb8, srgb8_to_oklab};
use quantette::deps::palette::color_difference::EuclideanDistance;
use quantette::deps::palette::{Oklab, Srgb};
use quantette::dither::FloydSteinberg;
use quantette::wu::{BinnerF32x3, WuF32x3};
use quantette::{ImageRef, PaletteBuf, PaletteSize};

/// How a colour that the palette lacks is shown.
///
/// ```
/// # use beamtime::prelude::*;
/// let greys = [[0; 3], [60; 3], [120; 3], [180; 3], [240; 3]];
/// let ramp = Image::from_rows("ramp", &["11223344"; 8])?.with_palette(&greys)?;
/// assert_eq!(ramp.reduced(2, Dither::Diffused)?.used_indices().len(), 2);
/// # Ok::<(), ArtError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dither {
    /// As the nearest colour. This suits pixel art, and whatever moves.
    #[default]
    None,
    /// As a scatter of the colours around it, by Floyd and Steinberg's method. This suits gradients
    /// and photographs.
    Diffused,
}

impl Image {
    /// The same picture in at most this many `colours`, transparent aside. One that has no more is
    /// left as it is, with its indices.
    pub fn reduced(&self, colours: u8, dither: Dither) -> Result<Self, ArtError> {
        self.then(move |old| {
            if old.used_indices().len() <= colours.into() {
                return Ok(old.clone());
            }
            let size = old.frames[0].size;
            let pixel = |index: u8| Pixel::indexed(index, old.palette[usize::from(index)], 255);
            let pixels = old.frames.iter().flat_map(Frame::pixels);
            let mut pixels: Vec<_> = pixels.map(|it| it.map(pixel).unwrap_or_default()).collect();
            reduce(size, &mut pixels, colours, dither)?;
            let (palette, mut frames) = true_colour::index(size, &pixels).unwrap_or_default();
            for (new, old) in frames.iter_mut().zip(&old.frames) {
                (new.millis, new.hit_boxes) = (old.millis, old.hit_boxes.clone());
            }
            Ok(ImageData { tags: old.tags.clone(), ..ImageData::new(&old.name, palette, frames) })
        })
    }

    /// The best `count` colours, or fewer, in which to show this picture, given that those in
    /// `kept` are there to be used as well.
    pub fn best_colours(&self, count: usize, kept: &[Rgb]) -> Vec<Rgb> {
        self.best_colours_of(self.frames(), count, kept)
    }

    pub(crate) fn best_colours_of(&self, frames: &[Frame], count: usize, kept: &[Rgb]) -> Vec<Rgb> {
        let (palette, kept) = (to_oklab(self.palette()), to_oklab(kept));
        let best = |wanted: &dyn Fn(Oklab) -> bool| {
            let wanted: Vec<_> = palette.iter().map(|&it| wanted(it).then_some(it)).collect();
            let indices = frames.iter().flat_map(Frame::pixels).flatten();
            choose(&indices.flat_map(|index| wanted[usize::from(index)]).collect::<Vec<_>>(), count)
        };
        let gap = |colour: Oklab, among: &[Oklab]| {
            among.iter().map(|&other| colour.distance_squared(other)).fold(f32::MAX, f32::min)
        };
        // What a kept colour serves better than any that would be chosen has no say in the choice.
        let alone = best(&|_| true);
        to_rgb(&best(&|colour| gap(colour, &alone) < gap(colour, &kept)))
    }
}

/// Leaves at most this many `colours` in `pixels`: frames of `size`, with no soft pixel.
pub(crate) fn reduce(
    size: IVec2,
    pixels: &mut [Pixel],
    colours: u8,
    dither: Dither,
) -> Result<(), String> {
    let shown: Vec<_> = pixels.iter().filter(|it| it.alpha() > 0).map(|it| it.rgb()).collect();
    let chosen = choose(&to_oklab(&shown), colours.into());
    let palette = to_rgb(&chosen);
    let chosen =
        PaletteBuf::new(chosen).or(Err("cannot be shown in no colours; ask for 1 or more"));
    let nearest = NearestNeighborColorMap::new(chosen?);
    for frame in pixels.chunks_mut(size.element_product() as usize) {
        // A transparent pixel stands in as a colour of the palette, so that it spreads no error.
        let rgb = |pixel: &Pixel| if pixel.alpha() > 0 { pixel.rgb() } else { palette[0] };
        let wanted = to_oklab(&frame.iter().map(rgb).collect::<Vec<_>>());
        let indices = match (dither, ImageRef::new(size.x as u32, size.y as u32, &wanted[..])) {
            (Dither::Diffused, Ok(image)) => {
                FloydSteinberg::new().dither_image_to_indexed(image, &nearest).into_parts().1
            }
            _ => nearest.map_to_indices(&wanted),
        };
        for (pixel, index) in frame.iter_mut().zip(indices) {
            let [red, green, blue] = palette[usize::from(index)];
            *pixel = [red, green, blue, pixel.alpha()].into();
        }
    }
    Ok(())
}

fn choose(pixels: &[Oklab], count: usize) -> Vec<Oklab> {
    match WuF32x3::run_slice(pixels, BinnerF32x3::oklab_from_srgb8()) {
        Ok(boxes) if count > 0 => boxes.palette(PaletteSize::from_usize_clamped(count)).into_vec(),
        _ => Vec::new(),
    }
}

fn to_oklab(colours: &[Rgb]) -> Vec<Oklab> {
    srgb8_to_oklab(&colours.iter().map(|&colour| Srgb::from(colour)).collect::<Vec<_>>())
}

fn to_rgb(colours: &[Oklab]) -> Vec<Rgb> {
    oklab_to_srgb8(colours).into_iter().map(Into::into).collect()
}
