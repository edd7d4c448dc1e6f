//! Makes each tick's picture in chip RAM, as a game on the machine would, and charges for it.

mod backdrop;
mod bitmap;
mod colouring;
mod cutout;
mod decoration;
mod inks;
mod lettering;
mod loading;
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
mod sprites;
mod worker;

pub(crate) use colouring::List as ColourList;
pub(crate) use loading::Loader;
pub(crate) use multiplexer::Shortage;

use crate::chips::Video;
use crate::display::Layout;
use crate::scanout::{self, Scanout};
use crate::{Bus, Chipset, Field, Palette, Placement};
use beamtime::budget::Gate;
use beamtime::prelude::*;
use beamtime::screen::Screen;
use beamtime::{Decorate, Draw};
use cutout::{BobSheet, Cutout};
use rustc_hash::FxHashMap;
use scene::Scene;
use std::sync::Arc;
use worker::Worker;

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
    scrolls: bool,

    bobs: Vec<Stamp>,
    dots: Vec<Plot>,
    lines_of_text: Vec<(lettering::Line, Owner)>,
    culled: usize,
    multiplexer: multiplexer::Multiplexer,
    crowding: sprites::Crowding,
    decorations: Vec<(Owner, decoration::Extra)>,
    warnings: Vec<String>,

    pub camera: IVec2,
    pub placements: Placements,
    pub video: Video,
    pub colouring: colouring::Colouring,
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
}

/// A bob that is on the screen.
struct Stamp {
    owner: Owner,
    layer: i8,
    field: Field,
    cutout: Cutout,
    /// A bit for each pixel value that it has.
    values: u64,
}

/// A dot that is on the screen.
struct Plot {
    owner: Owner,
    field: Field,
    area: Rect,
    colour: u8,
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
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Draw, draw.in_set(crate::runtime::Phase::Picture))
        .add_systems(Decorate, (decorate, show).chain());
}

fn draw(
    scene: Scene,
    mut chipset: ResMut<Chipset>,
    (bus, mut ledger): (Res<Bus>, ResMut<Ledger>),
    (mut counters, mut problems): (ResMut<Counters>, ResMut<Problems>),
) {
    let load = match loading::prepare(&mut chipset, &scene) {
        Ok(load) => load,
        Err(error) => return problems.fail(error),
    };
    let Chipset { ram, blitter, stage, .. } = &mut *chipset;
    let mut worker = Worker::new(ram, blitter, &bus, &mut ledger);
    stage.paint(&mut worker, &scene, load.is_some());
    let drawing = worker.loading;
    stage.crowding.report(&mut counters, &mut problems);
    stage.warnings.drain(..).for_each(|warning| problems.warn(warning));
    if let Some(load) = load {
        load.account(drawing, &mut ledger, &mut problems);
    }
}

fn decorate(
    mut chipset: ResMut<Chipset>,
    (bus, mut ledger, gate): (Res<Bus>, ResMut<Ledger>, Res<Gate>),
) {
    let Chipset { ram, blitter, stage, .. } = &mut *chipset;
    stage.decorate(&mut Worker::new(ram, blitter, &bus, &mut ledger), &gate);
}

fn show(
    chipset: Res<Chipset>,
    mut screen: ResMut<Screen>,
    mut palette: ResMut<Palette>,
    (tick, mut last): (Res<Tick>, Local<Option<Tick>>),
) {
    let Chipset { ram, stage, .. } = &*chipset;
    if screen.view().world.size() != stage.layout.screen().size() {
        let is_wanted = screen.is_wanted();
        *screen = scanout::screen(stage.layout);
        screen.want(is_wanted);
    }
    screen.scroll_to(stage.camera);
    screen.show(|| Scanout::capture(stage, ram));
    let palette = palette.bypass_change_detection();
    palette.latest = stage.colouring.plain;
    // A paused game is drawn again and again in the same tick.
    if last.replace(*tick) != Some(*tick) {
        palette.advance();
    }
}
