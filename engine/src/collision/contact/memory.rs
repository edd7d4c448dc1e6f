//! Contact memory: turning a tick's findings into starts and ends.

use super::findings::{Finding, Findings};
use crate::Tick;
use crate::collision::search::Sorter;
use crate::collision::{Body, BodyId, Groups, Meter, Op, Touch};
use bevy_ecs::prelude::*;
use std::hint::select_unpredictable;

/// The steps of a tick by which many hits are first sorted.
const TIME_STEPS: usize = 512;

/// Two bodies that were touching at the end of the last tick that their rule tested.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contact {
    /// The bodies, the one from the rule's first group first.
    pub ids: [BodyId; 2],
    /// Their entities.
    pub entities: [Entity; 2],
    /// The lowest part of each that touches the other.
    pub parts: [u16; 2],
    /// The tick in which the contact started.
    pub since: Tick,
}

/// The start of a contact, for code that does not know the rule's types. Games read [`Hit`](crate::collision::Hit).
#[derive(Clone, Copy, Debug)]
pub struct Start {
    /// The bodies, the one from the rule's first group first.
    pub ids: [BodyId; 2],
    /// Their entities.
    pub entities: [Entity; 2],
    /// The tick in which they met.
    pub tick: Tick,
    /// How they met.
    pub touch: Touch,
}

/// What contact memory had to do in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Changes {
    /// Contacts that started.
    pub started: usize,
    /// Earlier contacts that go on.
    pub kept: usize,
    /// Contacts that ended, those that also started included.
    pub ended: usize,
    /// Hits that share a body with another hit of the tick, so that their order matters.
    pub shared: usize,
}

impl Changes {
    /// Counts the engine's operations for these changes.
    pub fn count(self, meter: &mut Meter) {
        meter.count(Op::Start, self.started);
        meter.count(Op::Keep, self.kept);
        meter.count(Op::End, self.ended);
        meter.count(Op::Order, self.shared);
    }
}

/// The end of a contact.
#[derive(Clone, Copy, Debug)]
pub(crate) struct End {
    pub(crate) ids: [BodyId; 2],
    pub(crate) entities: [Entity; 2],
}

/// The contacts that started and ended in one tick.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outcome {
    pub(crate) tick: Tick,
    /// In time order, then by ids.
    pub(crate) started: Vec<Start>,
    /// By ids.
    pub(crate) ended: Vec<End>,
}

impl Outcome {
    pub(crate) fn reset(&mut self, tick: Tick) {
        self.tick = tick;
        self.started.clear();
        self.ended.clear();
    }
}

/// The contacts of one rule that are going on, in the order of their ids.
#[derive(Default)]
pub(crate) struct Contacts {
    ongoing: Vec<Contact>,
    earlier: Vec<Contact>,
    events: Vec<Event>,
    sorter: Sorter<Start>,
    /// How many of the tick's hits each entity is in, by its index. All zero between ticks.
    hit_counts: Vec<u8>,
}

/// A pair that does not just go on touching.
#[derive(Clone, Copy)]
enum Event {
    /// This earlier contact has ended.
    Ended(u32),
    /// The pair of this finding was apart, and may have met.
    Fresh(u32),
}

/// Comes after every real contact.
const LAST: Contact = Contact {
    ids: [BodyId(u64::MAX); 2],
    entities: [Entity::PLACEHOLDER; 2],
    parts: [0; 2],
    since: Tick(0),
};

/// Pushes `item` if `wanted`, with no branch to mispredict.
#[inline(always)]
fn push_if<T: Copy>(list: &mut Vec<T>, wanted: bool, item: T) {
    let length = list.len() + usize::from(wanted);
    list.push(item);
    list.truncate(length);
}

/// A pair's place in the order of ids, as one number that compares without a branch.
fn key([a, b]: [BodyId; 2]) -> u128 {
    u128::from(a.0) << 64 | u128::from(b.0)
}

impl Contacts {
    pub(crate) fn ongoing(&self) -> &[Contact] {
        &self.ongoing
    }

    pub(crate) fn holds(&self, ids: [BodyId; 2]) -> bool {
        self.ongoing.binary_search_by_key(&ids, |contact| contact.ids).is_ok()
    }

