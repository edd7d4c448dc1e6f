//! Shapes, and the exact test of two of them over a tick.
//!
//! Three routines serve every pair of kinds: `straight` for boxes and segments, `round` where there
//! is a circle, and `stepped` where there is a mask. All of them use integers alone.

mod mask;
mod meeting;
mod moment;
mod pair;
mod part;
mod polyline;
mod posing;
mod round;
mod smooth;
mod stepped;
mod straight;
mod turn;
mod vector;

pub use mask::{Mask, MaskTooLarge};
pub use moment::Moment;
pub(super) use pair::sweep_boxes;
pub use pair::{Touch, overlap, sweep};
pub use part::Part;
pub use polyline::Polyline;
pub(super) use stepped::squeeze;

use crate::math::{Angle, FineAngle, Fixed, IVec2, PortableHasher, Rect};
use crate::motion::Pose;
use glam::BVec2;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// The space that a body takes up, around its own origin: any number of [`Part`]s. Cheap to clone.
///
/// ```
/// use beamtime::collision::{Part, Shape};
/// use beamtime::math::{ivec2, rect};
///
/// let tank = Shape::compound([rect(-8, 0, 16, 6).into(), Part::circle(ivec2(0, 0), 4)]);
/// assert_eq!(tank.bounds(), rect(-8, -4, 16, 10));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape(Storage);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Storage {
    /// Always a [`Part::Box`].
    Inline(Part),
    Shared(Arc<Compound>),
}

#[derive(Debug, PartialEq, Eq)]
struct Compound {
    /// Stands for the parts in the state hash, which is taken every tick.
    digest: u64,
    bounds: Rect,
    grain: Option<Grain>,
    parts: Box<[Part]>,
}

/// What skip analysis needs to know of some parts that are not empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Grain {
    /// The least width, and the least height.
    pub size: IVec2,
    pub only_boxes: bool,
}

impl Grain {
    #[inline]
    fn of(part: &Part) -> Option<Self> {
        let (bounds, only_boxes) = (part.bounds(), matches!(part, Part::Box(_)));
        (!bounds.is_empty()).then(|| Self { size: bounds.size(), only_boxes })
    }

    #[inline]
    pub fn with(self, other: Self) -> Self {
        Self { size: self.size.min(other.size), only_boxes: self.only_boxes & other.only_boxes }
    }
}

impl Hash for Compound {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.digest.hash(hasher);
    }
}

impl Shape {
    /// A shape of several parts, which hits name by their index. An empty part keeps its index and
    /// never collides. Parts after the 65,536th share the last index.
    pub fn compound(parts: impl IntoIterator<Item = impl Into<Part>>) -> Self {
        let parts: Box<[Part]> = parts.into_iter().map(Into::into).collect();
        if let [Part::Box(only)] = *parts {
            return only.into();
        }
        let bounds = parts.iter().map(Part::bounds).fold(Rect::EMPTY, Rect::union);
        let grain = parts.iter().filter_map(Grain::of).reduce(Grain::with);
        let mut hasher = PortableHasher::default();
        parts.iter().for_each(|part| part.hash(&mut hasher));
        Self(Storage::Shared(Arc::new(Compound { digest: hasher.finish(), bounds, grain, parts })))
    }

    /// The unit square at the origin. Against a mask, it probes a single pixel.
    pub fn point() -> Self {
        Part::point(IVec2::ZERO).into()
    }

    /// A disc around the origin.
    pub fn circle(radius: u16) -> Self {
        Part::circle(IVec2::ZERO, radius).into()
    }

    /// A line, one unit thick.
    pub fn segment(from: IVec2, to: IVec2) -> Self {
        Part::segment(from, to).into()
    }

    /// Lines through `points`, one unit thick. If it ends where it began, it is filled.
    pub fn polyline(points: impl IntoIterator<Item = impl Into<IVec2>>) -> Self {
        Polyline::new(points).into()
    }

    /// The filled outline through `corners` and back to the first.
    pub fn polygon(corners: impl IntoIterator<Item = impl Into<IVec2>>) -> Self {
        Polyline::closed(corners).into()
    }

    /// Lines through `corners` and back to the first, with nothing inside: the walls of an arena.
    pub fn outline(corners: impl IntoIterator<Item = impl Into<IVec2>>) -> Self {
        Polyline::closed(corners).hollow().into()
    }

    /// Only the edge of each part, one unit thick, so that what is inside hits it on the way out.
    ///
    /// ```
    /// # use beamtime::prelude::*;
    /// # use beamtime::collision::overlap;
    /// let court = Shape::from(Rect::centred(200, 100)).hollow();
    /// assert_eq!(overlap(&Shape::point(), &court, ivec2(98, 0)), None);
    /// assert_eq!(overlap(&Shape::point(), &court, ivec2(99, 0)), Some([0, 0]));
    /// ```
    pub fn hollow(&self) -> Self {
        Self::compound(self.parts().iter().map(Part::hollow))
    }

