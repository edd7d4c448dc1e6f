//! What is kept of one tick.

use crate::budget::{
    Bank, Basis, Bytes, Category, Cycles, Ledger, Memory, PriceList, Span, intern,
};
use crate::collision::{
    Activity, AuditCounts, Bodies, Body, BodyId, Miss, Risk, RuleState, Rules, Tier, Totals,
};
use crate::math::{IVec2, Rect};
use crate::profile::overlay::{KeptPage, Pages};
use crate::screen::{Picture, Screen};
use crate::{Counters, Machine, Tick};
use bevy_ecs::prelude::*;
use std::time::Duration;

/// The most bodies, and the most tested pairs of a rule, that a frame keeps to draw.
pub(in crate::profile::overlay) const MOST_MARKS: usize = 1000;

/// One finished tick, with all that the overlay shows of it.
pub(in crate::profile::overlay) struct StoredFrame {
    pub tick: Tick,
    pub picture: Option<Picture>,
    /// How long it lasted on the machine, an overrun included.
    pub lasts: Duration,
    pub budget: Cycles,
    pub total: Cycles,
    /// What each of [`Category::ALL`] added to the total.
    pub elapsed: [Cycles; 4],
    pub spans: Vec<Span>,
    pub sums: Vec<Sum>,
    pub unpriced: Vec<&'static str>,
    pub counters: Vec<(&'static str, u32)>,
    pub memory: Vec<(Bank, Bytes)>,
    pub rules: Vec<RuleFrame>,
    /// The bodies in view, in the order of their ids.
    pub bodies: Vec<Body>,
    /// What each added page kept.
    pub pages: Vec<Option<Box<dyn KeptPage>>>,
}

/// All of a frame's spans that have one name.
#[derive(Clone, Copy)]
pub(in crate::profile::overlay) struct Sum {
    pub name: &'static str,
    pub category: Category,
    /// The least trustworthy of their bases.
    pub basis: Basis,
    pub cycles: Cycles,
}

/// One rule in one tick.
pub(in crate::profile::overlay) struct RuleFrame {
    pub name: &'static str,
    pub tier: Tier,
    pub strategy: String,
    pub test: String,
    pub activity: Activity,
    pub cycles: Cycles,
    pub tests: usize,
    pub hits: Vec<[BodyId; 2]>,
    pub contacts: Vec<[BodyId; 2]>,
    pub tested: Vec<[IVec2; 2]>,
    pub totals: Totals,
    pub audit: AuditCounts,
    pub misses: Vec<Miss>,
    pub risk: Option<Risk>,
}

impl StoredFrame {
    /// Reads the tick that has just run.
    pub fn of(world: &World) -> Self {
        let (ledger, machine) = (world.resource::<Ledger>(), world.resource::<Machine>());
        let picture = world.get_resource::<Screen>().and_then(Screen::picture).cloned();
        let view = picture.as_ref().map_or(Rect::EMPTY, |picture| picture.view.world);
        let bodies = world.resource::<Bodies>();
        let in_view = bodies.iter().filter(|body| body.swept_bounds().overlaps(view));
        let rules = world.resource::<Rules>().iter();
        let banks = world.resource::<Memory>().banks().iter();
        let pages = world.get_resource::<Pages>().into_iter().flat_map(|pages| &pages.0);
        Self {
            tick: *world.resource(),
            picture,
            lasts: machine.duration(machine.period(ledger.total() + ledger.loading())),
            budget: ledger.budget(),
            total: ledger.total(),
            elapsed: Category::ALL
                .map(|category| cycles(ledger, |span| span.category == category && !span.hidden)),
            spans: ledger.spans().to_vec(),
            sums: sums(ledger.spans()),
            unpriced: world.resource::<PriceList>().unpriced().map(intern).collect(),
            counters: world.resource::<Counters>().iter().collect(),
            memory: banks.map(|usage| (usage.bank, usage.total())).collect(),
            rules: rules.map(|rule| RuleFrame::of(rule, ledger, bodies)).collect(),
            bodies: in_view.take(MOST_MARKS).cloned().collect(),
            pages: pages.map(|(_, capture)| capture(world)).collect(),
        }
    }

    pub fn overran(&self) -> bool {
        self.total > self.budget
    }
}

impl RuleFrame {
    fn of(rule: &RuleState, ledger: &Ledger, bodies: &Bodies) -> Self {
        // A line to the middle of a map would point at nothing.
        let middle = |id| {
            bodies
                .get(id)
                .filter(|body| !body.is_map())
                .map(|body| body.bounds().min + body.bounds().size() / 2)
        };
        let tested = rule.tested_pairs().iter().take(MOST_MARKS);
        Self {
            name: rule.name(),
            tier: rule.tier(),
            strategy: rule.strategy().map(|strategy| strategy.name()).unwrap_or_default(),
            test: rule.test().name().into(),
            activity: rule.activity(),
            cycles: cycles(ledger, |span| span.name == rule.span()),
            tests: rule.tested_pairs().len(),
            hits: rule.hits().iter().take(MOST_MARKS).map(|hit| hit.ids).collect(),
            contacts: rule.contacts().iter().take(MOST_MARKS).map(|contact| contact.ids).collect(),
            tested: tested.filter_map(|&[a, b]| Some([middle(a)?, middle(b)?])).collect(),
            totals: rule.totals(),
            risk: rule.risk(),
            audit: rule.audit().unwrap_or_default(),
            misses: rule.misses().iter().take(MOST_MARKS).copied().collect(),
        }
    }
}

fn cycles(ledger: &Ledger, counts: impl Fn(&Span) -> bool) -> Cycles {
    ledger.spans().iter().filter(|span| counts(span)).map(|span| span.cycles).sum()
}

fn sums(spans: &[Span]) -> Vec<Sum> {
    let mut sums: Vec<Sum> = Vec::new();
    for &Span { name, category, basis, cycles, .. } in spans {
        match sums.iter_mut().find(|sum| sum.name == name) {
            Some(sum) => (sum.cycles, sum.basis) = (sum.cycles + cycles, sum.basis.max(basis)),
            None => sums.push(Sum { name, category, basis, cycles }),
        }
    }
    sums
}
