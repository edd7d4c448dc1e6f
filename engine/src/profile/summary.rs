//! What a whole run has cost, gathered a tick at a time.

use super::bases::Bases;
use super::peaks::Peaks;
use super::stats::{Stats, Tally};
use super::table::Table;
use crate::budget::{Basis, Category, Cycles, Ledger, Memory};
use crate::collision::{Miss, Rules, Tier};
use crate::{Counters, Problems, Tick};
use bevy_ecs::prelude::*;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

/// The figures of a run so far. Its size does not grow with the number of ticks.
#[derive(Resource, Default)]
pub(crate) struct Summary {
    pub(super) ticks: u64,
    pub(super) over_budget_ticks: u64,
    /// How often the game has stood still to load, and for how many cycles in all.
    pub(super) pauses: (u64, u64),
    pub(super) room_before_decoration: Option<i64>,
    total: Tally,
    categories: [Tally; Category::ALL.len()],
    /// Each span name's cycles in the last tick, and in all of them.
    spans: Vec<(Share, Tally, Bases)>,
    /// Places in `spans` by the address and length of the name, which is quicker than by its text.
    places: FxHashMap<(usize, usize), usize>,
    counters: BTreeMap<&'static str, Tally>,
    /// Each span of collision that has rested on an estimate, with the name of that price.
    estimates: BTreeSet<(&'static str, &'static str)>,
    /// The first of the ticks that took longest.
    pub(super) worst: Breakdown,
    pub(super) peaks: Peaks,
    first_overrun: Option<Breakdown>,
    first_failed_check: Option<(Tick, String)>,
    /// The earliest miss of a rule that is not cosmetic, and the tick in which that became certain.
    first_miss: Option<(&'static str, Miss, Breakdown)>,
}

/// All the spans of one name in one tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Share {
    pub(super) name: &'static str,
    pub(super) category: Category,
    /// The least trustworthy basis among them.
    pub(super) basis: Basis,
    pub(super) cycles: Cycles,
    /// The part of `cycles` that ran during waits.
    pub(super) hidden: Cycles,
}

/// Where one tick's cycles went, the largest share first.
#[derive(Clone, Debug, Default)]
pub(super) struct Breakdown {
    pub(super) tick: Tick,
    pub(super) total: Cycles,
    pub(super) budget: Cycles,
    pub(super) shares: Vec<Share>,
}

impl Summary {
    /// Takes in the tick that has just run.
    pub(crate) fn observe(world: &mut World) {
        // Far cheaper than `resource_scope`, which moves the resource between archetypes.
        let mut summary = std::mem::take(&mut *world.resource_mut::<Self>());
        let (ledger, tick) = (world.resource::<Ledger>(), *world.resource::<Tick>());
        summary.add_cycles(ledger);
        summary.note_landmarks(tick, ledger, world.resource());
        summary.peaks.observe(tick, world.resource::<Memory>());
        if let Some(message) = world.resource::<Problems>().failed_check() {
            summary.first_failed_check.get_or_insert_with(|| (tick, message.into()));
        }
        summary.estimates.extend(ledger.estimates());
        for (name, count) in world.resource::<Counters>().iter() {
            summary.counters.entry(name).or_default().add(count);
        }
        *world.resource_mut() = summary;
    }

    fn add_cycles(&mut self, ledger: &Ledger) {
        self.ticks += 1;
        self.over_budget_ticks += u64::from(ledger.overran());
        self.pauses.0 += u64::from(ledger.loading() > Cycles::ZERO);
        self.pauses.1 += u64::from(ledger.loading().0);
        let room = ledger.room_before_decoration();
        self.room_before_decoration = Some(self.room_before_decoration.unwrap_or(room).min(room));
        self.total.add(ledger.total().0);
        for (share, ..) in &mut self.spans {
            (share.cycles, share.hidden) = (Cycles::ZERO, Cycles::ZERO);
            share.basis = Basis::Measured;
        }
        let mut categories = [Cycles::ZERO; Category::ALL.len()];
        for span in ledger.spans() {
            let (share, _, bases) = self.span(span.name, span.category, span.basis);
            bases.add(span.basis, span.cycles);
            share.basis = share.basis.max(span.basis);
            share.cycles += span.cycles;
            share.hidden += span.cycles * span.hidden.into();
            categories[span.category as usize] += span.cycles;
        }
        self.spans.iter_mut().for_each(|(share, tally, _)| tally.add(share.cycles.0));
        self.categories.iter_mut().zip(categories).for_each(|(tally, cycles)| tally.add(cycles.0));
    }

