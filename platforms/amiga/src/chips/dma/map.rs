//! How long the blitter and the CPU take, in what the fixed DMA leaves them.

use super::fixed::Line;
use super::{BusPattern, FixedDma, Slot};
use crate::chips::Blit;
use beamtime::budget::Cycles;
use rustc_hash::FxHashMap;

/// The kinds of line that are remembered, at about 1.4 KB each.
const MAX_KINDS: usize = 2048;
/// CPU progress is summed over this many runs of a line, so it counts this much a slot.
const SAMPLES: usize = 12;

/// How far something gets along a line, if it gets on by at most `PER_SLOT` in a slot.
struct Progress<const PER_SLOT: usize> {
    /// Its total before each slot, and after the last.
    before: [u16; Slot::PER_LINE + 1],
    /// For each n, the first slot before which it has reached n x `PER_SLOT`.
    reaches: [u8; Slot::PER_LINE + 1],
}

impl<const PER_SLOT: usize> Progress<PER_SLOT> {
    fn new(in_slot: impl Fn(usize) -> usize) -> Self {
        let mut before = [0; Slot::PER_LINE + 1];
        (0..Slot::PER_LINE).for_each(|h| before[h + 1] = before[h] + in_slot(h) as u16);
        let reaches = |n| before.partition_point(|&done| usize::from(done) < n * PER_SLOT) as u8;
        Self { before, reaches: std::array::from_fn(reaches) }
    }

    /// The first slot before which it has reached `target`, which must be within the line.
    fn slot_of(&self, target: usize) -> usize {
        let mut h = usize::from(self.reaches[target / PER_SLOT]);
        while usize::from(self.before[h]) < target {
            h += 1;
        }
        h
    }
}

/// Running totals for one kind of line, so that time passes a line at a step.
struct Totals {
    free: Progress<1>,
    cpu: Progress<SAMPLES>,
    /// For each slot but the last, how many pass before one is free.
    waits: [u8; Slot::PER_LINE - 1],
}

impl Totals {
    fn of(line: Line) -> Self {
        let free = line.owners().map(|owner| owner.is_none());
        // The loop falls into step with a run of like lines, so it is timed once it has.
        let mut phase = 0;
        let mut run_line = || free.map(|free| BusPattern::TYPICAL.step(&mut phase, free));
        let runs: [_; 2 * SAMPLES] = std::array::from_fn(|_| run_line());
        Self {
            free: Progress::new(|h| free[h].into()),
            cpu: Progress::new(|h| runs[SAMPLES..].iter().filter(|run| run[h]).count()),
            waits: std::array::from_fn(|h| {
                free[h..].iter().take_while(|free| !**free).count() as u8
            }),
        }
    }
}

/// The slots of a frame, and the time that work takes in them. Every later frame is the same.
pub struct DmaMap {
    fixed: FixedDma,
    /// For each line, an index into `totals`.
    kinds: [u16; Slot::LINES],
    totals: Vec<Totals>,
    known: FxHashMap<Line, u16>,
}

impl DmaMap {
    /// The map of a frame with this DMA.
    pub fn new(fixed: FixedDma) -> Self {
        let mut map = Self { fixed, kinds: [0; _], totals: Vec::new(), known: <_>::default() };
        map.classify_lines();
        map
    }

    /// Moves on to a frame with other DMA. This is much quicker than making a new map.
    pub fn set(&mut self, fixed: FixedDma) {
        if fixed != self.fixed {
            self.fixed = fixed;
            self.classify_lines();
        }
    }

    fn classify_lines(&mut self) {
        if self.totals.len() > MAX_KINDS {
            self.totals.clear();
            self.known.clear();
        }
        let mut v = 0;
        for run in self.fixed.lines.chunk_by(PartialEq::eq) {
            let kind = *self.known.entry(run[0]).or_insert_with(|| {
                self.totals.push(Totals::of(run[0]));
                self.totals.len() as u16 - 1
            });
            self.kinds[v..v + run.len()].fill(kind);
            v += run.len();
        }
    }

    /// The DMA that comes before the blitter and the CPU.
    pub fn fixed(&self) -> &FixedDma {
        &self.fixed
    }

