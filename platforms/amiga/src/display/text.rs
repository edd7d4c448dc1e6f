//! Text, and its font.

use super::Rgb12;
use beamtime::prelude::*;
use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::iso_8859_1::FONT_8X13_BOLD;
use embedded_graphics::prelude::{OriginDimensions, Point};
use std::sync::LazyLock;

/// The rows of one character, with the leftmost pixel in the top bit.
pub(crate) type Glyph = [u8; Text::CELL.y as usize];

/// Latin-1 text in an 8 x 13 font, with its top left corner at the entity's position.
///
/// In the playfield it is blitted over the bobs in every tick, and scrolls unless the entity is
/// [`OnScreen`]. In the panel only the characters that change are drawn.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
#[require(Position)]
pub struct Text {
    /// The words. `\n` starts a new line.
    pub text: String,
    /// The colour. A playfield with no register to spare uses the nearest that it has.
    pub colour: Rgb12,
    /// Whether each line has its middle, not its left end, at the position.
    pub centred: bool,
    /// Whether the position is measured in the panel, where x is rounded down to a multiple of 8.
    pub in_panel: bool,
}

impl Text {
    /// The pixels that a character takes.
    pub const CELL: IVec2 = ivec2(8, 13);

    /// White text in the front playfield.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), colour: Rgb12::WHITE, centred: false, in_panel: false }
    }

    /// Gives it a colour.
    pub fn with_colour(self, colour: Rgb12) -> Self {
        Self { colour, ..self }
    }

    /// Centres each line on the position.
    pub fn centred(self) -> Self {
        Self { centred: true, ..self }
    }

    /// Puts it in the [panel](crate::Amiga::panel).
    pub fn in_panel(self) -> Self {
        Self { in_panel: true, ..self }
    }

    /// Changes the words.
    pub fn set(&mut self, text: impl Into<String>) {
        self.text = text.into();
    }

    /// Each character but the spaces that shows in `window`, with its top left corner.
    pub(crate) fn characters(
        &self,
        at: IVec2,
        window: Rect,
    ) -> impl Iterator<Item = (IVec2, char)> {
        let lines = (0..).zip(self.text.lines()).flat_map(move |(row, line)| {
            let indent =
                if self.centred { line.chars().count() as i32 * Self::CELL.x / 2 } else { 0 };
            let start = at - ivec2(indent, 0);
            (0..)
                .zip(line.chars())
                .map(move |(n, symbol)| (start + ivec2(n, row) * Self::CELL, symbol))
        });
        lines.filter(move |&(min, symbol)| {
            symbol != ' ' && window.overlaps(Rect { min, max: min + Self::CELL })
        })
    }

    /// The font's picture of `symbol`, or of `?` if it has none.
    pub(crate) fn glyph(symbol: char) -> &'static Glyph {
        static GLYPHS: LazyLock<[Glyph; 256]> =
            LazyLock::new(|| std::array::from_fn(|code| read_glyph(char::from(code as u8))));
        &GLYPHS[usize::from(u8::try_from(symbol).unwrap_or(b'?'))]
    }
}

fn read_glyph(symbol: char) -> Glyph {
    let sheet = &FONT_8X13_BOLD.image;
    let columns = sheet.size().width as i32 / Text::CELL.x;
    let index = FONT_8X13_BOLD.glyph_mapping.index(symbol) as i32;
    let corner = ivec2(index % columns, index / columns) * Text::CELL;
    let set =
        |x, y| sheet.pixel(Point::new(corner.x + x, corner.y + y)).is_some_and(|ink| ink.is_on());
    std::array::from_fn(|y| (0..8).fold(0, |bits, x| bits << 1 | u8::from(set(x, y as i32))))
}
