//! The state of the chips, for code that tests or inspects the picture.

use crate::Field;
use crate::board::{Board, SharedBoard};
use crate::chips::{ChipRam, Video};
use crate::display::Layout;
use crate::stage::{Loader, Placement, Routines, Stage};
use beamtime::budget::{Bank, Bytes, Holds, Memory};
use beamtime::prelude::*;
use beamtime::profile::AddReportKey;
use std::collections::BTreeMap;
use std::hash::Hash;

const CHIP_RAM: Bank = Bank {
    key: "chip_ram",
    name: "chip RAM",
    limit: Bytes(ChipRam::BYTES),
    holds: Holds::Everything,
};

/// The picture that this tick's `Draw` has made, as the chips hold it.
#[derive(Resource)]
pub struct Chipset {
    pub(crate) ram: ChipRam,
    pub(crate) routines: Routines,
    pub(crate) stage: Stage,
    pub(crate) loader: Loader,
    reserved: BTreeMap<&'static str, u32>,
    /// The bytes of the runtime's code, records and lists.
    runtime: u64,
}

impl Chipset {
    pub(crate) fn new(layout: Layout, board: &mut Board) -> Self {
        let (ram, loader, reserved, runtime) = Default::default();
        Self {
            ram,
            routines: Routines::new(board),
            stage: Stage::new(layout),
            loader,
            reserved,
            runtime,
        }
    }

    /// The part of chip RAM that [`video`](Self::video) shows, without decoration.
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
        self.stage.scenery_value(field, at)
    }

    /// How many bobs and lines of text are cut into a playfield.
    pub(crate) fn stamps(&self, field: Field) -> usize {
        self.stage.stamps(field)
    }

    /// Sets aside chip RAM for something other than pictures, in place of what `name` had before.
    pub fn reserve(&mut self, name: &'static str, bytes: u32) {
        self.reserved.insert(name, bytes);
    }

    /// Counts `bytes` of chip RAM under `name` until the scene ends, unless it has been given the
    /// same name and `key` in this scene.
    pub fn keep(&mut self, name: &str, key: impl Hash, bytes: u32) {
        self.stage.memory.keep(name, key, bytes.into());
    }

    /// Lets go of all the pictures and sounds that are no longer in use, after a pause for loading.
    /// Another `Playfield` or display mode does the same by itself.
    pub fn begin_scene(&mut self) {
        self.loader.is_asked = true;
    }

    /// The bytes of chip RAM that the scene has needed so far, which may be more than there are.
    pub fn memory_used(&self) -> u32 {
        u32::try_from(self.stage.memory.used() + self.reserved_bytes()).unwrap_or(u32::MAX)
    }

    pub(crate) fn reserved_bytes(&self) -> u64 {
        self.runtime + self.reserved.values().copied().map(u64::from).sum::<u64>()
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.world_mut().resource_mut::<Memory>().add_bank(CHIP_RAM);
    app.add_report_key("chip_ram", |world| world.resource::<Chipset>().memory_used().into())
        .add_systems(beamtime::Decorate, count_bytes);
}

fn count_bytes(mut chipset: ResMut<Chipset>, board: Res<SharedBoard>, mut memory: ResMut<Memory>) {
    let board = board.lock();
    chipset.runtime = board.shares().map(|(_, bytes)| u64::from(bytes)).sum();
    let reserved = chipset.reserved.iter().map(|(&name, &bytes)| (name, bytes));
    let reserved = reserved.chain(board.shares()).map(|(name, bytes)| (name, bytes.into()));
    for (name, bytes) in chipset.stage.memory.shares().chain(reserved) {
        memory.set(CHIP_RAM, name, Bytes(u32::try_from(bytes).unwrap_or(u32::MAX)));
    }
}
