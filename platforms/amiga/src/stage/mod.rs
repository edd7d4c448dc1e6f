//! Makes each tick's picture in chip RAM, as a game on the machine would, and charges for it.

mod backdrop;
mod bitmap;
mod bobs;
mod colouring;
mod copper;
mod cutout;
mod decoration;
mod dots;
mod inks;
mod lettering;
mod loading;
mod memory;
mod multiplexer;
mod paint;
mod panel;
mod placements;
mod places;
mod planar;
mod prepare;
mod prices;
mod readout;
mod routines;
mod scene;
mod scenery;
mod scroller;
mod shape;
mod sprite_sheet;
mod sprites;
mod worker;

pub use placements::Placement;

pub(crate) use loading::Loader;
pub(crate) use readout::Readout;
pub(crate) use routines::Routines;
pub(crate) use scene::Scene;

use crate::board::Board;
use crate::chips::{ChipRam, Video};
use crate::display::{DisplayError, Layout, REGISTERS};
use crate::{Bus, Rgb12};
use beamtime::prelude::*;
use cutout::{BobSheet, Cutout};
use placements::Placements;
use rustc_hash::FxHashMap;
use std::sync::Arc;
use worker::Worker;

type Outcome = Result<(), DisplayError>;

/// All that is loaded for the display, and the last picture that was made from it.
#[derive(Default)]
pub(crate) struct Stage {
    pub layout: Layout,
    pub memory: memory::Memory,
    pub panel: panel::Panel,
    inks: inks::Inks,
    /// One for each of the layout's fields, once they are loaded.
    bitmaps: Vec<bitmap::Bitmap>,
    bob_sheets: FxHashMap<cutout::SheetKey, BobSheet>,
    /// By image id and flip.
    sprite_sheets: FxHashMap<(usize, Flip), Arc<sprite_sheet::SpriteSheet>>,
    lettering: lettering::Lettering,
    /// Whether the planes are fetched a word early, as sideways scrolling needs.
    pub scrolls: bool,

    frames: cutout::Frames,
    copper: copper::Copper,
    /// The list of the sprites that have channels. Decoration has a second.
    sprite_uses: [memory::Block; 2],

    places: places::Places,
    /// Each playfield's bobs, and then those that are decoration. The same for text.
    bobs: [[bobs::BobList; 2]; 2],
    text: [bobs::BobList; 2],
    dots: [dots::Dots; 2],
    /// What is off the screen, and is given to no routine.
    culled: usize,
    multiplexer: multiplexer::Multiplexer,
    crowding: sprites::Crowding,
    /// The sprites that are decoration.
    late_sprites: Vec<multiplexer::Request>,
    warnings: Vec<String>,

    pub camera: IVec2,
    pub placements: Placements,
    pub video: Video,
    pub readout: Readout,
    colouring: colouring::Colouring,
}

/// The entity that something is drawn for.
#[derive(Clone, Copy)]
struct Owner {
    entity: Entity,
    order: SpawnOrder,
    label: Option<Label>,
    /// Its position on the screen.
    at: IVec2,
    /// The address of its record, if it has one.
    record: Option<u32>,
}

/// A bob, or a line of text.
struct Stamp {
    owner: Owner,
    layer: i8,
    /// Which of its owner's shapes it is.
    part: u32,
    cutout: Cutout,
    /// A bit for each pixel value that it has.
    values: u64,
    /// The addresses of its position and of its frame.
    record: u32,
    frame: u32,
    is_seen: bool,
    /// The key by which a line of text is set.
    key: Option<u64>,
}

impl Stamp {
    /// The lowest is drawn first.
    fn rank(&self) -> (i8, SpawnOrder, u32) {
        (self.layer, self.owner.order, self.part)
    }
}

impl Stage {
    pub fn new(layout: Layout) -> Self {
        let video = Video { window: layout.window(), dual: layout.dual, ..Video::default() };
        Self { layout, video, ..Self::default() }
    }

    /// Forgets all but the scene's account of its memory.
    pub fn start_again(&mut self, layout: Layout) {
        *self = Self { memory: std::mem::take(&mut self.memory), ..Self::new(layout) };
    }

    /// The colour registers, before any fade.
    pub fn registers(&self) -> [Rgb12; REGISTERS] {
        self.colouring.plain
    }

    /// Copies the buffers that have just been drawn to the same places in `ram`.
    pub fn copy_to(&self, ram: &mut ChipRam, board: &Board) {
        self.bitmaps.iter().for_each(|bitmap| bitmap.copy_to(ram, board));
    }

    /// Says what could not be shown as the game asked.
    pub fn report(&mut self, counters: &mut Counters, problems: &mut Problems) {
        self.crowding.report(counters, problems);
        self.warnings.drain(..).for_each(|warning| problems.warn(warning));
    }

    /// How many pairs of sprite channels are in front of the front playfield, and of the back one.
    pub fn pairs_in_front(&self) -> [u8; 2] {
        self.multiplexer.pairs_in_front
    }

    /// Does `work` with a worker, which has the stage's memory meanwhile.
    pub fn work<T>(
        &mut self,
        board: &mut Board,
        routines: &mut Routines,
        (bus, ledger): (&Bus, &mut Ledger),
        work: impl FnOnce(&mut Self, &mut Worker) -> T,
    ) -> T {
        let mut memory = std::mem::take(&mut self.memory);
        let result = work(self, &mut Worker::new(board, &mut memory, routines, bus, ledger));
        self.memory = memory;
        result
    }
}
