//! The tube: what the lit beam looks like on the screen.
//!
//! Light per unit of length rises with intensity and falls as the beam speeds up, and a dot's light
//! rises with its dwell. That much is physics. No measured curves were found, so the constants here
//! are chosen by eye. Nothing in this module affects a price or a hit.
//!
//! Left out: the tube's curvature, and the plastic colour overlays that came with games.

mod glow;
mod layer;

use beamtime::math::Rect;
use beamtime::screen::{Canvas, Rgba, View, Viewport};
use fearless_simd::{Level, dispatch};
use glam::{IVec2, UVec2, Vec2, uvec2, vec2};
use glow::Glow;
use layer::Layer;
use std::f32::consts::TAU;
use std::time::Duration;

/// The visible part of the screen, in game units.
pub const VIEW: View = View { world: Rect::centred(270, 330), y_up: true, shape: uvec2(720, 880) };

const BEAM_UNITS_PER_GAME_UNIT: f32 = 128.0;
/// The spot's radius as a share of the screen's height, and the least that looks smooth, in pixels.
const SPOT: f32 = 1.0 / 640.0;
const SMALLEST_SPOT: f32 = 1.25;
/// The light of a line at full intensity and at the speed `FAST`, in beam units a cycle.
const LINE_LIGHT: f32 = 2.6;
const FAST: f32 = 127.0;
/// The light of a dot at full intensity that dwells for one cycle.
const DOT_LIGHT: f32 = 1.5;
/// The share of a line's light that is added at its ends, where the beam starts and stops.
const END_LIGHT: f32 = 0.45;
/// A frame at 50 Hz, and the share of the light that outlasts it.
const FRAME: Duration = Duration::from_millis(20);
const AFTERGLOW: f32 = 0.09;
/// The most that a long frame's flicker dims the picture.
const DEEPEST_FLICKER: f32 = 0.4;
/// A plain picture has only the brightnesses that are this far apart, and leaves out a lower one.
const PLAIN_STEP: f32 = 64.0;
const PLAIN_DIMMEST: f32 = 24.0;

/// A straight stretch of the beam's path while it is lit. A dot has both ends in one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lit {
    /// Where it starts, in beam units from the centre, with y upwards.
    pub from: IVec2,
    /// Where it ends.
    pub to: IVec2,
    /// The brightness, from 0 to 127. As on the machine, higher values are dark.
    pub intensity: u8,
    /// How long the beam took, in CPU cycles.
    pub cycles: u32,
}

/// The screen's coating, which remembers the last few frames as afterglow.
#[derive(Debug, Default)]
pub struct Phosphor {
    sharp: Layer,
    glow: Glow,
    /// How far the frames have slipped against 50 Hz, in turns.
    slip: f32,
}

impl Phosphor {
    /// Covers `viewport.area` with one frame, which the machine showed for the time `lasts`.
    ///
    /// The first frame, and the first at a new size, looks as if it had stood there for a while.
    /// A [plain](Canvas::is_plain) canvas gets no glow or afterglow, and five brightnesses.
    pub fn draw(
        &mut self,
        lit: impl IntoIterator<Item = Lit>,
        lasts: Duration,
        viewport: &Viewport,
        canvas: &mut Canvas,
    ) {
        let size = uvec2(viewport.area.size.width, viewport.area.size.height);
        let frames = lasts.div_duration_f32(FRAME).max(1.0);
        let afterglow = if canvas.is_plain() { 0.0 } else { AFTERGLOW.powf(frames) };
        let mut gain = 1.0;
        if self.sharp.size() != size {
            (self.sharp, self.glow) = (Layer::new(size), Glow::new(size));
            gain /= 1.0 - afterglow;
        }
        self.expose(lit, gain, viewport, size);
        let brightness = self.flicker(frames);
        if canvas.is_plain() {
            return self.develop_plain(brightness, viewport, canvas);
        }
        dispatch!(Level::new(), _simd => self.develop(brightness, afterglow, viewport, canvas));
    }

