//! Collision on the Amiga: each rule is a 68000 routine, which is priced by running it.
//!
//! The engine's own tests say what the hits are. The routines find them again, from the runtime's
//! records and with the chips, and a tick in which they find others is not called `measured`.
//!
//! ```text
//!  members   writes each body's collider into its record, from `parts` and `maps`
//!  strategy  runs a rule: `job` is one tick of it, `table` its contacts, `search` its choice of pairs
//!  pair      tests a single pair, for strategies, tests and lookups that have no routine
//! ```

mod bound;
mod clxdat;
mod contour;
mod dispatch;
mod holes;
mod job;
mod log;
mod machine;
mod maps;
mod members;
mod method;
mod model;
mod page;
mod pair;
mod parts;
mod routines;
mod search;
mod strategy;
mod table;
#[cfg(test)]
mod tests;

pub use clxdat::Terrain;
pub use contour::Contour;
pub use method::Method;
pub(crate) use model::Model;

use crate::board::SharedBoard;
use crate::entities::{AfterRules, RecordStep};
use crate::runtime::Phase;
use beamtime::Draw;
use beamtime::art::AddReload;
use beamtime::prelude::*;
use beamtime::profile::overlay::AddPage;

pub(crate) fn plugin(app: &mut App) {
    let contours =
        (contour::give_default, contour::make_colliders, contour::follow_playfields).chain();
    app.init_resource::<log::Log>();
    let world = app.world();
    let handles = (world.resource::<SharedBoard>().clone(), world.resource::<log::Log>().clone());
    world.resource::<Model>().connect(handles);
    app.add_systems(Draw, model::decide.in_set(Phase::Decide).after(RecordStep::Assign))
        .add_systems(Draw, model::update.in_set(Phase::Update).after(RecordStep::Move))
        .add_systems(AfterRules, log::set_registers.before(crate::entities::keep_positions))
        .add_systems(First, model::begin_tick)
        .add_reload::<Contour>()
        .add_page::<page::Pixels>()
        .add_systems(First, log::begin_tick)
        .add_systems(PostUpdate, contours.in_set(Motion::Follow))
        .add_systems(PostUpdate, contour::refuse_repeating_tiles.after(Motion::Track))
        .add_systems(Last, log::pass_on_warnings.before(Observe));
}
