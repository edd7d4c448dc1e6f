//! Text.

use super::{Font, Rgb12, font};
use beamtime::art::Reload;
use beamtime::prelude::*;

/// Words, with their top left corner at the entity's position.
///
/// In the playfield it is blitted over the bobs in every tick, and scrolls unless the entity is
/// [`OnScreen`]. In the panel only the characters that change are drawn.
///
/// ```
/// # use beamtime_amiga::prelude::*;
/// let mut score = Text::new("0 GEMS").with_colour(Rgb12(0xff0)).in_panel();
/// score.set(format!("{} GEMS", 12));
/// assert_eq!(score.text, "12 GEMS");
/// ```
#[derive(Component, Clone, Debug, PartialEq, Eq)]
#[require(Position)]
pub struct Text {
    /// The words. `\n` starts a new line.
    pub text: String,
    /// The colour. White leaves a font from a sheet its own colours. A playfield with no register
    /// to spare uses the nearest that it has.
    pub colour: Rgb12,
    /// Whether each line has its middle, not its left end, at the position.
    pub centred: bool,
    /// Whether the position is measured in the panel. There, the built-in font has its x rounded
    /// down to a multiple of 8.
    pub in_panel: bool,
    /// The letters.
    pub font: Font,
}

/// One character that shows.
pub(crate) struct Letter {
    pub area: Rect,
    /// Its frame of the font's letters.
    pub frame: usize,
}

impl Text {
    /// The pixels that a character of the built-in font takes.
    pub const CELL: IVec2 = font::CELL;

    /// White text in the front playfield.
    pub fn new(text: impl Into<String>) -> Self {
        let font = Font::default();
        Self { text: text.into(), colour: Rgb12::WHITE, centred: false, in_panel: false, font }
    }

    /// Sets it in another font.
    pub fn with_font(self, font: &Font) -> Self {
        Self { font: font.clone(), ..self }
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

    /// The one colour of its letters, unless they have their font's.
    pub(crate) fn plain_colour(&self) -> Option<Rgb12> {
        (!self.font.is_coloured || self.colour != Rgb12::WHITE).then_some(self.colour)
    }

    /// Each character but the spaces that shows in `window`. One that the font lacks becomes `?`.
    pub(crate) fn letters(&self, at: IVec2, window: Rect) -> impl Iterator<Item = Letter> {
        let size = self.font.size();
        let lines = (0..).zip(self.text.lines()).flat_map(move |(row, line)| {
            let width = (line.chars().count() as i32).saturating_mul(size.x);
            let start = at.saturating_sub(ivec2(if self.centred { width / 2 } else { 0 }, 0));
            let corner = move |n| start.saturating_add(ivec2(n, row).saturating_mul(size));
            (0..).map(corner).zip(line.chars())
        });
        lines.filter_map(move |(min, symbol)| {
            let area = Rect { min, max: min.saturating_add(size) };
            (!symbol.is_whitespace() && window.overlaps(area)).then_some(())?;
            Some(Letter { area, frame: self.font.frame(symbol).or_else(|| self.font.frame('?'))? })
        })
    }
}

impl Reload for Text {
    fn reloaded(&self) -> Result<Option<Self>, ArtError> {
        Ok(self.font.newer()?.map(|font| Self { font, ..self.clone() }))
    }
}