    /// Adds the frame's light to what the last frames left.
    fn expose(
        &mut self,
        lit: impl IntoIterator<Item = Lit>,
        gain: f32,
        viewport: &Viewport,
        size: UVec2,
    ) {
        let corner = vec2(viewport.area.top_left.x as f32, viewport.area.top_left.y as f32);
        let centre = viewport.project(Vec2::ZERO) - corner;
        let scale = viewport.scale() / BEAM_UNITS_PER_GAME_UNIT;
        let true_radius = size.y as f32 * SPOT;
        let radius = true_radius.max(SMALLEST_SPOT);
        // A spot that is drawn too wide is also drawn dimmer, or a small picture would burn out.
        let gain = gain * (true_radius / radius).sqrt();
        for lit in lit.into_iter().filter(|lit| (1..=127).contains(&lit.intensity)) {
            let [from, to] = [lit.from, lit.to].map(|end| centre + end.as_vec2() * scale);
            let (along, at_ends) = lit.light();
            let (along, at_ends) = (along * gain, at_ends * gain);
            self.sharp.add_line(from, to, radius, along);
            self.glow.add_line(from, to, radius, along);
            for end in [from, to] {
                self.sharp.add_spot(end, radius * 1.25, at_ends);
                self.glow.add_spot(end, radius * 1.25, at_ends);
            }
        }
    }

    /// The brightness of a frame that lasts `frames` fiftieths of a second.
    ///
    /// A monitor cannot show a tube going dark between frames. So the picture pulses at the beat
    /// between its rate and 50 Hz, and more deeply the longer the frame is.
    fn flicker(&mut self, frames: f32) -> f32 {
        let overrun = frames - 1.0;
        self.slip = (self.slip + overrun.min(0.5)).fract();
        let depth = (2.0 * overrun).min(DEEPEST_FLICKER);
        1.0 - depth * (0.5 - 0.5 * (self.slip * TAU).cos())
    }

    /// Turns light into pixels, and lets it fade for the next frame.
    #[inline(always)]
    fn develop(&mut self, brightness: f32, afterglow: f32, view: &Viewport, canvas: &mut Canvas) {
        self.glow.spread(afterglow);
        let rows = canvas.rows_mut(view.area).zip(self.sharp.rows_mut());
        for (y, (pixels, sharp)) in rows.enumerate() {
            let (above, below, between) = self.glow.around(y);
            let glows = above.iter().zip(below);
            for ((pixel, sharp), (above, below)) in pixels.iter_mut().zip(sharp).zip(glows) {
                *pixel = colour(level(*sharp + above + (below - above) * between) * brightness);
                *sharp = layer::faded(*sharp, afterglow);
            }
        }
    }

    fn develop_plain(&mut self, brightness: f32, view: &Viewport, canvas: &mut Canvas) {
        self.glow.clear();
        for (pixels, sharp) in canvas.rows_mut(view.area).zip(self.sharp.rows_mut()) {
            for (pixel, sharp) in pixels.iter_mut().zip(sharp) {
                let steps =
                    (level(std::mem::take(sharp)) + PLAIN_STEP - PLAIN_DIMMEST) / PLAIN_STEP;
                *pixel = colour((f32::from(steps as u8) * PLAIN_STEP).min(255.0) * brightness);
            }
        }
    }
}

impl Lit {
    /// The light along the line, and the extra light at each end.
    ///
    /// Both grow with the root of the beam's time on a spot, because phosphor saturates.
    fn light(self) -> (f32, f32) {
        let current = (f32::from(self.intensity) / 127.0).powf(1.5);
        let cycles = self.cycles.max(1) as f32;
        let half_dot = current * DOT_LIGHT * cycles.sqrt() / 2.0;
        let length = self.from.as_vec2().distance(self.to.as_vec2());
        if length == 0.0 {
            return (0.0, half_dot);
        }
        let along = current * LINE_LIGHT * (FAST * cycles / length).sqrt();
        (along, (along * END_LIGHT).min(half_dot))
    }
}

/// How bright `light` looks, from 0 to 255.
#[inline(always)]
fn level(light: f32) -> f32 {
    (290.0 * light / (light + 1.0)).min(255.0)
}

/// Blue-white where there is little light and white where there is much.
#[inline(always)]
fn colour(level: f32) -> Rgba {
    // Adding 2^23 leaves a rounded whole number in a float's low bits. Unlike `as`, it vectorises.
    const WHOLE: f32 = 8_388_608.0;
    let blue = (level + WHOLE).to_bits() & 0xFF;
    let square = (blue * blue) >> 8;
    let (red, green) = ((blue + square) >> 1, (blue * 3 + square) >> 2);
    (red | green << 8 | blue << 16 | 0xFF << 24).to_le_bytes()
}

#[cfg(test)]
mod tests;
