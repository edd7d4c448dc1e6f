//! Counts what the engine keeps in the Vectrex's two memories.

use crate::draw::Artist;
use crate::limits::{RAM, ROM};
use crate::runtime::SharedRuntime;
use beamtime::Observe;
use beamtime::budget::{Bytes, Memory};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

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
