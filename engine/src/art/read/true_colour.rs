//! Gives a palette to pictures that have none, without changing any colour.

use crate::art::image::Picture;
use crate::art::{Frame, Rgb};
use crate::math::IVec2;
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;

pub type Rgba = [u8; 4];

/// Numbers the colours from the darkest. Machines draw nothing for index 0, so it is kept for
/// transparent pixels, or else for black, unless all 256 indices are needed.
pub fn index(name: &str, size: IVec2, pixels: &[Rgba]) -> Result<Picture, String> {
    let (colours, met) = in_order_met(size, pixels)?;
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
    Ok(Picture::new(name, palette.into_iter().map(Option::unwrap_or_default).collect(), frames))
}

/// The different colours, with `None` for transparent, and each pixel's place among them.
fn in_order_met(size: IVec2, pixels: &[Rgba]) -> Result<(Vec<Option<Rgb>>, Vec<u8>), String> {
    const TOO_MANY: &str = "has more than the 256 colours that a palette holds; \
                            reduce it to the machine's colours and save it as indexed";
    let (mut colours, mut places) = (Vec::new(), FxHashMap::<u32, u8>::default());
    let mut met = Vec::with_capacity(pixels.len());
    for (at, &pixel @ [red, green, blue, alpha]) in pixels.iter().enumerate() {
        let key = if alpha == 0 { 0 } else { u32::from_le_bytes(pixel) };
        met.push(match places.entry(key) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                colours.push(is_opaque(alpha, at, size)?.then_some([red, green, blue]));
                *new.insert((colours.len() - 1).try_into().or(Err(TOO_MANY))?)
            }
        });
    }
    Ok((colours, met))
}

/// Whether the pixel at offset `at` shows. There is nothing between showing and not.
pub fn is_opaque(alpha: u8, at: usize, size: IVec2) -> Result<bool, String> {
    if let 1..=254 = alpha {
        let (x, y) = (at as i32 % size.x, at as i32 / size.x % size.y);
        return Err(format!(
            "is partly transparent at ({x}, {y}), and the machine either draws a pixel or leaves \
             it; make every pixel fully opaque or fully transparent"
        ));
    }
    Ok(alpha == 255)
}

fn brightness(colour: Rgb) -> u32 {
    let [red, green, blue] = colour.map(u32::from);
    3 * red + 6 * green + blue
}
