//! `auto` and `all-pairs`: the measured routines while a rule fits them, and estimates from then on.

use super::exact::{self, Judge, Layout, Limit, Model, Spec, Step, Tally};
use super::wide::Wide;
use beamtime::budget::{Basis, Price};
use beamtime::collision::{
    Body, Changes, Groups, Meter, Pairs, Strategy, StrategyKind, Test, TrueShapes,
};
use std::any::Any;
use std::sync::{Mutex, PoisonError};

/// An exact strategy.
///
/// A game would compile its routine for all that the rule ever does. That is not known in advance,
/// so each tick is priced by the routine for all that the rule has done so far.
pub(super) struct Exact {
    auto: bool,
    /// An error once the rule has gone beyond the routines.
    spec: Result<Spec, Limit>,
    judge: Option<Judge>,
    model: Option<Model>,
    after_gap: bool,
    wide: Wide,
    /// The spec that the ticks which are waiting at the gate will leave.
    forecast: Mutex<Option<Result<Spec, Limit>>>,
    /// The most hits, and the most ends, of any tick.
    most_changes: [usize; 2],
    /// The steps of the last tick.
    pub tally: Tally,
}

impl Exact {
    pub fn new(auto: bool) -> Self {
        Self { judge: Some(Judge::default()), ..Self::compiled_for(Spec::new(auto)) }
    }

    /// One that starts from `spec`, and keeps to the cursor whatever that costs.
    pub fn compiled_for(spec: Spec) -> Self {
        Self {
            auto: spec.is_auto(),
            spec: Ok(spec),
            judge: None,
            model: None,
            after_gap: false,
            wide: Wide::default(),
            forecast: Mutex::default(),
            most_changes: [0; 2],
            tally: Tally::default(),
        }
    }

    pub fn is_auto(&self) -> bool {
        self.auto
    }

    /// What its routine is compiled for, with the room that it needs for hits and ends.
    pub fn routine(&self) -> Option<(&Spec, Layout, [usize; 2])> {
        Some((self.spec.as_ref().ok()?, self.model.as_ref()?.layout, self.most_changes))
    }

    /// Runs the model of the best routine for a tick, and reports what it tested.
    fn run_routine(&mut self, pairs: &mut Pairs) -> Result<(), Limit> {
        let (groups, after_gap) = (pairs.groups, std::mem::take(&mut self.after_gap));
        // Once a waiting tick is beyond the routines, the gate's bounds are those of the estimates.
        if let Some(forecast) = self.forecast.get_mut().unwrap_or_else(PoisonError::into_inner) {
            admit(forecast, groups, pairs.test)?;
        }
        let (mut layout, spec) = admit(&mut self.spec, groups, pairs.test)?;
        if spec.shape_counts(&layout).contains(&0) {
            // A rule that has never had a pair has no routine to tell of its bodies.
            self.tally = Tally::default();
            self.tally.add(Step::Busy, 1);
            return Ok(());
        }
        let model = loop {
            let model = match &mut self.model {
                Some(model) if model.layout == layout => {
                    model.take(sides(groups), spec, after_gap);
                    model
                }
                model => model.insert(Model::new(sides(groups), spec, layout, |indices| {
                    let [i, j] = layout.arrange(indices);
                    pairs.was_touching(i, j)
                })),
            };
            model.run(spec);
            if self.judge.as_mut().is_none_or(|judge| judge.approves(model, spec)) {
                break model;
            }
            layout = spec.reject(&layout)?;
        };
        self.tally = std::mem::take(&mut model.tally);
        for tested in model.tested.drain(..) {
            let [i, j] = layout.arrange(tested.indices);
            pairs.report(i, j, tested.touched.then(|| groups.a[i].sweep(&groups.b[j])).flatten());
        }
        Ok(())
    }
}

fn sides(groups: &Groups) -> [&[Body]; 2] {
    [&groups.a, &groups.b]
}

/// Widens `spec` to a tick, or drops it if no routine can do that tick.
fn admit<'a>(
    spec: &'a mut Result<Spec, Limit>,
    groups: &Groups,
    test: &dyn Test,
) -> Result<(Layout, &'a mut Spec), Limit> {
    let layout = spec.as_mut().map_err(|limit| *limit).and_then(|spec| {
        Limit("a test other than the true shapes").unless((test as &dyn Any).is::<TrueShapes>())?;
        let is_plain = |body: &Body| {
            body.is_plain() && body.id.cell().is_none() && !(body.placed && body.start() != body.at)
        };
        let are_plain = groups.a.iter().chain(&groups.b).all(is_plain);
        Limit("a tile map, or a body that wraps, turns or is put back").unless(are_plain)?;
        spec.reserve(groups.capacity);
        spec.admit(sides(groups))
    });
    let layout = layout.inspect_err(|&limit| *spec = Err(limit))?;
    spec.as_mut().map(|spec| (layout, spec)).map_err(|limit| *limit)
}

impl Strategy for Exact {
    fn name(&self) -> String {
        if self.auto { StrategyKind::Auto } else { StrategyKind::AllPairs }.to_string()
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn run(&mut self, pairs: &mut Pairs) {
        match self.run_routine(pairs) {
            Ok(()) => self.tally.charge(pairs.meter),
            Err(limit) => {
                self.spec = Err(limit);
                self.wide.run(pairs, self.auto, limit);
            }
        }
    }

    fn bound(&self, groups: &Groups, contacts: usize, test: &dyn Test, meter: &mut Meter) {
        let mut forecast = self.forecast.lock().unwrap_or_else(PoisonError::into_inner);
        let forecast = forecast.get_or_insert_with(|| self.spec.clone());
        let [mut exact, mut wide] = [(); 2].map(|()| Meter::new(meter.model()));
        if let Ok((layout, spec)) = admit(forecast, groups, test) {
            let model = self.model.as_ref();
            exact::bound(sides(groups), spec, &layout, model, self.after_gap).charge(&mut exact);
        }
        // A later tick that is waiting may yet take the rule beyond the routines.
        self.wide.bound(groups, contacts, test, &mut wide);
        let cycles = exact.cycles().max(wide.cycles());
        meter.charge(Price { name: "bound", cycles, basis: Basis::Estimated }, 1);
    }

    fn settle(&mut self, changes: Changes, meter: &mut Meter) {
        let [hits, ends] = self.most_changes;
        self.most_changes = [hits.max(changes.started), ends.max(changes.ended)];
        if self.spec.is_err() {
            changes.count(meter);
        }
    }

    fn forget(&mut self) {
        self.after_gap = true;
    }
}
