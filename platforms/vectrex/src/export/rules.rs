//! The collision rules of a run, as a cartridge runs them.

use crate::m6809::{Asm, Label};
use beamtime::budget::Cycles;
use beamtime::collision::Rules;
use bevy_ecs::prelude::*;

/// What an export keeps of the rules.
pub(super) struct RuleRecording {
    hits: Vec<usize>,
}

/// The rules' code.
pub(super) struct RuleCode {
    /// The subroutine that forgets all contacts, to call as each pass starts.
    pub reset: Label,
    pub ticks: Vec<RuleTick>,
}

/// What the rules do in one tick.
pub(super) struct RuleTick {
    /// The subroutine that runs them, and adds their hits to the byte at `$C880`.
    pub call: Label,
    /// The spans that it does the work of, and their cycles. Any other span becomes a delay.
    pub spans: Vec<(&'static str, Cycles)>,
    /// The hits of the rules that have no routine.
    pub other_hits: usize,
}

impl RuleRecording {
    pub fn start(_: &mut World) -> Self {
        Self { hits: Vec::new() }
    }

    pub fn tick(&mut self, world: &World) {
        self.hits.push(world.resource::<Rules>().iter().map(|rule| rule.hits().len()).sum());
    }

    /// Writes the code for the first `ticks` ticks.
    pub fn link(&self, ticks: usize, asm: &mut Asm) -> RuleCode {
        let nothing = asm.here("no_rules");
        asm.rts();
        let tick = |&other_hits| RuleTick { call: nothing, spans: Vec::new(), other_hits };
        RuleCode { reset: nothing, ticks: self.hits[..ticks].iter().map(tick).collect() }
    }
}
