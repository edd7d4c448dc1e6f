//! The calls and stores of ticks that are too long for the player's RAM, as code, with what they have in common written once.

use super::recording::Tick;
use crate::board::Step;
use beamtime::budget::Cycles;
use rustc_hash::FxHashMap;
use std::fmt::Write;

/// The cycles of a `jsr` and an `rts`.
const CALL: Cycles = Cycles(8 + 5);
/// The fewest steps that are worth a subroutine.
const SHORTEST_SHARED: usize = 5;

/// One call with its arguments, or one store.
pub(super) fn statements(steps: &[Step]) -> impl Iterator<Item = &[Step]> {
    steps.split_inclusive(|step| !matches!(step, Step::Load(_)))
}

/// The statements that at least one tick in eight has.
pub(super) struct Usual<'a>(FxHashMap<&'a [Step], usize>);

impl<'a> Usual<'a> {
    pub fn of(ticks: &'a [Tick]) -> Self {
        let mut counts = FxHashMap::default();
        let all = ticks.iter().flat_map(|tick| statements(&tick.steps));
        all.for_each(|statement| *counts.entry(statement).or_default() += 1);
        counts.retain(|_, count| *count * 8 >= ticks.len());
        Self(counts)
    }

    /// `steps`, cut where they go from usual statements to others. Each run says which it is.
    pub fn runs<'s>(&self, mut steps: &'s [Step]) -> Vec<(&'s [Step], bool)> {
        let all: Vec<_> = statements(steps).map(|it| (it.len(), self.0.contains_key(it))).collect();
        let run = |run: &[(usize, bool)]| {
            let own;
            (own, steps) = steps.split_at(run.iter().map(|statement| statement.0).sum());
            (own, run[0].1)
        };
        all.chunk_by(|a, b| a.1 == b.1).map(run).collect()
    }
}

pub(super) struct MainLoops<'a> {
    pub source: String,
    usual: &'a Usual<'a>,
    /// The number of each tick's main loop, with the cycles that its subroutines add.
    loops: FxHashMap<&'a [Step], (usize, Cycles)>,
    shared: FxHashMap<&'a [Step], usize>,
}

impl<'a> MainLoops<'a> {
    pub fn new(usual: &'a Usual<'a>) -> Self {
        Self {
            source: String::new(),
            usual,
            loops: FxHashMap::default(),
            shared: FxHashMap::default(),
        }
    }

    /// The label of a main loop with these steps, and the cycles that it takes beyond theirs.
    pub fn add(&mut self, steps: &'a [Step]) -> (String, Cycles) {
        if !self.loops.contains_key(steps) {
            let (mut code, mut extra) = (String::new(), Cycles::ZERO);
            for (some, is_usual) in self.usual.runs(steps) {
                if is_usual && (SHORTEST_SHARED..steps.len()).contains(&some.len()) {
                    _ = writeln!(code, "jsr usual_calls_{}", self.share(some));
                    extra += CALL;
                } else {
                    code += &source(some);
                }
            }
            _ = write!(self.source, "\nmain_loop_{}:\n{code}rts\n", self.loops.len());
            self.loops.insert(steps, (self.loops.len(), extra));
        }
        let (number, extra) = self.loops[steps];
        (format!("main_loop_{number}"), extra)
    }

    fn share(&mut self, steps: &'a [Step]) -> usize {
        let number = self.shared.len();
        *self.shared.entry(steps).or_insert_with(|| {
            _ = write!(self.source, "\nusual_calls_{number}:\n{}rts\n", source(steps));
            number
        })
    }
}

pub(super) fn source(steps: &[Step]) -> String {
    let line = |step: &Step| match *step {
        Step::Load(arg) => format!("{} #${:X}\n", arg.load().0, arg.load().1),
        Step::Call(routine) => format!("jsr @{routine}\n"),
        Step::StoreByte { address, value } => format!("lda #${value:02X}\nsta ${address:04X}\n"),
        Step::StoreWord { address, value } => format!("ldd #${value:04X}\nstd ${address:04X}\n"),
    };
    steps.iter().map(line).collect()
}
