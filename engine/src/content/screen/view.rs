//! Where the world appears on a canvas.

use crate::math::Rect;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use glam::{IVec2, UVec2, Vec2, vec2};

/// What part of the world a screen shows, and in what shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    /// The part of the world that fills the screen.
    pub world: Rect,
    /// Whether y grows towards the top of the screen.
    pub y_up: bool,
    /// A good size for the picture, in pixels. At any other size it keeps these proportions.
    ///
    /// If it is a whole multiple of the world's size, the world's units are taken to be pixels.
    /// They are then enlarged only by whole numbers, so that all have the same size.
    pub shape: UVec2,
}

impl View {
    /// The largest upright picture that fits in the middle of `area`.
    pub fn fit(self, area: Rectangle) -> Viewport {
        let shape = self.shape.max(UVec2::ONE).as_vec2();
        let room = vec2(area.size.width as f32, area.size.height as f32);
        let size = self.in_whole_pixels(room).unwrap_or_else(|| {
            (shape * (room / shape).min_element()).round().max(Vec2::ONE).min(room)
        });
        let bar = ((room - size) / 2.0).as_ivec2();
        let top_left = area.top_left + Point::new(bar.x, bar.y);
        Viewport {
            area: Rectangle::new(top_left, Size::new(size.x as u32, size.y as u32)),
            view: self,
        }
    }

    fn in_whole_pixels(self, room: Vec2) -> Option<Vec2> {
        let units = self.world.size().max(IVec2::ONE).as_uvec2();
        let has_pixels = self.shape == units * (self.shape.x / units.x);
        let times = (room / units.as_vec2()).min_element().floor();
        (has_pixels && times >= 1.0).then(|| units.as_vec2() * times)
    }
}

/// A [`View`] placed on a canvas, which maps between world units and pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    /// The pixels that the picture covers.
    pub area: Rectangle,
    /// What it shows.
    pub view: View,
}

impl Viewport {
    /// Pixels per world unit. The y is negative where the world's y grows upwards.
    pub fn scale(&self) -> Vec2 {
        let Size { width, height } = self.area.size;
        let down = if self.view.y_up { -1.0 } else { 1.0 };
        vec2(width as f32, down * height as f32) / self.view.world.size().max(IVec2::ONE).as_vec2()
    }

    /// Where a point of the world lies on the canvas, to a fraction of a pixel.
    pub fn project(&self, world: Vec2) -> Vec2 {
        self.corner() + (world - self.world_corner().as_vec2()) * self.scale()
    }

    /// The pixel nearest to a point of the world.
    pub fn to_canvas(&self, world: IVec2) -> Point {
        // Far enough to be off any canvas, and near enough for embedded-graphics' arithmetic.
        const FAR: Vec2 = Vec2::splat(16_000.0);
        let offset = world.saturating_sub(self.world_corner()).as_vec2() * self.scale();
        let pixel = (self.corner() + offset).round().clamp(-FAR, FAR).as_ivec2();
        Point::new(pixel.x, pixel.y)
    }

    /// The unit square of the world under the middle of a pixel.
    pub fn to_world(&self, pixel: Point) -> IVec2 {
        let offset = (vec2(pixel.x as f32, pixel.y as f32) + 0.5 - self.corner()) / self.scale();
        self.world_corner().saturating_add(offset.floor().as_ivec2())
    }

    /// The pixels that a box of the world covers, and at least one.
    pub fn rectangle(&self, world: Rect) -> Rectangle {
        let (a, b) = (self.to_canvas(world.min), self.to_canvas(world.max));
        let size = Size::new(a.x.abs_diff(b.x).max(1), a.y.abs_diff(b.y).max(1));
        Rectangle::new(a.component_min(b), size)
    }

    fn corner(&self) -> Vec2 {
        vec2(self.area.top_left.x as f32, self.area.top_left.y as f32)
    }

    /// The point of the world at the picture's top left corner.
    fn world_corner(&self) -> IVec2 {
        let Rect { min, max } = self.view.world;
        IVec2::new(min.x, if self.view.y_up { max.y } else { min.y })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::rect;
    use glam::{ivec2, uvec2};

    const UPRIGHT: View = View { world: Rect::centred(90, 120), y_up: true, shape: uvec2(3, 4) };

    fn window(width: u32, height: u32) -> Rectangle {
        Rectangle::new(Point::zero(), Size::new(width, height))
    }

    #[test]
    fn an_upright_screen_in_a_wide_window_has_side_bars_and_square_squares() {
        let viewport = UPRIGHT.fit(window(1920, 1080));
        assert_eq!(viewport.area, Rectangle::new(Point::new(555, 0), Size::new(810, 1080)));
        let square = viewport.rectangle(rect(0, 0, 10, 10));
        assert_eq!(square, Rectangle::new(Point::new(960, 450), Size::new(90, 90)));
    }

    #[test]
    fn a_pixel_maps_back_to_the_unit_that_covers_it() {
        for y_up in [false, true] {
            let viewport = View { y_up, ..UPRIGHT }.fit(window(1920, 1080));
            let unit = viewport.rectangle(rect(-7, 31, 1, 1));
            assert!(unit.points().all(|pixel| viewport.to_world(pixel) == ivec2(-7, 31)));
        }
    }

    #[test]
    fn pixels_are_enlarged_by_whole_numbers() {
        let raster = View { world: rect(0, 0, 320, 256), y_up: false, shape: uvec2(960, 768) };
        let size = |width, height| raster.fit(window(width, height)).area.size;
        assert_eq!(size(800, 640), Size::new(640, 512));
        assert_eq!(size(160, 640), Size::new(160, 128));
    }

    #[test]
    fn the_picture_never_leaves_a_tiny_window() {
        assert_eq!(UPRIGHT.fit(window(1, 1)).area, window(1, 1));
        assert!(UPRIGHT.fit(window(0, 0)).area.is_zero_sized());
    }
}
