//! Turns curves into as few straight strokes as a tolerance allows.

use usvg::tiny_skia_path::{Path, PathSegment, Point};

/// The share of the tolerance spent on sampling curves. Dropping samples may use the rest.
const SAMPLING: f32 = 0.125;

/// The points along each of the path's lines, or `None` once they would exceed `allowance`.
pub fn sample(path: &Path, tolerance: f32, allowance: &mut usize) -> Option<Vec<Vec<Point>>> {
    let mut lines: Vec<Vec<Point>> = Vec::new();
    for segment in path.segments() {
        if let PathSegment::MoveTo(start) = segment {
            lines.push(vec![start]);
            continue;
        }
        let line = lines.last_mut()?;
        let controls = match (segment, *line.last()?) {
            (PathSegment::LineTo(end), at) => vec![at, end],
            (PathSegment::QuadTo(a, end), at) => vec![at, a, end],
            (PathSegment::CubicTo(a, b, end), at) => vec![at, a, b, end],
            (_, at) => vec![at, line[0]],
        };
        let pieces = pieces(&controls, tolerance * SAMPLING);
        *allowance = allowance.checked_sub(pieces)?;
        line.extend(
            (1..=pieces).map(|piece| along(controls.clone(), piece as f32 / pieces as f32)),
        );
    }
    lines.retain(|line| line.len() > 1);
    Some(lines)
}

/// How many equal steps keep a Bézier curve within `tolerance` of its chords (Wang's formula).
fn pieces(controls: &[Point], tolerance: f32) -> usize {
    let degree = controls.len() as f32 - 1.0;
    let bends = controls.windows(3).map(|at| ((at[0] - at[1]) + (at[2] - at[1])).length());
    let bend = bends.fold(0.0, f32::max);
    ((degree * (degree - 1.0) * bend / (8.0 * tolerance)).sqrt().ceil() as usize).max(1)
}

fn along(mut controls: Vec<Point>, time: f32) -> Point {
    while controls.len() > 1 {
        controls = controls.windows(2).map(|pair| between(pair[0], pair[1], time)).collect();
    }
    controls[0]
}

pub fn between(from: Point, to: Point, time: f32) -> Point {
    let mix = |from: f32, to: f32| from * (1.0 - time) + to * time;
    Point::from_xy(mix(from.x, to.x), mix(from.y, to.y))
}

/// Drops the samples that the line stays near without (Douglas and Peucker's method).
pub fn simplify(line: &[Point], tolerance: f32) -> Vec<Point> {
    let (mut kept, mut start, mut ends) = (vec![line[0]], 0, vec![line.len() - 1]);
    while let Some(&end) = ends.last() {
        let errors = (start + 1..end).map(|at| (distance(line[at], line[start], line[end]), at));
        match errors.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((error, worst)) if error > tolerance * (1.0 - SAMPLING) => ends.push(worst),
            _ => {
                kept.push(line[end]);
                start = end;
                ends.pop();
            }
        }
    }
    kept
}

/// How far `point` is from the stroke between `from` and `to`.
pub fn distance(point: Point, from: Point, to: Point) -> f32 {
    let stroke = to - from;
    let time = (point - from).dot(stroke) / stroke.dot(stroke).max(f32::MIN_POSITIVE);
    point.distance(between(from, to, time.clamp(0.0, 1.0)))
}
