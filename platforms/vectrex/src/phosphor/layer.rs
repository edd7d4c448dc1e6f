//! A grid of light, and the beam's marks on it.

use glam::{UVec2, Vec2, Vec2Swizzles};

/// Light in rows from the top. Cell (x, y) has its middle at (x + 0.5, y + 0.5).
#[derive(Clone, Debug, Default)]
pub(super) struct Layer {
    size: UVec2,
    pub(super) light: Vec<f32>,
}

impl Layer {
    pub(super) fn new(size: UVec2) -> Self {
        Self { size, light: vec![0.0; size.x as usize * size.y as usize] }
    }

    pub(super) fn size(&self) -> UVec2 {
        self.size
    }

    pub(super) fn rows_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        self.light.chunks_exact_mut(self.size.x.max(1) as usize)
    }

    /// Adds a line that has the light `peak` along its middle, and none at `radius` from it.
    pub(super) fn add_line(&mut self, from: Vec2, to: Vec2, radius: f32, peak: f32) {
        // Walk along the longer axis, which is called x from here on.
        let row = self.size.x as usize;
        let steep = (to.y - from.y).abs() > (to.x - from.x).abs();
        let (from, to, size, strides) = match steep {
            true => (from.yx(), to.yx(), self.size.yx(), [row, 1]),
            false => (from, to, self.size, [1, row]),
        };
        let (from, to) = if from.x <= to.x { (from, to) } else { (to, from) };
        if from.x == to.x {
            return;
        }
        let slope = (to.y - from.y) / (to.x - from.x);
        let reach = radius * slope.hypot(1.0);
        let (per_reach, across) = (reach.recip(), (2.0 * reach).ceil() as i32);
        for x in from.x.max(0.0) as u32..(to.x.ceil() as u32).min(size.x) {
            let left = x as f32;
            let light = peak * (to.x.min(left + 1.0) - from.x.max(left));
            let middle = from.y + (left + 0.5 - from.x) * slope;
            let first = (middle - reach + 0.5) as i32;
            for y in first.max(0)..first.saturating_add(across).min(size.y as i32) {
                let distance = (y as f32 + 0.5 - middle) * per_reach;
                self.light[x as usize * strides[0] + y as usize * strides[1]] +=
                    light * profile(distance * distance);
            }
        }
    }

    /// Adds a round spot that has the light `peak` in its middle, and none at `radius` from it.
    pub(super) fn add_spot(&mut self, middle: Vec2, radius: f32, peak: f32) {
        let first = (middle - radius + 0.5).as_uvec2();
        let end = (middle + radius + 0.5).as_uvec2().min(self.size);
        for y in first.y..end.y {
            for x in first.x..end.x {
                let offset = (UVec2::new(x, y).as_vec2() + 0.5 - middle) / radius;
                self.light[y as usize * self.size.x as usize + x as usize] +=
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
    fn a_line_matches_the_distance_of_each_cell_from_it() {
        let mut rng = Rng::new(1);
        for _ in 0..300 {
            // The ends lie far outside, so that every cell is beside the line.
            let through = vec2(rng.range(-30..=230) as f32, rng.range(-30..=190) as f32) / 10.0;
            let direction = Vec2::from_angle(rng.range(0..=628) as f32 / 100.0);
            let radius = rng.range(10..=40) as f32 / 10.0;
            let mut layer = Layer::new(UVec2::new(20, 16));

            layer.add_line(through - direction * 50.0, through + direction * 50.0, radius, 2.0);

            for (index, light) in layer.light.iter().enumerate() {
                let cell = vec2((index % 20) as f32, (index / 20) as f32) + 0.5;
                let distance = direction.perp_dot(cell - through) / radius;
                assert!((light - 2.0 * profile(distance * distance)).abs() < 1e-3, "{cell}");
            }
        }
    }
}
