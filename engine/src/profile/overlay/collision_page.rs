//! The Collision page: what each rule did, and what the audit makes of it.

use super::panel::shorten;
use super::{Command, Overlay, Panel, colour};
use crate::collision::{Activity, AuditCounts, Tier};
use crate::profile::overlay::history::{RuleFrame, StoredFrame};
use indicatif::HumanCount;

/// The most half lines that one rule takes.
const RULE_HALF_LINES: usize = 13;
/// The most rules in the Budget page's summary.
const SUMMARY_RULES: usize = 5;

/// Returns what a click would do.
pub(super) fn fill(overlay: &Overlay, frame: &StoredFrame, panel: &mut Panel) -> Option<Command> {
    let (chosen, count) = (overlay.choices.rule, frame.rules.len());
    panel.gap();
    panel.legend(&super::shapes::LEGEND);
    let room = (panel.lines_left().saturating_sub(1) * 2 / RULE_HALF_LINES).max(1);
    let first = chosen / room * room;
    panel.heading(&match count {
        0 => "no rules".into(),
        _ if count <= room => "rules".into(),
        _ => format!("rules {} to {} of {count}", first + 1, count.min(first + room)),
    });
    let mut target = None;
    for (index, rule) in frame.rules.iter().enumerate().skip(first).take(room) {
        if title(rule, index == chosen, panel) {
            target = Some(Command::Rule(index));
        }
        details(rule, panel);
        panel.gap();
    }
    target
}

/// Returns whether the mouse points at it.
fn title(rule: &RuleFrame, is_chosen: bool, panel: &mut Panel) -> bool {
    let (marker, ink) = if is_chosen { ("> ", colour::WHITE) } else { ("  ", colour::TEXT) };
    let tier = match rule.tier {
        Tier::Deferrable(ticks) => format!("deferrable {} ticks", ticks.0),
        tier => tier.to_string(),
    };
    let line = panel.block(1);
    panel.canvas().fill(line, if is_chosen { colour::LINE } else { colour::WELL });
    panel.write(line, 0, colour::YELLOW, marker);
    panel.write(line, 2, ink, &shorten(rule.name, Panel::COLUMNS - 4 - tier.len()));
    panel.write(line, Panel::COLUMNS - 1 - tier.len(), colour::DIM, &tier);
    panel.points_at(line)
}

fn details(rule: &RuleFrame, panel: &mut Panel) {
    let mut fact = |name: &str, ink, text: &str| {
        panel.line(&[(colour::DIM, &format!("  {name:6}")), (ink, text)]);
    };
    fact("how", colour::CYAN, &format!("{}, {}", rule.strategy, rule.test));
    let work = format!("{} tests, {} hits, {} cycles", rule.tests, rule.hits.len(), rule.cycles);
    match rule.activity {
        Activity::Ran { caught_up } if caught_up.0 == 0 => fact("now", colour::TEXT, &work),
        Activity::Ran { caught_up } => {
            fact("now", colour::TEXT, &format!("{work}; caught up {}", caught_up.0));
        }
        Activity::Held { bound, room } => {
            let verb = if rule.tier == Tier::Cosmetic { "skipped" } else { "waits" };
            fact("now", colour::YELLOW, &format!("{verb}: may need {bound} cycles, {room} left"));
        }
    }
    let [tests, hits, held] = [rule.totals.tests, rule.totals.hits, held(rule)].map(HumanCount);
    let held = match rule.tier {
        Tier::Required => String::new(),
        Tier::Deferrable(_) => format!(", waited {held} ticks"),
        Tier::Cosmetic => format!(", skipped {held} ticks"),
    };
    fact("run", colour::TEXT, &format!("{tests} tests, {hits} hits{held}"));
    let AuditCounts { missed, late, early, phantom, pending } = rule.audit;
    let others = [(late, "late"), (early, "early"), (phantom, "phantom"), (pending, "pending")];
    let others = others.into_iter().filter(|(count, _)| *count > 0);
    panel.line(&[
        (colour::DIM, "  audit "),
        (missed_colour(rule), &format!("{missed} missed")),
        (colour::TEXT, &others.map(|(count, name)| format!(" {count} {name}")).collect::<String>()),
    ]);
    if let Some(risk) = rule.risk {
        panel.line(&[(colour::YELLOW, &format!("  {risk}"))]);
    }
}

/// One line for each rule, with its counts for the whole run. Returns what a click would do.
pub(super) fn summary(frame: &StoredFrame, panel: &mut Panel) -> Option<Command> {
    if frame.rules.is_empty() {
        return None;
    }
    panel.gap();
    let titles = format!(
        "{:24}{:>12}{:>8}{:>8}{:>8}",
        "RULE, WHOLE RUN", "TESTS", "HITS", "WAITS", "MISSED"
    );
    panel.line(&[(colour::DIM, &titles)]);
    let mut target = None;
    // Where there is not room for all, those that have missed the most come first.
    let mut rules: Vec<_> = frame.rules.iter().enumerate().collect();
    if rules.len() > SUMMARY_RULES {
        rules.sort_by_key(|(_, rule)| std::cmp::Reverse(rule.audit.missed));
    }
    for (index, rule) in rules.into_iter().take(SUMMARY_RULES) {
        let counts = [rule.totals.tests, rule.totals.hits, held(rule), rule.audit.missed];
        let [tests, hits, waits, missed] = counts.map(|count| HumanCount(count).to_string());
        let line = panel.line(&[
            (
                colour::TEXT,
                &format!("{:23} {tests:>12} {hits:>7} {waits:>7}", shorten(rule.name, 23)),
            ),
            (missed_colour(rule), &format!(" {missed:>7}")),
        ]);
        target = target.or(panel.points_at(line).then_some(Command::Rule(index)));
    }
    target
}

/// The ticks in which the gate held a rule back.
fn held(rule: &RuleFrame) -> u64 {
    rule.totals.deferred_ticks + rule.totals.skipped_ticks
}

fn missed_colour(rule: &RuleFrame) -> colour::Colour {
    match (rule.audit.missed, rule.tier) {
        (0, _) => colour::GREEN,
        (_, Tier::Cosmetic) => colour::YELLOW,
        _ => colour::RED,
    }
}