    /// The smallest box around all the parts.
    #[inline]
    pub fn bounds(&self) -> Rect {
        match &self.0 {
            Storage::Inline(part) => part.bounds(),
            Storage::Shared(compound) => compound.bounds,
        }
    }

    /// The parts, in the order given.
    #[inline]
    pub fn parts(&self) -> &[Part] {
        match &self.0 {
            Storage::Inline(part) => std::slice::from_ref(part),
            Storage::Shared(compound) => &compound.parts,
        }
    }

    /// The box, if the shape is just one.
    #[inline]
    pub fn as_box(&self) -> Option<Rect> {
        match self.0 {
            Storage::Inline(Part::Box(only)) => Some(only),
            _ => None,
        }
    }

    /// `None` if it covers nothing.
    #[inline]
    pub(super) fn grain(&self) -> Option<Grain> {
        match &self.0 {
            Storage::Inline(part) => Grain::of(part),
            Storage::Shared(compound) => compound.grain,
        }
    }

    #[inline]
    pub(super) fn copy_from(&mut self, other: &Self) {
        match (&mut self.0, &other.0) {
            (Storage::Inline(Part::Box(old)), Storage::Inline(Part::Box(new))) => *old = *new,
            (Storage::Shared(old), Storage::Shared(new)) if Arc::ptr_eq(old, new) => {}
            (old, new) => *old = new.clone(),
        }
    }

    /// The shape with x or y negated as `flip` says, and then turned about its origin.
    ///
    /// Flips and quarter turns are exact. Other angles round to whole units, and make a polygon of a box.
    pub fn transformed(&self, flip: BVec2, angle: Angle) -> Self {
        self.flipped_and_turned(flip, angle.into())
    }

    /// The shape at `zoom` times its size, about its origin. Lines stay one unit thick.
    pub fn zoomed(&self, zoom: Fixed) -> Result<Self, MaskTooLarge> {
        if zoom == Fixed::ONE {
            return Ok(self.clone());
        }
        let zoomed =
            |part: &Part| if zoom == 0 { Ok(Rect::EMPTY.into()) } else { part.zoomed(zoom.abs()) };
        let parts: Vec<Part> = self.parts().iter().map(zoomed).collect::<Result<_, _>>()?;
        Ok(Self::compound(parts).transformed(BVec2::splat(zoom < 0), Angle(0)))
    }

    /// The distance from the origin of the furthest point that a turn moves.
    pub(super) fn reach(&self) -> Fixed {
        self.parts().iter().map(Part::reach).fold(Fixed::ZERO, Fixed::max)
    }

    pub(super) fn has_mask(&self) -> bool {
        self.parts().iter().any(|part| matches!(part, Part::Mask(_)))
    }

    pub(super) fn largest_radius(&self) -> i32 {
        let radius = |part: &Part| if let Part::Circle { radius, .. } = *part { radius } else { 0 };
        self.parts().iter().map(radius).max().unwrap_or(0).into()
    }

    /// How many points a machine must work out to turn it. A mask is turned beforehand, and counts as one.
    pub(super) fn point_count(&self) -> usize {
        let points =
            |part: &Part| if let Part::Polyline(line) = part { line.points().len() } else { 1 };
        self.parts().iter().map(points).sum()
    }

    /// The shape, which is already zoomed, flipped and turned as `pose` says.
    pub(super) fn posed(&self, pose: &Pose) -> Self {
        self.flipped_and_turned(BVec2::new(pose.flip.x, pose.flip.y), pose.angle)
    }

    fn flipped_and_turned(&self, flip: BVec2, angle: FineAngle) -> Self {
        let turn = || turn::Turn::new(flip, angle);
        match &self.0 {
            _ if !flip.any() && angle == FineAngle::ZERO => self.clone(),
            Storage::Inline(part) => part.turned(turn()).into(),
            Storage::Shared(shared) => {
                Self::compound(shared.parts.iter().map(|part| part.turned(turn())))
            }
        }
    }
}

/// A shape that covers nothing.
impl Default for Shape {
    fn default() -> Self {
        Rect::EMPTY.into()
    }
}

impl<T: Into<Part>> From<T> for Shape {
    #[inline]
    fn from(part: T) -> Self {
        match part.into() {
            part @ Part::Box(_) => Self(Storage::Inline(part)),
            part => Self::compound([part]),
        }
    }
}

#[cfg(test)]
mod tests;
