//! Points, poses and convex pieces in floating point.

use beamtime::prelude::*;
use std::f64::consts::TAU;
use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point(pub f64, pub f64);

impl Point {
    pub fn floor(self) -> Self {
        Self(self.0.floor(), self.1.floor())
    }

    pub fn whole(self) -> IVec2 {
        ivec2(self.0.floor() as i32, self.1.floor() as i32)
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn towards(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }

    fn dot(self, other: Self) -> f64 {
        self.0 * other.0 + self.1 * other.1
    }
}

impl From<IVec2> for Point {
    fn from(at: IVec2) -> Self {
        Self(at.x.into(), at.y.into())
    }
}

impl From<FixedVec2> for Point {
    fn from(at: FixedVec2) -> Self {
        Self(at.x.to_bits().into(), at.y.to_bits().into()) * (1.0 / 256.0)
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

/// Where an origin and its two unit axes lie, and a zoom that comes before them.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub at: Point,
    axes: [Point; 2],
    pub zoom: f64,
}

impl Frame {
    /// `angle` is in 256ths of a turn.
    pub fn new(at: Point, flip: Flip, zoom: f64, angle: f64) -> Self {
        let (sin, cos) = (angle * TAU / 256.0).sin_cos();
        let (sin, cos) = if angle % 64.0 == 0.0 { (sin.round(), cos.round()) } else { (sin, cos) };
        let sign = |flipped: bool| if flipped { -1.0 } else { 1.0 };
        Self { at, axes: [Point(cos, sin) * sign(flip.x), Point(-sin, cos) * sign(flip.y)], zoom }
    }

    pub fn turn(&self, way: Point) -> Point {
        self.axes[0] * way.0 + self.axes[1] * way.1
    }

    pub fn of_child(&self, child: &Self) -> Self {
        let at = self.at + self.turn(child.at * self.zoom);
        Self { at, axes: child.axes.map(|axis| self.turn(axis)), zoom: self.zoom * child.zoom }
    }
}

/// A convex outline, grown by a radius. It is the hull of `points`, each with a unit square on it if `is_thick`.
#[derive(Clone, Copy)]
pub struct Piece {
    points: [Point; 4],
    count: usize,
    is_thick: bool,
    radius: f64,
}

impl Piece {
    pub fn new(corners: impl IntoIterator<Item = Point>, is_thick: bool, radius: f64) -> Self {
        let mut piece = Self { points: Default::default(), count: 0, is_thick, radius };
        for corner in corners {
            piece.points[piece.count] = corner;
            piece.count += 1;
        }
        piece
    }

    fn points(&self) -> &[Point] {
        &self.points[..self.count]
    }

    fn furthest(&self, way: Point) -> f64 {
        let square = if self.is_thick { (way.0.abs() + way.1.abs()) / 2.0 } else { 0.0 };
        self.points().iter().map(|point| point.dot(way)).fold(f64::MIN, f64::max)
            + square
            + self.radius
    }

    fn normals(&self) -> impl Iterator<Item = Point> {
        let points = self.points();
        let edges = (0..points.len()).map(|n| points[(n + 1) % points.len()] - points[n]);
        edges.map(|edge| Point(-edge.1, edge.0))
    }

    fn corners(&self) -> impl Iterator<Item = Point> {
        const SQUARE: [Point; 4] =
            [Point(-0.5, -0.5), Point(0.5, -0.5), Point(-0.5, 0.5), Point(0.5, 0.5)];
        let offsets = if self.is_thick { &SQUARE[..] } else { &[Point(0.0, 0.0)] };
        self.points()
            .iter()
            .flat_map(move |&point| offsets.iter().map(move |&offset| point + offset))
    }

    /// The gap between the two, or minus the depth of their overlap. A gap of over `enough` may be understated.
    pub fn gap(&self, other: &Self, enough: f64) -> f64 {
        let along = |way: Point| {
            let way = way * (1.0 / way.length().max(1e-9));
            let apart = |way: Point| -other.furthest(way * -1.0) - self.furthest(way);
            if way.length() < 0.5 { f64::MIN } else { apart(way).max(apart(way * -1.0)) }
        };
        let mut gap = f64::MIN;
        for way in [Point(1.0, 0.0), Point(0.0, 1.0)]
            .into_iter()
            .chain(self.normals())
            .chain(other.normals())
        {
            gap = gap.max(along(way));
            if gap > enough {
                return gap;
            }
        }
        if gap <= 0.0 && self.radius + other.radius == 0.0 {
            return gap;
        }
        let between = self.corners().flat_map(|one| other.corners().map(move |two| two - one));
        between.map(along).fold(gap, f64::max)
    }
}
