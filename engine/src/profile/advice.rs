//! What a headless run prints at its end: a short table, and what to fix first.

use super::bases::percent;
use super::report::{Pauses, Report, RuleReport, SpanReport};
use super::summary::{Breakdown, Summary};
use super::table::{Table, count, counted};
use crate::Watch;
use crate::budget::{Basis, Category, Cycles, PriceList};
use crate::collision::Tier;
use bevy_ecs::prelude::*;
use std::cmp::Reverse;

/// The most spans that the table shows.
const MOST_SPANS: usize = 10;

/// The run so far, in words and tables, for the game called `name`.
pub(crate) fn describe(name: &str, world: &World) -> String {
    let (report, summary) = (Report::of(world), world.resource::<Summary>());
    let audited = world.resource::<Watch>().audit;
    let budget = match report.budget {
        Cycles::MAX => "with no budget".into(),
        budget => format!("{} over the budget of {budget} cycles", count(report.over_budget_ticks)),
    };
    let title = format!("{name} [{}]", report.platform);
    let ticks = counted(report.ticks, "tick");
    let mut parts = vec![format!("{}: {ticks}, {budget}\n", title.trim_start())];
    parts.push(spans(&report, &summary.worst).to_string());
    parts.extend(summary.peaks.tables());
    if !report.rules.is_empty() {
        parts.push(rules(&report, audited).to_string());
    }
    let held = report.rules.iter().filter_map(|rule| held(rule, audited));
    let notes = bases(&report).into_iter().chain(unsized_code(&report, world.resource()));
    let notes = notes.chain(pauses(&report.pauses)).chain(room(&report, &summary.worst));
    let notes: String =
        notes.chain(held).chain(report.spans.iter().filter_map(estimated)).collect();
    parts.extend((!notes.is_empty()).then_some(notes));
    parts.push(verdict(&report, summary, audited));
    parts.join("\n")
}

fn spans(report: &Report, worst: &Breakdown) -> Table<5> {
    let in_worst = |name: &str| {
        worst.shares.iter().find(|share| share.name == name).map_or(Cycles::ZERO, |s| s.cycles)
    };
    let worst_tick = format!("worst tick ({})", worst.tick.0);
    let mut table = Table::new(2, ["cycles", "basis", "median", &worst_tick, "max"]);
    let total = report.cycles.total;
    table.row([&"whole frame", &"", &count(total.median as u64), &worst.total, &worst.total]);
    let mut spans: Vec<_> = report.spans.iter().collect();
    spans.sort_by_key(|span| Reverse((in_worst(&span.name), span.cycles.max)));
    for span in spans.iter().take(MOST_SPANS) {
        let (median, max) = (count(span.cycles.median as u64), Cycles(span.cycles.max));
        let basis = match span.bases.get(&span.basis) {
            Some(&share) if share < 1.0 => format!("{} {}", percent(share), span.basis),
            _ => span.basis.to_string(),
        };
        table.row([&span.name, &basis, &median, &in_worst(&span.name), &max]);
    }
    if let Some(rest) = spans.get(MOST_SPANS..).filter(|rest| !rest.is_empty()) {
        let cycles: Cycles = rest.iter().map(|span| in_worst(&span.name)).sum();
        table.row([&format!("{} more", rest.len()), &"", &"", &cycles, &""]);
    }
    table
}

fn rules(report: &Report, audited: bool) -> Table<9> {
    let heading = ["rule", "tier", "strategy", "test", "tests", "hits", "missed", "late", "held"];
    let mut table = Table::new(4, heading);
    let found = |number| if audited { count(number).to_string() } else { "-".into() };
    for rule in &report.rules {
        table.row([
            &rule.name,
            &rule.tier,
            &rule.strategy,
            &rule.test,
            &count(rule.tests),
            &count(rule.hits),
            &found(rule.missed),
            &found(rule.late),
            &count(rule.deferred_ticks + rule.skipped_ticks),
        ]);
    }
    table
}

/// What the figures rest on.
fn bases(report: &Report) -> Option<String> {
    let shares = report.bases.iter().map(|(basis, share)| format!("{} {basis}", percent(*share)));
    let shares = shares.reduce(|first, second| format!("{first}, {second}"))?;
    Some(format!("The cycles are {shares}.\n"))
}

fn pauses(&Pauses { count, seconds }: &Pauses) -> Option<String> {
    (count > 0)
        .then(|| format!("Loading makes {}, of {seconds:.1} s in all.\n", counted(count, "pause")))
}

/// Decoration fills a frame up, so the worst tick alone would hide how much room the game has.
fn room(report: &Report, worst: &Breakdown) -> Option<String> {
    let room = Cycles(report.room_before_decoration.try_into().ok()?);
    (report.budget != Cycles::MAX && room > worst.budget - worst.total)
        .then(|| format!("Without decoration, every tick has at least {room} cycles to spare.\n"))
}

fn unsized_code(report: &Report, prices: &PriceList) -> Option<String> {
    let systems = prices.unsized_systems() as u64;
    (systems > 0 && !report.memory.is_empty()).then(|| {
        let systems = counted(systems, "system");
        format!("The bytes leave out the code of {systems} with no `.with_code(…)`.\n")
    })
}

