//! The engine's plugin, which puts the parts together and runs them in the order of a tick.

mod errors;
mod first_state;
mod frame;
mod pause;
mod schedules;
mod unbudgeted;

pub use pause::AddPauseKey;
pub use unbudgeted::Unbudgeted;

use crate::budget::{Gate, Ledger, PriceList};
use crate::collision::Model;
use crate::math::Rng;
use crate::{Counters, Machine, Problems, Settings, Watch};
use bevy_app::prelude::*;

/// The engine, running on the given machine. A platform's plugin adds it; a game adds the platform.
pub struct Beamtime(pub Machine);

impl Plugin for Beamtime {
    fn build(&self, app: &mut App) {
        app.insert_resource(self.0.clone())
            .insert_resource(self.0.chores)
            .insert_resource(Model(self.0.collision.clone()))
            .init_resource::<Counters>()
            .init_resource::<Gate>()
            .init_resource::<Ledger>()
            .init_resource::<PriceList>()
            .init_resource::<Problems>()
            .init_resource::<Rng>()
            .init_resource::<Settings>()
            .init_resource::<Watch>()
            .add_plugins((
                frame::plugin,
                crate::budget::plugin,
                crate::input::InputPlugin,
                bevy_state::app::StatesPlugin,
                first_state::plugin,
                crate::motion::plugin,
                crate::collision::plugin,
                crate::screen::plugin,
                errors::plugin,
                crate::art::plugin,
                crate::tiles::plugin,
                crate::profile::plugin,
                crate::host::plugin,
            ));
    }
}
