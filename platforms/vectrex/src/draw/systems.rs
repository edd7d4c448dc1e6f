//! The systems that freeze each tick's picture and charge it to the ledger.

use super::library::{Library, Pose};
use super::page::BeamPage;
use super::tube::Tube;
use super::{
    Decoration, DrawError, DrawMethod, Frames, Hidden, Intensity, Label, Planner, Text, Zoom,
};
use crate::VectorShape;
use crate::beam::Console;
use crate::compile::LIST_START;
use crate::machine::UPKEEP;
use crate::phosphor::VIEW;
use beamtime::budget::{Category, Cycles, Gate, Ledger, Price, intern};
use beamtime::motion::{Camera, Poses, Position, Rotation, SpawnOrder};
use beamtime::profile::overlay::AddPage;
use beamtime::screen::Screen;
use beamtime::{Counters, Decorate, Draw, Problems};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{QueryData, QueryFilter};
use bevy_ecs::system::SystemParam;
use rustc_hash::FxHashMap;
use std::cmp::Ordering::Equal;

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(Screen::new::<Tube>(VIEW))
        .insert_resource(Planner::new(DrawMethod::default(), Console::default()))
        .init_resource::<Libraries>()
        .add_page::<BeamPage>()
        .add_systems(Draw, draw)
        .add_systems(Decorate, (decorate, show).chain());
}

/// A library for each method and console that the run has used.
#[derive(Resource, Default)]
pub(crate) struct Libraries(FxHashMap<(DrawMethod, Console), Library>);

impl Libraries {
    fn get(&mut self, method: DrawMethod, console: Console) -> &mut Library {
        self.0.entry((method, console)).or_insert_with(|| Library::new(method, console))
    }

    /// The bytes of ROM of the largest.
    pub fn rom(&self) -> usize {
        self.0.values().map(|library| library.rom).max().unwrap_or(0)
    }
}

#[derive(QueryData)]
struct Look {
    entity: Entity,
    order: &'static SpawnOrder,
    shape: Option<&'static VectorShape>,
    frames: Option<&'static Frames>,
    text: Option<&'static Text>,
    intensity: Option<&'static Intensity>,
    label: Option<&'static Label>,
    name: Option<&'static Name>,
}

type Drawn = (With<Position>, Or<(With<VectorShape>, With<Frames>, With<Text>)>);

impl LookItem<'_, '_> {
    fn label(&self) -> &'static str {
        self.label.map_or(if self.text.is_some() { "text" } else { "shapes" }, |label| label.0)
    }

    fn frame(&self, frame: usize) -> Option<&VectorShape> {
        let frames = &self.frames?.0;
        frames.get(frame.checked_rem(frames.len())?)
    }

    fn plan(
        &self,
        poses: &Poses,
        planner: &mut Planner,
        library: &mut Library,
    ) -> Result<(), DrawError> {
        let seen = poses.of(self.entity);
        let pose =
            Pose { flip: seen.flip, rotation: Rotation(seen.angle()), zoom: Zoom(seen.zoom) };
        let at = seen.on_screen;
        planner.intensity(self.intensity.copied().unwrap_or_default().0)?;
        for shape in self.shape.into_iter().chain(self.frame(seen.frame)) {
            let (drawing, library) = library.drawing(self.label(), shape, pose)?;
            planner.shape(drawing, at, library);
        }
        self.text.map_or(Ok(()), |text| planner.text(text, at, library))
    }
}

/// What both drawing systems work with.
#[derive(SystemParam)]
struct Artist<'w, 's> {
    planner: ResMut<'w, Planner>,
    libraries: ResMut<'w, Libraries>,
    method: Res<'w, DrawMethod>,
    console: Res<'w, Console>,
    poses: Poses<'w, 's>,
    screen: Res<'w, Screen>,
    ledger: ResMut<'w, Ledger>,
    counters: ResMut<'w, Counters>,
    problems: ResMut<'w, Problems>,
    spans: Local<'s, FxHashMap<&'static str, &'static str>>,
}

