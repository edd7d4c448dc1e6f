//! The raster font: the beam sweeps along each row while the shift register blanks it.

use super::{COUNT, HEIGHT, WIDTH};
use crate::beam::Beam;
use beamtime::budget::Cycles;
use glam::{IVec2, ivec2};
use std::sync::LazyLock;

/// The rows of a glyph.
pub(crate) const ROWS: usize = HEIGHT as usize + 1;
/// The cycles from one character to the next: the shift register takes that long over a byte.
pub(crate) const PITCH: u32 = 18;
/// The cycles for which the shift register shows a bit.
pub(crate) const BIT: u32 = 2;

/// The pixel under each column of the stroke font's grid. The eighth stays dark.
const COLUMNS: [i32; WIDTH as usize + 1] = [0, 1, 3, 5, 6];

/// For each row from the top, each glyph's byte, with its leftmost pixel in the top bit.
pub(crate) static BYTES: LazyLock<[[u8; COUNT]; ROWS]> = LazyLock::new(|| {
    let pixel = |point: IVec2| ivec2(COLUMNS[point.x as usize], HEIGHT - point.y);
    let mut rows = [[0; COUNT]; ROWS];
    for (glyph, line) in (0..COUNT).flat_map(|g| super::lines(g).map(move |l| (g, l))) {
        for (from, to) in line[..1].iter().chain(&line).zip(&line) {
            for at in pixels_between(pixel(*from), pixel(*to)) {
                rows[at.y as usize][glyph] |= 0x80 >> at.x;
            }
        }
    }
    rows
});

fn pixels_between(from: IVec2, to: IVec2) -> impl Iterator<Item = IVec2> {
    let steps = (to - from).abs().max_element().max(1);
    (0..=steps).map(move |step| ((from * (steps - step) + to * step) * 2 + steps) / (2 * steps))
}

/// Sweeps the beam along one row of `text` at `speed`, after `lead` cycles of darkness.
pub(crate) fn scan(beam: &mut Beam, text: &str, row: usize, speed: i32, lead: Cycles) {
    let byte = |character| u16::from(super::index(character).map_or(0, |glyph| BYTES[row][glyph]));
    let bits = |byte: u16| (0..PITCH / BIT).map(move |bit| byte & (0x80 >> bit) != 0);
    let pixels: Vec<bool> = text.chars().map(byte).flat_map(bits).collect();
    beam.sweep(ivec2(speed, 0), lead, false);
    for run in pixels.chunk_by(|a, b| a == b) {
        beam.sweep(ivec2(speed, 0), Cycles(BIT).times(run.len()), run[0]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_t_has_a_bar_and_a_stem_and_no_glyph_leaves_the_beam_lit() {
        let t = crate::font::index('T').unwrap();
        assert_eq!(BYTES.map(|row| row[t]), [0xFE, 0x10, 0x10, 0x10, 0x10, 0x10, 0x10]);
        assert!(BYTES.as_flattened().iter().all(|byte| byte & 1 == 0));
    }
}
