//! `--compare`: the same run under each strategy.

use super::relaunch::Relauncher;
use crate::budget::Cycles;
use crate::host::RunError;
use crate::host::plan::Plan;
use crate::profile::{AddReportKey, Report, Table, count};
use bevy_app::App;
use bevy_ecs::prelude::*;
use serde_json::{Value, json};

const STRATEGIES: [&str; 5] = ["auto", "all-pairs", "round-robin", "every-nth:2", "every-nth:4"];

/// The report of the run under each of [`STRATEGIES`].
pub(crate) struct Comparison(Vec<(&'static str, Report)>);

impl Comparison {
    /// Plays the runs, if the plan asks for them, and adds their reports to the game's own.
    pub(crate) fn run(plan: &Plan, app: &mut App) -> Result<Option<Self>, RunError> {
        if !plan.options.compare {
            return Ok(None);
        }
        let words = |index: u64| {
            let seed = plan.options.seed.map(|seed| format!("--seed={seed}"));
            [format!("--strategy={}", STRATEGIES[index as usize])].into_iter().chain(seed).collect()
        };
        let mut runs = Vec::new();
        let relauncher = Relauncher::new("--compare", plan)?;
        relauncher.play(STRATEGIES.len() as u64, words, |index, run| runs.push((index, run)))?;
        runs.sort_by_key(|(index, _)| *index);
        let runs: Vec<_> = STRATEGIES.into_iter().zip(runs.into_iter().map(|run| run.1)).collect();
        let key: Value = runs.iter().map(|(strategy, report)| (*strategy, json!(report))).collect();
        app.add_report_key("compare", move |_| key.clone());
        Ok(Some(Self(runs)))
    }

    /// The table, with the run that has just ended in `world` as its first row.
    pub(crate) fn describe(self, world: &World) -> String {
        let heading = [
            "strategy",
            "collision",
            "worst",
            "frame",
            "worst",
            "overruns",
            "hits",
            "missed",
            "late",
        ];
        let mut table = Table::new(1, heading);
        for (strategy, run) in [("the game's own", Report::of(world))].into_iter().chain(self.0) {
            let (collision, frame) = (run.cycles.collision, run.cycles.total);
            table.row([
                &strategy,
                &count(collision.median as u64),
                &Cycles(collision.max),
                &count(frame.median as u64),
                &Cycles(frame.max),
                &count(run.over_budget_ticks),
                &count(run.audited(|rule| rule.hits)),
                &count(run.audited(|rule| rule.missed)),
                &count(run.audited(|rule| rule.late)),
            ]);
        }
        format!(
            "\nMedian and worst cycles, and the hits of the rules that are not cosmetic:\n\n{table}\n\
             Each run starts alike, but a hit that is missed or late can change the rest of it.\n"
        )
    }
}