impl Artist<'_, '_> {
    /// Plans the entities, label by label and oldest first. With a `gate`, each must be admitted.
    fn draw<F: QueryFilter>(&mut self, looks: &Query<Look, F>, gate: Option<&Gate>) {
        let looks: Vec<_> = looks.iter().collect();
        let mut order: Vec<_> =
            looks.iter().map(|look| (look.label(), *look.order, look)).collect();
        // Equal labels nearly always share an address, which is quicker to compare than their text.
        let labels = |a: &str, b: &str| if std::ptr::eq(a, b) { Equal } else { a.cmp(b) };
        order.sort_unstable_by(|a, b| labels(a.0, b.0).then(a.1.cmp(&b.1)));
        for group in order.chunk_by(|a, b| labels(a.0, b.0).is_eq()) {
            let label = group[0].0;
            let span = *self.spans.entry(label).or_insert_with(|| intern(&format!("draw/{label}")));
            let start = self.planner.now();
            for (.., look) in group {
                if let Err(error) = self.draw_one(look, span, gate, start) {
                    let name = look
                        .name
                        .map_or(format!("an entity of `{span}`"), |name| format!("`{name}`"));
                    self.problems.fail(format!("the Vectrex cannot draw {name}: {error}."));
                    self.planner.discard();
                }
            }
            self.charge(span, self.planner.now() - start);
        }
    }

    /// Plans one entity of a span that began at `start`, and is not yet in the ledger.
    fn draw_one(
        &mut self,
        look: &LookItem,
        span: &'static str,
        gate: Option<&Gate>,
        start: Cycles,
    ) -> Result<(), DrawError> {
        let planner = &mut *self.planner;
        if gate.is_some() {
            planner.gate();
        }
        look.plan(&self.poses, planner, self.libraries.get(planner.method, *self.console))?;
        let admitted = |gate: &Gate| gate.admits(&self.ledger, planner.now() - start);
        if planner.shows_anything() && gate.is_none_or(admitted) {
            planner.keep(span, look.name.filter(|_| self.screen.is_wanted()).cloned());
        } else {
            planner.discard();
        }
        Ok(())
    }

    fn charge(&mut self, name: &'static str, cycles: Cycles) {
        self.ledger
            .charge(Category::Draw, Price { name, cycles, basis: self.planner.method.basis() });
    }
}

fn draw(mut artist: Artist, looks: Query<Look, (Drawn, Without<Hidden>, Without<Decoration>)>) {
    if let Err(error) = artist.console.check() {
        return artist.problems.fail(error);
    }
    artist.ledger.charge(Category::Upkeep, UPKEEP);
    let library = artist.libraries.get(*artist.method, *artist.console);
    artist.planner.begin(library, artist.ledger.floating());
    if *artist.method != DrawMethod::Bios {
        artist.charge("draw/list", LIST_START);
    }
    let start = artist.ledger.total();
    artist.draw(&looks, None);
    artist.planner.stop_hiding();
    for hiding in &artist.planner.hidden {
        artist.ledger.hide(hiding.job, start + hiding.start, hiding.cycles);
    }
}

fn decorate(
    mut artist: Artist,
    looks: Query<Look, (Drawn, Without<Hidden>, With<Decoration>)>,
    gate: Res<Gate>,
) {
    if artist.console.check().is_ok() {
        artist.draw(&looks, Some(&gate));
    }
    let lit_strokes = artist.planner.list.objects.iter().map(|object| object.lit_strokes).sum();
    artist.counters.add("lit_strokes", lit_strokes);
}

fn show(mut planner: ResMut<Planner>, camera: Res<Camera>, mut screen: ResMut<Screen>) {
    screen.scroll_to(VIEW.world.min + camera.scroll());
    planner.longest_list = planner.longest_list.max(planner.list.bytes());
    screen.show(|| planner.list.clone());
}
