//! The runtime: the 68000 code that a real game made with this engine would run. It is the price.
//!
//! The `.s` files here and beside the drawing and collision code are its source. Each is linked on
//! the [board](crate::board) when a game first needs it.

use crate::board::SharedBoard;
use beamtime::Draw;
use beamtime::budget::Category;
use beamtime::prelude::*;

/// The cycles of one pass of `delay`.
pub(crate) const DELAY_PASS: u32 = 18;

/// The steps of the `Draw` schedule, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
    /// The game's decisions are stored. Nothing here is charged.
    Decide,
    /// Spawning and motion.
    Update,
    Picture,
}

/// The address of `begin_frame`.
#[derive(Resource)]
pub(crate) struct BeginFrame(u32);

pub(crate) fn plugin(app: &mut App) {
    let board = SharedBoard::default();
    let routine = board.lock().link("runtime/frame", include_str!("frame.s"));
    app.insert_resource(board)
        .insert_resource(BeginFrame(routine))
        .configure_sets(Draw, (Phase::Decide, Phase::Update, Phase::Picture).chain());
}

pub(crate) fn begin_frame(
    board: Res<SharedBoard>,
    routine: Res<BeginFrame>,
    mut ledger: ResMut<Ledger>,
) {
    let call = |board: &mut crate::board::Board| board.call(routine.0, &[]);
    board.lock().charge(&mut ledger, Category::Upkeep, "upkeep/frame", call);
}
