//! GIF, still or animated.

use super::film::{Afterwards, Film, Patch};
use super::{Allowance, Decoded, damaged};
use crate::art::bitmap::Pixel;
use crate::art::image::check_size;
use crate::math::rect;
use gif::{Decoder, DisposalMethod};

pub fn read(bytes: &[u8]) -> Result<Decoded, String> {
    let mut decoder = Decoder::new(bytes).map_err(damaged)?;
    let size = check_size(decoder.width().into(), decoder.height().into(), 1)?;
    let shared = decoder.global_palette().unwrap_or(&[]).as_chunks().0.to_vec();
    let (mut film, mut allowance) = (Film::new(size, shared.clone()), Allowance::default());
    while let Some(frame) = decoder.read_next_frame().map_err(damaged)? {
        allowance.spend(frame.buffer.len())?;
        let own = frame.palette.as_deref().map(|palette| palette.as_chunks().0);
        let pixel = |&index: &u8| {
            let colour = own.unwrap_or(&shared).get(usize::from(index)).unwrap_or(&[0; 3]);
            let alpha = if frame.transparent == Some(index) { 0 } else { 255 };
            let pixel = Pixel::indexed(index, *colour, alpha);
            if usize::from(index) < shared.len() { pixel } else { pixel.rgba.into() }
        };
        film.add(Patch {
            area: rect(
                frame.left.into(),
                frame.top.into(),
                frame.width.into(),
                frame.height.into(),
            ),
            pixels: frame.buffer.iter().map(pixel).collect(),
            millis: 10 * u32::from(frame.delay),
            replaces: false,
            afterwards: match frame.dispose {
                DisposalMethod::Any | DisposalMethod::Keep => Afterwards::Kept,
                DisposalMethod::Background => Afterwards::Cleared,
                DisposalMethod::Previous => Afterwards::Undone,
            },
        })?;
    }
    film.finish()
}
