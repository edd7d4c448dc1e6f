//! What a frame costs: prices, the ledger of one frame, the gate for optional work, and memory.

mod charging;
pub(crate) mod chores;
pub(crate) mod cost;
pub(crate) mod counters;
mod declared;
pub(crate) mod gate;
mod ledger;
mod memory;
mod population;
mod price_list;
mod units;

pub use charging::{Costs, fits};
pub use cost::Cost;
pub(crate) use declared::Declarations;
pub use declared::DeclareBytes;
pub use gate::Gate;
pub use ledger::{Category, Floating, Ledger, Pace, Span, intern};
pub use memory::{Bank, Holds, Memory, Usage};
pub(crate) use population::Population;
pub use price_list::PriceList;
pub(crate) use price_list::is_built_in;
pub use units::{Basis, Bytes, Cycles, Price, Ticks};

use crate::Observe;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Memory>()
        .init_resource::<Declarations>()
        // Before anything is despawned by a hit, and after all that a hit spawns.
        .add_systems(crate::Draw, declared::reserve_declared)
        .add_systems(Last, declared::reserve_declared.before(Observe));
}
