//! Vector art: lines and dots, in game units.

use beamtime::collision::{Part, Polyline, Shape};
use beamtime::math::{Angle, Fixed, FixedVec2, IVec2, Rect};
use bevy_ecs::prelude::*;
use rustc_hash::FxBuildHasher;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

/// A point of a shape: a pair of whole or [`Fixed`] numbers, or a vector.
pub trait Vertex {
    /// The point, in game units.
    fn point(self) -> FixedVec2;
}

impl<X: Into<Fixed>, Y: Into<Fixed>> Vertex for (X, Y) {
    fn point(self) -> FixedVec2 {
        FixedVec2::new(self.0, self.1)
    }
}

impl Vertex for IVec2 {
    fn point(self) -> FixedVec2 {
        self.into()
    }
}

impl Vertex for FixedVec2 {
    fn point(self) -> FixedVec2 {
        self
    }
}

/// Lines and dots around an origin, with y up. On an entity, it is drawn at the entity's position.
/// Clones share their points.
///
/// ```
/// use beamtime_vectrex::VectorShape;
///
/// let wing = VectorShape::line([(0, 8), (6, -4), (0, -2)]);
/// let ship = wing.mirrored().and(VectorShape::dot().moved(0, 2));
/// assert_eq!(ship.lit_strokes(), 4);
/// ```
#[derive(Component, Clone, Debug, PartialEq, Eq)]
pub struct VectorShape(Arc<Art>);

#[derive(Debug, PartialEq, Eq)]
struct Art {
    /// Of the other fields, so that a shape is quick to look up on every tick.
    hash: u64,
    lines: Vec<Vec<FixedVec2>>,
    unrolled: bool,
}

impl VectorShape {
    fn new(mut lines: Vec<Vec<FixedVec2>>, unrolled: bool) -> Self {
        lines.iter_mut().for_each(Vec::dedup);
        lines.retain(|line| !line.is_empty());
        Self(Arc::new(Art { hash: FxBuildHasher.hash_one((&lines, unrolled)), lines, unrolled }))
    }

    /// An open line through `points`. A single point is a dot.
    pub fn line(points: impl IntoIterator<Item = impl Vertex>) -> Self {
        Self::new(vec![points.into_iter().map(Vertex::point).collect()], false)
    }

    /// A closed line through `points`.
    pub fn outline(points: impl IntoIterator<Item = impl Vertex>) -> Self {
        let mut line: Vec<_> = points.into_iter().map(Vertex::point).collect();
        line.extend(line.first().copied());
        Self::new(vec![line], false)
    }

    /// A dot at the origin.
    pub fn dot() -> Self {
        Self::line([(0, 0)])
    }

    /// The outline of `rect`.
    pub fn rectangle(Rect { min, max }: Rect) -> Self {
        Self::outline([(min.x, min.y), (max.x, min.y), (max.x, max.y), (min.x, max.y)])
    }

    /// A regular polygon with a corner on the +x axis. With enough sides it stands for a circle.
    pub fn polygon(sides: u8, radius: impl Into<Fixed>) -> Self {
        let (sides, radius) = (u32::from(sides), radius.into());
        Self::outline((0..sides).map(|side| Angle((side * 256 / sides) as u8).vector(radius)))
    }

    /// This shape and `other` together. `collect` joins any number.
    pub fn and(&self, other: Self) -> Self {
        [self.clone(), other].into_iter().collect()
    }

    /// The shape, moved away from its origin.
    pub fn moved(&self, x: impl Into<Fixed>, y: impl Into<Fixed>) -> Self {
        let step = FixedVec2::new(x, y);
        self.map(|point| point + step)
    }

    /// The shape, turned anticlockwise about its origin.
    pub fn rotated(&self, angle: Angle) -> Self {
        self.map(|point| angle.rotate(point))
    }

    /// The shape at `factor` times its size.
    pub fn scaled(&self, factor: impl Into<Fixed>) -> Self {
        let factor = factor.into();
        self.map(|point| point * factor)
    }

    /// The shape with left and right exchanged.
    pub fn flipped_x(&self) -> Self {
        self.map(|point| FixedVec2::new(-point.x, point.y))
    }

