//! What each routine gives for two parts.

use super::Moment;
use super::vector::Vector;

/// How two parts met.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub time: Moment,
    pub normal: Vector,
    pub at_end: bool,
}

impl Meeting {
    /// The meeting with two pieces taken as one.
    pub fn or(self, other: Self) -> Self {
        let first = if other.time < self.time { other } else { self };
        Self { at_end: self.at_end || other.at_end, ..first }
    }

    pub fn reversed(self) -> Self {
        Self { normal: -self.normal, ..self }
    }
}
