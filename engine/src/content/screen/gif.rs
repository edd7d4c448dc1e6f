//! Animated GIFs.

use super::{Canvas, Rgba};
use embedded_graphics::prelude::*;
use rustc_hash::FxHashMap;
use std::io::{self, Write};
use std::time::Duration;

/// A GIF counts time in hundredths of a second.
const STEP: Duration = Duration::from_millis(10);
/// Viewers slow a frame of fewer steps than this to a tenth of a second.
const FEWEST_STEPS: u16 = 2;
/// The palette index that leaves a pixel as the frame before had it.
const UNCHANGED: u8 = 0;
/// The low bits of a channel that are not worth the bytes that they take.
const FAINT_BITS: u32 = 3;

/// Writes canvases of one size as a GIF that loops, a frame at a time.
///
/// A frame holds only the pixels that changed. Colours that agree in the top five bits of each
/// channel count as one, or in fewer bits if that would leave over 255. So pixel art stays exact.
pub struct Gif<W: Write> {
    encoder: gif::Encoder<W>,
    size: (u16, u16),
    /// What a viewer shows after the frames so far. It is transparent before the first.
    shown: Vec<Rgba>,
    /// Time that has passed but that no frame's delay has covered yet.
    owed: Duration,
}

impl<W: Write> Gif<W> {
    /// Starts a GIF whose frames have `size`.
    pub fn new(file: W, size: Size) -> io::Result<Self> {
        let side = |pixels| u16::try_from(pixels).map_err(io::Error::other);
        let size = (side(size.width)?, side(size.height)?);
        let mut encoder = gif::Encoder::new(file, size.0, size.1, &[]).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        let shown = vec![[0; 4]; usize::from(size.0) * usize::from(size.1)];
        Ok(Self { encoder, size, shown, owed: Duration::ZERO })
    }

    /// Adds a frame that is shown for the time `lasts`. Frames beyond 50 a second are dropped.
    pub fn add(&mut self, canvas: &Canvas, lasts: Duration) -> io::Result<()> {
        if canvas.size() != Size::new(self.size.0.into(), self.size.1.into()) {
            return Err(io::Error::other("the frames of a GIF must all have one size"));
        }
        self.owed += lasts;
        let delay = u16::try_from(self.owed.as_nanos() / STEP.as_nanos()).unwrap_or(u16::MAX);
        if delay < FEWEST_STEPS && self.shown.first() != Some(&[0; 4]) {
            return Ok(());
        }
        self.owed -= STEP * delay.into();
        let (indices, palette) = (FAINT_BITS..8)
            .find_map(|dropped_bits| index(canvas.pixels(), &self.shown, dropped_bits))
            .expect("one bit a channel makes only eight colours");
        for (shown, &index) in self.shown.iter_mut().zip(&indices).filter(|new| *new.1 != UNCHANGED)
        {
            let [red, green, blue] = palette.as_chunks().0[usize::from(index)];
            *shown = [red, green, blue, 255];
        }
        let (width, height) = self.size;
        let mut frame =
            gif::Frame::from_palette_pixels(width, height, indices, palette, Some(UNCHANGED));
        frame.delay = delay.max(FEWEST_STEPS);
        frame.dispose = gif::DisposalMethod::Keep;
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }

    /// Ends the GIF, and gives its file back.
    pub fn finish(self) -> io::Result<W> {
        self.encoder.into_inner().map_err(io::Error::other)
    }
}

