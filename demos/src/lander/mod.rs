//! Lander: fly from pad to pad over ground that scrolls, through turning rings of fuel.

mod bot;
mod flight;
mod instruments;
mod moon;

use beamtime_vectrex::prelude::*;
use flight::{Craft, Flight};
use moon::{Ground, Moon, Ring};

/// The Lander demo, with its platform.
pub struct Lander;

impl Plugin for Lander {
    fn build(&self, app: &mut App) {
        let logic = (
            flight::launch.costs(Cycles(25).with_code(Bytes(120))),
            flight::fly.costs(Cycles(210).per::<Craft>().during_waits().with_code(Bytes(190))),
            moon::turn_rings.costs(Cycles(20).per::<Ring>().during_waits().with_code(Bytes(15))),
            moon::renew_rings.costs(Cycles(20).with_code(Bytes(60))),
        );
        let watching = (
            flight::follow.costs(Cycles(90).with_code(Bytes(70))),
            instruments::close_up.costs(Cycles(110).with_code(Bytes(90))),
        );
        let reactions = (
            flight::touch_down.costs(Cycles(220).per_hit::<Craft, Ground>().with_code(Bytes(170))),
            flight::refuel.costs(Cycles(60).per_hit::<Craft, Ring>().with_code(Bytes(40))),
            instruments::show_readings.costs(Cycles(150).with_code(Bytes(70))),
        );
        app.add_plugins(Vectrex::default())
            .init_resource::<Flight>()
            .init_resource::<Moon>()
            .hash_resource::<Flight>()
            .add_collision_rule(Rule::<Craft, Ground>::new())
            .add_collision_rule(Rule::<Craft, Ring>::new())
            .add_autopilot(bot::play)
            .add_systems(Startup, (moon::set_up, instruments::set_up).chain())
            .add_systems(Update, logic.chain())
            .add_systems(PostUpdate, watching.chain().in_set(Motion::Follow))
            .add_systems(React, reactions.chain())
            .declare_variables("fuel, score, pad and state", Bytes(2 + 3 + 1 + 2))
            .declare_tables("pads, rings and sines", Bytes(2 * 4 * moon::PADS as u32 + 64));
    }
}
