//! Makes each tick's picture in chip RAM, as a game on the machine would, and charges for it.

mod bitmap;
mod cutout;
mod inks;
mod memory;
mod multiplexer;
mod paint;
mod panel;
mod planar;
mod prepare;
pub(crate) mod prices;
mod ring;
mod scene;
mod scenery;
mod scroller;
mod sprite_sheet;
mod worker;

use crate::chips::Video;
use crate::display::{ColourChange, DisplayError, Layout, REGISTERS};
use crate::scanout::Scanout;
use crate::{Bus, Chipset, Field, Placement, Rgb12};
use beamtime::prelude::*;
use beamtime::screen::Screen;
use cutout::{BobSheet, Cutout};
use rustc_hash::FxHashMap;
use scene::Scene;
use std::sync::Arc;
use worker::Worker;

/// Loading again within this many ticks is not a change of level.
const LOADING_PAUSE: u64 = 5;
const FREQUENT_LOADING: &str = "the Amiga's pictures were loaded twice within 5 ticks, and loading \
    is not charged to any frame. It happens when a `Playfield` gets another picture, or when old \
    pictures must go to make room in chip RAM or the palette. Move bobs or change tiles instead.";

/// All that is loaded for the display, and the last picture that was made from it.
#[derive(Default)]
pub(crate) struct Stage {
    pub layout: Layout,
    pub memory: memory::Memory,
    pub panel: panel::Panel,
    inks: inks::Inks,
    /// One for each of the layout's fields, once they are loaded.
    bitmaps: Vec<bitmap::Bitmap>,
    /// By image id, flip, playfield and planes.
    bob_sheets: FxHashMap<(usize, Flip, Field, u8), BobSheet>,
    sprite_sheets: FxHashMap<(usize, Flip), Arc<sprite_sheet::SpriteSheet>>,
    /// Whether the planes are fetched a word early, as sideways scrolling needs.
    scrolls: bool,

    bobs: Vec<Stamp>,
    dots: Vec<(Field, Rect, u8)>,
    lines_of_text: Vec<Cutout>,
    /// A hash of each text in the playfield.
    texts_set: Vec<u64>,
    new_glyphs: usize,
    culled: usize,
    multiplexer: multiplexer::Multiplexer,

    pub camera: IVec2,
    pub placements: Placements,
    pub video: Video,
    /// The registers at the top of the screen, and their changes from there down.
    pub colours: [Rgb12; REGISTERS],
    pub changes: Vec<ColourChange>,
    /// The same, in the copper list of each buffer.
    written: [Option<([Rgb12; REGISTERS], Vec<ColourChange>)>; 2],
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

/// A bob that is on the screen.
struct Stamp {
    layer: i8,
    order: SpawnOrder,
    field: Field,
    cutout: Cutout,
}

impl Stage {
    pub fn new(layout: Layout) -> Self {
        let video = Video { window: layout.window(), dual: layout.dual, ..Video::default() };
        Self { layout, video, ..Self::default() }
    }
}

pub(crate) fn draw(
    scene: Scene,
    mut chipset: ResMut<Chipset>,
    (bus, mut ledger): (Res<Bus>, ResMut<Ledger>),
    (mut screen, mut problems): (ResMut<Screen>, ResMut<Problems>),
    (tick, mut last_load): (Res<Tick>, Local<Option<u64>>),
) {
    match prepare(&mut chipset, &scene) {
        Err(error) => return problems.fail(error),
        Ok(Loaded::Afresh)
            if last_load.replace(tick.0).is_some_and(|last| tick.0 < last + LOADING_PAUSE) =>
        {
            problems.warn(FREQUENT_LOADING);
        }
        Ok(_) => {}
    }
    let Chipset { ram, blitter, stage, .. } = &mut *chipset;
    stage.paint(&mut Worker::new(ram, blitter, &bus, &mut ledger));
    screen.scroll_to(stage.camera);
    screen.show(|| Scanout::capture(stage, ram));
}

enum Loaded {
    AsBefore,
    Afresh,
}

/// Pictures stay loaded until the scenery changes, or something new finds no room beside them.
fn prepare(chipset: &mut Chipset, scene: &Scene) -> Result<Loaded, DisplayError> {
    let Chipset { ram, stage, reserved, .. } = chipset;
    let backdrops = scene.backdrops(stage.layout)?;
    if !stage.is_stale(&backdrops) && stage.prepare(scene, &backdrops, reserved, ram).is_ok() {
        return Ok(Loaded::AsBefore);
    }
    *stage = Stage::new(stage.layout);
    stage.prepare(scene, &backdrops, reserved, ram).map(|()| Loaded::Afresh)
}
