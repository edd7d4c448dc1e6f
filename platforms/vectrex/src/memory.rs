//! The Vectrex's two memories, and what the engine keeps in them.

use crate::collision;
use crate::draw::{Libraries, Planner};
use crate::machine::ROM_BYTES;
use beamtime::Observe;
use beamtime::budget::{Bank, Bytes, Holds, Memory};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

/// The cartridge.
pub(crate) const ROM: Bank =
    Bank { key: "rom", name: "ROM", limit: Bytes(ROM_BYTES as u32), holds: Holds::Code };
/// The console's RAM, the stack included.
pub(crate) const RAM: Bank =
    Bank { key: "ram", name: "RAM", limit: Bytes(1024), holds: Holds::Variables };

pub(crate) fn plugin(app: &mut App) {
    let mut memory = app.world_mut().resource_mut::<Memory>();
    memory.add_bank(ROM);
    memory.add_bank(RAM);
    app.add_systems(Last, (count_drawing, collision::count_bytes).before(Observe));
}

fn count_drawing(libraries: Res<Libraries>, planner: Res<Planner>, mut memory: ResMut<Memory>) {
    memory.reserve(ROM, "draw/shapes", Bytes::of(libraries.rom()));
    memory.reserve(RAM, "draw/list", Bytes::of(planner.longest_list));
}