    /// Takes a tick's findings in. A contact with no finding goes on only if it `survives`.
    pub(crate) fn update(
        &mut self,
        groups: &Groups,
        Findings { reports, near, .. }: &mut Findings,
        survives: impl Fn([BodyId; 2]) -> bool,
        outcome: &mut Outcome,
    ) -> Changes {
        if !near.is_empty() {
            self.merge(groups.true_sides(), near, survives, outcome);
        } else if !reports.is_empty() || !self.ongoing.is_empty() {
            reports.sort_unstable_by_key(|report| report.pair);
            reports.dedup_by_key(|report| report.pair);
            self.merge([&groups.a, &groups.b], reports, survives, outcome);
        } else {
            return Changes::default();
        }
        reports.clear();
        near.clear();

        if outcome.started.len() > TIME_STEPS {
            // This leaves little or nothing for the exact sort to do.
            let step = |start: &Start| start.touch.time.of(TIME_STEPS as i64) as usize;
            self.sorter.sort(&mut outcome.started, TIME_STEPS + 1, step);
        }
        outcome.started.sort_unstable_by_key(|start| (start.touch.time, start.ids));
        let lost = self.events.iter().filter(|event| matches!(event, Event::Ended(_))).count();
        Changes {
            started: outcome.started.len(),
            kept: self.earlier.len() - lost,
            ended: outcome.ended.len(),
            shared: self.sharing(&outcome.started),
        }
    }

    fn merge(
        &mut self,
        sides: [&[Body]; 2],
        findings: &[impl Finding],
        survives: impl Fn([BodyId; 2]) -> bool,
        outcome: &mut Outcome,
    ) {
        let tick = outcome.tick;
        self.follow(sides, findings, survives, tick);
        for &event in &self.events {
            match event {
                Event::Ended(place) => {
                    let Contact { ids, entities, .. } = self.earlier[place as usize];
                    outcome.ended.push(End { ids, entities });
                }
                Event::Fresh(place) => {
                    let finding = &findings[place as usize];
                    let (a, b) = bodies(sides, finding);
                    let Some(touch) = finding.touch(a, b) else { continue };
                    let (ids, entities) = ([a.id, b.id], [a.entity, b.entity]);
                    outcome.started.push(Start { ids, entities, tick, touch });
                    push_if(&mut outcome.ended, touch.at_end.is_none(), End { ids, entities });
                }
            }
        }
    }

    /// Lists the contacts at the end of the tick, and the events that lead there. Most contacts
    /// just go on, and need no sweep.
    fn follow(
        &mut self,
        sides: [&[Body]; 2],
        findings: &[impl Finding],
        survives: impl Fn([BodyId; 2]) -> bool,
        tick: Tick,
    ) {
        std::mem::swap(&mut self.ongoing, &mut self.earlier);
        let Self { ongoing, earlier, events, .. } = self;
        ongoing.clear();
        events.clear();
        earlier.push(LAST);
        let mut next = 0;
        for place in 0..=findings.len() {
            let found = findings.get(place).map(|finding| (finding, bodies(sides, finding)));
            let ids = found.map_or(LAST.ids, |(_, (a, b))| [a.id, b.id]);
            while key(earlier[next].ids) < key(ids) {
                match survives(earlier[next].ids) {
                    true => ongoing.push(earlier[next]),
                    false => events.push(Event::Ended(next as u32)),
                }
                next += 1;
            }
            let Some((finding, (a, b))) = found else { break };
            let (was, at_end) = (key(earlier[next].ids) == key(ids), finding.at_end(a, b));
            let since = select_unpredictable(was, earlier[next].since, tick);
            let (entities, parts) = ([a.entity, b.entity], at_end.unwrap_or_default());
            push_if(ongoing, at_end.is_some(), Contact { ids, entities, parts, since });
            let event =
                select_unpredictable(was, Event::Ended(next as u32), Event::Fresh(place as u32));
            push_if(events, !(was & at_end.is_some()), event);
            next += usize::from(was);
        }
        earlier.pop();
    }

    /// How many of `starts` share a body with another.
    fn sharing(&mut self, starts: &[Start]) -> usize {
        let counts = &mut self.hit_counts;
        let indices = |start: &Start| start.entities.map(|entity| entity.index_u32() as usize);
        for index in starts.iter().flat_map(indices) {
            counts.resize(counts.len().max(index + 1), 0);
            counts[index] = counts[index].saturating_add(1);
        }
        let shared =
            starts.iter().map(indices).filter(|&[a, b]| counts[a].max(counts[b]) > 1).count();
        starts.iter().flat_map(indices).for_each(|index| counts[index] = 0);
        shared
    }
}

#[inline(always)]
fn bodies<'a>([a, b]: [&'a [Body]; 2], finding: &impl Finding) -> (&'a Body, &'a Body) {
    let [i, j] = finding.pair();
    (&a[i as usize], &b[j as usize])
}
