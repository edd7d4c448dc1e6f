//! Drawing on the picture, in the game's own units.

use super::colour::{self, Colour};
use super::font::Font;
use crate::math::{IVec2, Rect};
use crate::screen::{Canvas, Rgba, Viewport};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Line, PrimitiveStyle, Rectangle, StrokeAlignment};
use embedded_graphics::primitives::{PrimitiveStyleBuilder, StyledDrawable};
use glam::{Vec2, vec2};

/// Draws on the picture. Places are in the world's units, and marks stop at the picture's edges.
pub struct Marks<'a> {
    canvas: &'a mut Canvas,
    font: Font,
    viewport: Viewport,
    pointer: Option<Point>,
}

impl<'a> Marks<'a> {
    pub(super) fn new(
        canvas: &'a mut Canvas,
        font: Font,
        viewport: Viewport,
        pointer: Option<Point>,
    ) -> Self {
        Self { canvas, font, viewport, pointer }
    }

    /// The place in the world that the mouse points at, if it is over the picture.
    pub fn pointer(&self) -> Option<IVec2> {
        let pointer = self.pointer.filter(|pointer| self.viewport.area.contains(*pointer));
        pointer.map(|pointer| self.viewport.to_world(pointer))
    }

    /// Where the picture is on the canvas.
    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    /// The whole canvas, for what the other methods cannot draw.
    pub fn canvas(&mut self) -> &mut Canvas {
        self.canvas
    }

    /// Draws a line. Its ends may lie between whole units.
    pub fn line(&mut self, from: Vec2, to: Vec2, colour: Colour) {
        self.pixel_line(self.viewport.project(from), self.viewport.project(to), colour);
    }

    /// Draws the edge of a box.
    pub fn outline(&mut self, area: Rect, colour: Colour) {
        if area.is_empty() {
            return;
        }
        let style = PrimitiveStyleBuilder::new()
            .stroke_color(colour)
            .stroke_width(self.font.stroke())
            .stroke_alignment(StrokeAlignment::Inside);
        let mut picture = self.canvas.clipped(&self.viewport.area);
        let Ok(()) = self.viewport.rectangle(area).draw_styled(&style.build(), &mut picture);
    }

    /// Colours a box, and lets the picture show through.
    pub fn tint(&mut self, area: Rect, colour: Colour) {
        let area = self.viewport.rectangle(area).intersection(&self.viewport.area);
        blend(self.canvas, area, colour);
    }

    /// Draws a cross, which is the same size on any picture.
    pub fn cross(&mut self, at: Vec2, colour: Colour) {
        let (at, reach) = (self.viewport.project(at), self.font.cell().width as f32 * 0.7);
        for arm in [vec2(reach, reach), vec2(reach, -reach)] {
            for middle in [at, at + Vec2::X] {
                self.pixel_line(middle - arm, middle + arm, colour);
            }
        }
    }

    /// Writes a line of text beside a place, moved if need be to stay on the picture.
    pub fn label(&mut self, at: IVec2, colour: Colour, text: &str) {
        let (cell, area) = (self.font.cell(), self.viewport.area);
        let size = Size::new((text.chars().count() as u32 + 1) * cell.width, cell.height);
        let corner = (self.viewport.to_canvas(at) + Size::new_equal(cell.width * 3 / 2))
            .component_min(area.top_left + area.size - size)
            .component_max(area.top_left);
        self.canvas.fill(Rectangle::new(corner, size), colour::WELL);
        self.font.draw(text, corner + Size::new(cell.width / 2, 0), colour, self.canvas);
    }

    fn pixel_line(&mut self, from: Vec2, to: Vec2, colour: Colour) {
        if let Some(line) = clip(from, to, self.viewport.area) {
            let style = PrimitiveStyle::with_stroke(colour, self.font.stroke());
            let Ok(()) = match style.stroke_width {
                1 => self.canvas.draw_iter(line.points().map(|point| Pixel(point, colour))),
                _ => line.draw_styled(&style, &mut self.canvas.clipped(&self.viewport.area)),
            };
        }
    }
}

/// Takes an area half way to `colour`. Working on whole pixels at once lets this vectorise.
pub(super) fn blend(canvas: &mut Canvas, area: Rectangle, colour: Colour) {
    let half = |pixel: Rgba| (u32::from_le_bytes(pixel) >> 1) & 0x007F_7F7F;
    let ink = half([colour.r(), colour.g(), colour.b(), 0]) | 0xFF00_0000;
    for row in canvas.rows_mut(area) {
        row.iter_mut().for_each(|pixel| *pixel = (half(*pixel) + ink).to_le_bytes());
    }
}

/// The part of a line that is inside `area`.
fn clip(from: Vec2, to: Vec2, area: Rectangle) -> Option<Line> {
    let float = |point: Point| vec2(point.x as f32, point.y as f32);
    let (min, max) = (float(area.top_left), float(area.bottom_right()?));
    let step = Vec2::select((to - from).cmpeq(Vec2::ZERO), Vec2::splat(1e-6), to - from);
    let (at_min, at_max) = ((min - from) / step, (max - from) / step);
    let enter = at_min.min(at_max).max_element().max(0.0);
    let leave = at_min.max(at_max).min_element().min(1.0);
    let point = |along: f32| {
        let pixel = (from + step * along).clamp(min, max).as_ivec2();
        Point::new(pixel.x, pixel.y)
    };
    (enter <= leave).then(|| Line::new(point(enter), point(leave)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blend_is_half_way_in_each_channel_and_stays_opaque() {
        let mut canvas = Canvas::new(1, 1);
        let area = canvas.bounding_box();
        canvas.fill(area, Colour::new(255, 0, 100));
        blend(&mut canvas, area, Colour::new(255, 60, 0));
        assert_eq!(canvas.pixels(), [[254, 30, 50, 255]]);
    }

    #[test]
    fn lines_stop_at_the_edges_of_the_picture() {
        let area = Rectangle::new(Point::new(10, 10), Size::new(11, 11));
        let inside = Line::new(Point::new(10, 15), Point::new(20, 15));
        assert_eq!(clip(vec2(-1014.0, 15.0), vec2(1034.0, 15.0), area), Some(inside));
        assert_eq!(clip(vec2(0.0, 5.0), vec2(30.0, 5.0), area), None);
        assert_eq!(clip(vec2(0.0, 15.0), vec2(15.0, 0.0), area), None);
    }
}
