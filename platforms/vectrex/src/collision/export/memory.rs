//! The RAM and ROM that a game's rules need, for the report.

use super::{Plan, routine_of};
use crate::collision::coder::Coder;
use crate::collision::exact::{Layout, Routine, Scratch};
use crate::collision::robin::Robin;
use crate::m6809::Asm;
use crate::memory::{RAM, ROM};
use beamtime::budget::Bytes;
use beamtime::collision::{RuleState, Rules};
use bevy_ecs::prelude::*;

/// The bytes of the rules' routines, compiled for all that the rules have done. The rows of
/// positions are the game's, and are left out, as is any rule that is beyond the routines.
pub(crate) struct Memory {
    pub rom: usize,
    pub ram: usize,
}

impl Memory {
    pub fn of(world: &World) -> Self {
        let mut asm = Asm::new();
        let (c, mut scratch) = (&mut Coder::new(&mut asm), None);
        world.resource::<Rules>().iter().for_each(|rule| _ = write(c, &mut scratch, rule));
        Self { rom: c.size(), ram: c.ram.used }
    }
}

/// Writes the routine of `rule`, if it has one and has had a pair to test.
fn write(c: &mut Coder, scratch: &mut Option<Scratch>, rule: &RuleState) -> Option<()> {
    if let Plan::Robin(options) = Plan::of(rule)? {
        Robin::write(c, rule.name(), options, options.edge_test?, Robin::USUAL_HITS);
        return Some(());
    }
    let (spec, layout, lists) = routine_of(rule)?;
    let scratch = *scratch.get_or_insert_with(|| Scratch::new(c));
    Routine::write(c, scratch, rule.name(), spec, layout, lists);
    Some(())
}

/// Keeps the rules' bytes up to date. Writing their routines is slow, so it waits for one to change.
pub(crate) fn count_bytes(world: &mut World, mut counted: Local<Vec<Option<Compiled>>>) {
    let rules = world.resource::<Rules>();
    let compiled = |rule| {
        routine_of(rule).map(|(spec, layout, lists)| (spec.shape_counts(&layout), layout, lists))
    };
    let now: Vec<_> = rules.iter().map(compiled).collect();
    if *counted != now {
        *counted = now;
        let Memory { rom, ram } = Memory::of(world);
        let mut memory = world.resource_mut::<beamtime::budget::Memory>();
        memory.set(ROM, "collision", Bytes::of(rom));
        memory.set(RAM, "collision", Bytes::of(ram));
    }
}

type Compiled = ([usize; 2], Layout, [usize; 2]);
