//! What each wave holds.

use crate::megablast::MAX_ENEMIES;
use beamtime_vectrex::prelude::*;

/// The wave under way.
#[derive(Resource, Debug, Default)]
pub(super) struct Wave {
    /// From 1; 0 before the first.
    pub number: u32,
    /// The ticks since it began.
    pub age: u32,
    pub destroyed: usize,
    pub launched: usize,
}

impl Wave {
    /// Starts so that the next wave is `number`.
    pub(super) fn before(number: u32) -> Self {
        Self { number: number - 1, launched: MAX_ENEMIES, ..Self::default() }
    }

    /// A raid flies through without firing, for points.
    pub(super) fn is_raid(&self) -> bool {
        self.number % 5 == 3
    }

    pub(super) fn has_mothership(&self) -> bool {
        self.number.is_multiple_of(5)
    }

    /// The enemies' units a tick.
    pub(super) fn speed(&self) -> Fixed {
        Fixed::ratio(20 + self.number.min(20) as i32, 10)
    }

    pub(super) fn size(&self) -> usize {
        if self.has_mothership() { 8 } else { MAX_ENEMIES }
    }

    pub(super) fn title(&self) -> String {
        match (self.is_raid(), self.has_mothership()) {
            (true, _) => "RAID".into(),
            (_, true) => "MOTHERSHIP".into(),
            _ => format!("WAVE {}", self.number),
        }
    }
}
