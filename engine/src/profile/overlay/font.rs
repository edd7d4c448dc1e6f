//! Text at a size that suits the canvas.

use super::colour::Colour;
use crate::screen::Canvas;
use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::{MonoFont, iso_8859_1::*};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use std::sync::LazyLock;

/// Each typeface, with the pixels to leave between its lines.
const FACES: [(&MonoFont, u32); 7] = [
    (&FONT_5X8, 1),
    (&FONT_6X10, 1),
    (&FONT_6X13, 1),
    (&FONT_7X14, 2),
    (&FONT_8X13_BOLD, 4),
    (&FONT_9X18_BOLD, 2),
    (&FONT_10X20, 2),
];

/// The lit pixels of each glyph of each face. Visiting only these is many times faster than
/// embedded-graphics' text, which unpacks every pixel of every glyph each time.
static GLYPHS: LazyLock<[Vec<Vec<Point>>; FACES.len()]> =
    LazyLock::new(|| FACES.map(|(face, _)| ('\0'..='ÿ').map(|glyph| lit(face, glyph)).collect()));

fn lit(face: &MonoFont, glyph: char) -> Vec<Point> {
    let size = face.character_size;
    let (index, across) =
        (face.glyph_mapping.index(glyph) as u32, face.image.size().width / size.width);
    let corner = Point::zero() + size.component_mul(Size::new(index % across, index / across));
    let is_lit = |point: &Point| face.image.pixel(corner + *point).is_some_and(|ink| ink.is_on());
    Rectangle::new(Point::zero(), size).points().filter(is_lit).collect()
}

/// A fixed-width typeface, magnified by a whole number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Font {
    face: usize,
    scale: u32,
}

impl Font {
    /// The largest font with which `cells` characters fit in `room`, or else the smallest of all.
    pub fn fitting(cells: Size, room: Size) -> Self {
        // The smallest faces are too coarse to be worth magnifying.
        let magnified =
            (2..=8).flat_map(|scale| (2..FACES.len()).map(move |face| Self { face, scale }));
        (0..FACES.len())
            .map(|face| Self { face, scale: 1 })
            .chain(magnified)
            .filter(|font| font.cell().component_mul(cells).component_max(room) == room)
            .max_by_key(|font| font.cell().width * font.cell().height)
            .unwrap_or(Self { face: 0, scale: 1 })
    }

    /// The room that one character takes.
    pub fn cell(self) -> Size {
        let (face, leading) = FACES[self.face];
        (face.character_size + Size::new(0, leading)) * self.scale
    }

    /// A thickness of line that matches the text.
    pub fn stroke(self) -> u32 {
        self.scale
    }

    /// Draws one line of text, whose first cell's top left corner is `at`.
    pub fn draw(self, text: &str, at: Point, colour: Colour, canvas: &mut Canvas) {
        let glyphs = &GLYPHS[self.face];
        let mut corner = at + Size::new(0, FACES[self.face].1 * self.scale / 2);
        for glyph in text.chars() {
            let lit = glyphs.get(glyph as usize).unwrap_or(&glyphs[usize::from(b'?')]);
            for dot in Rectangle::new(corner, Size::new_equal(self.scale)).points() {
                let pixels =
                    lit.iter().map(|point| Pixel(dot + *point * self.scale as i32, colour));
                let Ok(()) = canvas.draw_iter(pixels);
            }
            corner.x += self.cell().width as i32;
        }
    }
}

/// Breaks `text` at spaces into lines of at most `columns` characters. Longer words are split.
pub(super) fn wrap(mut text: &str, columns: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    while let Some((limit, next)) = text.char_indices().nth(columns.max(1)) {
        let end =
            text[..limit + next.len_utf8()].rfind(' ').filter(|end| *end > 0).unwrap_or(limit);
        lines.push(&text[..end]);
        text = text[end..].trim_start();
    }
    lines.extend((!text.is_empty()).then_some(text));
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use embedded_graphics::mono_font::MonoTextStyle;
    use embedded_graphics::text::{Baseline, Text};

    #[test]
    fn every_face_draws_what_embedded_graphics_draws() {
        let text = "Shot 34,135 × ±é → ~";
        for (face, (typeface, leading)) in FACES.into_iter().enumerate() {
            let (mut ours, mut theirs) = (Canvas::new(150, 30), Canvas::new(150, 30));
            Font { face, scale: 1 }.draw(text, Point::new(-2, 1), Colour::RED, &mut ours);
            let at = Point::new(-2, 1 + leading as i32 / 2);
            let style = MonoTextStyle::new(typeface, Colour::RED);
            let Ok(_) = Text::with_baseline(text, at, style, Baseline::Top).draw(&mut theirs);
            assert!(ours == theirs, "face {face}");
        }
    }

    #[test]
    fn text_wraps_at_spaces_and_splits_long_words() {
        assert_eq!(wrap("one two three", 7), ["one two", "three"]);
        assert_eq!(wrap("a éééééé", 4), ["a", "éééé", "éé"]);
    }
}
