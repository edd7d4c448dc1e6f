//! The RAM and ROM that a game's rules need, for the report.

use super::{Plan, routine_of};
use crate::collision::coder::Coder;
use crate::collision::exact::{Routine, Scratch};
use crate::collision::robin::Robin;
use crate::m6809::Asm;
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
