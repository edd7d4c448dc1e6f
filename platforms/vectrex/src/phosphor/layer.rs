//! A grid of light, and the beam's marks on it.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use glam::{UVec2, Vec2};

/// How many cells of a row a line lights at once. Each row has this many to spare at its end.
const LANES: usize = 8;

/// Light in rows from the top. Cell (x, y) has its middle at (x + 0.5, y + 0.5).
#[derive(Clone, Debug, Default)]
pub(super) struct Layer {
    size: UVec2,
    pub(super) light: Vec<f32>,
}

impl Layer {
    pub(super) fn new(size: UVec2) -> Self {
        Self { size, light: vec![0.0; (size.x as usize + LANES) * size.y as usize] }
    }

    pub(super) fn size(&self) -> UVec2 {
        self.size
    }

    /// The length of a row, with its spare cells.
    pub(super) fn stride(&self) -> usize {
        self.size.x as usize + LANES
    }

    pub(super) fn rows_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let stride = self.stride();
        self.light.chunks_exact_mut(stride)
    }

    /// Adds a line that has the light `peak` along its middle, and none at `radius` from it.
    /// Its ends fade over one cell, so that two lines that meet end to end look like one.
    pub(super) fn add_line(&mut self, from: Vec2, to: Vec2, radius: f32, peak: f32) {
        if let Some(way) = (to - from).try_normalize() {
            dispatch!(Level::new(), simd => self.stroke(simd, [from, to, way], radius, peak));
        }
    }

    #[inline(always)]
    fn stroke<S: Simd>(&mut self, simd: S, [from, to, way]: [Vec2; 3], radius: f32, peak: f32) {
        let (length, across) = (from.distance(to), way.perp() / radius);
        let low = (from.min(to) - radius).max(Vec2::ZERO);
        let high = (from.max(to) + radius + 1.0).min(self.size.as_vec2());
        // A level line is taken as very slightly tilted, to find where it crosses each row.
        let rise = way.y.abs().max(1e-9).copysign(way.y);
        let (run, half_width) = (way.x / rise, radius / rise.abs());
        let (stride, rows) = (self.stride(), low.y as usize..high.y as usize);
        if rows.is_empty() || low.x >= high.x {
            return;
        }
        // Every row lights the same number of cells, so that the loop's end is foreseen. Those
        // that the line does not reach get no light.
        let width = (2.0 * half_width + 1.0).min(high.x - low.x + 1.0) as usize;
        let width = width.div_ceil(LANES).clamp(1, stride / LANES) * LANES;
        let (first, last) = (low.x.min((stride - width) as f32), (stride - width) as f32);
        let lanes = f32x8::from_fn(simd, |lane| lane as f32 + 0.5 - from.x);
        let mut down = rows.start as f32 + 0.5 - from.y;
        for row in self.light[rows.start * stride..rows.end * stride].chunks_exact_mut(stride) {
            let x = (down * run + (from.x + 0.5 - half_width)).max(first).min(last) as i32;
            let mut right = lanes + x as f32;
            for cells in row[x as usize..][..width].as_chunks_mut::<LANES>().0 {
                let aside = right * across.x + down * across.y;
                let along = right * way.x + (down * way.y + 0.5);
                let covered = (along.min(length) - (along - 1.0).max(0.0)).max(0.0);
                let inside = (-aside * aside + 1.0).max(0.0);
                (f32x8::from_slice(simd, cells) + inside * inside * (covered * peak))
                    .store_slice(cells);
                right += LANES as f32;
            }
            down += 1.0;
        }
    }

    /// Adds a round spot that has the light `peak` in its middle, and none at `radius` from it.
    pub(super) fn add_spot(&mut self, middle: Vec2, radius: f32, peak: f32) {
        let first = (middle - radius + 0.5).as_uvec2();
        let end = (middle + radius + 0.5).as_uvec2().min(self.size);
        let stride = self.stride();
        for y in first.y..end.y {
            for x in first.x..end.x {
                let offset = (UVec2::new(x, y).as_vec2() + 0.5 - middle) / radius;
                self.light[y as usize * stride + x as usize] +=
                    peak * profile(offset.length_squared());
            }
        }
    }
}

/// The spot's bell shape, given the square of the distance from its middle in radii.
#[inline]
fn profile(squared: f32) -> f32 {
    let inside = (1.0 - squared).max(0.0);
    inside * inside
}

/// What is left of `light` a frame later. It reaches zero, because tiny floats are slow.
#[inline(always)]
pub(super) fn faded(light: f32, afterglow: f32) -> f32 {
    (light * afterglow - 1e-4).max(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use beamtime::math::Rng;
    use glam::vec2;

    #[test]
    fn a_line_lights_each_cell_by_its_distance() {
        let mut rng = Rng::new(1);
        for round in 0..600 {
            let mut point =
                || vec2(rng.range(-80..=280) as f32, rng.range(-80..=240) as f32) / 10.0;
            let (from, end) = (point(), point());
            let to = [end, end.with_x(from.x), end.with_y(from.y)][round % 3];
            let radius = rng.range(10..=40) as f32 / 10.0;
            let mut layer = Layer::new(UVec2::new(20, 16));

            layer.add_line(from, to, radius, 2.0);

            let way = (to - from).normalize_or_zero();
            for (y, row) in layer.rows_mut().enumerate() {
                for (x, light) in row[..20].iter().enumerate() {
                    let offset = vec2(x as f32, y as f32) + 0.5 - from;
                    let past = |distance: f32| (offset.dot(way) - distance + 0.5).clamp(0.0, 1.0);
                    let covered = past(0.0) - past(from.distance(to));
                    let expected = 2.0 * covered * profile((way.perp_dot(offset) / radius).powi(2));
                    assert!((light - expected).abs() < 1e-3, "({x}, {y}) of {from} to {to}");
                }
            }
        }
    }
}
