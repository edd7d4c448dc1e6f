//! The column of text and graphs beside the picture.

use super::colour::{self, Colour};
use super::font::{Font, wrap};
use crate::screen::Canvas;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

/// A column that is filled from the top, a line at a time. What does not fit is left out.
pub struct Panel<'a> {
    canvas: &'a mut Canvas,
    font: Font,
    /// The part that is still empty.
    rest: Rectangle,
    pointer: Option<Point>,
}

impl<'a> Panel<'a> {
    /// How many characters wide a panel is, unless the window is tiny.
    pub const COLUMNS: usize = 60;

    pub(super) fn new(
        canvas: &'a mut Canvas,
        font: Font,
        area: Rectangle,
        pointer: Option<Point>,
    ) -> Self {
        Self { canvas, font, rest: area, pointer }
    }

    /// Starts a section.
    pub fn heading(&mut self, title: &str) {
        self.gap();
        let line = self.block(1);
        self.write(line, 0, colour::DIM, &title.to_uppercase());
        let skip = (title.chars().count() as u32 + 1) * self.cell().width;
        let size = Size::new(line.size.width.saturating_sub(skip), self.font.stroke());
        let rule = Rectangle::new(line.top_left + Size::new(skip, line.size.height / 2), size);
        self.canvas.fill(rule.intersection(&line), colour::LINE);
    }

    /// Adds text, on as many lines as it needs.
    pub fn text(&mut self, colour: Colour, text: &str) {
        for text in wrap(text, self.columns()) {
            let line = self.block(1);
            self.write(line, 0, colour, text);
        }
    }

    /// Adds one line, with `left` cut short if it would run into `right`.
    pub fn row(&mut self, colour: Colour, left: &str, right: &str) {
        let room = self.columns().saturating_sub(right.chars().count() + 1);
        self.line(&[(colour, &format!("{:room$} {right}", shorten(left, room)))]);
    }

    /// Adds one line in several colours, and returns where it is.
    pub fn line(&mut self, pieces: &[(Colour, &str)]) -> Rectangle {
        let (line, mut column) = (self.block(1), 0);
        for (colour, text) in pieces {
            self.write(line, column, *colour, text);
            column += text.chars().count();
        }
        line
    }

    /// Says what each colour means, on as many lines as it needs.
    pub fn legend(&mut self, entries: &[(Colour, &str)]) {
        let (mut line, mut column) = (self.block(1), 0);
        for (colour, name) in entries {
            let width = name.chars().count() + 2;
            if column > 0 && column + width > self.columns() {
                (line, column) = (self.block(1), 0);
            }
            self.swatch(line, column, *colour);
            self.write(line, column + 2, colour::TEXT, name);
            column += width + 1;
        }
    }

    /// Leaves half a line empty.
    pub fn gap(&mut self) {
        self.take(self.cell().height / 2);
    }

    /// Sets aside `lines` lines, or as many as are left, to draw in through [`canvas`](Self::canvas).
    pub fn block(&mut self, lines: usize) -> Rectangle {
        self.take(lines.min(self.lines_left()) as u32 * self.cell().height)
    }

    /// How many more lines fit.
    pub fn lines_left(&self) -> usize {
        (self.rest.size.height / self.cell().height) as usize
    }

    /// The pixels that one character takes.
    pub fn cell(&self) -> Size {
        self.font.cell()
    }

    /// The pixel that the mouse points at, if it is in the window.
    pub fn pointer(&self) -> Option<Point> {
        self.pointer
    }

    /// Whether the mouse points into `area`.
    pub fn points_at(&self, area: Rectangle) -> bool {
        self.pointer.is_some_and(|pointer| area.contains(pointer))
    }

    /// The whole canvas.
    pub fn canvas(&mut self) -> &mut Canvas {
        self.canvas
    }

    /// Writes on the first line of a [`block`](Self::block), from a column onwards.
    pub fn write(&mut self, block: Rectangle, column: usize, colour: Colour, text: &str) {
        if block.size.height >= self.cell().height {
            let room = ((block.size.width / self.cell().width) as usize).saturating_sub(column);
            let end = text.char_indices().nth(room).map_or(text.len(), |(end, _)| end);
            let at = block.top_left + Size::new(column as u32 * self.cell().width, 0);
            self.font.draw(&text[..end], at, colour, self.canvas);
        }
    }

    /// Draws a small square in one column of a line.
    pub fn swatch(&mut self, line: Rectangle, column: usize, colour: Colour) {
        let Size { width, height } = self.cell();
        let at = line.top_left + Size::new(column as u32 * width, (height - width) / 2);
        self.canvas.fill(Rectangle::new(at, Size::new_equal(width)).intersection(&line), colour);
    }

    fn columns(&self) -> usize {
        (self.rest.size.width / self.cell().width) as usize
    }

    fn take(&mut self, height: u32) -> Rectangle {
        let height = height.min(self.rest.size.height);
        let taken = Rectangle::new(self.rest.top_left, Size::new(self.rest.size.width, height));
        self.rest.top_left.y += height as i32;
        self.rest.size.height -= height;
        taken
    }
}

/// Cuts the middle out of a name that is longer than `room`, since names often share one end.
pub(super) fn shorten(name: &str, room: usize) -> String {
    let length = name.chars().count();
    if length <= room {
        return name.into();
    }
    let (head, tail) = (room * 2 / 3, (room - room * 2 / 3).saturating_sub(1));
    name.chars().take(head).chain(['~']).chain(name.chars().skip(length - tail)).collect()
}
