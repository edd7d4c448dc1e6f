//! The runtime's share of a tick, in the order of a cartridge's main loop.

use super::{Runtime, SharedRuntime, States};
use beamtime::budget::{Category, Cycles, Ledger, Price};
use beamtime::{Draw, Problems};
use bevy_app::{MainScheduleOrder, prelude::*};
use bevy_ecs::{prelude::*, schedule::ScheduleLabel};

/// The least that an entity costs, which is to be found off the screen by `kind.a09` and `draw_at`:
/// its position (46), the calls (40), the test for a byte (13), its reach (28), the edge (26) and the
/// step to the next (13).
const PASSING: Cycles = Cycles(166);

/// The steps of the `Draw` schedule, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
    /// The game's decisions are stored, and its entities are read. Nothing here is charged.
    Prepare,
    /// The tape starts, and the runtime does all but sound, drawing and collision.
    Update,
    Sound,
    Picture,
}

/// Runs as soon as the rules have.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct AfterRules;

/// The work of [`AfterRules`] that runs during the beam's second sweep.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tidy;

/// When the beam makes the two sweeps of its recalibration.
#[derive(Resource, PartialEq)]
pub(crate) enum Sweeps {
    DuringRules,
    /// The gate would let an optional rule take the time that the second needs.
    BeforeRules,
}

pub(crate) fn plugin(app: &mut App) {
    app.world_mut().resource_mut::<MainScheduleOrder>().insert_after(Draw, AfterRules);
    let [begin, turn, end] = ["begin_recalibration", "turn_recalibration", "end_recalibration"];
    let at_once =
        (recalibrate(turn), recalibrate(end)).chain().run_if(resource_equals(Sweeps::BeforeRules));
    let around = (recalibrate(turn).before(Tidy), recalibrate(end).after(Tidy))
        .run_if(resource_equals(Sweeps::DuringRules));
    app.init_resource::<States>()
        .insert_resource(Sweeps::DuringRules)
        .configure_sets(Draw, (Phase::Prepare, Phase::Update, Phase::Sound, Phase::Picture).chain())
        .add_systems(Draw, (update, super::placing::charge).chain().in_set(Phase::Update))
        .add_systems(Draw, (recalibrate(begin), at_once).chain().after(Phase::Picture))
        .add_systems(AfterRules, around);
}

/// The system that calls one routine of the recalibration.
fn recalibrate(routine: &'static str) -> impl FnMut(Res<SharedRuntime>, ResMut<Ledger>) {
    let mut address = None;
    move |runtime, mut ledger| {
        let board = &mut runtime.lock().board;
        let cycles = board.call(*address.get_or_insert_with(|| board.address(routine)), &[]);
        ledger.charge(Category::Upkeep, Price::measured("upkeep/recalibration", cycles.0));
    }
}

fn update(
    runtime: Res<SharedRuntime>,
    states: Res<States>,
    (mut ledger, mut problems): (ResMut<Ledger>, ResMut<Problems>),
    mut controls: Local<Option<u16>>,
) {
    let Runtime { board, pools } = &mut *runtime.lock();
    pools.decide(board, &states.0);
    let controls = *controls.get_or_insert_with(|| {
        // A game spawns its first entities before its first frame.
        pools.spawn_and_despawn(board, &states.0);
        board.address("read_controls")
    });
    board.start_tape();
    let mut charge =
        |category, name, cycles: Cycles| ledger.charge(category, Price::measured(name, cycles.0));
    charge(Category::Upkeep, "upkeep/controls", board.call(controls, &[]));
    charge(Category::Game, "game/spawning", pools.spawn_and_despawn(board, &states.0));
    charge(Category::Game, "game/motion", pools.update(board, &states.0));
    if let (homeless @ 1.., _) = pools.homeless {
        ledger.charge(
            Category::Game,
            Price::estimated("game/entities beyond all RAM", PASSING.times(homeless).0),
        );
        problems.warn(
            "the game has so many entities that even 12 KB of RAM would not hold them, and a Vectrex \
             has 1. The newest are not drawn. Spawn things as they come near the screen.",
        );
    }
    if board.is_full() {
        problems.fail(
            "the game's art, sound and code have passed 50 KB, which is all that the 6809 can \
             address, and a cartridge has 32. Use fewer pictures, sizes of text, labels and tunes.",
        );
    }
}
