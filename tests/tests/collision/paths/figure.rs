//! The oracle's own shapes, and how they are posed.

use super::geometry::{Frame, Piece, Point};
use beamtime::collision::Polyline;
use beamtime::prelude::*;

#[derive(Clone, Debug)]
pub enum Figure {
    Box(Rect),
    Circle(IVec2, u16),
    Line([IVec2; 2]),
    Triangle([IVec2; 3]),
    Outline([IVec2; 3]),
    /// The pixels of a mask.
    Pixels(Vec<IVec2>),
}

fn corners(Rect { min, max }: Rect) -> [IVec2; 4] {
    [min, ivec2(max.x, min.y), max, ivec2(min.x, max.y)]
}

fn pixel(at: IVec2) -> Rect {
    rect(at.x, at.y, 1, 1)
}

impl Figure {
    pub fn random(rng: &mut Rng) -> Self {
        let reach = *rng.pick(&[2, 5, 5, 14]).unwrap();
        let [a, b, c] =
            [(); 3].map(|()| ivec2(rng.range(-reach..=reach), rng.range(-reach..=reach)));
        match rng.range(0..=8) {
            0 => Self::Circle(a, b.x.unsigned_abs() as u16 + 1),
            1 => Self::Line([a, b]),
            2 => Self::Triangle([a, b, c]),
            3 => Self::Outline([a, b, c]),
            4 => {
                let way = ivec2(1, *rng.pick(&[-1, 1]).unwrap());
                Self::Pixels((0..rng.range(1..=8)).map(|n| a + way * n).collect())
            }
            5 => Self::Box(pixel(a)),
            _ => Self::Box(Rect { min: a.min(b), max: a.max(b) + 1 }),
        }
    }

    /// The distance from its origin that it stays within, at this zoom.
    pub fn reach(&self, zoom: f64) -> f64 {
        let furthest = |points: &[IVec2]| {
            points.iter().map(|&at| Point::from(at).length()).fold(0.0, f64::max)
        };
        let reach = match self {
            Self::Box(area) => furthest(&corners(*area)),
            Self::Circle(centre, radius) => furthest(&[*centre]) + f64::from(*radius),
            Self::Line(ends) => furthest(ends),
            Self::Triangle(points) | Self::Outline(points) => furthest(points),
            Self::Pixels(pixels) => furthest(pixels),
        };
        (reach + 1.5) * zoom
    }

    /// The middle of the unit square that a point of a line is on. Lines stay a unit thick as they zoom.
    fn middle(frame: &Frame, at: IVec2) -> Point {
        frame.turn(Point::from(at) * frame.zoom + Point(0.5, 0.5))
    }

    fn corner(frame: &Frame, at: IVec2) -> Point {
        frame.turn(Point::from(at) * frame.zoom)
    }

    /// The engine's shape around the origin of `frame`, whose zoom is whole and whose turn is of quarters.
    pub fn shape(&self, frame: &Frame) -> Shape {
        let middle = |&at: &IVec2| Self::middle(frame, at).whole();
        let area = |Rect { min, max }| {
            let [one, other] = [min, max].map(|at| Self::corner(frame, at).whole());
            Rect { min: one.min(other), max: one.max(other) }
        };
        match self {
            Self::Box(own) => area(*own).into(),
            &Self::Circle(centre, radius) => {
                Part::circle(Self::corner(frame, centre).whole(), radius * frame.zoom as u16).into()
            }
            Self::Line(ends) => Polyline::new(ends.iter().map(middle)).into(),
            Self::Triangle(points) => Shape::polygon(points.iter().map(middle)),
            Self::Outline(points) => Shape::outline(points.iter().map(middle)),
            Self::Pixels(pixels) => {
                let boxes: Vec<_> = pixels.iter().map(|&at| area(pixel(at))).collect();
                let bounds = boxes.iter().copied().fold(Rect::EMPTY, Rect::union);
                Mask::from_fn(bounds, |at| boxes.iter().any(|it| it.contains(at))).unwrap().into()
            }
        }
    }

    /// Replaces `pieces` by what it covers in the world, in any frame.
    pub fn pieces(&self, frame: &Frame, pieces: &mut Vec<Piece>) {
        let lines = |points: &[IVec2]| {
            Piece::new(points.iter().map(|&at| frame.at + Self::middle(frame, at)), true, 0.0)
        };
        let area = |area| {
            Piece::new(corners(area).map(|at| frame.at + Self::corner(frame, at)), false, 0.0)
        };
        pieces.clear();
        match self {
            Self::Box(own) => pieces.push(area(*own)),
            &Self::Circle(centre, radius) => {
                let centre = frame.at + Self::corner(frame, centre);
                pieces.push(Piece::new([centre], false, f64::from(radius) * frame.zoom));
            }
            Self::Line(ends) => pieces.push(lines(ends)),
            Self::Triangle(points) => pieces.push(lines(points)),
            &Self::Outline([a, b, c]) => {
                pieces.extend([[a, b], [b, c], [c, a]].map(|ends| lines(&ends)))
            }
            Self::Pixels(pixels) => pieces.extend(pixels.iter().map(|&at| area(pixel(at)))),
        }
    }
}
