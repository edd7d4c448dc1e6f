//! A rule's routine on a cycle-counting 6809.

use super::script;
use crate::collision::cursor::code::{HIT_BYTES, SLOT_BITS};
use crate::collision::cursor::coder::{Coder, HIT_COUNT};
use crate::collision::cursor::{Spec, Step, Tally};
use crate::m6809::{Asm, ext, runner::Runner};
use beamtime::budget::Cycles;
use beamtime::collision::{Body, Moment};
use rustc_hash::{FxHashMap, FxHashSet};

/// A run's code, loaded into a 6809 whose RAM starts as noise.
pub struct Console {
    pub runner: Runner,
    pub reset: u16,
    /// Each tick's subroutine, and the cycles of calling it that are not the rule's.
    pub calls: Vec<(u16, Cycles)>,
    marks: FxHashMap<u16, Option<Step>>,
    pub source: String,
}

impl Console {
    pub fn new(ticks: &[[Vec<Body>; 2]], spec: Spec, lists: [usize; 2]) -> Self {
        let mut asm = Asm::new();
        let mut coder = Coder::new(&mut asm);
        let (reset, ticks) = script::write(&mut coder, ticks, spec, lists).expect("a routine fits");
        let mut play = |calls: &Vec<script::Call>| {
            let start = coder.here("tick");
            calls.iter().for_each(|&(label, _)| _ = coder.game().jsr(ext(label)));
            coder.game().rts();
            (start, Cycles(8 + 5) + calls.iter().map(|call| call.1).sum())
        };
        let calls: Vec<_> = ticks.iter().map(&mut play).collect();
        let marks = coder.marks;
        let program = asm.assemble(0).unwrap();
        let mut runner = Runner::new(&program);
        runner.memory[0xC800..0xCC00]
            .iter_mut()
            .zip(0u32..)
            .for_each(|(byte, at)| *byte = (at * 167 % 251) as u8);
        Self {
            runner,
            reset: program.address(reset),
            calls: calls.into_iter().map(|(call, game)| (program.address(call), game)).collect(),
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
        assert!(cycles - game == tally.cycles() || !wrong.is_empty());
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
