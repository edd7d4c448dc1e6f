//! Pixels in memory.

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use glam::UVec2;
use std::convert::Infallible;
use std::io::{self, Write};

/// One pixel: red, green, blue and alpha.
pub type Rgba = [u8; 4];

const BLACK: Rgba = [0, 0, 0, 255];

/// An opaque RGBA image, in rows from the top, that embedded-graphics can draw on.
///
/// Whatever is drawn beyond its edges is clipped.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Canvas {
    size: Size,
    pixels: Vec<Rgba>,
    plain: bool,
}

impl Canvas {
    /// A black canvas.
    pub fn new(width: u32, height: u32) -> Self {
        let pixels = vec![BLACK; width as usize * height as usize];
        Self { size: Size::new(width, height), pixels, plain: false }
    }

    /// The same canvas, for the frames of a GIF.
    pub fn plain(self) -> Self {
        Self { plain: true, ..self }
    }

    /// Whether a renderer should keep to a few flat colours. Smooth shading makes a GIF large.
    pub fn is_plain(&self) -> bool {
        self.plain
    }

    /// The whole canvas.
    pub fn area(&self) -> Rectangle {
        self.bounding_box()
    }

    /// Every pixel.
    pub fn pixels(&self) -> &[Rgba] {
        &self.pixels
    }

    /// Four bytes for each pixel.
    pub fn bytes(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    /// The pixel at `point`, if that is on the canvas.
    pub fn pixel(&self, point: Point) -> Option<Rgba> {
        self.index(point).map(|index| self.pixels[index])
    }

    /// The rows of the part of `area` that is on the canvas, from the top.
    pub fn rows_mut(&mut self, area: Rectangle) -> impl Iterator<Item = &mut [Rgba]> {
        let Rectangle { top_left, size } = area.intersection(&self.bounding_box());
        let height = if size.width == 0 { 0 } else { size.height as usize };
        self.pixels
            .chunks_exact_mut(self.size.width.max(1) as usize)
            .skip(top_left.y.max(0) as usize)
            .take(height)
            .map(move |row| &mut row[top_left.x as usize..][..size.width as usize])
    }

    /// Fills `area` with one colour.
    pub fn fill(&mut self, area: Rectangle, colour: Rgb888) {
        self.rows_mut(area).for_each(|row| row.fill(opaque(colour)));
    }

    /// Scales an image of `size` pixels to cover `area`, without smoothing.
    ///
    /// # Panics
    /// If `image` has fewer pixels than `size` says.
    pub fn stretch(&mut self, area: Rectangle, size: UVec2, image: &[Rgba]) {
        let shown = area.intersection(&self.bounding_box());
        if shown.is_zero_sized() || size.min_element() == 0 {
            return;
        }
        let skipped = shown.top_left - area.top_left;
        let nearest =
            |at: i32, from: u32, to: u32| (2 * at as usize + 1) * from as usize / (2 * to as usize);
        let columns: Vec<usize> = (skipped.x..skipped.x + shown.size.width as i32)
            .map(|x| nearest(x, size.x, area.size.width))
            .collect();
        let mut above: Option<(usize, &[Rgba])> = None;
        for (row, y) in self.rows_mut(shown).zip(skipped.y..) {
            let line = nearest(y, size.y, area.size.height);
            match above {
                Some((same, pixels)) if same == line => row.copy_from_slice(pixels),
                _ => {
                    let source = &image[line * size.x as usize..][..size.x as usize];
                    row.iter_mut().zip(&columns).for_each(|(pixel, &x)| *pixel = source[x]);
                }
            }
            above = Some((line, row));
        }
    }

    /// Writes the canvas as a PNG file.
    pub fn write_png(&self, file: impl Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(file, self.size.width, self.size.height);
        encoder.set_color(png::ColorType::Rgba);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.bytes())?;
        Ok(writer.finish()?)
    }

    fn index(&self, point: Point) -> Option<usize> {
        let (x, y) = (point.x as u32, point.y as u32);
        (x < self.size.width && y < self.size.height)
            .then(|| y as usize * self.size.width as usize + x as usize)
    }
}

fn opaque(colour: Rgb888) -> Rgba {
    [colour.r(), colour.g(), colour.b(), 255]
}

impl OriginDimensions for Canvas {
    fn size(&self) -> Size {
        self.size
    }
}

impl DrawTarget for Canvas {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(point, colour) in pixels {
            if let Some(index) = self.index(point) {
                self.pixels[index] = opaque(colour);
            }
        }
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, colour: Rgb888) -> Result<(), Infallible> {
        self.fill(*area, colour);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn area(x: i32, y: i32, width: u32, height: u32) -> Rectangle {
        Rectangle::new(Point::new(x, y), Size::new(width, height))
    }

    fn reds(canvas: &Canvas) -> Vec<u8> {
        canvas.pixels().iter().map(|pixel| pixel[0]).collect()
    }

    #[test]
    fn fills_are_clipped_at_the_edges() {
        let mut canvas = Canvas::new(3, 2);
        canvas.fill(area(-5, 1, 7, 9), Rgb888::new(7, 0, 0));
        canvas.fill(area(50, 0, 2, 2), Rgb888::WHITE);
        canvas.fill(area(-9, -9, 2, 2), Rgb888::WHITE);
        assert_eq!(reds(&canvas), [0, 0, 0, 7, 7, 0]);
    }

    #[test]
    fn a_stretched_image_keeps_its_place_when_clipped() {
        let image = [1, 2, 3, 4].map(|red| [red, 0, 0, 255]);
        let mut canvas = Canvas::new(3, 3);
        canvas.stretch(area(-1, 0, 4, 4), UVec2::splat(2), &image);
        assert_eq!(reds(&canvas), [1, 2, 2, 1, 2, 2, 3, 4, 4]);
    }
}
