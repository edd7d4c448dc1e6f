//! Collision masks from pictures.

use super::Frame;
use crate::collision::Mask;
use crate::math::{IVec2, Rect};

impl Mask {
    /// The pixels of a picture that are neither transparent nor colour 0, with its top left at the origin.
    ///
    /// Add [`filled`](Self::filled) to close the holes, or pass a contour that was drawn separately.
    pub fn non_zero(frame: &Frame) -> Self {
        let area = Rect { min: IVec2::ZERO, max: frame.size() };
        Self::trimmed(area, |at| frame.pixel(at.x, at.y).is_some_and(|index| index != 0))
    }
}