    fn span(
        &mut self,
        name: &'static str,
        category: Category,
        basis: Basis,
    ) -> &mut (Share, Tally, Bases) {
        let place = *self.places.entry((name.as_ptr().addr(), name.len())).or_insert_with(|| {
            self.spans.iter().position(|(share, ..)| share.name == name).unwrap_or_else(|| {
                let (cycles, hidden) = (Cycles::ZERO, Cycles::ZERO);
                let share = Share { name, category, basis, cycles, hidden };
                self.spans.push((share, Tally::default(), Bases::default()));
                self.spans.len() - 1
            })
        });
        &mut self.spans[place]
    }

    fn note_landmarks(&mut self, tick: Tick, ledger: &Ledger, rules: &Rules) {
        if self.ticks == 1 || ledger.total() > self.worst.total {
            self.worst = self.breakdown(tick, ledger);
        }
        if ledger.overran() && self.first_overrun.is_none() {
            self.first_overrun = Some(self.breakdown(tick, ledger));
        }
        for rule in rules.iter().filter(|rule| rule.tier() != Tier::Cosmetic) {
            for miss in rule.misses() {
                if self.first_miss.as_ref().is_none_or(|(_, first, _)| miss.tick < first.tick) {
                    self.first_miss = Some((rule.name(), *miss, self.breakdown(tick, ledger)));
                }
            }
        }
    }

    fn breakdown(&self, tick: Tick, ledger: &Ledger) -> Breakdown {
        let shares = self.spans.iter().map(|(share, ..)| *share);
        let mut shares: Vec<_> = shares.filter(|share| share.cycles > Cycles::ZERO).collect();
        shares.sort_by_key(|share| (Reverse(share.cycles), share.name));
        Breakdown { tick, total: ledger.total(), budget: ledger.budget(), shares }
    }

    pub(super) fn total(&self) -> Stats {
        self.total.stats(self.ticks)
    }

    pub(super) fn category(&self, category: Category) -> Stats {
        self.categories[category as usize].stats(self.ticks)
    }

    /// Each span name, in the order in which they first came up.
    pub(super) fn spans(&self) -> impl Iterator<Item = (&Share, Stats, Bases)> {
        self.spans.iter().map(|(share, tally, bases)| (share, tally.stats(self.ticks), *bases))
    }

    /// The prices that have made the span called `name` an estimate.
    pub(super) fn estimates_in(&self, name: &str) -> impl Iterator<Item = &'static str> {
        self.estimates.iter().filter(move |(span, _)| *span == name).map(|(_, price)| *price)
    }

    pub(super) fn counters(&self) -> impl Iterator<Item = (&'static str, Stats)> {
        self.counters.iter().map(|(name, tally)| (*name, tally.stats(self.ticks)))
    }

    /// Why `--check` fails, if it does: the first fault of each kind, in order.
    pub(crate) fn faults(&self) -> Option<String> {
        let overrun = self.first_overrun.as_ref().map(|tick| {
            let by = tick.total - tick.budget;
            (tick.tick, format!("tick {} overran its budget by {by} cycles\n{tick}", tick.tick.0))
        });
        let miss = self.first_miss.as_ref().map(|(rule, Miss { ids: [a, b], tick, at }, found)| {
            let contact =
                format!("bodies {} and {} near ({}, {})", a.whole().0, b.whole().0, at.x, at.y);
            (*tick, format!("tick {} missed a hit: rule {rule}, {contact}\n{found}", tick.0))
        });
        let other = (self.first_failed_check.as_ref())
            .map(|(tick, message)| (*tick, format!("tick {}: {message}\n", tick.0)));
        let mut faults: Vec<_> = overrun.into_iter().chain(miss).chain(other).collect();
        faults.extend(self.peaks.faults());
        faults.sort();
        faults.into_iter().map(|(_, text)| text).reduce(|first, second| first + "\n" + &second)
    }
}

impl fmt::Display for Breakdown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spans = format!("spans of tick {}", self.tick.0);
        let mut table = Table::new(2, [&spans, "basis", "cycles", "of them in waits"]);
        for share in &self.shares {
            table.row([&share.name, &share.basis, &share.cycles, &share.hidden]);
        }
        table.row([&"total", &"", &self.total, &""]);
        table.row([&"budget", &"", &self.budget, &""]);
        table.fmt(f)
    }
}
