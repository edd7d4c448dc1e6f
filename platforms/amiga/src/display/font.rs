//! The pictures of letters.

use beamtime::prelude::*;
use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::iso_8859_1::FONT_8X13_BOLD;
use embedded_graphics::prelude::{OriginDimensions, Point};
use rustc_hash::FxHashMap;
use std::sync::{Arc, LazyLock};

/// The size of the built-in letters.
pub(super) const CELL: IVec2 = ivec2(8, 13);

/// Letters of one size for a [`Text`](crate::Text). It is cheap to clone.
///
/// The default has Latin-1 in 8 x 13 pixels.
///
/// ```
/// # use beamtime_amiga::prelude::*;
/// let sheet = Image::from_rows("digits", &["###..#..", "#.#..#..", "###..#.."])?;
/// let digits = Font::new(&sheet, ivec2(4, 3), "01")?;
/// let score = Text::new("1001").with_font(&digits);
/// assert_eq!(score.font.size(), ivec2(4, 3));
/// # Ok::<(), ArtError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Font {
    /// A frame for each letter.
    pub(crate) letters: Image,
    frames: Arc<FxHashMap<char, usize>>,
    /// Whether its letters have colours of their own.
    pub(crate) is_coloured: bool,
}

impl Eq for Font {}

impl Font {
    /// Cuts `sheet` into cells of `size`, which hold `characters` in the order of reading.
    /// Line breaks in `characters` are passed over, so it can be laid out like the sheet.
    pub fn new(sheet: &Image, size: IVec2, characters: &str) -> Result<Self, ArtError> {
        let letters = sheet.split(size.x, size.y)?;
        let characters = characters.chars().filter(|&symbol| symbol != '\n');
        let (named, cells) = (characters.clone().count(), letters.frames().len());
        if named > cells {
            let IVec2 { x, y } = size;
            let reason = format!(
                "has {cells} cells of {x}x{y}, and its font names {named} characters; name fewer, \
                 or check the size"
            );
            return Err(ArtError::new(sheet.name(), reason));
        }
        Ok(Self { letters, frames: Arc::new(characters.zip(0..).collect()), is_coloured: true })
    }

    /// The pixels that a character takes.
    pub fn size(&self) -> IVec2 {
        self.letters.size()
    }

    /// The frame of `symbol`, or of the same letter in the other case.
    pub(crate) fn frame(&self, symbol: char) -> Option<usize> {
        let mut forms =
            [symbol].into_iter().chain(symbol.to_uppercase()).chain(symbol.to_lowercase());
        forms.find_map(|form| self.frames.get(&form).copied())
    }

    pub(crate) fn newer(&self) -> Result<Option<Self>, ArtError> {
        Ok(self.letters.newer()?.map(|letters| Self { letters, ..self.clone() }))
    }
}

impl Default for Font {
    fn default() -> Self {
        static BUILT_IN: LazyLock<Font> =
            LazyLock::new(|| built_in().expect("the sheet has a cell for each character"));
        BUILT_IN.clone()
    }
}

fn built_in() -> Result<Font, ArtError> {
    let (sheet, size) = (&FONT_8X13_BOLD.image, CELL);
    let columns = sheet.size().width as i32 / size.x;
    let column = Image::from_fn("the built-in font", size * ivec2(1, 256), |x, y| {
        let index = FONT_8X13_BOLD.glyph_mapping.index(char::from((y / size.y) as u8)) as i32;
        let at = ivec2(index % columns, index / columns) * size + ivec2(x, y % size.y);
        sheet.pixel(Point::new(at.x, at.y))?.is_on().then_some(1)
    })?;
    let frames = Arc::new((0..=u8::MAX).map(char::from).zip(0..).collect());
    Ok(Font { letters: column.split(size.x, size.y)?, frames, is_coloured: false })
}
