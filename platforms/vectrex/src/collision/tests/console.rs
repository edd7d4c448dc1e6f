//! The exported rules on a cycle-counting 6809.

use super::TICKS;
use crate::collision::coder::{Coder, HIT_COUNT};
use crate::collision::exact::{HIT_BYTES, SLOT_BITS, Step, Tally};
use crate::collision::{Model, RuleRecording};
use crate::m6809::{Asm, runner::Runner};
use beamtime::budget::Cycles;
use beamtime::collision::{Meter, Moment};
use rustc_hash::{FxHashMap, FxHashSet};

/// A run's export, loaded into a 6809 whose RAM starts as noise.
pub struct Console {
    pub runner: Runner,
    pub reset: u16,
    /// Each tick's subroutine, and the cycles of calling it that are not the rule's.
    pub calls: Vec<(u16, Cycles)>,
    marks: FxHashMap<u16, Option<Step>>,
    pub source: String,
}

impl Console {
    pub fn new(recording: &RuleRecording) -> Self {
        let mut asm = Asm::new();
        let mut coder = Coder::new(&mut asm);
        let code = recording.write(TICKS, &mut coder);
        assert!(code.ticks.iter().all(|tick| tick.spans.len() == 1), "the rule has a routine");
        let marks = coder.marks;
        let program = asm.assemble(0).unwrap();
        let mut runner = Runner::new(&program);
        runner.memory[0xC800..0xCC00]
            .iter_mut()
            .zip(0u32..)
            .for_each(|(byte, at)| *byte = (at * 167 % 251) as u8);
        Self {
            runner,
            reset: program.address(code.reset),
            calls: code
                .ticks
                .iter()
                .map(|tick| (program.address(tick.call), Cycles(8) + tick.game))
                .collect(),
            marks: marks.into_iter().map(|(label, step)| (program.address(label), step)).collect(),
            source: program.source(),
        }
    }

    /// Runs a tick, checks the cycles of each step that it takes, and returns the steps and the hits.
    pub fn tick(
        &mut self,
        tick: usize,
        wrong: &mut FxHashSet<(&'static str, Cycles)>,
    ) -> (Tally, usize) {
        self.runner.memory[usize::from(HIT_COUNT)] = 0;
        let (mut tally, mut current, mut since) = (Tally::default(), None::<Step>, self.runner.now);
        let (call, game) = self.calls[tick];
        let cycles = self.runner.call_watching(call, |pc, now| {
            let Some(&next) = self.marks.get(&pc) else { return };
            if let Some(step) = std::mem::replace(&mut current, next) {
                tally.add(step, 1);
                if now - since != step.price().cycles {
                    wrong.insert((step.price().name, now - since));
                }
            }
            since = now;
        });
        let mut meter = Meter::new(&Model);
        tally.charge(&mut meter);
        assert!(cycles - game == meter.cycles() || !wrong.is_empty());
        assert_eq!(self.runner.cpu.registers().dp, 0xD0);
        (tally, self.runner.memory[usize::from(HIT_COUNT)].into())
    }

    /// The time and box of the first `count` hits in the routine's list.
    pub fn listed_hits(&self, count: usize) -> Vec<(Moment, u8)> {
        let line =
            self.source.lines().find(|line| line.starts_with("shot_rock_first_hit ")).unwrap();
        let pointer = usize::from_str_radix(line.rsplit('$').next().unwrap(), 16).unwrap();
        let list = usize::from(u16::from_be_bytes([0, 1].map(|n| self.runner.memory[pointer + n])));
        let hits = self.runner.memory[list..].chunks(HIT_BYTES as usize).take(count);
        hits.map(|hit| (Moment::new(hit[0].into(), hit[1].into()), hit[2] >> SLOT_BITS)).collect()
    }
}
