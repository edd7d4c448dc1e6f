//! A rule that the cursor has taken on.

use super::coder::Coder;
use super::{Layout, Limit, Method, Model, Routine, Scratch, Spec, Step, Tally};
use crate::m6809::Asm;
use beamtime::budget::{Bytes, Price};
use beamtime::collision::{Body, Changes, Groups, Pairs};

/// The cursor pays for itself once each group has this many bodies.
const FEWEST: usize = 8;
/// Copying a position from its record to a row: ldd record 6; std row 6. A shot adds addd #corner 4.
const TARGET_ROW: Price = Price::estimated("copying positions", 12);
const SHOT_ROW: Price = Price::estimated("copying positions", 16);
/// A body's place in this tick's row and in the last one's.
const ROW_BYTES: usize = 4;

/// Whether a rule's groups are what the routines are for: a volley of shots of several parts,
/// which keep their order among many targets or, in a game that has one, a lone ship.
pub(in crate::collision) fn suits(groups: &Groups, has_volley: bool) -> bool {
    // Such shots are wide, and keep many targets close, which is what the general method is slow at.
    let are_salvos = groups.a.iter().all(|shot| shot.shape.parts().len() > 1);
    let is_volley = groups.a.len() >= FEWEST && are_salvos && fly_in_line(&groups.a);
    groups.b.len() >= FEWEST && (is_volley || has_volley && groups.a.len() == 1)
}

fn fly_in_line(shots: &[Body]) -> bool {
    let go = |way: i32| shots.iter().all(|shot| shot.step.x == 0 && shot.step.y * way >= 0);
    go(1) || go(-1)
}

/// Each tick is priced by the routine for all that the rule has done so far.
pub(in crate::collision) struct Cursor {
    spec: Spec,
    model: Option<Model>,
    /// The most hits, and the most ends, of any tick.
    most_changes: [usize; 2],
    /// The steps of the last tick.
    pub(super) tally: Tally,
}

/// All that the size of a rule's routine depends on.
pub(in crate::collision) type Outline = (Layout, [[usize; 2]; 3]);

impl Default for Cursor {
    fn default() -> Self {
        Self::compiled_for(Spec::new(true))
    }
}

impl Cursor {
    pub(super) fn compiled_for(spec: Spec) -> Self {
        Self { spec, model: None, most_changes: [0; 2], tally: Tally::default() }
    }

    /// Tests a tick, and charges for it. If the groups no longer suit it, it does neither.
    pub fn run(&mut self, pairs: &mut Pairs) -> Result<(), Limit> {
        let groups = pairs.groups;
        let layout = self.admit(groups)?;
        let is_in_order = layout.method == Method::Cursor && fly_in_line(&groups.a);
        Limit("shots that cross").unless(is_in_order || layout.method == Method::Lone)?;
        self.run_as(layout, pairs);
        // Nothing has moved by the first tick, so placing those bodies is part of starting up.
        if groups.tick.0 > 0 {
            self.tally.charge(pairs.meter);
        }
        let [shots, targets] = layout.arrange([groups.a.len(), groups.b.len()]);
        pairs.meter.charge(SHOT_ROW, shots);
        pairs.meter.charge(TARGET_ROW, targets);
        Ok(())
    }

    /// Widens the routine to a tick, unless none can do it.
    pub(super) fn admit(&mut self, groups: &Groups) -> Result<Layout, Limit> {
        let is_plain = |body: &Body| {
            body.is_plain() && body.id.cell().is_none() && !(body.placed && body.start() != body.at)
        };
        let are_plain = groups.a.iter().chain(&groups.b).all(is_plain);
        Limit("a tile map, or a body that wraps, turns or is put back").unless(are_plain)?;
        self.spec.reserve(groups.capacity);
        self.spec.admit([&groups.a, &groups.b])
    }

    /// Runs the model of the routine, and reports what it tested.
    pub(super) fn run_as(&mut self, layout: Layout, pairs: &mut Pairs) {
        let (groups, spec) = (pairs.groups, &self.spec);
        let sides = [&groups.a[..], &groups.b];
        if spec.shape_counts(&layout).contains(&0) {
            // A rule that has never had a pair has no routine to tell of its bodies.
            self.tally = Tally::default();
            return self.tally.add(Step::Busy, 1);
        }
        let model = match &mut self.model {
            Some(model) if model.layout == layout => {
                model.take(sides, spec, false);
                model
            }
            model => model.insert(Model::new(sides, spec, layout, |indices| {
                let [i, j] = layout.arrange(indices);
                pairs.was_touching(i, j)
            })),
        };
        model.run(spec);
        self.tally = std::mem::take(&mut model.tally);
        for tested in model.tested.drain(..) {
            let [i, j] = layout.arrange(tested.indices);
            pairs.report(i, j, tested.touched.then(|| groups.a[i].sweep(&groups.b[j])).flatten());
        }
    }

    pub fn settle(&mut self, changes: Changes) {
        let [hits, ends] = self.most_changes;
        self.most_changes = [hits.max(changes.started), ends.max(changes.ended)];
    }

    pub fn outline(&self) -> Option<Outline> {
        let (spec, layout) = (&self.spec, self.model.as_ref()?.layout);
        Some((layout, [spec.shape_counts(&layout), spec.capacity(&layout), self.most_changes]))
    }

    #[cfg(test)]
    pub(super) fn spec(&self) -> &Spec {
        &self.spec
    }
}

/// The ROM and the RAM of these rules' routines together. It writes them all, so it is slow.
pub(in crate::collision) fn bytes<'a>(rules: impl Iterator<Item = &'a Cursor>) -> [Bytes; 2] {
    let mut asm = Asm::new();
    let (coder, mut scratch, mut rows) = (&mut Coder::new(&mut asm), None, 0);
    for (rule, (layout, [_, bodies, lists])) in rules.filter_map(|it| Some((it, it.outline()?))) {
        let scratch = *scratch.get_or_insert_with(|| Scratch::new(coder));
        Routine::write(coder, scratch, "rule", &rule.spec, layout, lists);
        rows += ROW_BYTES * (bodies[0] + bodies[1]);
    }
    [coder.size(), coder.ram.used + rows].map(Bytes::of)
}
