//! What every page has round it: tabs, the budget bar, the keys and messages.

use super::colour::{self, Colour};
use super::font::wrap;
use super::layout::Layout;
use super::{Command, Overlay, Panel, graphs};
use crate::budget::{Category, Cycles};
use crate::profile::overlay::history::StoredFrame;
use crate::screen::Canvas;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

/// The last row says what the keys above it do with Shift.
const KEYS: [[(&str, &str); 4]; 4] = [
    [("F1", "hide"), ("F2", "shapes"), ("F3", "page"), ("F4", "slow")],
    [("F5", "pause"), ("F6", "back"), ("F7", "step"), ("F11", "full screen")],
    [("F8", "worst"), ("F9", "strategy"), ("F10", "budget -"), ("F12", "screenshot")],
    [("Shift", "last miss"), ("", "next rule"), ("", "budget +"), ("", "10 s GIF")],
];
/// The columns at which each key and its meaning start.
const KEY_COLUMNS: [(usize, usize); 4] = [(0, 6), (17, 20), (31, 35), (45, 49)];

/// The tabs, the frame's total and its bar. Returns what a click would do.
pub(super) fn header(overlay: &Overlay, frame: &StoredFrame, panel: &mut Panel) -> Option<Command> {
    let target = tabs(overlay, panel);
    panel.gap();
    let verdict = if frame.overran() { colour::RED } else { colour::GREEN };
    let (total, tick) = (frame.total.to_string(), format!("tick {}", frame.tick.0));
    let of_budget = match frame.budget {
        Cycles::MAX => " cycles  ".into(),
        budget => format!(" of {budget} cycles  "),
    };
    let rate = format!("{:.1} Hz", 1.0 / frame.lasts.as_secs_f64());
    let line = panel.line(&[(verdict, &total), (colour::TEXT, &of_budget), (verdict, &rate)]);
    panel.write(line, Panel::COLUMNS - tick.len(), colour::DIM, &tick);
    graphs::budget_bar(&overlay.machine, frame, panel);
    // Without commas these stay on one line, so the page below does not jump.
    let names = Category::ALL.map(|category| {
        let spent = frame.sums.iter().filter(|sum| sum.category == category);
        format!("{} {}", category.name(), spent.map(|sum| sum.cycles).sum::<Cycles>().0)
    });
    let colours = Category::ALL.map(graphs::colour_of);
    panel.legend(&colours.into_iter().zip(names.iter().map(String::as_str)).collect::<Vec<_>>());
    target
}

fn tabs(overlay: &Overlay, panel: &mut Panel) -> Option<Command> {
    let width = |name: &&str| name.chars().count() + 2;
    let (mut line, mut column, mut target) = (panel.block(1), 0, None);
    for (page, name) in overlay.pages.iter().enumerate() {
        if column > 0 && column + width(name) > Panel::COLUMNS {
            (line, column) = (panel.block(1), 0);
        }
        let corner = line.top_left + panel.cell().x_axis() * column as u32;
        let size = Size::new(panel.cell().width * width(name) as u32, line.size.height);
        let tab = Rectangle::new(corner, size).intersection(&line);
        let (back, ink) = match (page == overlay.choices.page, panel.points_at(tab)) {
            (true, _) => (colour::TEXT, colour::PANEL),
            (false, true) => (colour::LINE, colour::WHITE),
            (false, false) => (colour::WELL, colour::DIM),
        };
        panel.canvas().fill(tab, back);
        panel.write(line, column + 1, ink, name);
        target = target.or(panel.points_at(tab).then_some(Command::Page(page)));
        column += width(name) + 1;
    }
    target
}

pub(super) fn keys(panel: &mut Panel) {
    panel.heading("keys");
    for row in KEYS {
        let line = panel.block(1);
        for ((key, meaning), (key_column, column)) in row.into_iter().zip(KEY_COLUMNS) {
            panel.write(line, key_column, colour::YELLOW, key);
            panel.write(line, column, colour::DIM, meaning);
        }
    }
}

/// Writes messages over the top of the picture.
pub(super) fn notices(notices: &[(Colour, String)], layout: &Layout, canvas: &mut Canvas) {
    let cell = layout.font.cell();
    let columns = (layout.picture.size.width / cell.width).saturating_sub(4) as usize;
    let mut corner = Point::zero() + Size::new_equal(cell.width);
    for (colour, notice) in notices {
        for line in notice.lines().flat_map(|line| wrap(line, columns)) {
            plate(line, corner, *colour, layout, canvas);
            corner.y += cell.height as i32;
        }
    }
}

fn plate(text: &str, corner: Point, ink: Colour, layout: &Layout, canvas: &mut Canvas) {
    let cell = layout.font.cell();
    let size = Size::new((text.chars().count() as u32 + 2) * cell.width, cell.height);
    canvas.fill(Rectangle::new(corner, size), colour::WELL);
    layout.font.draw(text, corner + cell.x_axis(), ink, canvas);
}
