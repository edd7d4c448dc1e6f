//! Where each entity has been drawn.

use crate::Field;
use beamtime::prelude::*;
use rustc_hash::FxHashMap;

/// Where in the hardware an entity is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// By sprite DMA.
    Sprite {
        /// Bit n is set if it uses channel n.
        channels: u8,
    },
    /// In the planes of a playfield.
    Playfield {
        /// Which playfield.
        field: Field,
        /// Bit n is set if it can leave the value n in a pixel of that playfield.
        values: u64,
    },
}

/// Where each entity is drawn. One with several pictures counts as the first that was listed.
#[derive(Default)]
pub(crate) struct Placements(FxHashMap<Entity, Placement>);

impl Placements {
    pub fn of(&self, entity: Entity) -> Option<Placement> {
        self.0.get(&entity).copied()
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    pub(super) fn add(&mut self, entity: Entity, placement: Placement) {
        self.0.entry(entity).or_insert(placement);
    }
}
