//! Rocks: two ships among spinning polygons, on a screen that wraps.

mod bot;
mod field;
mod ships;

use beamtime_vectrex::prelude::*;
use ships::{Players, Ship, Shot};

/// The Rocks demo, with its platform.
pub struct Rocks;

/// All of it wraps here.
const SPACE: Rect = rect(-124, -124, 248, 240);

#[derive(Component)]
struct Rock {
    size: usize,
    spin: Angle,
}

impl Plugin for Rocks {
    fn build(&self, app: &mut App) {
        let logic = (
            ships::launch.costs(Cycles(70).with_code(Bytes(150))),
            ships::steer.costs(Cycles(190).per::<Ship>().during_waits().with_code(Bytes(130))),
            ships::fire.costs(Cycles(60).per::<Ship>().with_code(Bytes(110))),
            field::spin.costs(Cycles(28).per::<Rock>().during_waits().with_code(Bytes(20))),
            field::refill.costs(Cycles(40).with_code(Bytes(120))),
        );
        let reactions = (
            field::shatter.costs(Cycles(420).per_hit::<Shot, Rock>().with_code(Bytes(210))),
            ships::crash.costs(Cycles(160).per_hit::<Ship, Rock>().with_code(Bytes(90))),
            (ships::show_scores.costs(Cycles(180).with_code(Bytes(70))))
                .run_if(resource_changed::<Players>),
        );
        app.add_plugins(Vectrex::default())
            .init_resource::<Players>()
            .init_resource::<field::Field>()
            .hash_resource::<Players>()
            .add_collision_rule(Rule::<Shot, Rock>::new())
            .add_collision_rule(Rule::<Ship, Rock>::new())
            .add_autopilot(bot::play)
            .add_systems(Startup, ships::set_up)
            .add_systems(Update, logic.chain())
            .add_systems(React, reactions.chain())
            .declare_component::<Rock>(Bytes(2))
            .declare_component::<Shot>(Bytes(1))
            .declare_component::<Ship>(Bytes(2))
            .declare_variables("players, wave and seed", Bytes(2 * 6 + 2 + 2))
            .declare_tables("sizes of rock, and sines", Bytes(3 * 6 + 64));
    }
}
