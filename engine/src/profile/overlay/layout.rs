//! How the picture and the panel share a canvas.

use super::font::Font;
use super::marks::blend;
use super::{Panel, colour};
use crate::screen::{Canvas, View};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

/// The characters that the panel needs, its margins included.
const CELLS: Size = Size::new(Panel::COLUMNS as u32 + 2, 43);
/// The width, in pixels, of the narrowest characters that are easy to read.
const LEGIBLE: u32 = 6;
/// The lines at its foot that list the keys, and the fewest lines in which there is room for them.
const KEY_LINES: u32 = 6;
const LINES_WITH_KEYS: u32 = 20;

pub(super) struct Layout {
    pub font: Font,
    /// The room for the picture, its bars included.
    pub picture: Rectangle,
    /// Empty while the panel is hidden.
    pub panel: Rectangle,
}

impl Layout {
    /// The panel stands beside the picture, and takes up to half of the canvas, or more where the
    /// picture does not need it or the text would be tiny. It covers a canvas too narrow to share.
    pub fn new(canvas: Size, view: Option<View>, with_panel: bool) -> Self {
        let whole = Rectangle::new(Point::zero(), canvas);
        let spare = canvas.width - view.map_or(0, |view| view.fit(whole).area.size.width);
        let most_shared = canvas.width * 2 / 3;
        let room = spare.max(canvas.width / 2).max(most_shared.min(CELLS.width * LEGIBLE));
        let font = Font::fitting(CELLS, Size::new(room, canvas.height));
        let is_beside = CELLS.width * font.cell().width <= room.max(most_shared);
        let width =
            if with_panel { (CELLS.width * font.cell().width).min(canvas.width) } else { 0 };
        let rest = Size::new(canvas.width - width, canvas.height);
        Self {
            font,
            picture: if is_beside { Rectangle::new(Point::zero(), rest) } else { whole },
            panel: Rectangle::new(Point::zero() + rest.x_axis(), Size::new(width, canvas.height)),
        }
    }

    /// The size of a canvas on which `view` has its own size beside the panel.
    pub fn roomy(view: View) -> Size {
        let height = view.shape.y.max(CELLS.height * 14);
        let font = Font::fitting(CELLS, Size::new(u32::MAX, height));
        Size::new(view.shape.x + CELLS.width * font.cell().width, height)
    }

    pub fn clear_panel(&self, canvas: &mut Canvas) {
        if self.picture.contains(self.panel.top_left) {
            // An eighth of the picture shows through.
            (0..3).for_each(|_| blend(canvas, self.panel, colour::PANEL));
        } else {
            canvas.fill(self.panel, colour::PANEL);
        }
    }

    /// The room for the header and the page.
    pub fn page(&self) -> Rectangle {
        let inner = self.inner();
        Rectangle::new(inner.top_left, inner.size - self.keys().size.y_axis())
    }

    /// The room for the list of keys.
    pub fn keys(&self) -> Rectangle {
        let (inner, line) = (self.inner(), self.font.cell().height);
        let height = if inner.size.height >= LINES_WITH_KEYS * line { KEY_LINES * line } else { 0 };
        let top_left = inner.top_left + Size::new(0, inner.size.height - height);
        Rectangle::new(top_left, Size::new(inner.size.width, height))
    }

    fn inner(&self) -> Rectangle {
        let margin = Size::new(self.font.cell().width, self.font.cell().height / 2);
        Rectangle::new(self.panel.top_left + margin, self.panel.size.saturating_sub(margin * 2))
    }
}
