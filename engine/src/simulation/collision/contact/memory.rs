//! Contact memory: turning a tick's findings into starts and ends.

use super::findings::{Findings, Suspects, Tested};
use super::near::Outlines;
use crate::Tick;
use crate::collision::body::Strike;
use crate::collision::search::Sorter;
use crate::collision::{BodyId, Groups, Touch};
use crate::math::IVec2;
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
    /// The cell that was touched first, if one of them is a tile map.
    pub cell: Option<IVec2>,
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
    /// Contacts that ended before the tick began, because a reaction put a body back.
    pub(crate) broken: Vec<End>,
    /// Each body's view of each hit, if the game has a use for them.
    pub(crate) strikes: Vec<[Strike; 2]>,
}

impl Outcome {
    pub(crate) fn reset(&mut self, tick: Tick) {
        self.tick = tick;
        self.started.clear();
        self.ended.clear();
        self.broken.clear();
        self.strikes.clear();
    }
}

/// The contacts of one rule that are going on, in the order of their ids.
#[derive(Default)]
pub(crate) struct Contacts {
    ongoing: Vec<Contact>,
    earlier: Vec<Contact>,
    /// The earlier contacts that have ended.
    lost: Vec<End>,
    /// The places among the suspects of the pairs that were apart, and may have met.
    fresh: Vec<u32>,
    outlines: Outlines,
    sorter: Sorter<Start>,
    /// How many of the tick's hits each entity is in, by its index. All zero between ticks.
    hit_counts: Vec<u8>,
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

    /// Before a tick's tests: ends each contact that putting a body back has broken, so that the
    /// pair can hit again. Returns how many it had to test.
    pub(crate) fn break_off(&mut self, groups: &Groups, outcome: &mut Outcome) -> usize {
        let mut tests = 0;
        self.ongoing.retain(|&Contact { ids, entities, .. }| {
            let Some([a, b]) = groups.pair(ids) else { return true };
            tests += usize::from(a.put_back || b.put_back);
            let holds = !groups.were_parted(a, b);
            outcome.broken.extend((!holds).then_some(End { ids, entities }));
            holds
        });
        tests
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
            let mut outlines = std::mem::take(&mut self.outlines);
            self.merge(&outlines.near(groups.true_sides(), near), survives, outcome);
            self.outlines = outlines;
        } else if !reports.is_empty() || !self.ongoing.is_empty() {
            reports.sort_unstable_by_key(|report| report.pair);
            reports.dedup_by_key(|report| report.pair);
            self.merge(&Tested { sides: [&groups.a, &groups.b], reports }, survives, outcome);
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
        Changes {
            started: outcome.started.len(),
            kept: self.earlier.len() - self.lost.len(),
            ended: outcome.ended.len(),
            shared: self.sharing(&outcome.started),
        }
    }

    fn merge(
        &mut self,
        suspects: &impl Suspects,
        survives: impl Fn([BodyId; 2]) -> bool,
        outcome: &mut Outcome,
    ) {
        let tick = outcome.tick;
        self.follow(suspects, survives, tick);
        let mut lost = &self.lost[..];
        // With no branch to mispredict, this leaves the next loop few misses.
        let (fresh, mut count) = (&mut self.fresh[..], 0);
        for index in 0..fresh.len() {
            fresh[count] = fresh[index];
            count += usize::from(suspects.may_touch(fresh[index] as usize));
        }
        for &place in &fresh[..count] {
            let Some(touch) = suspects.touch(place as usize) else { continue };
            let (ids, entities) = suspects.who(place as usize);
            outcome.started.push(Start { ids, entities, tick, touch, cell: None });
            if touch.at_end.is_none() {
                let before = lost.iter().take_while(|end| key(end.ids) < key(ids)).count();
                outcome.ended.extend_from_slice(&lost[..before]);
                lost = &lost[before..];
                outcome.ended.push(End { ids, entities });
            }
        }
        outcome.ended.extend_from_slice(lost);
    }

    /// Lists the contacts at the end of the tick, and the pairs that have changed. Most contacts
    /// just go on, and need no sweep.
    fn follow(
        &mut self,
        suspects: &impl Suspects,
        survives: impl Fn([BodyId; 2]) -> bool,
        tick: Tick,
    ) {
        std::mem::swap(&mut self.ongoing, &mut self.earlier);
        let Self { ongoing, earlier, lost, fresh, .. } = self;
        ongoing.clear();
        lost.clear();
        fresh.clear();
        earlier.push(LAST);
        let known = &earlier[..];
        let carry = |unfound: &Contact, ongoing: &mut Vec<_>, lost: &mut Vec<_>| match survives(
            unfound.ids,
        ) {
            true => ongoing.push(*unfound),
            false => lost.push(End { ids: unfound.ids, entities: unfound.entities }),
        };
        let mut next = 0;
        for place in 0..suspects.count() {
            let ((ids, entities), parts) = (suspects.who(place), suspects.at_end(place));
            while key(known[next].ids) < key(ids) {
                carry(&known[next], ongoing, lost);
                next += 1;
            }
            let (was, is) = (key(known[next].ids) == key(ids), parts.is_some());
            let since = select_unpredictable(was, known[next].since, tick);
            push_if(
                ongoing,
                is,
                Contact { ids, entities, parts: parts.unwrap_or_default(), since },
            );
            push_if(lost, was & !is, End { ids, entities });
            push_if(fresh, !was, place as u32);
            next += usize::from(was);
        }
        earlier.pop();
        earlier[next..].iter().for_each(|unfound| carry(unfound, ongoing, lost));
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
