//! A whole phosphor frame, beside the time that tiny-skia takes for the same lines alone.

use beamtime::math::{IVec2, Rng, ivec2};
use beamtime::screen::Canvas;
use beamtime_tests::timing::{heading, is_wanted, row, seconds};
use beamtime_vectrex::phosphor::{Lit, Phosphor, VIEW};
use std::time::Duration;
use tiny_skia::{Color, Paint, PathBuilder, Pixmap, Stroke, Transform};

const SIZE: IVec2 = ivec2(900, 1100);

fn main() {
    if !is_wanted("phosphor") {
        return;
    }
    let lines = lines();
    let mut canvas = Canvas::new(SIZE.x as u32, SIZE.y as u32);
    let ours = phosphor(&lines, &mut canvas);
    let mut pixmap = Pixmap::new(SIZE.x as u32, SIZE.y as u32).expect("the size is not zero");
    let peer = tiny_skia(&lines, &mut pixmap);

    let pixels = pixmap.pixels().iter().zip(canvas.pixels());
    let unlit = pixels.filter(|(theirs, ours)| theirs.alpha() > 200 && ours[2] < 80).count();
    assert_eq!(unlit, 0, "the two should draw the same lines");
    heading("500 lines at 900x1100", "tiny-skia, bare lines 1 px wide");
    row("Lines, glow, afterglow and RGBA", ours, peer, 4.0);
}

/// 500 lines of 20 to 200 pixels, in all directions and wholly on the canvas.
fn lines() -> Vec<[IVec2; 2]> {
    let mut rng = Rng::new(1);
    std::iter::repeat_with(|| {
        let from = ivec2(rng.range(0..=SIZE.x), rng.range(0..=SIZE.y));
        [from, from + ivec2(rng.range(-200..=200), rng.range(-200..=200))]
    })
    .filter(|[from, to]| (20 * 20..=200 * 200).contains(&from.distance_squared(*to)))
    .filter(|[_, to]| *to == to.clamp(IVec2::ZERO, SIZE))
    .take(500)
    .collect()
}

fn phosphor(lines: &[[IVec2; 2]], canvas: &mut Canvas) -> f64 {
    let beam_units =
        |pixel: IVec2| (pixel - SIZE / 2) * ivec2(128, -128) * VIEW.world.size() / SIZE;
    let lit = |line: &[IVec2; 2]| {
        let [from, to] = line.map(beam_units);
        Lit { from, to, intensity: 100, cycles: 80 }
    };
    let viewport = VIEW.fit(canvas.area());
    let mut phosphor = Phosphor::default();
    seconds(|| phosphor.draw(lines.iter().map(lit), Duration::from_millis(20), &viewport, canvas))
}

fn tiny_skia(lines: &[[IVec2; 2]], pixmap: &mut Pixmap) -> f64 {
    let mut path = PathBuilder::new();
    for [from, to] in lines {
        path.move_to(from.x as f32, from.y as f32);
        path.line_to(to.x as f32, to.y as f32);
    }
    let path = path.finish().expect("there are lines");
    let mut paint = Paint::default();
    paint.set_color(Color::WHITE);
    seconds(|| pixmap.stroke_path(&path, &paint, &Stroke::default(), Transform::identity(), None))
}
