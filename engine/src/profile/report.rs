//! The report of a run, as `--report` writes it.

use super::bases::Bases;
use super::peaks::BankReport;
use super::stats::Stats;
use super::summary::Summary;
use crate::budget::{Basis, Category, Cycles, Ledger, PriceList, Ticks};
use crate::collision::{RuleState, Rules, Tier};
use crate::os::{Output, OutputFile, OutputResult};
use crate::{Machine, Problems, Tick, Watch, state_hash};
use bevy_app::App;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::collections::BTreeMap;
use std::io::Write;

/// Format 1. Keys may be added to it, but none may change.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Report {
    format: u32,
    pub platform: String,
    pub budget: Cycles,
    pub ticks: u64,
    pub over_budget_ticks: u64,
    pub worst_tick: Tick,
    /// The least that any tick had to spare, leaving out its decoration.
    #[serde(default)]
    pub room_before_decoration: i64,
    #[serde(default)]
    pub(super) pauses: Pauses,
    pub state_hash: String,
    pub cycles: CycleStats,
    /// The share of all the run's cycles that rests on each basis.
    #[serde(default)]
    pub(super) bases: BTreeMap<Basis, f64>,
    pub spans: Vec<SpanReport>,
    pub unpriced: Vec<String>,
    pub rules: Vec<RuleReport>,
    counters: BTreeMap<String, Stats>,
    #[serde(default)]
    pub(super) memory: BTreeMap<String, BankReport>,
    pub(super) warnings: Vec<String>,
    #[serde(flatten)]
    added: Map<String, Value>,
}

