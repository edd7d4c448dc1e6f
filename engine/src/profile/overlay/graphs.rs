//! The frame's cycles as pictures: a bar, a timeline and the history.

use super::colour::{self, Colour};
use super::{Command, Panel};
use crate::Machine;
use crate::budget::{Category, Cycles, Span};
use crate::profile::overlay::history::{History, StoredFrame};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use std::ops::Range;

/// The colour in which every page shows a category.
pub fn colour_of(category: Category) -> Colour {
    match category {
        Category::Upkeep => colour::VIOLET,
        Category::Game => colour::GREEN,
        Category::Draw => colour::BLUE,
        Category::Collision => colour::ORANGE,
    }
}

/// Turns cycles into pixels.
#[derive(Clone, Copy)]
struct Scale {
    cycles: Cycles,
    pixels: u32,
}

impl Scale {
    /// Has room for `longest`, and for a margin beyond the budget. It grows in steps, so that it is steady.
    fn new(machine: &Machine, budget: Cycles, longest: Cycles, pixels: u32) -> Self {
        let step = (machine.frame.0 / 4).max(1);
        let budget = if budget > machine.frame * 4 { machine.frame } else { budget };
        let steps = longest.0.div_ceil(step).max(budget.0 / step + 1);
        Self { cycles: Cycles(step) * steps, pixels }
    }

    fn of(self, cycles: Cycles) -> u32 {
        (u64::from(cycles.min(self.cycles).0) * u64::from(self.pixels) / u64::from(self.cycles.0))
            as u32
    }

    /// The columns of `area` for a stretch of cycles, and at least one.
    fn across(self, area: Rectangle, cycles: Range<Cycles>) -> Rectangle {
        let (from, to) = (self.of(cycles.start), self.of(cycles.end));
        let size = Size::new(to.saturating_sub(from).max(1), area.size.height);
        Rectangle::new(area.top_left + Size::new(from, 0), size).intersection(&area)
    }

    /// The rows of `area` for a stretch of cycles, counted from its foot.
    fn up(self, area: Rectangle, cycles: Range<Cycles>) -> Rectangle {
        let (from, to) = (self.of(cycles.start), self.of(cycles.end));
        let corner = area.top_left + Size::new(0, self.pixels - to);
        Rectangle::new(corner, Size::new(area.size.width, to.saturating_sub(from)))
    }
}

/// Each category's share of the frame's total, laid end to end.
fn stacked(frame: &StoredFrame) -> impl Iterator<Item = (Colour, Range<Cycles>)> {
    let shares = Category::ALL.into_iter().zip(frame.elapsed).filter(|(_, cycles)| cycles.0 > 0);
    shares.scan(Cycles::ZERO, |end, (category, cycles)| {
        let start = std::mem::replace(end, *end + cycles);
        Some((colour_of(category), start..*end))
    })
}

/// The rows of `area` between two eighths of its height.
fn band(area: Rectangle, eighths: Range<u32>) -> Rectangle {
    let [from, to] = [eighths.start, eighths.end].map(|eighth| area.size.height * eighth / 8);
    Rectangle::new(area.top_left + Size::new(0, from), Size::new(area.size.width, to - from))
}

pub(super) fn budget_bar(machine: &Machine, frame: &StoredFrame, panel: &mut Panel) {
    let area = panel.block(2);
    let scale = Scale::new(machine, frame.budget, frame.total, area.size.width);
    let (bar, canvas) = (band(area, 2..6), panel.canvas());
    canvas.fill(bar, colour::WELL);
    if frame.overran() {
        canvas.fill(scale.across(band(area, 1..7), frame.budget..frame.total), colour::RED);
    }
    stacked(frame).for_each(|(colour, cycles)| canvas.fill(scale.across(bar, cycles), colour));
    budget_mark(scale, band(area, 1..7), frame.budget, panel);
}

fn budget_mark(scale: Scale, area: Rectangle, budget: Cycles, panel: &mut Panel) {
    let mut mark = scale.across(area, budget..budget);
    mark.size.width *= panel.cell().width.div_ceil(6);
    panel.canvas().fill(mark, colour::WHITE);
}

/// The spans in the order of time, with hidden work in a lane of its own.
pub(super) fn timeline(machine: &Machine, frame: &StoredFrame, panel: &mut Panel) {
    panel.heading("this frame, in order");
    let area = panel.block(2);
    let scale = Scale::new(machine, frame.budget, frame.total, area.size.width);
    let mut pointed: Option<(&Span, Rectangle)> = None;
    panel.canvas().fill(area, colour::WELL);
    for (index, span) in frame.spans.iter().enumerate() {
        let lane = band(area, if span.hidden { 6..8 } else { 0..5 });
        let place = scale.across(lane, span.start..span.start + span.cycles);
        let shade = if index % 2 == 0 || span.hidden { 0.0 } else { 0.25 };
        panel.canvas().fill(place, colour::mix(colour_of(span.category), colour::PANEL, shade));
        if !span.hidden {
            name_span(span.name, place, panel);
        }
        pointed = pointed.or(panel.points_at(place).then_some((span, place)));
    }
    budget_mark(scale, area, frame.budget, panel);
    let hidden: Cycles =
        frame.spans.iter().filter(|span| span.hidden).map(|span| span.cycles).sum();
    match pointed {
        Some((span, place)) => {
            panel.canvas().fill(place, colour::WHITE);
            panel.row(
                colour::WHITE,
                span.name,
                &format!("{} cycles from {}", span.cycles, span.start),
            );
        }
        None => panel.row(colour::DIM, "lower lane: work hidden in waits", &hidden.to_string()),
    }
}

