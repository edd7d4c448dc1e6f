//! Turning pixels into the words of bitplanes.

use beamtime::art::Frame;
use beamtime::prelude::*;

/// Every point of `area`, row by row.
pub(super) fn points(area: Rect) -> impl Iterator<Item = IVec2> + Clone {
    (area.min.y..area.max.y).flat_map(move |y| (area.min.x..area.max.x).map(move |x| ivec2(x, y)))
}

/// The values of the 16 pixels from `at` rightwards.
pub(super) fn sixteen(at: IVec2, value: impl Fn(IVec2) -> u8) -> [u8; 16] {
    std::array::from_fn(|x| value(at + ivec2(x as i32, 0)))
}

/// One plane's word of 16 pixels.
pub(super) fn word(pixels: [u8; 16], plane: u8) -> u16 {
    pixels.iter().fold(0, |word, value| word << 1 | u16::from(value >> plane & 1))
}

/// The words of `area`, with all the planes of a line before the next line.
pub(super) fn interleaved(area: Rect, planes: u8, value: impl Fn(IVec2) -> u8) -> Vec<u16> {
    let mut words = Vec::new();
    for y in area.min.y..area.max.y {
        let columns = (area.min.x..area.max.x).step_by(16);
        let line: Vec<_> = columns.map(|x| sixteen(ivec2(x, y), &value)).collect();
        words.extend(
            (0..planes).flat_map(|plane| line.iter().map(move |&pixels| word(pixels, plane))),
        );
    }
    words
}

/// The smallest box around the points of `area` that are `set`.
pub(super) fn bounds(area: Rect, set: impl Fn(IVec2) -> bool) -> Rect {
    points(area)
        .filter(|&at| set(at))
        .fold(Rect::EMPTY, |all, at| all.union(rect(at.x, at.y, 1, 1)))
}

/// A pixel of `frame` once it is mirrored within its own box.
pub(super) fn flipped(frame: &Frame, flip: Flip, at: IVec2) -> Option<u8> {
    let mirrored = frame.size() - 1 - at;
    frame.pixel(if flip.x { mirrored.x } else { at.x }, if flip.y { mirrored.y } else { at.y })
}
