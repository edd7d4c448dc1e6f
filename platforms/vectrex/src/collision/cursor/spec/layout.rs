//! How a routine is arranged.

use beamtime::math::Rect;

/// How a routine chooses its pairs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Every pair.
    Scan,
    /// One shot that stays low, against the targets that are not above it.
    Lone,
    /// Shots sorted by height, and each target's proof that it is clear of them.
    Cursor,
}

/// The choices that a routine's state depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub method: Method,
    /// Whether the shots are the rule's second group.
    pub swapped: bool,
    /// Where a target's position must be, from a shot's, for any of their shapes to overlap.
    pub envelope: Rect,
    /// Whether it finds where a target is by codes, and not by comparing with areas.
    pub coded: bool,
}

impl Layout {
    /// The rule's groups as shots and targets, or the other way round.
    pub fn arrange<T>(&self, [first, second]: [T; 2]) -> [T; 2] {
        if self.swapped { [second, first] } else { [first, second] }
    }

    /// The size of the envelope.
    pub fn size(&self) -> [u8; 2] {
        self.envelope.size().to_array().map(|side| side as u8)
    }

    /// The envelope's lowest corner, for a shot at `position`.
    pub fn corner(&self, position: [u8; 2]) -> [u8; 2] {
        [0, 1].map(|axis| position[axis].wrapping_add(self.envelope.min[axis] as u8))
    }
}
