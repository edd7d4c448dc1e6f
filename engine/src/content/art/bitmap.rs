//! Pictures as editors show them: any number of colours, and any alpha.

use super::Rgb;
use super::blend::{Blend, Rgba, scale};
use super::image::points;
use crate::math::{IVec2, Rect};
use std::sync::Arc;

/// A colour, with the index that its file gave it for as long as it is unmixed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Pixel {
    pub rgba: Rgba,
    pub index: Option<u8>,
}

impl Pixel {
    /// The least alpha that shows, unless a game asks for another.
    pub const HALF: u8 = 128;

    pub fn indexed(index: u8, [red, green, blue]: Rgb, alpha: u8) -> Self {
        Self { rgba: [red, green, blue, alpha], index: Some(index) }
    }

    pub fn rgb(self) -> Rgb {
        [self.rgba[0], self.rgba[1], self.rgba[2]]
    }

    pub fn alpha(self) -> u8 {
        self.rgba[3]
    }

    /// Whether it is neither opaque nor transparent.
    pub fn is_soft(self) -> bool {
        matches!(self.alpha(), 1..=254)
    }

    /// With each channel multiplied by that of `tint`.
    pub fn tinted(self, tint: Rgba) -> Self {
        self.changed_to([0, 1, 2, 3].map(|channel| scale(self.rgba[channel], tint[channel])))
    }

    /// Lays `over` on this.
    pub fn paint(&mut self, over: Self, blend: Blend) {
        match over.alpha() {
            0 => {}
            255 if blend == Blend::Normal => *self = over,
            _ => *self = over.changed_to(blend.apply(self.rgba, over.rgba)),
        }
    }

    fn changed_to(self, rgba: Rgba) -> Self {
        Self { rgba, index: self.index.filter(|_| rgba[..3] == self.rgba[..3]) }
    }
}

impl From<Rgba> for Pixel {
    fn from(rgba: Rgba) -> Self {
        Self { rgba, index: None }
    }
}

/// One frame, row by row from the top.
#[derive(Clone, Default)]
pub(crate) struct Bitmap {
    pub size: IVec2,
    pub pixels: Vec<Pixel>,
    /// What the pixels' indices refer to.
    pub palette: Arc<[Rgb]>,
}

impl Bitmap {
    pub fn area(&self) -> Rect {
        Rect { min: IVec2::ZERO, max: self.size }
    }

    /// Transparent beyond the edges.
    pub fn pixel(&self, at: IVec2) -> Pixel {
        match self.area().contains(at) {
            true => self.pixels[(at.y * self.size.x + at.x) as usize],
            false => Pixel::default(),
        }
    }

    /// A picture of `size`, whose each pixel comes from the place in this one that `source` gives.
    pub fn sampled(&self, size: IVec2, source: impl Fn(IVec2) -> IVec2) -> Self {
        let pixels = points(size).map(|at| self.pixel(source(at))).collect();
        Self { size, pixels, palette: self.palette.clone() }
    }

    pub fn cut(&self, area: Rect) -> Self {
        self.sampled(area.size(), |at| at.saturating_add(area.min))
    }
}