/// Writes the last word of a span's name on it, if there is room.
fn name_span(name: &str, place: Rectangle, panel: &mut Panel) {
    let (word, cell) = (name.rsplit('/').next().unwrap_or(name), panel.cell());
    let size = Size::new(word.chars().count() as u32 * cell.width, cell.height);
    if size.width + 2 <= place.size.width && size.height <= place.size.height {
        panel.write(Rectangle::with_center(place.center(), size), 0, colour::PANEL, word);
    }
}

/// The recent frames against the budget, with the newest on the right. Returns what a click would do.
pub(super) fn history(
    machine: &Machine,
    history: &History,
    shown: &StoredFrame,
    lines: usize,
    panel: &mut Panel,
) -> Option<Command> {
    let recent = history.recent();
    panel.heading(&format!("last {} frames", recent.len()));
    let area = panel.block(lines);
    let longest =
        recent.iter().map(|frame| frame.total).fold(machine.frame + Cycles(1), Cycles::max);
    let scale = Scale::new(machine, shown.budget, longest, area.size.height);
    let mut pointed = None;
    panel.canvas().fill(area, colour::WELL);
    for (place, frames) in columns(area, recent.len()) {
        let frames = recent.range(frames);
        let Some(frame) = frames.clone().max_by_key(|frame| frame.total) else { continue };
        history_column(scale, place, frame, panel);
        let is_shown = frames.clone().any(|frame| frame.tick == shown.tick);
        if panel.points_at(place)
            || is_shown && recent.back().is_some_and(|new| new.tick != shown.tick)
        {
            panel.canvas().fill(place, colour::WHITE);
        }
        pointed = pointed.or(panel.points_at(place).then_some(frame));
    }
    rate_line(machine, scale, area, panel);
    let worst = pointed.or(history.worst())?;
    let (ink, title) = match pointed {
        Some(_) => (colour::WHITE, "click to show".into()),
        None => match recent.iter().filter(|frame| frame.overran()).count() {
            0 => (colour::DIM, "none overran; run's worst".into()),
            count => (colour::RED, format!("{count} overran; run's worst")),
        },
    };
    panel.row(ink, &title, &format!("{} at tick {}", worst.total, worst.tick.0));
    pointed.map(|frame| Command::Show(frame.tick))
}

/// Each column of pixels, with the frames that it stands for. A full history fills the width.
fn columns(area: Rectangle, frames: usize) -> impl Iterator<Item = (Rectangle, Range<usize>)> {
    let (width, unused) = (area.size.width as usize, History::FRAMES - frames);
    (0..width).map(move |x| {
        let first = x * History::FRAMES / width;
        let end = ((x + 1) * History::FRAMES / width).max(first + 1);
        let place =
            Rectangle::new(area.top_left + Size::new(x as u32, 0), Size::new(1, area.size.height));
        (place, first.saturating_sub(unused)..end.saturating_sub(unused))
    })
}

fn history_column(scale: Scale, place: Rectangle, frame: &StoredFrame, panel: &mut Panel) {
    let canvas = panel.canvas();
    for (colour, cycles) in stacked(frame) {
        canvas.fill(scale.up(place, cycles), colour::mix(colour, colour::WELL, 0.3));
    }
    let mut budget = scale.up(place, frame.budget..frame.budget);
    budget.size.height = u32::from(frame.budget < scale.cycles && scale.pixels > 0);
    canvas.fill(scale.up(place, frame.budget..frame.total), colour::RED);
    canvas.fill(budget, if frame.overran() { colour::RED } else { colour::DIM });
}

/// A line at the machine's own frame length, named by its refresh rate.
fn rate_line(machine: &Machine, scale: Scale, area: Rectangle, panel: &mut Panel) {
    let mut line = scale.up(area, machine.frame..machine.frame);
    line.size.height = panel.cell().height.div_ceil(24);
    panel.canvas().fill(line.intersection(&area), colour::WHITE);
    let name = format!("{:.0} Hz", 1.0 / machine.duration(machine.frame).as_secs_f64());
    let size = panel.cell().component_mul(Size::new(name.len() as u32, 1));
    let corner = (line.top_left - size.y_axis()).component_max(area.top_left);
    let label = Rectangle::new(corner, size).intersection(&area);
    panel.canvas().fill(label, colour::WELL);
    panel.write(label, 0, colour::TEXT, &name);
}