/// The indices and palette of the pixels that changed, or `None` if they have too many colours.
/// Colours that differ only in their `dropped_bits` low bits share the entry of the first seen.
fn index(pixels: &[Rgba], shown: &[Rgba], dropped_bits: u32) -> Option<(Vec<u8>, Vec<u8>)> {
    let mut entries = FxHashMap::default();
    let mut palette = vec![0; 3];
    let mut indices = vec![UNCHANGED; pixels.len()];
    for ((index, &pixel), &before) in indices.iter_mut().zip(pixels).zip(shown) {
        if without(FAINT_BITS, pixel) != without(FAINT_BITS, before) {
            let key = without(dropped_bits, pixel);
            let entry = *entries.entry(key).or_insert_with(|| {
                // What is nearly black is black, or a fading glow would leave a stain.
                let is_black = key == without(dropped_bits, [0, 0, 0, pixel[3]]);
                palette.extend(if is_black { &[0; 3] } else { &pixel[..3] });
                palette.len() / 3 - 1
            });
            *index = u8::try_from(entry).ok()?;
        }
    }
    Some((indices, palette))
}

/// A pixel less the low `bits` of each channel.
fn without(bits: u32, pixel: Rgba) -> u32 {
    u32::from_ne_bytes(pixel) & u32::from_ne_bytes([0xFF << bits; 4])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What a viewer shows after each frame, and for how many hundredths of a second.
    fn played(canvases: &[Canvas], lasts: Duration) -> Vec<(Vec<Rgba>, u16)> {
        let mut gif = Gif::new(Vec::new(), canvases[0].size()).unwrap();
        canvases.iter().for_each(|canvas| gif.add(canvas, lasts).unwrap());
        let file = gif.finish().unwrap();
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut shown = vec![[0; 4]; canvases[0].pixels().len()];
        let frames = options.read_info(&file[..]).unwrap().into_iter().map(Result::unwrap);
        frames
            .map(|frame| {
                let pixels = shown.iter_mut().zip(frame.buffer.as_chunks::<4>().0);
                pixels.filter(|(_, new)| new[3] != 0).for_each(|(old, new)| *old = *new);
                (shown.clone(), frame.delay)
            })
            .collect()
    }

    fn row(colours: impl Iterator<Item = Rgba>) -> Canvas {
        let colours: Vec<Rgba> = colours.collect();
        let mut canvas = Canvas::new(colours.len() as u32, 1);
        canvas.rows_mut(canvas.area()).next().unwrap().copy_from_slice(&colours);
        canvas
    }

    #[test]
    fn frames_of_few_colours_play_back_exactly() {
        let frames = [0, 17, 17]
            .map(|blue| row((0..200).map(|x| [x % 16 * 17, x / 16 * 17, x % 2 * blue, 255])));
        let expected = frames.each_ref().map(|frame| (frame.pixels().to_vec(), 2));
        assert_eq!(played(&frames, Duration::from_millis(20)), expected);
    }

    #[test]
    fn a_frame_of_too_many_colours_stays_close() {
        let frame = row((0..=255).flat_map(|red| (0..128).map(move |green| [red, green, 0, 255])));
        let (shown, _) = &played(std::slice::from_ref(&frame), Duration::from_millis(20))[0];
        let errors = shown.as_flattened().iter().zip(frame.bytes()).map(|(a, b)| a.abs_diff(*b));
        assert_eq!(errors.max(), Some(15));
    }

    #[test]
    fn colours_that_a_crowded_frame_lost_come_right_in_the_next() {
        let frame = row((0..300u16).map(|n| [(n % 20 * 8) as u8, (n / 20 * 8) as u8, 0, 255]));
        let shown = played(&[frame.clone(), frame.clone()], Duration::from_millis(20));
        assert_ne!(shown[0].0, frame.pixels());
        assert_eq!(shown[1].0, frame.pixels());
    }

    #[test]
    fn one_short_frame_is_still_a_picture() {
        assert_eq!(
            played(&[Canvas::new(1, 1)], Duration::from_millis(16)),
            [(vec![[0, 0, 0, 255]], 2)]
        );
    }

    #[test]
    fn stretched_frames_keep_their_total_time() {
        let frames = vec![Canvas::new(1, 1); 100];
        let delays = played(&frames, Duration::from_micros(22_700)).into_iter().map(|(_, d)| d);
        assert_eq!(delays.sum::<u16>(), 227);
    }
}
