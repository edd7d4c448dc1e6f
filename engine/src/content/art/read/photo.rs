//! JPEG and BMP, which are read as true colour.

use super::{Decoded, damaged};
use crate::art::image::check_size;
use zune_bmp::BmpDecoder;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;

pub fn read_jpeg(bytes: &[u8]) -> Result<Decoded, String> {
    let mut decoder = JpegDecoder::new(ZCursor::new(bytes));
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let size = check_size(width, height, 1)?;
    Decoded::from_channels(size, &decoder.decode().map_err(damaged)?)
}

pub fn read_bmp(bytes: &[u8]) -> Result<Decoded, String> {
    let damaged = |cause| damaged(format!("{cause:?}").trim());
    let mut decoder = BmpDecoder::new(ZCursor::new(bytes));
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let size = check_size(width, height, 1)?;
    let mut decoded = Decoded::from_channels(size, &decoder.decode().map_err(damaged)?)?;
    // Many programs write a fourth byte that they leave at 0.
    if decoded.pixels.iter().all(|pixel| pixel.alpha() == 0) {
        decoded.pixels.iter_mut().for_each(|pixel| pixel.rgba[3] = 255);
    }
    Ok(decoded)
}
