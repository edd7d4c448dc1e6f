//! The profiler's face: drawn on the CPU, the same in a window, a screenshot and a GIF.
//!
//! It reads finished ticks and keeps its own state outside the `World`, so it cannot change a game
//! except through a [`Command`] that alters the [`Settings`](crate::Settings).

mod budget_page;
mod chrome;
mod collision_page;
pub mod colour;
mod command;
mod font;
mod graphs;
mod history;
mod layout;
mod marks;
mod memory_page;
mod page;
mod panel;
mod shapes;
#[cfg(test)]
mod tests;

pub use command::Command;
pub use graphs::colour_of;
pub use marks::Marks;
pub(super) use memory_page::MemoryPage;
pub use page::{AddPage, Page};
use page::{KeptPage, Pages};
pub use panel::Panel;

use crate::math::IVec2;
use crate::screen::{Canvas, Painter, Screen, View, Viewport};
use crate::{Machine, Tick, Watch};
use bevy_ecs::prelude::*;
use colour::Colour;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use history::{History, StoredFrame};
use layout::Layout;
use std::sync::Arc;
use std::time::Duration;

const BUDGET_PAGE: usize = 0;
const COLLISION_PAGE: usize = 1;
const OWN_PAGES: [&str; 2] = ["Budget", "Collision"];

/// Watches a game, and paints its picture with the profiler's pages beside it.
pub struct Overlay {
    machine: Machine,
    pages: Vec<&'static str>,
    history: History,
    choices: Choices,
    /// The earlier frame that is shown in place of the newest.
    viewing: Option<Arc<StoredFrame>>,
    paused: bool,
    /// How many times longer than on the machine each tick is shown.
    slowdown: u32,
    pointer: Option<Point>,
    notices: Vec<(Colour, String)>,
    painter: Option<Painter>,
    painted: Option<Painted>,
}

/// What the viewer has chosen to see.
#[derive(Clone, Copy, Default)]
struct Choices {
    panel: bool,
    shapes: bool,
    page: usize,
    rule: usize,
}

/// What the last painting put where.
struct Painted {
    viewport: Option<Viewport>,
    panel: Rectangle,
    /// What a click at the pointer would do.
    target: Option<Command>,
}

impl Overlay {
    /// An overlay with its panel hidden. It turns on the audit and the making of pictures.
    pub fn new(world: &mut World) -> Self {
        *world.resource_mut::<Watch>() = Watch { audit: true, tested_pairs: true };
        if let Some(mut screen) = world.get_resource_mut::<Screen>() {
            screen.want(true);
        }
        Self::blank(world)
    }

    fn blank(world: &World) -> Self {
        let added = world.get_resource::<Pages>().into_iter().flat_map(|pages| &pages.0);
        Self {
            machine: world.resource::<Machine>().clone(),
            pages: OWN_PAGES.into_iter().chain(added.map(|(name, _)| *name)).collect(),
            history: History::default(),
            choices: Choices::default(),
            viewing: None,
            paused: false,
            slowdown: 1,
            pointer: None,
            notices: Vec::new(),
            painter: world.get_resource::<Screen>().map(Screen::painter),
            painted: None,
        }
    }

    /// A canvas with room for `view` at its own size, and the panel beside it.
    pub(crate) fn canvas_size(view: View) -> Size {
        Layout::roomy(view)
    }

    /// The names of the pages, in order.
    pub fn pages(&self) -> &[&'static str] {
        &self.pages
    }

    /// Shows the page with this name, in upper or lower case.
    pub fn open(&mut self, page: &str) -> Result<(), String> {
        let known = self.pages.iter().position(|name| name.eq_ignore_ascii_case(page));
        self.choices.page = known.ok_or_else(|| {
            let pages = self.pages.join(", ").to_lowercase();
            format!("the overlay has no page called `{page}`; this game has: {pages}")
        })?;
        self.choices.panel = true;
        Ok(())
    }

    /// Keeps the tick that has just run.
    pub fn record(&mut self, world: &World) {
        self.history.push(Arc::new(StoredFrame::of(world)));
    }

    /// Whether the game should stand still.
    pub(crate) fn is_paused(&self) -> bool {
        self.paused
    }

    /// The tick that is shown: the newest, unless the viewer has gone back.
    pub(crate) fn shown_tick(&self) -> Option<Tick> {
        self.frame().map(|frame| frame.tick)
    }

    /// How long to show the newest tick: as long as the machine did, or longer in slow motion.
    pub(crate) fn tick_length(&self) -> Duration {
        self.history.recent().back().map_or(Duration::ZERO, |frame| frame.lasts * self.slowdown)
    }

    /// Tells the viewer that the game is paused or slowed, if it is.
    pub(crate) fn pace_notice(&self) -> Option<String> {
        let (Tick(shown), Tick(newest)) = (self.shown_tick()?, self.history.recent().back()?.tick);
        match (self.paused, newest - shown, self.slowdown) {
            (true, 0, _) => Some(format!("Paused at tick {shown}. F5 plays on.")),
            (true, back, _) => Some(format!("Tick {shown}, {back} back. F5 plays on.")),
            (false, _, 1) => None,
            (false, _, slowdown) => Some(format!("1/{slowdown} speed. F4 changes it.")),
        }
    }

