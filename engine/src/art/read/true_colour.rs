//! Gives a palette to pictures that have none, without changing any colour.

use crate::art::image::Picture;
use crate::art::{Frame, Rgb};
use crate::math::IVec2;
use rustc_hash::FxHashMap;

pub type Rgba = [u8; 4];

/// Index 0 is for transparent pixels, if there are any. The colours follow, from the darkest.
pub fn index(name: &str, size: IVec2, pixels: &[Rgba]) -> Result<Picture, String> {
    let mut indices = FxHashMap::<Option<Rgb>, u8>::default();
    for (at, pixel) in pixels.iter().enumerate() {
        is_opaque(pixel[3], at, size)?;
        indices.entry(colour(pixel)).or_default();
        if indices.len() > 256 {
            return Err("has more than the 256 colours that a palette holds; \
                        reduce it to the machine's colours and save it as indexed"
                .into());
        }
    }
    let mut colours: Vec<_> = indices.keys().copied().collect();
    colours.sort_by_key(|colour| colour.map(|rgb| (brightness(rgb), rgb)));
    indices.extend(colours.iter().copied().zip(0..=u8::MAX));

    let index = |pixel| colour(pixel).map(|rgb| indices[&Some(rgb)]);
    let frames = pixels.chunks(size.element_product() as usize);
    let frames = frames.map(|pixels| Frame::new(size, pixels.iter().map(index))).collect();
    Ok(Picture::new(name, colours.into_iter().map(Option::unwrap_or_default).collect(), frames))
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

fn colour(&[red, green, blue, alpha]: &Rgba) -> Option<Rgb> {
    (alpha > 0).then_some([red, green, blue])
}

fn brightness(colour: Rgb) -> u32 {
    let [red, green, blue] = colour.map(u32::from);
    3 * red + 6 * green + blue
}
