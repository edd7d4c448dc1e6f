//! `auto`, `all-pairs` and `every-nth` on the 68000: a search of the bounding boxes, the rule's
//! test on the pairs that it finds, and contact memory.

use super::prices::measured;
use crate::m68k::bands::Bands;
use crate::m68k::glue::{self, ARGUMENTS};
use crate::m68k::record::Record;
use crate::m68k::{all_pairs, bands, contacts, sweep};
use beamtime::budget::{Basis, Cycles, Ticks};
use beamtime::collision::{
    Body, BodyId, Changes, EveryNth, Groups, Meter, Op, Pairs, Strategy, StrategyKind, Test,
};
use beamtime::math::IVec2;

pub(super) struct Search {
    kind: StrategyKind,
    /// The larger group, and the smaller.
    records: [Vec<Record>; 2],
    bands: Bands,
    slots: Slots,
    found: Vec<(usize, usize)>,
    /// What contact memory has to work through after this tick's tests, if there were any.
    memory: Option<Memory>,
}

struct Memory {
    touched: usize,
    listed: usize,
}

impl Search {
    pub fn new(kind: StrategyKind) -> Self {
        let (records, bands, slots, found, memory) = Default::default();
        Self { kind, records, bands, slots, found, memory }
    }

    /// Only `auto` may choose, and it looks at nothing but the sizes of the groups.
    fn uses_bands(&self, groups: &Groups, meter: &mut Meter) -> bool {
        let (many, mut spent) = (by_size(groups)[0].len(), Cycles::ZERO);
        let few = groups.pair_count() / many;
        let pay = self.kind == StrategyKind::Auto && glue::bands_pay(many, few, &mut spent);
        meter.charge(measured(spent), 1);
        meter.charge(
            ARGUMENTS,
            if pay { 2 * by_size(groups)[1].len().div_ceil(bands::BATCH) } else { 1 },
        );
        pay
    }

    fn find_pairs(&mut self, groups: &Groups, meter: &mut Meter) {
        let (is_exact, uses_bands) = (self.is_exact(), self.uses_bands(groups, meter));
        let record = |body: &Body| match is_exact {
            true => Record::of(body),
            false => Record::new(body.shape.bounds(), body.at, IVec2::ZERO),
        };
        let ([larger, smaller], [many, few]) = (by_size(groups), &mut self.records);
        let slots = self.slots.arrange(smaller);
        many.clear();
        many.extend(larger.iter().map(record));
        few.clear();
        few.extend(slots.iter().map(|&index| record(&smaller[index])));
        if !Record::fit_in_words(many.iter().chain(&*few)) {
            meter.trust_at_most(Basis::Estimated);
        }

        self.found.clear();
        let found = |row: usize, column: usize| {
            self.found.push(match (groups.is_one_group(), slots[column]) {
                (true, other) => (slots[row].min(other), slots[row].max(other)),
                (false, other) if groups.a.len() > groups.b.len() => (row, other),
                (false, other) => (other, row),
            });
        };
        let (many, few) =
            if groups.is_one_group() { (&*few, None) } else { (&*many, Some(&few[..])) };
        let spent = if uses_bands {
            self.bands.run(many, few, found)
        } else {
            all_pairs::run(many, few, found)
        };
        meter.charge(measured(spent), 1);
    }
}

/// The order of a group's records on the machine, where the last fills the place of one that goes.
#[derive(Default)]
struct Slots {
    ids: Vec<BodyId>,
    indices: Vec<usize>,
}

impl Slots {
    /// The index in `group` of the body in each slot.
    fn arrange(&mut self, group: &[Body]) -> &[usize] {
        self.indices.clear();
        while let Some(&id) = self.ids.get(self.indices.len()) {
            match index_of(group, id) {
                Some(index) => self.indices.push(index),
                None => _ = self.ids.swap_remove(self.indices.len()),
            }
        }
        if self.ids.len() < group.len() {
            let mut is_new = vec![true; group.len()];
            self.indices.iter().for_each(|&index| is_new[index] = false);
            self.indices.extend((0..group.len()).filter(|&index| is_new[index]));
            self.ids.extend(self.indices[self.ids.len()..].iter().map(|&index| group[index].id));
        }
        &self.indices
    }
}

