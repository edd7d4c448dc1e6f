//! Contact memory: turning a tick's findings into starts and ends.

use super::sorter::Sorter;
use super::{BodyId, Meter, Op, Touch};
use crate::Tick;
use bevy_ecs::prelude::*;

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

/// The start of a contact, for code that does not know the rule's types. Games read [`Hit`](super::Hit).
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

/// The result of testing one pair.
#[derive(Clone, Copy, Debug)]
pub(super) struct Finding {
    pub(super) ids: [BodyId; 2],
    pub(super) entities: [Entity; 2],
    pub(super) touch: Option<Touch>,
}

/// The contacts that started and ended in one tick.
#[derive(Clone, Debug, Default)]
pub(super) struct Outcome {
    pub(super) tick: Tick,
    /// In time order, then by ids.
    pub(super) started: Vec<Start>,
    /// By ids.
    pub(super) ended: Vec<Contact>,
}

impl Outcome {
    pub(super) fn reset(&mut self, tick: Tick) {
        self.tick = tick;
        self.started.clear();
        self.ended.clear();
    }
}

/// The contacts of one rule that are going on, in the order of their ids.
#[derive(Default)]
pub(super) struct Contacts {
    ongoing: Vec<Contact>,
    earlier: Vec<Contact>,
    sorter: Sorter<Start>,
    /// How many of the tick's hits each entity is in, by its index. All zero between ticks.
    hit_counts: Vec<u8>,
}

/// A pair's place in the order of ids, as one number that compares without a branch.
fn key([a, b]: [BodyId; 2]) -> u128 {
    u128::from(a.0) << 64 | u128::from(b.0)
}

impl Contacts {
    pub(super) fn ongoing(&self) -> &[Contact] {
        &self.ongoing
    }

    pub(super) fn holds(&self, ids: [BodyId; 2]) -> bool {
        self.ongoing.binary_search_by_key(&ids, |contact| contact.ids).is_ok()
    }

    /// Merges a tick's findings in. A contact with no finding goes on only if it `survives`.
    pub(super) fn update(
        &mut self,
        findings: &mut Vec<Finding>,
        survives: impl Fn([BodyId; 2]) -> bool,
        outcome: &mut Outcome,
    ) -> Changes {
        if !findings.is_sorted_by(|a, b| key(a.ids) < key(b.ids)) {
            findings.sort_unstable_by_key(|finding| finding.ids);
            findings.dedup_by_key(|finding| finding.ids);
        }
        std::mem::swap(&mut self.ongoing, &mut self.earlier);
        let (ongoing, tick) = (&mut self.ongoing, outcome.tick);
        let mut keep_if = |kept: bool, contact| match kept {
            true => ongoing.push(contact),
            false => outcome.ended.push(contact),
        };

        let mut earlier = self.earlier.drain(..).peekable();
        for Finding { ids, entities, touch } in findings.drain(..) {
            while let Some(untested) = earlier.next_if(|contact| key(contact.ids) < key(ids)) {
                keep_if(survives(untested.ids), untested);
            }
            let contact = match (earlier.next_if(|contact| contact.ids == ids), touch) {
                (Some(contact), _) => contact,
                (None, Some(touch)) => {
                    outcome.started.push(Start { ids, entities, tick, touch });
                    Contact { ids, entities, parts: touch.parts, since: tick }
                }
                (None, None) => continue,
            };
            let parts = touch.and_then(|touch| touch.at_end);
            keep_if(parts.is_some(), Contact { parts: parts.unwrap_or(contact.parts), ..contact });
        }
        earlier.for_each(|untested| keep_if(survives(untested.ids), untested));

        if outcome.started.len() > TIME_STEPS {
            // This leaves little or nothing for the exact sort to do.
            let step = |start: &Start| start.touch.time.of(TIME_STEPS as i64) as usize;
            self.sorter.sort(&mut outcome.started, TIME_STEPS + 1, step);
        }
        outcome.started.sort_unstable_by_key(|start| (start.touch.time, start.ids));
        Changes {
            started: outcome.started.len(),
            kept: self.ongoing.iter().filter(|contact| contact.since < tick).count(),
            ended: outcome.ended.len(),
            shared: self.sharing(&outcome.started),
        }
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
