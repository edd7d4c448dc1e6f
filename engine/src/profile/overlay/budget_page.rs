//! The Budget page: where the frame's cycles go.

use super::font::wrap;
use super::panel::shorten;
use super::{Command, Overlay, Panel, collision_page, colour, graphs, memory_page};
use crate::budget::{Basis, Cycles};
use crate::profile::overlay::history::{History, StoredFrame, Sum};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

/// One span's cycles in the shown frame, and over the recent ones.
pub(super) struct SpanRow {
    pub sum: Sum,
    pub median: Cycles,
    pub worst: Cycles,
}

/// Returns what a click would do.
pub(super) fn fill(overlay: &Overlay, frame: &StoredFrame, panel: &mut Panel) -> Option<Command> {
    memory_page::summary(&frame.memory, panel);
    graphs::timeline(&overlay.machine, frame, panel);
    let lines = (panel.lines_left() / 6).clamp(3, 8);
    let in_history = graphs::history(&overlay.machine, &overlay.history, frame, lines, panel);
    let in_rules = collision_page::summary(frame, panel);

    let counters: Vec<_> =
        frame.counters.iter().map(|(name, n)| format!("{name}\u{A0}{n}")).collect();
    let unpriced = match frame.unpriced.len() {
        0 => String::new(),
        count => format!("{count} unpriced: {}", frame.unpriced.join(", ")),
    };
    let counters = counters.join("  ");
    let notes: Vec<_> = [(colour::YELLOW, &unpriced), (colour::DIM, &counters)]
        .into_iter()
        .flat_map(|(ink, note)| {
            wrap(note, Panel::COLUMNS).into_iter().take(2).map(move |line| (ink, line))
        })
        .collect();

    let mut rows = span_rows(&overlay.history, frame);
    // In play the order follows the medians, or rows would swap too fast to read.
    rows.sort_by_key(|row| {
        let first = if overlay.paused { row.sum.cycles } else { row.median };
        (Reverse((first, row.worst)), row.sum.name)
    });
    span_table(&rows, notes.len(), panel);
    notes.into_iter().for_each(|(ink, line)| panel.text(ink, line));
    in_history.or(in_rules)
}

/// A row for each span of the shown or the recent frames. A frame without it counts as 0 cycles.
pub(super) fn span_rows(history: &History, shown: &StoredFrame) -> Vec<SpanRow> {
    let mut spans = FxHashMap::<&str, (Sum, Vec<Cycles>)>::default();
    for sum in history.recent().iter().flat_map(|frame| &frame.sums) {
        let absent = Sum { cycles: Cycles::ZERO, ..*sum };
        spans.entry(sum.name).or_insert((absent, Vec::new())).1.push(sum.cycles);
    }
    for sum in &shown.sums {
        spans.entry(sum.name).or_insert((*sum, Vec::new())).0 = *sum;
    }
    let frames = history.recent().len().max(1);
    let row = |(sum, mut cycles): (Sum, Vec<Cycles>)| {
        cycles.resize(frames, Cycles::ZERO);
        let worst = cycles.iter().copied().fold(sum.cycles, Cycles::max);
        SpanRow { sum, median: *cycles.select_nth_unstable(frames / 2).1, worst }
    };
    spans.into_values().map(row).collect()
}

fn span_table(rows: &[SpanRow], lines_to_leave: usize, panel: &mut Panel) {
    panel.gap();
    let titles = format!("{:24}{:>9}{:>8}{:>8}  BASIS", "SPAN", "NOW", "MEDIAN", "WORST");
    panel.line(&[(colour::DIM, &titles)]);
    let room = panel.lines_left().saturating_sub(lines_to_leave);
    let (shown, rest) =
        rows.split_at(if rows.len() <= room { rows.len() } else { room.saturating_sub(1) });
    for SpanRow { sum, median, worst } in shown {
        // The swatch gives the category, so a long name can do without it.
        let own_name = sum.name.split_once('/').filter(|_| sum.name.len() > 23);
        let name = shorten(own_name.map_or(sum.name, |(_, name)| name), 23);
        let now = format!("  {name:23}{:>8}", sum.cycles);
        let trust = if sum.basis <= Basis::Derived { colour::DIM } else { colour::YELLOW };
        let line = panel.line(&[
            (colour::TEXT, &now),
            (colour::DIM, &format!(" {median:>7} {worst:>7}  ")),
            (trust, &sum.basis.to_string()),
        ]);
        panel.swatch(line, 0, graphs::colour_of(sum.category));
    }
    if !rest.is_empty() && room > 0 {
        let cycles: Cycles = rest.iter().map(|row| row.sum.cycles).sum();
        panel
            .line(&[(colour::DIM, &format!("  {:23}{cycles:>8}", format!("{} more", rest.len())))]);
    }
}