/// The times that the game stood still to load a scene.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Pauses {
    pub count: u64,
    pub seconds: f64,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct CycleStats {
    pub total: Stats,
    pub draw: Stats,
    pub collision: Stats,
    pub game: Stats,
    pub upkeep: Stats,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SpanReport {
    pub name: String,
    pub category: Category,
    /// The basis of most of its cycles.
    pub basis: Basis,
    /// The share of its cycles that rests on each basis.
    #[serde(default)]
    pub bases: BTreeMap<Basis, f64>,
    /// For collision, the prices that made some of it `estimated`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub estimates: Vec<String>,
    pub cycles: Stats,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct RuleReport {
    pub name: String,
    groups: [String; 2],
    pub tier: String,
    pub strategy: String,
    pub test: String,
    /// Whether the strategy leaves out only pairs that are certainly apart.
    pub exact_strategy: bool,
    /// How its strategy or test can lose hits, if it can.
    pub risk: Option<String>,
    /// How seldom it could be tested, at the sizes and speeds that the audit saw.
    skip_analysis: Option<SkipReport>,
    pub tests: u64,
    pub hits: u64,
    pub missed: u64,
    pub late: u64,
    pub early: u64,
    pub phantom: u64,
    pending: u64,
    #[serde(default)]
    pub unread: u64,
    pub deferred_ticks: u64,
    pub skipped_ticks: u64,
    most_stored_paths: usize,
}

#[derive(Debug, Serialize, Deserialize)]
struct SkipReport {
    longest_period: Ticks,
    can_cut_corners: bool,
}

impl Report {
    /// The report of the run so far.
    pub(crate) fn of(world: &World) -> Self {
        let summary = world.resource::<Summary>();
        let spans = summary.spans().map(|(span, cycles, bases)| SpanReport {
            name: span.name.into(),
            category: span.category,
            basis: bases.largest(),
            bases: bases.shares(),
            estimates: summary.estimates_in(span.name).map(String::from).collect(),
            cycles,
        });
        let added = world.get_resource::<AddedKeys>().into_iter().flat_map(|keys| &keys.0);
        Self {
            format: 1,
            platform: world.resource::<Machine>().name.into(),
            budget: world.resource::<Ledger>().budget(),
            ticks: summary.ticks,
            over_budget_ticks: summary.over_budget_ticks,
            worst_tick: summary.worst.tick,
            room_before_decoration: summary.room_before_decoration.unwrap_or(0),
            pauses: Pauses {
                count: summary.pauses.0,
                seconds: summary.pauses.1 as f64
                    / f64::from(world.resource::<Machine>().clock_hz.max(1)),
            },
            state_hash: format!("{:016x}", state_hash(world)),
            cycles: CycleStats {
                total: summary.total(),
                draw: summary.category(Category::Draw),
                collision: summary.category(Category::Collision),
                game: summary.category(Category::Game),
                upkeep: summary.category(Category::Upkeep),
            },
            bases: summary.spans().map(|(.., bases)| bases).sum::<Bases>().shares(),
            spans: spans.collect(),
            unpriced: world.resource::<PriceList>().unpriced().map(String::from).collect(),
            rules: world.resource::<Rules>().iter().map(RuleReport::of).collect(),
            counters: summary.counters().map(|(name, stats)| (name.into(), stats)).collect(),
            memory: summary.peaks.report(),
            warnings: world.resource::<Problems>().warnings().into(),
            added: added.map(|(key, value)| (key.to_string(), value(world))).collect(),
        }
    }

    /// A count of the audit's, over the rules that are not cosmetic.
    pub(crate) fn audited(&self, count: impl Fn(&RuleReport) -> u64) -> u64 {
        self.rules.iter().filter(|rule| !rule.is_cosmetic()).map(count).sum()
    }
}

impl RuleReport {
    fn of(rule: &RuleState) -> Self {
        let (totals, audit) = (rule.totals(), rule.audit().unwrap_or_default());
        Self {
            name: rule.name().into(),
            groups: rule.groups().map(String::from),
            tier: rule.tier().to_string(),
            strategy: rule.strategy().map(|strategy| strategy.name()).unwrap_or_default(),
            test: rule.test().name().into(),
            exact_strategy: rule.strategy().is_none_or(|strategy| strategy.is_exact()),
            risk: rule.risk().map(|risk| risk.to_string()),
            skip_analysis: rule.skip_analysis().map(|seen| SkipReport {
                longest_period: seen.longest_period(),
                can_cut_corners: seen.can_cut_corners(),
            }),
            tests: totals.tests,
            hits: totals.hits,
            missed: audit.missed,
            late: audit.late,
            early: audit.early,
            phantom: audit.phantom,
            pending: audit.pending,
            unread: totals.unread,
            deferred_ticks: totals.deferred_ticks,
            skipped_ticks: totals.skipped_ticks,
            most_stored_paths: totals.most_stored_paths,
        }
    }

    pub(super) fn is_cosmetic(&self) -> bool {
        self.tier == Tier::Cosmetic.to_string()
    }
}

#[derive(Resource, Default)]
struct AddedKeys(BTreeMap<&'static str, Box<dyn Fn(&World) -> Value + Send + Sync>>);

/// Lets a platform or a game add to the report.
pub trait AddReportKey {
    /// Adds a new key at the top level. `value` is called when the run has ended.
    fn add_report_key(
        &mut self,
        key: &'static str,
        value: impl Fn(&World) -> Value + Send + Sync + 'static,
    ) -> &mut Self;
}

impl AddReportKey for App {
    fn add_report_key(
        &mut self,
        key: &'static str,
        value: impl Fn(&World) -> Value + Send + Sync + 'static,
    ) -> &mut Self {
        self.world_mut().get_resource_or_init::<AddedKeys>().0.insert(key, Box::new(value));
        self
    }
}

/// Writes the [`Report`].
pub(crate) struct ReportFile(OutputFile);

impl Output for ReportFile {
    const OPTION: &str = "report";
    const FILE: &str = "F.json";
    const HELP: &str = "Save the run's cycles, spans, rules and counters";

    fn start(file: OutputFile, world: &mut World) -> OutputResult<Self> {
        world.resource_mut::<Watch>().audit = true;
        Ok(Self(file))
    }

    fn finish(mut self, world: &mut World) -> OutputResult<OutputFile> {
        serde_json::to_writer_pretty(&mut self.0, &Report::of(world))?;
        writeln!(self.0)?;
        Ok(self.0)
    }
}
