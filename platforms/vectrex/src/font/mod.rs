//! Our fonts: one of strokes, and one of raster rows that is made from it.
//!
//! Both have the printable ASCII characters from space to `_`. Small letters are drawn as capitals.

pub(crate) mod raster;

use glam::{IVec2, ivec2};

/// The height of a capital, on the grid that glyphs are drawn on.
pub(crate) const HEIGHT: i32 = 6;
/// The width of a glyph.
pub(crate) const WIDTH: i32 = 4;
/// The distance from one glyph to the next. It equals the height, so text keeps to whole units.
pub(crate) const ADVANCE: i32 = HEIGHT;
/// The number of glyphs.
pub(crate) const COUNT: usize = 64;

/// Each word is a line through points, and each pair of digits is a point's x and y.
#[rustfmt::skip]
const GLYPHS: [&str; COUNT] = [
    "", "2622 20", "1614 3634", "1016 3630 0242 4404",
    "014143030545 2620", "0046 15 31", "4014263502012042", "2624",
    "36242230", "16242210", "1135 3115 0343", "0343 2125", "2110", "0343", "20", "0046",
    "0006464000", "2026", "064643030040", "00404606 1343", "060343 4640", "004043030646",
    "460600404303", "064610", "03064640000343", "004046060343",
    "21 25", "25 2110", "450341", "0242 4404", "054301", "0646442322 20", "4000064642222444",
    "0004264440 4202", "0006364533413000 0333", "40000646", "00062644422000", "40000646 0333",
    "000646 0333", "460600404323", "0006 0343 4640", "0040 2026 0646", "02204046",
    "0006 460340", "060040", "0006234640", "00064046", "100105163645413010", "0006464303",
    "20000646422000 2240", "0006464303 1340", "00304142331304051646", "2026 0646", "06004046", "062046",
    "0600234046", "0046 0640", "062346 2320", "06460040",
    "36161030", "0640", "16363010", "042644", "0040",
];

/// The place of `character` in the fonts, if they have it.
pub(crate) fn index(character: char) -> Option<usize> {
    (character.to_ascii_uppercase() as usize).checked_sub(32).filter(|index| *index < COUNT)
}

/// The lines of a glyph, from its bottom left corner. A line of one point is a dot.
pub(crate) fn lines(index: usize) -> impl Iterator<Item = Vec<IVec2>> {
    let point = |pair: &[u8]| ivec2((pair[0] - b'0').into(), (pair[1] - b'0').into());
    GLYPHS[index].split_whitespace().map(move |word| word.as_bytes().chunks(2).map(point).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_glyph_is_different_and_inside_its_cell() {
        for (index, glyph) in GLYPHS.iter().enumerate() {
            assert!(!GLYPHS[..index].contains(glyph), "glyph {index}");
            assert!(lines(index).flatten().all(|point| point.x <= WIDTH && point.y <= HEIGHT));
        }
    }

    #[test]
    fn small_letters_are_capitals_and_accents_are_missing() {
        assert_eq!(
            [index('a'), index('A'), index('é'), index('\n')],
            [Some(33), Some(33), None, None]
        );
    }
}
