//! PNG of every colour type and depth, still or animated. 16-bit channels keep their high byte.

use super::film::{Afterwards, Film, Patch};
use super::{Decoded, damaged};
use crate::art::Rgb;
use crate::art::image::check_size;
use crate::math::{IVec2, Rect, ivec2};
use png::{BlendOp, ColorType, Decoder, DisposeOp, Info, Reader, Transformations};
use std::io::Cursor;

/// Pixel art that marks nothing as transparent puts its background first, in one of these. Any other
/// first colour is part of the picture: optimisers make palettes unasked, and in any order.
const BACKGROUNDS: [Rgb; 2] = [[0, 0, 0], [255, 0, 255]];

pub fn read(bytes: &[u8]) -> Result<Decoded, String> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    let size = check_size(header.width as usize, header.height as usize, 1)?;
    if header.color_type != ColorType::Indexed {
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    let Some(animation) = reader.info().animation_control else { return next_frame(&mut reader) };
    check_size(size.x as usize, size.y as usize, animation.num_frames as usize)?;
    if reader.info().frame_control.is_none() {
        // The picture for viewers that cannot animate.
        next_frame(&mut reader)?;
    }
    let palette = reader.info().palette.as_deref().unwrap_or(&[]);
    let mut film = Film::new(size, palette.as_chunks().0.to_vec());
    for _ in 0..animation.num_frames {
        let frame = next_frame(&mut reader)?;
        let control = reader.info().frame_control.unwrap_or_default();
        let corner = ivec2(control.x_offset as i32, control.y_offset as i32);
        let each_second = if control.delay_den == 0 { 100 } else { control.delay_den.into() };
        film.add(Patch {
            area: Rect { min: corner, max: corner + frame.size },
            pixels: frame.pixels,
            millis: 1000 * u32::from(control.delay_num) / each_second,
            replaces: control.blend_op == BlendOp::Source,
            afterwards: match control.dispose_op {
                DisposeOp::None => Afterwards::Kept,
                DisposeOp::Background => Afterwards::Cleared,
                DisposeOp::Previous => Afterwards::Undone,
            },
        })?;
    }
    film.finish()
}

fn next_frame(reader: &mut Reader<Cursor<&[u8]>>) -> Result<Decoded, String> {
    let mut data = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let output = reader.next_frame(&mut data).map_err(damaged)?;
    let size = check_size(output.width as usize, output.height as usize, 1)?;
    let data = &data[..output.buffer_size()];
    match output.color_type {
        ColorType::Indexed => indexed(size, reader.info(), data.chunks(output.line_size)),
        _ => Decoded::from_channels(size, data),
    }
}

fn indexed<'a>(
    size: IVec2,
    info: &Info,
    rows: impl Iterator<Item = &'a [u8]>,
) -> Result<Decoded, String> {
    let depth = info.bit_depth as usize;
    let unpack = |row: &'a [u8]| {
        (0..size.x as usize).map(move |x| (row[x * depth / 8] << (x * depth % 8)) >> (8 - depth))
    };
    let palette = info.palette.as_deref().ok_or_else(|| damaged("it has no palette"))?;
    let own_alphas = info.trns.as_deref().filter(|alphas| alphas.iter().any(|&alpha| alpha < 255));
    let has_background = palette.first_chunk().is_some_and(|first| BACKGROUNDS.contains(first));
    let alphas = own_alphas.unwrap_or(if has_background { &[0] } else { &[] });
    let with_alpha = |index: u8| (index, *alphas.get(usize::from(index)).unwrap_or(&255));
    let pixels: Vec<_> = rows.flat_map(unpack).map(with_alpha).collect();
    Ok(Decoded::indexed(size, palette.as_chunks().0.to_vec(), &pixels))
}
