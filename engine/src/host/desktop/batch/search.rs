//! `--search`: many seeds, to find the worst run.

use super::relaunch::Relauncher;
use crate::budget::Cycles;
use crate::host::plan::Plan;
use crate::host::replay::ReplayFile;
use crate::host::{Output, RunError};
use crate::profile::{AddReportKey, Report, Table, count, counted};
use crate::screen::Screen;
use bevy_app::App;
use serde::Serialize;
use serde_json::json;
use std::cmp::Reverse;
use std::ffi::OsStr;

/// How many of the worst runs are listed.
const LISTED: usize = 5;
/// The ticks before the worst that its export starts with.
const LEAD_IN: u64 = 24;

/// What a search found.
#[derive(Clone, Default, Serialize)]
pub(crate) struct SeedSearch {
    seeds: u64,
    seeds_over_budget: u64,
    seeds_with_missed_hits: u64,
    /// The least of any seed: see [`Ledger::room_before_decoration`](crate::budget::Ledger).
    room_before_decoration: Option<i64>,
    /// The runs with the longest ticks, the worst first.
    worst: Vec<Outcome>,
    /// The lowest seed on which a rule that is not cosmetic missed a hit.
    first_seed_with_missed_hits: Option<u64>,
    /// The command that plays the worst run, and the options that show a tick of it.
    #[serde(skip)]
    replay: String,
    #[serde(skip)]
    showing: &'static str,
    /// The option and the file that take it to the machine, if the platform has any.
    #[serde(skip)]
    export: Option<String>,
}

#[derive(Clone, Copy, Serialize)]
struct Outcome {
    seed: u64,
    tick: u64,
    cycles: Cycles,
    over_budget_ticks: u64,
    missed: u64,
}

impl SeedSearch {
    /// Plays the seeds, if the plan asks for a search, and changes the plan to play the worst.
    pub(crate) fn run(plan: &mut Plan, app: &mut App) -> Result<Option<Self>, RunError> {
        let Some(seeds) = plan.options.search else { return Ok(None) };
        let seed = |index: u64| plan.options.seed.unwrap_or(0).wrapping_add(index);
        let words = |index| {
            let strategy = plan.options.strategy.map(|strategy| format!("--strategy={strategy}"));
            [format!("--seed={}", seed(index))].into_iter().chain(strategy).collect()
        };
        let mut search = Self {
            seeds,
            replay: replay_command(plan),
            showing: showing(app.world().contains_resource::<Screen>(), cfg!(feature = "window")),
            export: plan
                .export
                .map(|it| format!("--{} {}", it.option, it.file.replacen('F', "worst", 1))),
            ..Self::default()
        };
        let relauncher = Relauncher::new("--search", plan)?;
        relauncher.play(seeds, words, |index, report| search.add(seed(index), &report))?;
        plan.setup.seed = Some(search.worst[0].seed);
        let key = json!(search);
        app.add_report_key("search", move |_| key.clone());
        Ok(Some(search))
    }

    fn add(&mut self, seed: u64, report: &Report) {
        let (over_budget_ticks, missed) = (report.over_budget_ticks, report.audited(|r| r.missed));
        self.seeds_over_budget += u64::from(over_budget_ticks > 0);
        let room = report.room_before_decoration;
        self.room_before_decoration = Some(self.room_before_decoration.unwrap_or(room).min(room));
        if missed > 0 {
            self.seeds_with_missed_hits += 1;
            let first = self.first_seed_with_missed_hits.get_or_insert(seed);
            *first = seed.min(*first);
        }
        let (tick, cycles) = (report.worst_tick.0, Cycles(report.cycles.total.max));
        self.worst.push(Outcome { seed, tick, cycles, over_budget_ticks, missed });
        self.worst.sort_by_key(|run| (Reverse(run.cycles), run.seed));
        self.worst.truncate(LISTED);
    }

    /// Why `--check` fails even if the worst run passes it, if it does.
    pub(crate) fn fault(&self) -> Option<String> {
        let seed = self.first_seed_with_missed_hits?;
        Some(format!("seed {seed} missed a hit; run it with --seed {seed} --check for the tick"))
    }

    pub(crate) fn describe(&self) -> String {
        let mut table = Table::new(0, ["seed", "worst tick", "cycles", "overruns", "missed"]);
        for run in &self.worst {
            let (overruns, missed) = (count(run.over_budget_ticks), count(run.missed));
            table.row([&run.seed, &run.tick, &run.cycles, &overruns, &missed]);
        }
        let Outcome { seed, tick, .. } = self.worst[0];
        let (replay, showing) = (&self.replay, self.showing);
        let export = self.export.as_ref().map_or(String::new(), |export| {
            let (from, end) = (tick.saturating_sub(LEAD_IN), tick + 1);
            format!(
                "Export its worst tick, for an emulator to check, with:\n  \
                 {replay} --headless --export-from {from} --ticks {end} {export}\n"
            )
        });
        format!(
            "\nOf {}, {} overran and {} missed a hit. The run above is the worst, seed {seed}.\n\n\
             {table}\nThe least room before decoration, of any seed, was {} cycles.\n\
             {export}See its worst tick with:\n  {replay} {showing} --at {tick}\n",
            counted(self.seeds, "seed"),
            count(self.seeds_over_budget),
            count(self.seeds_with_missed_hits),
            self.room_before_decoration.unwrap_or_default(),
        )
    }
}

fn replay_command(plan: &Plan) -> String {
    let replay = plan.files.path_of(ReplayFile::OPTION);
    let mut words = plan.line.invocation();
    words.extend(replay.into_iter().flat_map(|path| ["--replay".into(), path.into()]));
    words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ")
}

/// The options that show a tick as well as the game is able to.
fn showing(has_picture: bool, has_window: bool) -> &'static str {
    match (has_picture, has_window) {
        (true, true) => "--overlay",
        (true, false) => "--headless --overlay --screenshot worst.png",
        (false, _) => "--headless",
    }
}

/// `word`, as a POSIX shell needs it.
fn quoted(word: &OsStr) -> String {
    let word = word.to_string_lossy();
    match word.chars().all(|letter| letter.is_alphanumeric() || "-_./:+,".contains(letter)) {
        true => word.into(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_is_suggested_only_where_one_can_open() {
        for able @ [picture, window] in [[true, true], [true, false], [false, true], [false, false]]
        {
            let options = showing(picture, window);
            assert_eq!(options.contains("--headless"), able != [true, true]);
            assert_eq!(options.contains("--overlay"), picture);
        }
    }
}
