//! PNG of every colour type and depth. 16-bit channels keep their high byte.

use super::{damaged, true_colour};
use crate::art::image::{Picture, check_size};
use crate::art::{Frame, Rgb};
use crate::math::IVec2;
use png::{ColorType, Decoder, Info, Transformations};
use std::io::Cursor;

/// Pixel art that marks nothing as transparent puts its background first, in one of these. Any other
/// first colour is part of the picture: optimisers make palettes unasked, and in any order.
const BACKGROUNDS: [Rgb; 2] = [[0, 0, 0], [255, 0, 255]];

pub fn read(name: &str, bytes: &[u8]) -> Result<Picture, String> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    let size = check_size(header.width as usize, header.height as usize, 1)?;
    if header.color_type != ColorType::Indexed {
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    if reader.info().animation_control.is_some_and(|animation| animation.num_frames > 1) {
        return Err("is an animated PNG; export a sprite sheet and cut it with `split`".into());
    }
    let mut data = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let output = reader.next_frame(&mut data).map_err(damaged)?;
    match output.color_type {
        ColorType::Indexed => indexed(name, size, reader.info(), data.chunks(output.line_size)),
        ColorType::GrayscaleAlpha => {
            let greys = data.as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]);
            true_colour::index(name, size, &greys.collect::<Vec<_>>())
        }
        _ => true_colour::index(name, size, data.as_chunks().0),
    }
}

fn indexed<'a>(
    name: &str,
    size: IVec2,
    info: &Info,
    rows: impl Iterator<Item = &'a [u8]>,
) -> Result<Picture, String> {
    let depth = info.bit_depth as usize;
    let unpack = |row: &'a [u8]| {
        (0..size.x as usize).map(move |x| (row[x * depth / 8] << (x * depth % 8)) >> (8 - depth))
    };
    let indices: Vec<u8> = rows.flat_map(unpack).collect();
    let palette = info.palette.as_deref().ok_or_else(|| damaged("it has no palette"))?;
    let own_alphas = info.trns.as_deref().filter(|alphas| alphas.iter().any(|&alpha| alpha < 255));
    let has_background = palette.first_chunk().is_some_and(|first| BACKGROUNDS.contains(first));
    let alphas = own_alphas.unwrap_or(if has_background { &[0] } else { &[] });
    let alpha = |index: u8| *alphas.get(usize::from(index)).unwrap_or(&255);
    let opaque = indices.iter().enumerate();
    let opaque = opaque.map(|(at, &index)| true_colour::is_opaque(alpha(index), at, size));
    let opaque = opaque.collect::<Result<_, _>>()?;
    let frame = Frame::masked(size, indices, opaque);
    Ok(Picture::new(name, palette.as_chunks().0.to_vec(), vec![frame]))
}
