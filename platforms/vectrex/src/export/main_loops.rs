//! The ticks' calls and stores as code, with what they have in common written once.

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
fn statements(steps: &[Step]) -> impl Iterator<Item = &[Step]> {
    steps.split_inclusive(|step| !matches!(step, Step::Load(_)))
}

pub(super) struct MainLoops<'a> {
    pub source: String,
    /// The statements that at least one tick in eight has.
    usual: FxHashMap<&'a [Step], usize>,
    /// The number of each tick's main loop, with the cycles that its subroutines add.
    loops: FxHashMap<&'a [Step], (usize, Cycles)>,
    shared: FxHashMap<&'a [Step], usize>,
}

impl<'a> MainLoops<'a> {
    pub fn new(ticks: &'a [Tick]) -> Self {
        let mut usual = FxHashMap::default();
        ticks
            .iter()
            .flat_map(|tick| statements(&tick.steps))
            .for_each(|it| *usual.entry(it).or_default() += 1);
        usual.retain(|_, count| *count * 8 >= ticks.len());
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
            let (mut code, mut extra, mut start) = (String::new(), Cycles::ZERO, 0);
            let all: Vec<_> =
                statements(steps).map(|it| (it.len(), self.usual.contains_key(it))).collect();
            for run in all.chunk_by(|a, b| a.1 == b.1) {
                let some = &steps[start..][..run.iter().map(|statement| statement.0).sum()];
                start += some.len();
                if run[0].1 && (SHORTEST_SHARED..steps.len()).contains(&some.len()) {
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

fn source(steps: &[Step]) -> String {
    let line = |step: &Step| match *step {
        Step::Load(arg) => format!("{} #${:X}\n", arg.load().0, arg.load().1),
        Step::Call(routine) => format!("jsr @{routine}\n"),
        Step::StoreByte { address, value } => format!("lda #${value:02X}\nsta ${address:04X}\n"),
        Step::StoreWord { address, value } => format!("ldd #${value:04X}\nstd ${address:04X}\n"),
    };
    steps.iter().map(line).collect()
}
