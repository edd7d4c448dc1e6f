//! Entities as the runtime keeps them: a record each, in a pool for each kind.
//!
//! The engine has already moved every entity by the time that a tick is drawn. So the host first
//! stores whatever the game must have changed for the routines to end where the engine did, and then
//! runs them, which is their price.
//!
//! ```text
//!  Phase::Decide   read the world -> give out records -> store the game's changes
//!  Phase::Update   despawn -> count, steer, move, slide, wrap, animate -> spawn -> follow parents
//!  after the rules keep each position as the start of the next path
//! ```

mod animation;
mod decisions;
pub(crate) mod field;
mod pools;
mod records;
mod routines;
mod sliding;
mod state;
#[cfg(test)]
mod tests;
mod update;

pub(crate) use records::Records;
pub(crate) use update::keep_positions;

use crate::board::SharedBoard;
use crate::runtime::Phase;
use beamtime::budget::Price;
use beamtime::prelude::*;
use beamtime::{Chores, Draw};
use bevy_app::MainScheduleOrder;
use bevy_ecs::schedule::ScheduleLabel;

const OWNER: &str = "runtime/entities";

/// The routines charge for all of these, so the engine need not.
pub(crate) const CHORES: Chores = Chores::all(Price::measured("game/motion", 0));

/// A long word as the 68000 stores it.
pub(crate) fn halves(long: u32) -> [u16; 2] {
    [(long >> 16) as u16, long as u16]
}

/// The steps of `Draw` in which records are given out, and in which their routines run.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum RecordStep {
    Assign,
    Move,
}

/// Runs as soon as the rules have.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct AfterRules;

pub(crate) fn plugin(app: &mut App) {
    let records = Records::new(&mut app.world().resource::<SharedBoard>().lock());
    let decide = (state::read, records::assign, sliding::decide, update::decide)
        .chain()
        .in_set(RecordStep::Assign);
    app.world_mut().resource_mut::<MainScheduleOrder>().insert_after(Draw, AfterRules);
    app.insert_resource(records)
        .init_resource::<state::States>()
        .init_resource::<sliding::Sliding>()
        .add_systems(PostUpdate, sliding::note.before(Motion::Steer))
        .add_systems(Draw, decide.in_set(Phase::Decide))
        .add_systems(Draw, update::run.in_set(RecordStep::Move).in_set(Phase::Update))
        .add_systems(AfterRules, update::keep_positions);
}
