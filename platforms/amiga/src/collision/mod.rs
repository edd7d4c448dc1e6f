//! Collision on the Amiga: the 68000's prices and strategies, and the tests that use the chips.

mod clxdat;
mod contour;
mod export;
mod holes;
mod log;
mod method;
mod narrow;
mod page;
mod pixels;
mod prices;
mod search;

pub use clxdat::Terrain;
pub use contour::Contour;
pub use method::Method;
pub(crate) use prices::Model;

use beamtime::art::AddReload;
use beamtime::prelude::*;
use beamtime::profile::overlay::AddPage;

pub(crate) fn plugin(app: &mut App) {
    let contours =
        (contour::give_default, contour::make_colliders, contour::follow_playfields).chain();
    app.init_resource::<log::Log>()
        .add_reload::<Contour>()
        .add_output::<export::Assembly>()
        .add_page::<page::Pixels>()
        .add_systems(First, log::begin_tick)
        .add_systems(PostUpdate, contours.in_set(Motion::Follow))
        .add_systems(
            PostUpdate,
            (contour::reserve_masks, contour::refuse_repeating_tiles).after(Motion::Track),
        )
        .add_systems(Last, log::pass_on_warnings.before(Observe));
}