    /// Whether the fixed DMA leaves `slot` free.
    pub fn is_free(&self, slot: Slot) -> bool {
        let free = &self.line(slot.v()).free.before;
        free[slot.h() + 1] > free[slot.h()]
    }

    /// The moment just after the last slot of a blit whose BLTSIZE was written just before `start`,
    /// when the CPU takes no slot from it.
    pub fn blit_end(&self, start: Slot, blit: &Blit) -> Slot {
        self.blit_stages(start, blit)[2]
    }

    /// When such a blit has started up, when it has taken its last step, and when it ends.
    pub(crate) fn blit_stages(&self, start: Slot, blit: &Blit) -> [Slot; 3] {
        let free = |from, count: u32| self.advance(from, count.into(), |line| &line.free);
        let started = free(start.plus(1), 2);
        let worked = free(started, blit.steps_per_word() * blit.words());
        [started, worked, self.blit_end_after(worked, blit.writes_last())]
    }

    /// When a blit ends that has taken its last step just before `worked`.
    pub(crate) fn blit_end_after(&self, worked: Slot, writes_last: bool) -> Slot {
        if writes_last {
            self.advance(worked.plus(1), 1, |line| &line.free)
        } else {
            worked.plus(2)
        }
    }

    /// Makes `waits` say, for each slot of the frame, how many pass before one is free. It may be
    /// right already for an `old` frame.
    pub(crate) fn list_waits(&self, old: Option<&FixedDma>, waits: &mut [u8]) {
        let lines = waits.as_chunks_mut::<{ Slot::PER_LINE }>().0;
        for (v, [line @ .., last]) in lines.iter_mut().enumerate() {
            if old.is_none_or(|old| old.lines[v] != self.fixed.lines[v]) {
                *line = self.line(v).waits;
            }
            // A line's last slot is never free.
            *last = 1 + self.line((v + 1) % Slot::LINES).waits[0];
        }
    }

    /// The cycles of unhindered code that the CPU gets through between two moments.
    pub(crate) fn cpu_work(&self, from: Slot, to: Slot) -> Cycles {
        let before = |slot: Slot, h: usize| u64::from(self.line(slot.v()).cpu.before[h]);
        let lines = (from.0 - from.h() as u64..to.0 - to.h() as u64).step_by(Slot::PER_LINE);
        let whole: u64 = lines.map(|start| before(Slot(start), Slot::PER_LINE)).sum();
        let samples = whole + before(to, to.h()) - before(from, from.h());
        Cycles((2 * samples / SAMPLES as u64) as u32)
    }

    /// When the CPU finishes code that takes `work` cycles with the bus to itself, and uses the
    /// bus as [`BusPattern::TYPICAL`] does.
    pub fn cpu_end(&self, start: Slot, work: Cycles) -> Slot {
        self.advance(start, (u64::from(work.0) * SAMPLES as u64).div_ceil(2), |line| &line.cpu)
    }

    fn line(&self, v: usize) -> &Totals {
        &self.totals[usize::from(self.kinds[v])]
    }

    /// The first moment at which the chosen total has grown by `amount` since `start`.
    fn advance<const N: usize>(
        &self,
        start: Slot,
        amount: u64,
        total: impl Fn(&Totals) -> &Progress<N>,
    ) -> Slot {
        if amount == 0 {
            return start;
        }
        let (mut v, mut line_start) = (start.v(), Slot(start.0 - start.h() as u64));
        let mut target = amount + u64::from(total(self.line(v)).before[start.h()]);
        if target > (N * Slot::PER_FRAME) as u64 {
            let whole_line = |v| u64::from(total(self.line(v)).before[Slot::PER_LINE]);
            let whole_frame: u64 = (0..Slot::LINES).map(whole_line).sum();
            let frames = (target - 1) / whole_frame;
            target -= frames * whole_frame;
            line_start.0 += frames * Slot::PER_FRAME as u64;
        }
        loop {
            let progress = total(self.line(v));
            let whole_line = u64::from(progress.before[Slot::PER_LINE]);
            if target <= whole_line {
                return line_start.plus(progress.slot_of(target as usize));
            }
            target -= whole_line;
            (v, line_start) = ((v + 1) % Slot::LINES, line_start.plus(Slot::PER_LINE));
        }
    }
}

impl Default for DmaMap {
    fn default() -> Self {
        Self::new(FixedDma::default())
    }
}