    /// The shape upside down.
    pub fn flipped_y(&self) -> Self {
        self.map(|point| FixedVec2::new(point.x, -point.y))
    }

    /// The shape together with its left-right mirror image. A line that ends on the axis is joined
    /// to its image, so half an outline becomes a whole one.
    pub fn mirrored(&self) -> Self {
        let on_axis = |point: &FixedVec2| point.x == Fixed::ZERO;
        let mut lines = Vec::new();
        for (line, image) in self.lines().zip(self.flipped_x().lines()) {
            let back: Vec<_> = image.iter().rev().copied().collect();
            match (line.first().is_some_and(on_axis), line.last().is_some_and(on_axis)) {
                _ if line.iter().all(on_axis) => lines.push(line.to_vec()),
                (_, true) => lines.push([line, &back].concat()),
                (true, _) => lines.push([&back, line].concat()),
                _ => lines.extend([line.to_vec(), image.to_vec()]),
            }
        }
        Self::new(lines, self.0.unrolled)
    }

    /// The same shape, which the `Classic` method draws with code of its own and not from a table,
    /// as Vectorblade does its bullets. The other methods take no notice.
    pub fn unrolled(&self) -> Self {
        Self::new(self.0.lines.clone(), true)
    }

    /// Whether it was marked as [`unrolled`](Self::unrolled).
    pub fn is_unrolled(&self) -> bool {
        self.0.unrolled
    }

    /// Whether there is a clone of it.
    pub(crate) fn is_shared(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }

    /// The points of each line. A closed line ends where it starts, and a dot has one point.
    pub fn lines(&self) -> impl Iterator<Item = &[FixedVec2]> {
        self.0.lines.iter().map(Vec::as_slice)
    }

    /// The number of straight pieces in its lines.
    pub fn lit_strokes(&self) -> usize {
        self.lines().map(|line| line.len() - 1).sum()
    }

    /// The smallest box in whole units that reaches all its points, at least one unit each way.
    pub fn bounds(&self) -> Rect {
        let points = || self.lines().flatten();
        let min = points().map(|point| point.floor()).reduce(IVec2::min);
        let max = points().map(|point| -(-*point).floor()).reduce(IVec2::max);
        min.zip(max).map_or(Rect::EMPTY, |(min, max)| Rect { min, max: max.max(min + 1) })
    }

    /// A collision shape with one part for each line. A closed line is filled.
    ///
    /// A box, such as [`bounds`](Self::bounds), is far cheaper for the 6809 to test.
    pub fn collision_shape(&self) -> Shape {
        let part =
            |line: &[FixedVec2]| Part::Polyline(Polyline::new(line.iter().map(|p| p.round())));
        Shape::compound(self.lines().map(part))
    }

    fn map(&self, change: impl Fn(FixedVec2) -> FixedVec2) -> Self {
        let lines = self.lines().map(|line| line.iter().copied().map(&change).collect());
        Self::new(lines.collect(), self.0.unrolled)
    }
}

/// A shape with nothing in it.
impl Default for VectorShape {
    fn default() -> Self {
        Self::new(Vec::new(), false)
    }
}

impl FromIterator<Self> for VectorShape {
    fn from_iter<I: IntoIterator<Item = Self>>(shapes: I) -> Self {
        let (mut lines, mut unrolled) = (Vec::new(), false);
        for shape in shapes {
            lines.extend_from_slice(&shape.0.lines);
            unrolled |= shape.0.unrolled;
        }
        Self::new(lines, unrolled)
    }
}

impl Hash for VectorShape {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.0.hash);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use beamtime::math::rect;

    #[test]
    fn half_an_outline_mirrors_into_a_closed_one() {
        let whole = VectorShape::line([(0, 8), (6, -4), (0, -2)]).mirrored();
        assert_eq!(whole, VectorShape::outline([(0, 8), (6, -4), (0, -2), (-6, -4)]));
    }

    #[test]
    fn changes_apply_in_the_order_written() {
        let shape =
            VectorShape::line([(0, 0), (2, 1)]).scaled(3).rotated(Angle::QUARTER).moved(1, 0);
        assert_eq!(shape, VectorShape::line([(1, 0), (-2, 6)]));
        assert_eq!(shape.bounds(), rect(-2, 0, 3, 6));
    }
}
