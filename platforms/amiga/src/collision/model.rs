//! The routines and their tables, as the rules and the systems share them.

use super::log::Log;
use super::members::Common;
use crate::Chipset;
use crate::board::{Board, SharedBoard};
use crate::entities::Records;
use beamtime::collision::Bodies;
use beamtime::prelude::*;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// Collision on the 68000.
#[derive(Resource, Clone, Default)]
pub(crate) struct Model(Arc<Shared>);

#[derive(Default)]
struct Shared {
    machine: OnceLock<(SharedBoard, Log)>,
    /// There is none, and no code, until a game has a body to test.
    common: Mutex<Option<Common>>,
}

impl Model {
    pub(super) fn of(world: &World) -> Result<Self, String> {
        Ok(world.get_resource::<Self>().ok_or("its method needs the Amiga plugin")?.clone())
    }

    pub(super) fn connect(&self, machine: (SharedBoard, Log)) {
        self.0.machine.get_or_init(|| machine);
    }

    /// Does `work` with the routines, which are linked first if need be.
    pub(super) fn with<T>(&self, work: impl FnOnce(&mut Common, &mut Board) -> T) -> T {
        let (board, log) = self.0.machine.get().expect("the plugin connects its model");
        let mut common = self.0.common.lock().unwrap_or_else(PoisonError::into_inner);
        let board = &mut *board.lock();
        work(common.get_or_insert_with(|| Common::new(board, log.clone())), board)
    }

    /// The same, but only if they are linked already.
    pub(super) fn if_linked(&self, work: impl FnOnce(&mut Common, &mut Board)) {
        if self.0.common.lock().unwrap_or_else(PoisonError::into_inner).is_some() {
            self.with(work);
        }
    }
}

pub(super) fn begin_tick(model: Res<Model>) {
    model.if_linked(|common, _| common.is_open = false);
}

pub(super) fn decide(
    (model, records, bodies): (Res<Model>, Res<Records>, Res<Bodies>),
    (tick, chipset, animations): (Res<Tick>, Res<Chipset>, Query<&Animation>),
) {
    let work = |common: &mut Common, board: &mut Board| {
        common.decide((&records, &bodies), (*tick, &chipset, &animations), board)
    };
    // A lookup may test a body that is in no group.
    match bodies.iter().next() {
        Some(_) => model.with(work),
        None => model.if_linked(work),
    }
}

pub(super) fn update(model: Res<Model>, mut ledger: ResMut<Ledger>) {
    model.if_linked(|common, board| common.update(board, &mut ledger));
}