fn index_of(group: &[Body], id: BodyId) -> Option<usize> {
    group.binary_search_by_key(&id, |body| body.id).ok()
}

/// The larger group, and the smaller.
fn by_size(groups: &Groups) -> [&[Body]; 2] {
    if groups.a.len() > groups.b.len() { [&groups.a, &groups.b] } else { [&groups.b, &groups.a] }
}

fn call(routine: Cycles, meter: &mut Meter) {
    meter.charge(measured(ARGUMENTS.cycles + routine), 1);
}

impl Strategy for Search {
    fn name(&self) -> String {
        self.kind.to_string()
    }

    fn is_exact(&self) -> bool {
        !matches!(self.kind, StrategyKind::EveryNth(_))
    }

    fn period(&self, groups: &Groups) -> Option<Ticks> {
        self.kind.portable()?.period(groups)
    }

    fn most_tests(&self, groups: &Groups) -> usize {
        match self.kind {
            StrategyKind::EveryNth(n) => EveryNth(n).most_tests(groups),
            _ => groups.pair_count(),
        }
    }

    fn run(&mut self, pairs: &mut Pairs) {
        let groups = pairs.groups;
        pairs.meter.count(Op::Rule, 1);
        if self.most_tests(groups) == 0 {
            return;
        }
        self.find_pairs(groups, pairs.meter);
        if !self.found.is_empty() {
            call(sweep::CALL, pairs.meter);
        }
        let is_exact = self.is_exact();
        let test = |&(i, j): &_| if is_exact { pairs.sweep(i, j) } else { pairs.test_at_end(i, j) };
        let touched = self.found.iter().filter_map(test).count();
        if !is_exact {
            report_the_rest_apart(&mut self.found, pairs);
        }
        self.memory = Some(Memory { touched, listed: pairs.contacts().len() });
    }

    fn settle(&mut self, changes: Changes, meter: &mut Meter) {
        let Changes { started, kept, ended, shared } = changes;
        let ends_only = (ended > 0).then_some(Memory { touched: 0, listed: kept + ended });
        let memory = self.memory.take().or(ends_only);
        if let Some(Memory { touched, listed }) = memory.filter(|it| it.touched + it.listed > 0) {
            call(contacts::price(touched, started, listed + started - ended, ended), meter);
        }
        meter.count(Op::Order, shared);
    }

    fn bound(&self, groups: &Groups, contacts: usize, test: &dyn Test, meter: &mut Meter) {
        let (pairs, [many, few]) = (self.most_tests(groups), by_size(groups));
        meter.count(Op::Rule, 1);
        if pairs > 0 {
            let search = match self.uses_bands(groups, meter) {
                true => bands::most(many.iter().map(Record::of), few.len(), many.len() * few.len()),
                false => all_pairs::most(many.len(), few.len(), pairs),
            };
            meter.charge(measured(search), 1);
            call(sweep::CALL, meter);
        }
        test.bound(groups, pairs, meter);
        call(contacts::price(pairs, pairs, pairs + contacts, 0), meter);
        meter.count(Op::Order, pairs);
    }
}

/// A shortcut's contacts last until they are tested, and the search has tested them all.
fn report_the_rest_apart(found: &mut [(usize, usize)], pairs: &mut Pairs) {
    let groups = pairs.groups;
    found.sort_unstable();
    for contact in 0..pairs.contacts().len() {
        let [a, b] = pairs.contacts()[contact].ids;
        if let Some((i, j)) = index_of(&groups.a, a).zip(index_of(&groups.b, b))
            && found.binary_search(&(i, j)).is_err()
        {
            pairs.report(i, j, None);
        }
    }
}
