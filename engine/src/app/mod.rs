//! The engine's plugin, the order of a tick, and what a platform tells the engine about its machine.

mod counters;
mod hash;
mod hasher;
mod machine;
mod problems;
mod settings;
mod tick;
mod unbudgeted;

pub use counters::Counters;
pub use hash::{HashedState, state_hash};
pub use machine::{Chores, Machine, Overrun};
pub use problems::Problems;
pub use settings::{Settings, Watch};
pub use tick::{Decorate, Draw, Observe, React, Spare, Tick};
pub use unbudgeted::Unbudgeted;

pub(crate) use hasher::PortableHasher;

use crate::budget::{Gate, Ledger, PriceList};
use crate::math::Rng;
use bevy_app::prelude::*;

/// The engine, running on the given machine. A platform's plugin adds it; a game adds the platform.
pub struct Beamtime(pub Machine);

impl Plugin for Beamtime {
    fn build(&self, app: &mut App) {
        app.insert_resource(self.0.clone())
            .init_resource::<Counters>()
            .init_resource::<Gate>()
            .init_resource::<Ledger>()
            .init_resource::<PriceList>()
            .init_resource::<Problems>()
            .init_resource::<Rng>()
            .init_resource::<Settings>()
            .init_resource::<Watch>()
            .add_plugins((
                tick::plugin,
                crate::input::InputPlugin,
                bevy_state::app::StatesPlugin,
                crate::motion::plugin,
                crate::collision::plugin,
                crate::screen::plugin,
                crate::art::plugin,
                crate::tiles::plugin,
                crate::host::plugin,
            ));
    }
}
