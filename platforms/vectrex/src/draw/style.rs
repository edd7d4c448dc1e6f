//! What is done to a picture beforehand, and what is left for the runtime to do.

use super::{Angles, DrawError, MOST_ZOOM};
use crate::VectorShape;
use crate::beam::UNIT;
use crate::compile::Line;
use beamtime::math::{Fixed, FixedVec2, IVec2, ivec2};
use beamtime::motion::{Flip, Pose};

/// Each style of a picture is a look of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Style {
    pub flip: Flip,
    /// Whether the look turns by the record's angle.
    pub turned: bool,
    /// How many copies it should keep for that, if the game has said.
    pub angles: Option<Angles>,
    /// For a look that zooms: the power of two above the zoom, from which it shrinks.
    size: Option<Fixed>,
}

impl Style {
    pub const UPRIGHT: Self =
        Self { flip: Flip { x: false, y: false }, turned: false, angles: None, size: None };

    /// The style for a pose, or `None` if its zoom is 0.
    pub fn of(
        pose: &Pose,
        turned: bool,
        angles: Option<Angles>,
    ) -> Result<Option<Self>, DrawError> {
        let zoom = pose.zoom.abs();
        if zoom > Fixed::new(MOST_ZOOM as i32) {
            return Err(DrawError::TooZoomed(zoom.round() as u32));
        } else if angles == Some(Angles(0)) {
            return Err(DrawError::NoAngles);
        }
        let inverted = pose.zoom < Fixed::ZERO;
        Ok(zoom.to_bits().checked_ilog2().map(|doublings| Self {
            flip: Flip { x: pose.flip.x != inverted, y: pose.flip.y != inverted },
            turned,
            angles: angles.filter(|_| turned && zoom == Fixed::ONE),
            size: (zoom != Fixed::ONE).then_some(Fixed::from_bits(2 << doublings)),
        }))
    }

    pub fn is_zoomed(self) -> bool {
        self.size.is_some()
    }

    /// Whether the runtime has anything to do to the picture.
    pub fn is_posed(self) -> bool {
        self.turned || self.is_zoomed()
    }

    /// The beam units that one unit of the shape comes to.
    pub fn unit(self) -> i32 {
        (self.size.unwrap_or(Fixed::ONE) * UNIT).floor()
    }

    pub fn flipped(self, shape: &VectorShape) -> VectorShape {
        let shape = if self.flip.x { shape.flipped_x() } else { shape.clone() };
        if self.flip.y { shape.flipped_y() } else { shape }
    }

    /// The lines of a shape that is already flipped, in beam units.
    pub fn lines(self, shape: &VectorShape) -> Vec<Line> {
        let scaled =
            |side: Fixed| ((i64::from(side.to_bits()) * i64::from(self.unit()) + 128) >> 8) as i32;
        let line = |points: &[FixedVec2]| {
            let mut line: Vec<IVec2> =
                points.iter().map(|point| ivec2(scaled(point.x), scaled(point.y))).collect();
            line.dedup();
            line
        };
        shape.lines().map(line).collect()
    }
}
