//! `auto` and `all-pairs`: the measured routines while a rule fits them, and estimates from then on.

use super::exact::{self, Layout, Model, Spec, Step, Tally};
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
    /// `None` once the rule has gone beyond the routines.
    spec: Option<Spec>,
    model: Option<Model>,
    after_gap: bool,
    wide: Wide,
    /// The spec that the ticks which are waiting at the gate will leave.
    forecast: Mutex<Option<Option<Spec>>>,
    /// The most hits, and the most ends, of any tick.
    most_changes: [usize; 2],
    /// The steps of the last tick.
    pub tally: Tally,
}

impl Exact {
    pub fn new(auto: bool) -> Self {
        Self::compiled_for(Spec::new(auto))
    }

    pub fn compiled_for(spec: Spec) -> Self {
        Self {
            auto: spec.is_auto(),
            spec: Some(spec),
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
        Some((self.spec.as_ref()?, self.model.as_ref()?.layout, self.most_changes))
    }
}

fn sides(groups: &Groups) -> [&[Body]; 2] {
    [&groups.a, &groups.b]
}

/// Widens `spec` to a tick, or drops it if no routine can do that tick.
fn admit(spec: &mut Option<Spec>, groups: &Groups, test: &dyn Test) -> Option<Layout> {
    let is_true_shapes = (test as &dyn Any).is::<TrueShapes>();
    let layout =
        spec.as_mut().filter(|_| is_true_shapes).and_then(|spec| spec.admit(sides(groups)));
    spec.take_if(|_| layout.is_none());
    layout
}

impl Strategy for Exact {
    fn name(&self) -> String {
        if self.auto { StrategyKind::Auto } else { StrategyKind::AllPairs }.to_string()
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn run(&mut self, pairs: &mut Pairs) {
        let (groups, after_gap) = (pairs.groups, std::mem::take(&mut self.after_gap));
        // Once a waiting tick is beyond the routines, the gate's bounds are those of the estimates.
        let forecast = self.forecast.get_mut().unwrap_or_else(PoisonError::into_inner);
        if forecast.as_mut().is_some_and(|forecast| admit(forecast, groups, pairs.test).is_none()) {
            self.spec = None;
        }
        let (Some(layout), Some(spec)) = (admit(&mut self.spec, groups, pairs.test), &self.spec)
        else {
            return self.wide.run(pairs, self.auto);
        };
        if spec.capacity(&layout).contains(&0) {
            // A rule that has never had a pair has no routine to tell of its bodies.
            self.tally = Tally::default();
            self.tally.add(Step::Busy, 1);
            return self.tally.charge(pairs.meter);
        }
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
        self.tally = std::mem::take(&mut model.tally);
        self.tally.charge(pairs.meter);
        for tested in model.tested.drain(..) {
            let [i, j] = layout.arrange(tested.indices);
            pairs.report(i, j, tested.touched.then(|| groups.a[i].sweep(&groups.b[j])).flatten());
        }
    }

    fn bound(&self, groups: &Groups, contacts: usize, test: &dyn Test, meter: &mut Meter) {
        let mut forecast = self.forecast.lock().unwrap_or_else(PoisonError::into_inner);
        let forecast = forecast.get_or_insert_with(|| self.spec.clone());
        let [mut exact, mut wide] = [(); 2].map(|()| Meter::new(meter.model()));
        if let (Some(layout), Some(spec)) = (admit(forecast, groups, test), &*forecast) {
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
        if self.spec.is_none() {
            changes.count(meter);
        }
    }

    fn forget(&mut self) {
        self.after_gap = true;
    }
}
