//! What a strategy works on in one tick.

use crate::collision::contact::{Contacts, Findings, Report};
use crate::collision::{Body, BodyId, Contact, Groups, Meter, Test, Touch, each_leg};

/// The pairs of one rule in one tick. A pair is an index into `groups.a` and one into `groups.b`.
pub struct Pairs<'a, 'm> {
    /// The bodies.
    pub groups: &'a Groups,
    /// Where the strategy counts its work.
    pub meter: &'a mut Meter<'m>,
    /// The rule's test.
    pub test: &'a mut dyn Test,
    pub(in crate::simulation::collision) contacts: &'a Contacts,
    pub(in crate::simulation::collision) findings: &'a mut Findings,
    /// Whether a pair that was found apart must be noted, to tell it from one that was not tested.
    pub(in crate::simulation::collision) notes_apart: bool,
    pub(in crate::simulation::collision) tests: &'a mut u64,
    pub(in crate::simulation::collision) tested: Option<&'a mut Vec<[BodyId; 2]>>,
}

impl Pairs<'_, '_> {
    /// Runs the rule's test on a pair over the whole tick, and reports what it finds.
    pub fn sweep(&mut self, i: usize, j: usize) -> Option<Touch> {
        self.test_as(i, j, &self.groups.a[i], &self.groups.b[j])
    }

    /// Runs the rule's test on a pair where it stands at the end of the tick, and reports that.
    pub fn test_at_end(&mut self, i: usize, j: usize) -> Option<Touch> {
        self.test_as(i, j, &self.groups.a[i].standing(), &self.groups.b[j].standing())
    }

    /// Reports the result of a test that the strategy made itself. Report each pair at most once.
    /// Touching the box of a tile map is not enough, so its cells are then tested too.
    pub fn report(&mut self, i: usize, j: usize, touch: Option<Touch>) {
        match touch.is_some() && (self.groups.a[i].is_map() || self.groups.b[j].is_map()) {
            true => _ = self.sweep(i, j),
            false => self.report_swept(i, j, touch),
        }
    }

    /// Reports the result of a whole test, in which any map's cells have been tried already.
    pub fn report_swept(&mut self, i: usize, j: usize, touch: Option<Touch>) {
        if self.groups.is_pair(i, j) {
            let pair = [i as u32, j as u32];
            self.count_tests(&[pair]);
            if touch.is_some() || self.notes_apart {
                self.findings.reports.push(Report { pair, touch });
            }
        }
    }

    /// Has the true shapes tested for each of `near`, which is in order, in place of any report.
    pub(super) fn test_near(&mut self, near: &mut Vec<[u32; 2]>) {
        self.count_tests(near);
        std::mem::swap(&mut self.findings.near, near);
    }

    #[inline]
    fn count_tests(&mut self, pairs: &[[u32; 2]]) {
        *self.tests += pairs.len() as u64;
        if let Some(tested) = &mut self.tested {
            let Groups { a, b, .. } = self.groups;
            tested.extend(pairs.iter().map(|&[i, j]| [a[i as usize].id, b[j as usize].id]));
        }
    }

    /// Whether the pair was in contact at the end of the tick before.
    pub fn was_touching(&self, i: usize, j: usize) -> bool {
        self.contacts.holds([self.groups.a[i].id, self.groups.b[j].id])
    }

    /// The contacts that were going on at the end of the tick before.
    pub fn contacts(&self) -> &[Contact] {
        self.contacts.ongoing()
    }

    fn test_as(&mut self, i: usize, j: usize, a: &Body, b: &Body) -> Option<Touch> {
        if !self.groups.is_pair(i, j) {
            return None;
        }
        let touch = each_leg(a, b, self.meter, |a, b, meter| self.test.test(a, b, meter));
        self.report_swept(i, j, touch);
        touch
    }
}
