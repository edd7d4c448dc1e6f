//! The Vectrex's two memories, and what the engine keeps in them.

use crate::board::RAM_BYTES;
use crate::draw::Artist;
use crate::machine::ROM_BYTES;
use crate::runtime::SharedRuntime;
use beamtime::Observe;
use beamtime::budget::{Bank, Bytes, Holds, Memory};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

/// The cartridge.
pub(crate) const ROM: Bank =
    Bank { key: "rom", name: "ROM", limit: Bytes(ROM_BYTES as u32), holds: Holds::Code };
/// The console's RAM, the stack included.
pub(crate) const RAM: Bank =
    Bank { key: "ram", name: "RAM", limit: Bytes(RAM_BYTES as u32), holds: Holds::Variables };

pub(crate) fn plugin(app: &mut App) {
    let mut memory = app.world_mut().resource_mut::<Memory>();
    memory.add_bank(ROM);
    memory.add_bank(RAM);
    app.add_systems(Last, count.before(Observe));
}

fn count(runtime: Res<SharedRuntime>, artist: Res<Artist>, mut memory: ResMut<Memory>) {
    let runtime = runtime.lock();
    let homeless = ("entities beyond all RAM", runtime.pools.homeless.1 + artist.homeless());
    runtime.board.rom().for_each(|(name, bytes)| memory.set(ROM, name, Bytes::of(bytes)));
    runtime
        .board
        .ram()
        .chain([homeless])
        .for_each(|(name, bytes)| memory.set(RAM, name, Bytes::of(bytes)));
}
