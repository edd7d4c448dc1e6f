use super::*;
use embedded_graphics::prelude::*;
use glam::ivec2;

/// A tube of 270 by 330 pixels, so that a pixel is a game unit.
struct Tube {
    phosphor: Phosphor,
    canvas: Canvas,
}

impl Tube {
    fn new() -> Self {
        Self { phosphor: Phosphor::default(), canvas: Canvas::new(270, 330) }
    }

    fn show(&mut self, lit: &[Lit], lasts: Duration) -> &mut Self {
        let viewport = VIEW.fit(self.canvas.bounding_box());
        self.phosphor.draw(lit.iter().copied(), lasts, &viewport, &mut self.canvas);
        self
    }

    /// The brightness of the game unit at (`x`, `y`).
    fn at(&self, x: i32, y: i32) -> u8 {
        self.canvas.pixel(Point::new(135 + x, 164 - y)).unwrap()[2]
    }
}

/// A line through the middles of the units from (-50, 40) to (50, 40).
fn line(intensity: u8, cycles: u32) -> Lit {
    Lit { from: ivec2(-50, 40) * 128 + 64, to: ivec2(50, 40) * 128 + 64, intensity, cycles }
}

fn dot(cycles: u32) -> Lit {
    Lit { to: line(0, 0).from, ..line(80, cycles) }
}

#[test]
fn intensity_zero_is_invisible_and_each_step_up_is_brighter() {
    assert_eq!(Tube::new().show(&[line(0, 100)], FRAME).canvas, Canvas::new(270, 330));
    for cycles in [100, 255] {
        let levels =
            [0, 32, 64, 127].map(|z| Tube::new().show(&[line(z, cycles)], FRAME).at(0, 40));
        assert!(levels.is_sorted_by(|dim, bright| *dim + 20 < *bright), "{levels:?}");
    }
}

#[test]
fn a_slower_beam_and_a_longer_dwell_are_brighter() {
    let level = |lit: Lit, x| Tube::new().show(&[lit], FRAME).at(x, 40);
    assert!(level(line(80, 250), 0) > level(line(80, 100), 0) + 15);
    assert!(level(dot(40), -50) > level(dot(5), -50) + 15);
}

#[test]
fn a_line_is_thin_with_a_halo_that_fades_evenly_on_both_sides() {
    let mut tube = Tube::new();
    tube.show(&[line(127, 100)], FRAME);
    let levels = [0, 2, 8, 60].map(|away| tube.at(0, 40 + away));
    assert!(levels[0] > 3 * levels[1] && levels[1] > levels[2] && levels[2] > 0, "{levels:?}");
    assert_eq!(levels[3], 0);
    assert!(tube.at(0, 38).abs_diff(levels[1]) <= 1);
}

#[test]
fn a_line_that_has_gone_lingers_and_then_leaves_no_trace() {
    let mut tube = Tube::new();
    let lit = tube.show(&[line(127, 100)], FRAME).at(0, 40);
    let lingering = tube.show(&[], FRAME).at(0, 40);
    assert!(0 < lingering && lingering < lit / 2, "{lingering} after {lit}");
    (0..6).for_each(|_| _ = tube.show(&[], FRAME));
    assert_eq!(tube.canvas, Canvas::new(270, 330));
}

#[test]
fn a_picture_is_steady_at_50_hz_and_flickers_when_the_frame_is_long() {
    let swing = |lasts| {
        let mut tube = Tube::new();
        let levels = [(); 10].map(|()| tube.show(&[line(127, 100)], lasts).at(0, 40));
        levels.iter().max().unwrap() - levels.iter().min().unwrap()
    };
    assert!(swing(FRAME) <= 1);
    assert!(swing(Duration::from_micros(22_757)) > 30);
    assert!(swing(2 * FRAME) > 50);
}

#[test]
fn wild_lines_on_a_canvas_of_any_size_light_its_middle() {
    let across = |from, to| Lit { from, to, intensity: 127, cycles: u32::MAX };
    let lit = [across(IVec2::MIN, IVec2::MAX), across(ivec2(-99_999, 0), ivec2(99_999, 0))];
    let mut tube = Tube::new();
    for (width, height) in [(1, 1), (2, 900), (900, 2), (37, 41), (1400, 1700)] {
        tube.canvas = Canvas::new(width, height);
        let middle = tube.canvas.bounding_box().center();
        assert!(tube.show(&lit, FRAME).canvas.pixel(middle).unwrap()[2] > 100, "{width}x{height}");
    }
}

#[test]
fn a_plain_picture_keeps_dim_lines_and_has_no_glow_or_trail() {
    let tube = &mut Tube { canvas: Canvas::new(270, 330).plain(), ..Tube::new() };
    let levels = [24, 127].map(|z| tube.show(&[line(z, 100)], FRAME).at(0, 40));
    assert_eq!((levels, tube.at(0, 43)), ([64, 192], 0));
    assert_eq!(tube.show(&[], FRAME).canvas, Canvas::new(270, 330).plain());
}
