//! The state of the chips, for code that tests or inspects the picture.

use crate::Field;
use crate::chips::{Blitter, ChipRam, Video};
use crate::display::Layout;
use crate::stage::Stage;
use beamtime::prelude::*;
use std::collections::BTreeMap;

/// The picture that this tick's `Draw` has made, as the chips hold it.
#[derive(Resource)]
pub struct Chipset {
    pub(crate) ram: ChipRam,
    pub(crate) blitter: Blitter,
    pub(crate) stage: Stage,
    pub(crate) reserved: BTreeMap<&'static str, u32>,
}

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

impl Chipset {
    pub(crate) fn new(layout: Layout) -> Self {
        let (ram, blitter, reserved) = Default::default();
        Self { ram, blitter, stage: Stage::new(layout), reserved }
    }

    /// Chip RAM.
    pub fn ram(&self) -> &ChipRam {
        &self.ram
    }

    /// The playfields and sprites, in screen coordinates. The panel is not part of it.
    pub fn video(&self) -> &Video {
        &self.stage.video
    }

    /// The part of the world that [`video`](Self::video) shows.
    pub fn window(&self) -> Rect {
        self.video().window.moved(self.stage.camera)
    }

    /// Where `entity` is drawn, unless it is hidden or off the screen.
    pub fn placement(&self, entity: Entity) -> Option<Placement> {
        self.stage.placements.of(entity)
    }

    /// The value of the scenery's pixel at a place in the world, whatever is drawn over it.
    pub(crate) fn scenery_value(&self, field: Field, at: IVec2) -> u8 {
        self.stage.scenery_value(&self.ram, field, at)
    }

    /// How many bobs and lines of text are cut into a playfield.
    pub(crate) fn stamps(&self, field: Field) -> usize {
        self.stage.stamps(field)
    }

    /// Sets aside chip RAM for something other than pictures, in place of what `name` had before.
    pub fn reserve(&mut self, name: &'static str, bytes: u32) {
        self.reserved.insert(name, bytes);
    }

    /// The bytes of chip RAM in use.
    pub fn memory_used(&self) -> u32 {
        self.stage.memory.used()
    }
}