/// What a rule gave up so that frames would fit, if the gate ever held it back.
fn held(rule: &RuleReport, audited: bool) -> Option<String> {
    let (what, ticks, result) = match (rule.deferred_ticks, rule.skipped_ticks) {
        (0, 0) => return None,
        (0, ticks) => ("skipped", ticks, format!("it missed {}", counted(rule.missed, "hit"))),
        (ticks, _) => ("put off", ticks, format!("{} came late", counted(rule.late, "hit"))),
    };
    let result = if audited { format!(", and {result}") } else { String::new() };
    Some(format!("The gate {what} {} in {}{result}.\n", rule.name, counted(ticks, "tick")))
}

/// Why a span of collision is not `measured`, if an estimate is the cause.
fn estimated(span: &SpanReport) -> Option<String> {
    let (name, prices) = (&span.name, span.estimates.join(", "));
    let share = *span.bases.get(&Basis::Estimated).filter(|_| !prices.is_empty())?;
    let part = if share < 1.0 { format!("{} of ", percent(share)) } else { String::new() };
    Some(format!("{part}{name} is estimated because of: {prices}.\n"))
}

/// Lost hits, then overruns and memory, then whatever makes the figures incomplete.
fn verdict(report: &Report, summary: &Summary, audited: bool) -> String {
    let worst = &summary.worst;
    let vital = || report.rules.iter().filter(|rule| !rule.is_cosmetic());
    let lossy = vital().filter(|rule| rule.missed > 0).map(lost_hits);
    let risky = vital().filter(|rule| rule.missed == 0).filter_map(|rule| {
        let so_far =
            if audited { "It missed none in this run" } else { "--check counts its misses" };
        Some(format!("{} {}. {so_far}.", rule.name, rule.risk.as_ref()?))
    });
    let unpriced = (!report.unpriced.is_empty() && report.budget != Cycles::MAX).then(|| {
        let systems = report.unpriced.join(", ");
        format!("The real frame is longer by these systems, which have no `.costs(…)`: {systems}.")
    });
    let warned = report.warnings.first().map(|first| match report.warnings.len() {
        1 => first.clone(),
        all => format!("{first} That is the first of {all} warnings."),
    });
    let too_much = overrun(report, worst).into_iter().chain(summary.peaks.advice());
    let mut faults = lossy.chain(too_much).chain(warned).chain(risky).chain(unpriced);
    match faults.next() {
        Some(first) => faults
            .fold(format!("Fix first: {first}\n"), |text, next| format!("{text}Then: {next}\n")),
        None if worst.budget == Cycles::MAX => "Nothing to fix.\n".into(),
        None => {
            let spare = worst.budget - worst.total;
            format!("Nothing to fix: the worst tick has {spare} cycles to spare.\n")
        }
    }
}

fn lost_hits(rule: &RuleReport) -> String {
    let remedy = match rule.exact_strategy {
        true => format!("Its test is {}; the true shapes lose none.", rule.test),
        false => format!("It uses {}; auto loses none, and --compare prices it.", rule.strategy),
    };
    format!("{} missed {}. {remedy}", rule.name, counted(rule.missed, "hit"))
}

/// Blames the largest span if most ticks overrun, and otherwise the one that has grown most.
fn overrun(report: &Report, worst: &Breakdown) -> Option<String> {
    if report.over_budget_ticks == 0 {
        return None;
    }
    let always = report.over_budget_ticks * 2 > report.ticks;
    let median = |name: &str| {
        let span = report.spans.iter().find(|span| span.name == name);
        Cycles(span.map_or(0, |span| span.cycles.median as u32))
    };
    let blamed = worst.shares.iter().max_by_key(|share| {
        let usual = if always { Cycles::ZERO } else { median(share.name) };
        (share.cycles - usual).min(share.cycles - share.hidden)
    })?;
    let is_declared = |span: &SpanReport| span.name == blamed.name && span.basis == Basis::Declared;
    let remedy = match blamed.category {
        Category::Game if !report.spans.iter().any(is_declared) => {
            "That is the engine's work for your entities, so have fewer that need it at once."
        }
        Category::Game => {
            "Spread it over several ticks, run it `during_waits()`, or gate it with `fits(…)`."
        }
        Category::Draw if blamed.name.starts_with("draw/changed tiles") => {
            "Change fewer tiles in each tick, or show a new map, which loads in a pause."
        }
        Category::Draw => "Draw fewer or simpler things, or make some of them decoration.",
        Category::Collision => collision_remedy(report, blamed.name),
        Category::Upkeep => "The machine needs that whatever the game does.",
    };
    Some(format!(
        "{} takes {} cycles in tick {} (median {}), and that frame takes {} of {}.\n  {remedy}",
        blamed.name,
        blamed.cycles,
        worst.tick.0,
        median(blamed.name),
        worst.total,
        worst.budget,
    ))
}

fn collision_remedy(report: &Report, span: &str) -> &'static str {
    let rule = report.rules.iter().find(|rule| span.strip_prefix("collision/") == Some(&rule.name));
    match rule {
        None => match span {
            "collision/lookups" => "Make fewer lookups, or look in a smaller group.",
            "collision/rebounds" => "Stop or bounce fewer bodies in one tick.",
            "collision/impacts" => "Read the time or the normal of fewer hits.",
            _ => "Have fewer bodies that move, or that change their shape.",
        },
        Some(rule) if rule.strategy == "all-pairs" => "Use auto, which finds the same hits.",
        Some(rule) if rule.tier != Tier::Required.to_string() => {
            "The rule had waited as long as it may, and then did all those ticks' work at once. \
             Make it required, or give it fewer bodies or simpler colliders."
        }
        Some(_) => {
            "Give it fewer bodies, or simpler colliders. Small upright boxes cost least. A \
             collider that turns costs most, so put the `Rotation` on a child with only the picture."
        }
    }
}
