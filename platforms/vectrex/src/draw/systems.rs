//! The systems that draw each tick's picture and charge it to the ledger.

use super::library::span;
use super::list::DisplayList;
use super::page::BeamPage;
use super::pass::Pass;
use super::tube::Tube;
use super::waits::Waits;
use super::{Artist, DrawMethod, entities};
use crate::beam::Console;
use crate::board::{Arg, Board};
use crate::phosphor::VIEW;
use crate::runtime::{Layer, Phase, Pools, Runtime, SharedRuntime, States};
use beamtime::budget::{Category, Cycles, Gate, Ledger, Price};
use beamtime::motion::Camera;
use beamtime::profile::overlay::AddPage;
use beamtime::screen::Screen;
use beamtime::{Counters, Decorate, Draw, Problems};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use rustc_hash::FxHashMap;

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(Screen::new::<Tube>(VIEW))
        .init_resource::<Artist>()
        .init_resource::<Frame>()
        .add_page::<BeamPage>()
        .add_systems(
            Draw,
            ((prepare, entities::read).chain().in_set(Phase::Prepare), draw.in_set(Phase::Picture)),
        )
        .add_systems(Decorate, (decorate, show).chain());
}

/// The frame that is being drawn.
#[derive(Resource, Default)]
pub(super) struct Frame {
    pub list: DisplayList,
    /// The places of the pools' lists in the order of their labels, and each one's span.
    order: Vec<usize>,
    spans: Vec<&'static str>,
}

impl Frame {
    fn charge(&self, ledger: &mut Ledger, list: usize, cycles: Cycles) {
        ledger.charge(
            Category::Draw,
            Price { name: self.spans[list], cycles, basis: self.list.method.basis() },
        );
    }

    /// Takes in any lists that are new.
    fn follow(&mut self, pools: &Pools) {
        for (place, list) in pools.lists().iter().enumerate().skip(self.spans.len()) {
            self.spans.push(span(list.kind.family.label));
            self.order.push(place);
            self.order.sort_by_key(|&list| self.spans[list]);
        }
    }
}

fn prepare(
    runtime: Res<SharedRuntime>,
    mut artist: ResMut<Artist>,
    (method, console, camera): (Res<DrawMethod>, Res<Console>, Res<Camera>),
    mut problems: ResMut<Problems>,
    mut camera_address: Local<Option<u16>>,
) {
    let board = &mut runtime.lock().board;
    let console = console.check().map(|()| *console).unwrap_or_else(|error| {
        problems.fail(error);
        Console::default()
    });
    artist.begin(board, *method, console);
    let (address, scroll) =
        (*camera_address.get_or_insert_with(|| board.address("camera_y")), camera.scroll());
    board.decide(
        address,
        [scroll.y, scroll.x].map(|side| (side as u16).to_be_bytes()).as_flattened(),
    );
}

fn draw(
    runtime: Res<SharedRuntime>,
    mut artist: ResMut<Artist>,
    mut frame: ResMut<Frame>,
    mut ledger: ResMut<Ledger>,
) {
    let (Runtime { board, pools }, frame) = (&mut *runtime.lock(), &mut *frame);
    let (routines, mut waits) = (&mut artist.library().routines, Waits::new(ledger.floating()));
    frame.follow(pools);
    frame.list.entries.clear();
    frame.list.objects.clear();
    for &place in &frame.order {
        let list = &pools.lists()[place];
        if list.len > 0 && list.kind.family.layer == Layer::Always {
            let routine = routines.kind(board, list);
            let cycles = Pass::new(routines, &mut frame.list, &mut waits).call(
                board,
                frame.spans[place],
                routine,
                &[],
            );
            frame.charge(&mut ledger, place, cycles);
        }
    }
    frame.list.hidden = waits.settle(&mut ledger, board.core.now());
}

/// Offers the gate each piece of decoration, label by label and the oldest first.
fn decorate(
    (runtime, states, gate): (Res<SharedRuntime>, Res<States>, Res<Gate>),
    mut artist: ResMut<Artist>,
    mut frame: ResMut<Frame>,
    mut ledger: ResMut<Ledger>,
) {
    let (Runtime { board, pools }, frame) = (&mut *runtime.lock(), &mut *frame);
    let wanted = states.0.iter().filter(|state| state.family.layer == Layer::Decoration);
    let shown = wanted.filter(|state| state.picture.look != artist.nothing().look);
    let mut records: Vec<_> = shown.filter_map(|state| pools.find(state.key)).collect();
    records.sort_by_key(|&(list, _)| frame.spans[list]);
    let routines = &mut artist.library().routines;
    for (list, record) in records {
        let routine = routines.kind(board, &pools.lists()[list]);
        let (entries, objects) = (frame.list.entries.len(), frame.list.objects.len());
        // The engine's gate chooses, so that a replay can. The runtime's is asked for no time at all.
        let draw = |board: &mut Board| {
            let (args, waits) = ([Arg::A(0), Arg::Y(record)], &mut Waits::default());
            let cycles = Pass::new(routines, &mut frame.list, waits).call(
                board,
                frame.spans[list],
                routine,
                &args,
            );
            gate.admits(&ledger, cycles).then_some(cycles)
        };
        match board.attempt(draw) {
            Some(cycles) => frame.charge(&mut ledger, list, cycles),
            None => {
                frame.list.entries.truncate(entries);
                frame.list.objects.truncate(objects);
            }
        }
    }
}

fn show(
    (frame, runtime, states): (Res<Frame>, Res<SharedRuntime>, Res<States>),
    names: Query<&Name>,
    camera: Res<Camera>,
    (mut screen, mut counters): (ResMut<Screen>, ResMut<Counters>),
) {
    counters.add("lit_strokes", frame.list.objects.iter().map(|object| object.lit_strokes).sum());
    screen.scroll_to(VIEW.world.min + camera.scroll());
    screen.show(|| {
        let (mut list, pools) = (frame.list.clone(), &runtime.lock().pools);
        let named = states
            .0
            .iter()
            .filter_map(|it| Some((pools.find(it.key)?.1, names.get(it.key.0).ok()?)));
        let names: FxHashMap<_, _> = named.collect();
        list.objects
            .iter_mut()
            .for_each(|object| object.name = names.get(&object.record).copied().cloned());
        list
    });
}
