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
mod places;
mod planar;
mod prepare;
mod prices;
mod readout;
mod routines;
mod scene;
mod scenery;
mod scroller;
mod sprite_sheet;
mod sprites;
mod worker;

pub(crate) use loading::Loader;
pub(crate) use multiplexer::Shortage;
pub(crate) use readout::Readout;
pub(crate) use routines::Routines;

use crate::board::{Board, SharedBoard};
use crate::chips::Video;
use crate::display::{DisplayError, Layout};
use crate::scanout::{self, Scanout};
use crate::{Bus, Chipset, Palette, Placement};
use beamtime::budget::Gate;
use beamtime::prelude::*;
use beamtime::screen::Screen;
use beamtime::{Decorate, Draw};
use cutout::{BobSheet, Cutout};
use rustc_hash::FxHashMap;
use scene::Scene;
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

/// Where each entity is drawn. One with several pictures counts as the first that was listed.
#[derive(Default)]
pub(crate) struct Placements(FxHashMap<Entity, Placement>);

impl Placements {
    pub fn of(&self, entity: Entity) -> Option<Placement> {
        self.0.get(&entity).copied()
    }

    fn add(&mut self, entity: Entity, placement: Placement) {
        self.0.entry(entity).or_insert(placement);
    }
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

    /// How many pairs of sprite channels are in front of the front playfield, and of the back one.
    pub fn pairs_in_front(&self) -> [u8; 2] {
        self.multiplexer.pairs_in_front
    }

    /// Does `work` with a worker, which has the stage's memory meanwhile.
    fn work<T>(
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

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Draw, draw.in_set(crate::runtime::Phase::Picture))
        .add_systems(Decorate, (decorate, show).chain());
}

fn draw(
    scene: Scene,
    (mut chipset, board): (ResMut<Chipset>, Res<SharedBoard>),
    (bus, mut ledger): (Res<Bus>, ResMut<Ledger>),
    (mut counters, mut problems): (ResMut<Counters>, ResMut<Problems>),
) {
    let board = &mut *board.lock();
    let mut draw = || {
        let load = loading::prepare(&mut chipset, &scene, board)?;
        let Chipset { ram, routines, stage, .. } = &mut *chipset;
        let drawing = stage.work(board, routines, (&bus, &mut ledger), |stage, worker| {
            let first =
                load.as_ref().map(|_| worker.while_loading(|it| stage.paint_first_screen(it)));
            let time = first.transpose()?.unwrap_or_default();
            stage.paint(worker, &scene).map(|()| time)
        })?;
        stage.bitmaps.iter().for_each(|bitmap| bitmap.copy_to(ram, board));
        stage.crowding.report(&mut counters, &mut problems);
        stage.warnings.drain(..).for_each(|warning| problems.warn(warning));
        load.into_iter().for_each(|load| load.account(drawing, &mut ledger, &mut problems));
        Outcome::Ok(())
    };
    if let Err(error) = draw() {
        // What was half laid out is of no use. A run goes on if the fault was in reloaded art.
        let memory = std::mem::take(&mut chipset.stage.memory);
        chipset.stage = Stage { memory, ..Stage::new(chipset.stage.layout) };
        chipset.begin_scene();
        problems.fail(error);
    }
}

fn decorate(
    (mut chipset, board): (ResMut<Chipset>, Res<SharedBoard>),
    (bus, mut ledger, gate): (Res<Bus>, ResMut<Ledger>, Res<Gate>),
    mut problems: ResMut<Problems>,
) {
    let Chipset { routines, stage, .. } = &mut *chipset;
    let decorate = |stage: &mut Stage, worker: &mut Worker| stage.decorate(worker, &gate);
    if let Err(error) = stage.work(&mut board.lock(), routines, (&bus, &mut ledger), decorate) {
        problems.fail(error);
    }
}

fn show(
    (chipset, board): (Res<Chipset>, Res<SharedBoard>),
    mut screen: ResMut<Screen>,
    mut palette: ResMut<Palette>,
    (tick, mut last): (Res<Tick>, Local<Option<Tick>>),
) {
    let stage = &chipset.stage;
    if screen.view().world.size() != stage.layout.screen().size() {
        let is_wanted = screen.is_wanted();
        *screen = scanout::screen(stage.layout);
        screen.want(is_wanted);
    }
    screen.scroll_to(stage.camera);
    screen.show(|| Scanout::capture(stage, board.lock().ram()));
    let palette = palette.bypass_change_detection();
    palette.latest = stage.colouring.plain;
    // A paused game is drawn again and again in the same tick.
    if last.replace(*tick) != Some(*tick) {
        palette.advance();
    }
}
