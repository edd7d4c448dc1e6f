//! The halo round lit lines. It is soft, so it is kept on a coarse grid.

use super::layer::{self, Layer};
use glam::{UVec2, Vec2};

/// Each blur spreads the one before twice as far. The halo is their sum, with these weights.
const WEIGHTS: [f32; 3] = [0.33, 0.25, 0.14];
/// The radius of the beam's marks on the coarse grid, in cells.
const MARK: f32 = 1.25;

/// The light on the coarse grid, and room to spread it.
#[derive(Debug, Default)]
pub(super) struct Glow {
    /// The side of a cell in pixels: 2, 4 or 8.
    cell: usize,
    source: Layer,
    blurred: Vec<f32>,
    scratch: Vec<f32>,
    halo: Vec<f32>,
    /// Two neighbouring rows of `halo`, with a value for each pixel.
    rows: [Vec<f32>; 2],
}

impl Glow {
    /// The glow of a picture of `size` pixels. Cell (0, 0) is centred on pixel (0, 0).
    pub(super) fn new(size: UVec2) -> Self {
        let cell = (size.y / 250).next_power_of_two().clamp(2, 8);
        let source = Layer::new(size / cell + 2);
        let [blurred, scratch, halo] = [(); 3].map(|()| source.light.clone());
        let rows = [(); 2].map(|()| vec![0.0; source.stride() * cell as usize]);
        Self { cell: cell as usize, source, blurred, scratch, halo, rows }
    }

    /// Adds as much light as [`Layer::add_line`] adds to the pixels.
    pub(super) fn add_line(&mut self, from: Vec2, to: Vec2, radius: f32, peak: f32) {
        self.source.add_line(self.place(from), self.place(to), MARK, peak * self.thinning(radius));
    }

    /// Adds as much light as [`Layer::add_spot`] adds to the pixels.
    pub(super) fn add_spot(&mut self, middle: Vec2, radius: f32, peak: f32) {
        self.source.add_spot(self.place(middle), MARK, peak * self.thinning(radius).powi(2));
    }

    pub(super) fn clear(&mut self) {
        self.source.light.fill(0.0);
    }

    fn place(&self, pixel: Vec2) -> Vec2 {
        (pixel - 0.5) / self.cell as f32 + 0.5
    }

    fn thinning(&self, radius: f32) -> f32 {
        radius / (MARK * self.cell as f32)
    }

    /// Works out the halo, and lets its source fade for the next frame.
    #[inline(always)]
    pub(super) fn spread(&mut self, afterglow: f32) {
        let width = self.source.stride();
        for (blurred, light) in self.blurred.iter_mut().zip(&mut self.source.light) {
            (*blurred, *light) = (*light, layer::faded(*light, afterglow));
        }
        self.halo.fill(0.0);
        for (pass, weight) in WEIGHTS.into_iter().enumerate() {
            let rows = self.blurred.chunks_exact(width).zip(self.scratch.chunks_exact_mut(width));
            for (from, to) in rows {
                blur(from, to, 1 << pass);
            }
            blur(&self.scratch, &mut self.blurred, width << pass);
            for (halo, blurred) in self.halo.iter_mut().zip(&self.blurred) {
                *halo += weight * blurred;
            }
        }
    }

    /// The halo above and below pixel row `y`, and how far the row lies from the first to the
    /// second. Rows must be asked for in order, from the top.
    #[inline(always)]
    pub(super) fn around(&mut self, y: usize) -> (&[f32], &[f32], f32) {
        if y == 0 {
            self.widen(0);
        }
        if y.is_multiple_of(self.cell) {
            self.rows.swap(0, 1);
            self.widen(y / self.cell + 1);
        }
        (&self.rows[0], &self.rows[1], (y % self.cell) as f32 / self.cell as f32)
    }

    #[inline(always)]
    fn widen(&mut self, row: usize) {
        let width = self.source.stride();
        let (cells, pixels) = (&self.halo[row * width..][..width], &mut self.rows[1]);
        match self.cell {
            2 => interpolate::<2>(cells, pixels),
            4 => interpolate::<4>(cells, pixels),
            _ => interpolate::<8>(cells, pixels),
        }
    }
}

/// Fills `pixels` with `N` even steps from each cell to the next.
#[inline(always)]
fn interpolate<const N: usize>(cells: &[f32], pixels: &mut [f32]) {
    let pairs = cells.iter().zip(&cells[1..]);
    for (pixels, (left, right)) in pixels.as_chunks_mut::<N>().0.iter_mut().zip(pairs) {
        for (step, pixel) in pixels.iter_mut().enumerate() {
            *pixel = left + (right - left) * (step as f32 / N as f32);
        }
    }
}

/// A 1-4-6-4-1 blur whose taps are `step` apart. There is no light beyond the ends.
#[inline(always)]
fn blur(from: &[f32], to: &mut [f32], step: usize) {
    for (to, from) in to.iter_mut().zip(from) {
        *to = from * (6.0 / 16.0);
    }
    for (distance, weight) in [(step, 4.0 / 16.0), (2 * step, 1.0 / 16.0)] {
        let distance = distance.min(from.len());
        for (to, from) in to.iter_mut().zip(&from[distance..]) {
            *to += from * weight;
        }
        for (to, from) in to[distance..].iter_mut().zip(from) {
            *to += from * weight;
        }
    }
}
