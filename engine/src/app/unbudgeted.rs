//! The platform with no budget.

use crate::budget::{Cycles, Price};
use crate::collision::{CollisionModel, HostSearch, Op, Strategy};
use crate::{Beamtime, Chores, Machine, Overrun};
use bevy_app::prelude::*;
use std::sync::Arc;

/// A platform with no budget and no picture, for people who want only the collisions.
/// It ticks at 50 Hz, and finds pairs with the host's fast search.
///
/// ```
/// # use beamtime::prelude::*;
/// let mut app = App::new();
/// app.add_plugins(Unbudgeted).add_systems(Update, (|| {}).costs(Cycles(1_000_000))).update();
/// assert!(!app.world().resource::<Ledger>().overran());
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Unbudgeted;

const FREE: Price = Price::derived("free", 0);

impl Unbudgeted {
    /// Its machine, which is also a starting point for describing another.
    pub fn machine() -> Machine {
        Machine {
            name: "unbudgeted",
            module: module_path!(),
            clock_hz: 1_000_000,
            frame: Cycles(20_000),
            budget: Cycles::MAX,
            overrun: Overrun::Ignore,
            chores: Chores::all(FREE),
            collision: Arc::new(Self),
        }
    }
}

impl CollisionModel for Unbudgeted {
    fn price(&self, _: Op) -> Price {
        FREE
    }

    fn max_pairs(&self) -> usize {
        usize::MAX
    }

    fn auto(&self) -> Box<dyn Strategy> {
        Box::new(HostSearch::default())
    }
}

impl Plugin for Unbudgeted {
    fn build(&self, app: &mut App) {
        app.add_plugins(Beamtime(Self::machine()));
    }
}
