//! The audit: the true contacts of the true shapes, matched against what a rule reported.
//!
//! It shares the exact shape tests with the rules, but neither their choice of pairs nor their
//! contact memory.

mod skip;

pub use skip::{Risk, SkipAnalysis};

use crate::Tick;
use crate::collision::body::meeting;
use crate::collision::contact::Outcome;
use crate::collision::search::{Candidates, Crowded};
use crate::collision::{BodyId, Groups, Test};
use crate::math::IVec2;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// What the audit has found wrong with one rule. Each true contact is matched with the first
/// reported contact of that pair that shares a tick with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AuditCounts {
    /// True contacts with no match.
    pub missed: u64,
    /// True contacts whose hit was delivered after the tick in which they started.
    pub late: u64,
    /// True contacts whose hit was delivered before it.
    pub early: u64,
    /// Reported contacts that match none.
    pub phantom: u64,
    /// Contacts that are not yet decided.
    pub pending: u64,
}

/// A true contact that a rule never reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Miss {
    /// The bodies, the one from the rule's first group first.
    pub ids: [BodyId; 2],
    /// The tick in which it started.
    pub tick: Tick,
    /// About where it started.
    pub at: IVec2,
}

/// A pair that truly touches in some tick.
struct Truth {
    contact: Miss,
    /// Whether a reaction parted the two before the tick began.
    is_fresh: bool,
    at_end: bool,
    covered: bool,
}

#[derive(Default)]
struct Pair {
    truth: Option<OpenTruth>,
    report: Option<OpenReport>,
}

struct OpenTruth {
    contact: Miss,
    /// Whether it touches at the end of the tick that is being settled.
    goes_on: bool,
    /// Whether the rule's test could have seen it at some time.
    covered: bool,
    matched: bool,
}

struct OpenReport {
    delivered: Tick,
    goes_on: bool,
    matched: bool,
}

pub(crate) struct Audit {
    /// Contacts that were going on before this tick cannot be judged.
    since: Tick,
    candidates: Candidates,
    /// The ticks on which the rule has yet to report.
    unsettled: VecDeque<(Tick, Vec<Truth>)>,
    spare: Vec<Truth>,
    open: BTreeMap<[BodyId; 2], Pair>,
    counts: AuditCounts,
    misses: Vec<Miss>,
    skips: Option<SkipAnalysis>,
}

impl Audit {
    pub(crate) fn new(since: Tick) -> Self {
        Self {
            since,
            candidates: Candidates::default(),
            unsettled: VecDeque::new(),
            spare: Vec::new(),
            open: BTreeMap::new(),
            counts: AuditCounts::default(),
            misses: Vec::new(),
            skips: None,
        }
    }

    /// Finds the truth of a tick, from groups that still have their true shapes.
    pub(crate) fn observe(&mut self, groups: &Groups) -> Result<(), Crowded> {
        self.misses.clear();
        let seen = self.skips.into_iter().chain(SkipAnalysis::seen_in(groups));
        self.skips = seen.reduce(SkipAnalysis::worst);
        let near = self.candidates.of(groups, groups.true_sides())?;
        let mut truths = std::mem::take(&mut self.spare);
        truths.extend(near.iter().filter_map(|&[i, j]| {
            let (a, b) = (&groups.a[i as usize], &groups.b[j as usize]);
            let meeting = meeting(a, b)?;
            let contact = Miss { ids: [a.id, b.id], tick: groups.tick, at: meeting.place(a, b) };
            let is_fresh = groups.were_parted(a, b);
            Some(Truth { contact, is_fresh, at_end: meeting.touch.at_end.is_some(), covered: true })
        }));
        self.unsettled.push_back((groups.tick, truths));
        Ok(())
    }

    /// Excuses the truths of the tick just observed that `test`, now prepared, cannot see.
    pub(crate) fn excuse(&mut self, groups: &Groups, test: &dyn Test) {
        for truth in self.unsettled.back_mut().into_iter().flat_map(|(_, truths)| truths) {
            if let Some([a, b]) = groups.pair(truth.contact.ids) {
                truth.covered = test.covers(a, b);
            }
        }
    }

