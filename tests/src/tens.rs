//! A machine whose prices are easy to add up by hand.

use beamtime::budget::{Cycles, Price};
use beamtime::collision::{AllPairs, CollisionModel, Op, Strategy};
use beamtime::{Beamtime, Machine, Unbudgeted};
use std::sync::Arc;

struct Tens;

impl CollisionModel for Tens {
    fn price(&self, _: Op) -> Price {
        Price::estimated("any", 10)
    }

    fn auto(&self) -> Box<dyn Strategy> {
        Box::new(AllPairs)
    }
}

/// The engine on a machine where every operation of collision costs 10 cycles.
pub fn machine_of_tens(budget: Cycles) -> Beamtime {
    Beamtime(Machine { budget, collision: Arc::new(Tens), ..Unbudgeted::machine() })
}
