//! The report of a run, as `--report` writes it.

use super::stats::Stats;
use super::summary::Summary;
use crate::budget::{Basis, Category, Cycles, Ledger, PriceList, Ticks};
use crate::collision::{RuleState, Rules, Tier};
use crate::output::{Output, OutputFile, OutputResult};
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
    pub state_hash: String,
    pub cycles: CycleStats,
    pub spans: Vec<SpanReport>,
    pub unpriced: Vec<String>,
    pub rules: Vec<RuleReport>,
    counters: BTreeMap<String, Stats>,
    pub(super) warnings: Vec<String>,
    #[serde(flatten)]
    added: Map<String, Value>,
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
    pub basis: Basis,
    /// For collision, the prices that made the basis `estimated`.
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
        let spans = summary.spans().map(|(span, cycles)| SpanReport {
            name: span.name.into(),
            category: span.category,
            basis: span.basis,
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
            state_hash: format!("{:016x}", state_hash(world)),
            cycles: CycleStats {
                total: summary.total(),
                draw: summary.category(Category::Draw),
                collision: summary.category(Category::Collision),
                game: summary.category(Category::Game),
                upkeep: summary.category(Category::Upkeep),
            },
            spans: spans.collect(),
            unpriced: world.resource::<PriceList>().unpriced().map(String::from).collect(),
            rules: world.resource::<Rules>().iter().map(RuleReport::of).collect(),
            counters: summary.counters().map(|(name, stats)| (name.into(), stats)).collect(),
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
