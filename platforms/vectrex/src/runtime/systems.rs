//! The runtime's share of a tick, in the order of a cartridge's main loop.

use super::{Runtime, SharedRuntime, States};
use beamtime::budget::{Category, Cycles, Ledger, Price};
use beamtime::{Draw, Problems};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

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

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<States>()
        .configure_sets(Draw, (Phase::Prepare, Phase::Update, Phase::Sound, Phase::Picture).chain())
        .add_systems(Draw, (update, super::placing::charge).chain().in_set(Phase::Update));
}

fn update(
    runtime: Res<SharedRuntime>,
    states: Res<States>,
    (mut ledger, mut problems): (ResMut<Ledger>, ResMut<Problems>),
    mut upkeep: Local<Option<[u16; 3]>>,
) {
    let Runtime { board, pools } = &mut *runtime.lock();
    pools.decide(board, &states.0);
    let [controls, begin, end] = *upkeep.get_or_insert_with(|| {
        // A game spawns its first entities before its first frame.
        pools.spawn_and_despawn(board, &states.0);
        ["read_controls", "begin_recalibration", "end_recalibration"]
            .map(|name| board.address(name))
    });
    board.start_tape();
    let mut charge =
        |category, name, cycles: Cycles| ledger.charge(category, Price::measured(name, cycles.0));
    charge(Category::Upkeep, "upkeep/controls", board.call(controls, &[]));
    charge(Category::Upkeep, "upkeep/recalibration", board.call(begin, &[]));
    charge(Category::Game, "game/spawning", pools.spawn_and_despawn(board, &states.0));
    charge(Category::Game, "game/motion", pools.update(board, &states.0));
    charge(Category::Upkeep, "upkeep/recalibration", board.call(end, &[]));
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