    /// Judges what the rule says of one tick, which reached the game in the tick `delivered`.
    pub(crate) fn settle(&mut self, outcome: &Outcome, delivered: Tick) {
        let Some((tick, mut truths)) = self.unsettled.pop_front_if(|(at, _)| *at == outcome.tick)
        else {
            return;
        };
        let matched = tick == self.since && tick > Tick(0);
        for end in &outcome.broken {
            self.open.entry(end.ids).or_default().end_report(&mut self.counts);
        }
        for Truth { contact, is_fresh, at_end, covered } in truths.drain(..) {
            let pair = self.open.entry(contact.ids).or_default();
            if is_fresh {
                pair.end_truth(&mut self.counts, &mut self.misses);
            }
            let new = OpenTruth { contact, goes_on: at_end, covered, matched };
            let truth = pair.truth.get_or_insert(new);
            truth.goes_on = at_end;
            truth.covered |= covered;
        }
        self.spare = truths;
        for start in &outcome.started {
            let report = OpenReport { delivered, goes_on: true, matched };
            self.open.entry(start.ids).or_default().report = Some(report);
        }
        for end in &outcome.ended {
            if let Some(Pair { report: Some(report), .. }) = self.open.get_mut(&end.ids) {
                report.goes_on = false;
            }
        }
        self.open.retain(|_, pair| {
            pair.judge(&mut self.counts, &mut self.misses);
            pair.truth.is_some() || pair.report.is_some()
        });
    }

    pub(crate) fn counts(&self) -> AuditCounts {
        let pairs = || self.open.values();
        let truths = pairs().filter_map(|pair| pair.truth.as_ref());
        let reports = pairs().filter_map(|pair| pair.report.as_ref());
        let mut pending = truths.clone().filter(|truth| truth.covered && !truth.matched).count()
            + reports.filter(|report| !report.matched).count();
        let mut touching: BTreeSet<_> = truths.map(|truth| truth.contact.ids).collect();
        for (_, truths) in &self.unsettled {
            pending +=
                truths.iter().filter(|t| t.is_fresh || !touching.contains(&t.contact.ids)).count();
            touching = truths.iter().filter(|t| t.at_end).map(|t| t.contact.ids).collect();
        }
        AuditCounts { pending: pending as u64, ..self.counts }
    }

    pub(crate) fn skips(&self) -> Option<SkipAnalysis> {
        self.skips
    }

    pub(crate) fn misses(&self) -> &[Miss] {
        &self.misses
    }
}

impl Pair {
    /// Matches the two sides if both are open, then closes whichever ends in this tick.
    fn judge(&mut self, counts: &mut AuditCounts, misses: &mut Vec<Miss>) {
        if let (Some(truth), Some(report)) = (&mut self.truth, &mut self.report)
            && !truth.matched
        {
            (truth.matched, report.matched) = (true, true);
            counts.late += u64::from(report.delivered > truth.contact.tick);
            counts.early += u64::from(report.delivered < truth.contact.tick);
        }
        // Taking the flag means that a contact ends unless the next tick finds it again.
        if self.truth.as_mut().is_some_and(|truth| !std::mem::take(&mut truth.goes_on)) {
            self.end_truth(counts, misses);
        }
        if self.report.as_ref().is_some_and(|report| !report.goes_on) {
            self.end_report(counts);
        }
    }

    fn end_truth(&mut self, counts: &mut AuditCounts, misses: &mut Vec<Miss>) {
        if let Some(truth) = self.truth.take().filter(|truth| truth.covered && !truth.matched) {
            counts.missed += 1;
            misses.push(truth.contact);
        }
    }

    fn end_report(&mut self, counts: &mut AuditCounts) {
        counts.phantom += u64::from(self.report.take().is_some_and(|report| !report.matched));
    }
}
