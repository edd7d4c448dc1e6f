//! Gives a palette to pictures that have none, without changing any colour.

use crate::art::bitmap::Pixel;
use crate::art::{Frame, Rgb};
use crate::math::IVec2;
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;

/// The palette and the frames of `pixels`, unless they have over 256 colours. Any alpha but 0 shows.
///
/// The colours are numbered from the darkest. Machines draw nothing for index 0, so it is kept for
/// transparent pixels, or else for black, unless all 256 indices are needed.
pub fn index(size: IVec2, pixels: &[Pixel]) -> Option<(Vec<Rgb>, Vec<Frame>)> {
    let (colours, met) = in_order_met(pixels)?;
    let mut palette = colours.clone();
    if palette.len() < 256 && !palette.contains(&None) && !palette.contains(&Some([0; 3])) {
        palette.push(None);
    }
    palette.sort_by_key(|colour| colour.map(|rgb| (brightness(rgb), rgb)));
    let index = |colour: &Option<Rgb>| {
        colour.and(palette.iter().position(|entry| entry == colour)).map(|index| index as u8)
    };
    let indices: Vec<_> = colours.iter().map(index).collect();
    let frame = |met: &[u8]| Frame::new(size, met.iter().map(|&at| indices[usize::from(at)]));
    let frames = met.chunks(size.element_product() as usize).map(frame).collect();
    Some((palette.into_iter().map(Option::unwrap_or_default).collect(), frames))
}

/// The different colours, with `None` for transparent, and each pixel's place among them.
fn in_order_met(pixels: &[Pixel]) -> Option<(Vec<Option<Rgb>>, Vec<u8>)> {
    let (mut colours, mut places) = (Vec::new(), FxHashMap::<u32, u8>::default());
    let mut met = Vec::with_capacity(pixels.len());
    for pixel in pixels {
        let key = if pixel.alpha() == 0 { 0 } else { u32::from_le_bytes(pixel.rgba) | 0xFF << 24 };
        met.push(match places.entry(key) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                colours.push((key != 0).then(|| pixel.rgb()));
                *new.insert((colours.len() - 1).try_into().ok()?)
            }
        });
    }
    Some((colours, met))
}

fn brightness(colour: Rgb) -> u32 {
    let [red, green, blue] = colour.map(u32::from);
    3 * red + 6 * green + blue
}
