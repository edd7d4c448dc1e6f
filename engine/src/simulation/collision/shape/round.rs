//! Circles against circles, boxes and segments: a centre that comes within a radius of a corner or
//! an edge. Whether it does is decided exactly; square roots enter only into the time.

use super::Moment;
use super::meeting::Meeting;
use super::straight::Stroke;
use super::vector::{Path, Vector};

/// A normal towards a centre is in 256ths of a unit, which keeps the contact angle of a small circle.
const NORMAL_SCALE: i64 = 256;

/// A centre that moves along `path`, against the origin.
pub(super) fn corner(path: Path, radius: i64) -> Option<Meeting> {
    let is_inside = |at: Vector| at.wide_dot(at) < i128::from(radius).pow(2);
    let at_end = is_inside(path.end());
    let time =
        if is_inside(path.start) { Moment::ZERO } else { corner_entry(path, radius, at_end)? };
    let normal = path.start * NORMAL_SCALE + path.step.map(|side| time.of(side * NORMAL_SCALE));
    Some(Meeting { time, normal: if normal == Vector::ZERO { Vector::Y } else { normal }, at_end })
}

/// The lower root of `|start + step * time| = radius`, for a path that starts outside.
fn corner_entry(Path { start, step }: Path, radius: i64, ends_inside: bool) -> Option<Moment> {
    let (speed, approach) = (step.wide_dot(step), -start.wide_dot(step));
    let passes_nearest = 0 < approach && approach < speed;
    let room = speed * i128::from(radius).pow(2) - start.perp().wide_dot(step).saturating_pow(2);
    (ends_inside || passes_nearest && room > 0).then(|| less_root(approach, room, speed))
}

/// `(whole - √square) / divisor`, rounded down.
fn less_root(whole: i128, square: i128, divisor: i128) -> Moment {
    let spare_bits = (divisor.leading_zeros() - 64).min((square.leading_zeros() - 2) / 2).min(32);
    let square = square << (2 * spare_bits);
    let root = square.isqrt();
    let elapsed = (whole << spare_bits) - root - i128::from(root * root < square);
    Moment::new(elapsed.max(0) as u64, (divisor << spare_bits) as u64)
}

/// A centre that moves along `path`, against a box or a segment.
pub(super) fn stroke(stroke: Stroke, path: Path, radius: i64) -> Option<Meeting> {
    let corners = stroke.outline();
    let edges = (0..6).filter_map(|side| Edge::new(corners[side], corners[(side + 1) % 6]));
    let nearest = |at: Vector| edges.clone().max_by_key(|edge| edge.distance(at));
    let covers = |at: Vector| edges.clone().all(|edge| edge.height(at) <= 0);

    let at_corners = corners.iter().filter_map(|at| corner(path.moved(-*at), radius));
    let at_edges = edges.clone().filter_map(|edge| edge.meet(path, radius));
    let first = at_edges.chain(at_corners).reduce(Meeting::or);
    let at_end = covers(path.end()) || first.is_some_and(|first| first.at_end);
    if covers(path.start) {
        return Some(Meeting { time: Moment::ZERO, normal: nearest(path.start)?.normal, at_end });
    }
    first.map(|first| Meeting { at_end, ..first })
}

/// One side of an outline.
#[derive(Clone, Copy)]
struct Edge {
    ends: [Vector; 2],
    /// Points outwards.
    normal: Vector,
}

impl Edge {
    fn new(from: Vector, to: Vector) -> Option<Self> {
        let normal = (from - to).perp();
        let normal = if normal.x == 0 || normal.y == 0 { normal.map(i64::signum) } else { normal };
        (from != to).then_some(Self { ends: [from, to], normal })
    }

    /// How far outside the edge's line `at` is, times the length of the normal.
    fn height(self, at: Vector) -> i64 {
        self.normal.dot(at - self.ends[0])
    }

    /// Roughly how far outside the edge's line `at` is.
    fn distance(self, at: Vector) -> i64 {
        self.height(at) / self.normal.dot(self.normal).isqrt()
    }

    /// Whether the point of the edge's line nearest to `start + step * time` is on the edge.
    fn is_beside(self, path: Path, time: Moment) -> bool {
        let along = self.normal.perp();
        let [from, to] = self.ends.map(|end| along.dot(end - path.start));
        time.is_between(along.dot(path.step), from, to)
    }

    /// The meeting with the band, one radius wide, that lies along the outside of the edge. A path
    /// that enters the band by one of its ends has met a corner before.
    fn meet(self, path: Path, radius: i64) -> Option<Meeting> {
        let reach = i128::from(radius).pow(2) * self.normal.wide_dot(self.normal);
        let [start, end] = [path.start, path.end()].map(|at| self.height(at));
        let is_near = |height: i64| height >= 0 && i128::from(height).pow(2) < reach;
        let at_end = is_near(end) && self.is_beside(path, Moment::END);
        let meeting = |time| Meeting { time, normal: self.normal, at_end };
        if is_near(start) && self.is_beside(path, Moment::ZERO) {
            return Some(meeting(Moment::ZERO));
        }
        let comes_near = start > 0 && !is_near(start) && (end < 0 || is_near(end));
        if !comes_near {
            return at_end.then(|| meeting(Moment::END));
        }
        let time = less_root(start.into(), reach, (start - end).into());
        let [left, right] = self.ends.map(|at| path.step.perp().wide_dot(at - path.start).signum());
        let crosses = end < 0 && left != right;
        let meets_corner = || self.ends.iter().any(|at| corner(path.moved(-*at), radius).is_some());
        match meets_corner() {
            true if self.is_beside(path, time) => Some(meeting(time)),
            true => at_end.then(|| meeting(Moment::END)),
            false => (at_end || crosses).then(|| meeting(time)),
        }
    }
}