    /// Says which pixel the mouse points at, and returns the place in the world, if that is on the picture.
    pub(crate) fn point_at(&mut self, pointer: Option<Point>) -> Option<IVec2> {
        self.pointer = pointer;
        let pointer = pointer.filter(|_| !self.has_pointer())?;
        let viewport = self.painted.as_ref()?.viewport?;
        // A pointer that slips off the picture still steers along its edge.
        let corner = viewport.area.bottom_right()?;
        Some(viewport.to_world(pointer.component_min(corner).component_max(viewport.area.top_left)))
    }

    /// Whether the mouse points at the panel.
    pub(crate) fn has_pointer(&self) -> bool {
        let both = self.painted.as_ref().zip(self.pointer);
        both.is_some_and(|(painted, pointer)| painted.panel.contains(pointer))
    }

    /// What a click would do, where the pointer was at the last painting.
    pub(crate) fn target(&self) -> Option<Command> {
        self.painted.as_ref()?.target
    }

    /// Sets the messages that stand over the picture.
    pub(crate) fn set_notices(&mut self, notices: Vec<(Colour, String)>) {
        self.notices = notices;
    }

    /// Covers the canvas with the picture, and whatever else is turned on.
    pub fn paint(&mut self, canvas: &mut Canvas) {
        let Some(frame) = self.frame().cloned() else {
            return canvas.fill(canvas.bounding_box(), Colour::BLACK);
        };
        let view = frame.picture.as_ref().map(|picture| picture.view);
        let layout = Layout::new(canvas.size(), view, self.choices.panel);
        let viewport = self.paint_picture(&frame, layout.picture, canvas);
        if let Some(viewport) = viewport {
            let pointer = self.pointer.filter(|pointer| !layout.panel.contains(*pointer));
            self.mark(&frame, &mut Marks::new(canvas, layout.font, viewport, pointer));
        }
        let target =
            if self.choices.panel { self.fill_panel(&frame, &layout, canvas) } else { None };
        chrome::notices(&self.notices, &layout, canvas);
        self.painted = Some(Painted { viewport, panel: layout.panel, target });
    }

    /// The last ten seconds as the viewer would see them now, which another thread can paint.
    pub(crate) fn clip(&self, world: &World) -> GifFrames {
        let mut left = Duration::from_secs(10);
        let frames =
            self.history.recent().iter().rev().take_while(|frame| {
                left.checked_sub(frame.lasts).map(|rest| left = rest).is_some()
            });
        let overlay = Self { choices: self.choices, ..Self::blank(world) };
        GifFrames { newest_first: frames.cloned().collect(), overlay }
    }

    fn frame(&self) -> Option<&Arc<StoredFrame>> {
        self.viewing.as_ref().or(self.history.recent().back())
    }

    fn paint_picture(
        &mut self,
        frame: &StoredFrame,
        area: Rectangle,
        canvas: &mut Canvas,
    ) -> Option<Viewport> {
        let (Some(picture), Some(painter)) = (&frame.picture, &mut self.painter) else {
            canvas.fill(area, Colour::BLACK);
            return None;
        };
        let mut picture = picture.clone();
        // A still should not flicker as a long frame does.
        picture.lasts =
            if self.paused { self.machine.duration(self.machine.frame) } else { frame.lasts };
        Some(painter.paint(&picture, area, canvas))
    }

    fn mark(&self, frame: &StoredFrame, marks: &mut Marks) {
        let page = Some(self.choices.page).filter(|_| self.choices.panel);
        if let Some(added) = page.and_then(|page| added_page(frame, page)) {
            added.marks(marks);
        }
        if page == Some(COLLISION_PAGE) {
            shapes::tested_pairs(frame, marks);
        }
        if page == Some(COLLISION_PAGE) || self.choices.shapes {
            shapes::bodies(frame, &self.history, marks);
        }
    }

    fn fill_panel(
        &self,
        frame: &StoredFrame,
        layout: &Layout,
        canvas: &mut Canvas,
    ) -> Option<Command> {
        layout.clear_panel(canvas);
        chrome::keys(&mut Panel::new(canvas, layout.font, layout.keys(), None));
        let panel = &mut Panel::new(canvas, layout.font, layout.page(), self.pointer);
        let tab = chrome::header(self, frame, panel);
        let on_page = match self.choices.page {
            BUDGET_PAGE => budget_page::fill(self, frame, panel),
            COLLISION_PAGE => collision_page::fill(self, frame, panel),
            page => {
                added_page(frame, page).inspect(|added| added.panel(panel));
                None
            }
        };
        tab.or(on_page)
    }
}

fn added_page(frame: &StoredFrame, page: usize) -> Option<&dyn KeptPage> {
    frame.pages.get(page.checked_sub(OWN_PAGES.len())?)?.as_deref()
}

/// Stored frames, ready to be painted one after another.
pub(crate) struct GifFrames {
    newest_first: Vec<Arc<StoredFrame>>,
    overlay: Overlay,
}

impl GifFrames {
    /// Paints the next frame and returns how long it lasts, or `None` after the last.
    pub(crate) fn paint_next(&mut self, canvas: &mut Canvas) -> Option<Duration> {
        self.overlay.history.push(self.newest_first.pop()?);
        self.overlay.paint(canvas);
        Some(self.overlay.tick_length())
    }
}
